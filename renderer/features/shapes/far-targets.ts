import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import { parseRoomReference } from '../../../core/components';
import type { Vec2 } from '../../../core/math';
import { attempt, useDocuments, useProject } from '../../shell/app';
import { resolveAsset } from '../../shell/assets/side-files';

/** Where references into other rooms point. Each is looked up in the background, and `revision` tells of the answer. */
export const useFarTargets = defineStore('far-targets', () => {
  const [documents, project] = [useDocuments(), useProject()];
  const revision = ref(0);
  let known = new Map<string, Vec2 | undefined>();
  let asked = new Set<string>();

  // Another room changes on disk, or while it is the active one.
  watch([() => documents.activeId, () => project.version], ([active], [before]) => {
    asked = new Set();
    if (active !== before) known = new Map();
    revision.value++;
  });

  /** In the active scene's space. */
  function placeOf(value: string): Vec2 | undefined {
    const { active } = documents;
    const reference = parseRoomReference(value);
    const to = reference && resolveAsset(active, reference.scene)?.path;
    if (!active || to === undefined) return undefined;
    if (!asked.has(value)) {
      const answers = known;
      asked.add(value);
      void attempt('rooms.locate', { from: active.path, to, entity: reference!.entity }).then((place) => {
        answers.set(value, place);
        revision.value++;
      });
    }
    return known.get(value);
  }

  return { revision, placeOf };
});
