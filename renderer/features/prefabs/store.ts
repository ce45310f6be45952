import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Move } from '../../../core/protocol/features/assets';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { InstanceReport, OverrideRow, PlacedPrefab } from '../../../core/protocol/features/prefabs';
import type { Entity } from '../../../core/world';
import { on, perDocument, request, useDocuments, useSelection } from '../../shell/app';

/** How an instance stands with its prefab's file. `stale` shows the last good version of one that has broken. */
export type Standing = 'current' | 'behind' | 'stale' | 'placeholder';

/** By source. */
type Placed = ReadonlyMap<string, PlacedPrefab>;

/** With more instances selected than this, their overrides are not listed. Revert All and Apply All still work. */
const MOST_DESCRIBED = 500;

/** The prefabs that the active document places, and the overrides of the selected instances. */
export const usePrefabs = defineStore('prefabs', () => {
  const documents = useDocuments();
  const selection = useSelection();
  const byDocument = perDocument<Placed>();
  const oldPathsOf = perDocument<readonly Move[]>();
  const oldPaths = computed(() => oldPathsOf.get(documents.activeId) ?? []);
  const answer = shallowRef<{
    document: DocumentId;
    instances: string;
    reports: readonly InstanceReport[];
  }>();

  /** Closed at first: a list that grew with each override would push away the field being edited. */
  const listOpen = shallowRef(false);

  const placedIn = (document: DocumentId | undefined): Placed => byDocument.get(document) ?? new Map();
  const placed = computed(() => placedIn(documents.activeId));

  /** The roots of the instances that the selected entities belong to. */
  const instances = computed<readonly Entity[]>(() => {
    const world = documents.active?.live;
    const ids = new Set(selection.entities.flatMap(({ link }) => (link ? [link.instance] : [])));
    return world ? [...ids].map((id) => world.get(world.require(id))) : [];
  });
  const instance = computed(() => (instances.value.length === 1 ? instances.value[0] : undefined));

  const allCurrent = computed(
    () => instances.value.length > 0 && instances.value.every((root) => standingOf(root) === 'current'),
  );
  const described = computed(() =>
    instances.value.length > MOST_DESCRIBED ? [] : instances.value.map(({ id }) => id!),
  );

  /** One for each of `instances`, once they are known. */
  const reports = computed(() => {
    const { value } = answer;
    const fits =
      value && value.document === documents.activeId && value.instances === JSON.stringify(described.value);
    return fits ? value.reports : undefined;
  });
  const report = computed(() => instance.value && reports.value?.[0]);
  const overridesByEntity = computed(() => {
    const rows = new Map<string | undefined, OverrideRow[]>();
    for (const row of reports.value?.flatMap(({ overrides }) => overrides) ?? []) {
      if (!rows.has(row.entity)) rows.set(row.entity, []);
      rows.get(row.entity)!.push(row);
    }
    return rows;
  });

  function standingOf({ link }: Entity, document = documents.activeId): Standing {
    const file = link && placedIn(document).get(link.source);
    if (link?.problem !== undefined && (!file || file.failure !== undefined)) return 'placeholder';
    if (!file || file.revision === link.revision) return 'current';
    return file.behind > 0 ? 'behind' : 'stale';
  }

  // One question at a time, so that a drag does not queue one for every step.
  let asking = false;
  let wanted = false;
  async function refresh(): Promise<void> {
    wanted = true;
    if (asking) return;
    asking = true;
    while (wanted) {
      wanted = false;
      const [document, ids] = [documents.activeId, described.value];
      if (document === undefined || ids.length === 0) continue;
      // An instance may be gone by the time the question arrives, and then there is nothing to show.
      const result = await request('prefabs.describeEach', { document, instances: ids }).catch(
        () => undefined,
      );
      answer.value = result && { document, instances: JSON.stringify(ids), reports: result };
    }
    asking = false;
  }

  watch(
    [() => documents.activeId, () => documents.active?.state, () => JSON.stringify(described.value)],
    refresh,
  );
  on(
    'prefabs.placed',
    ({ document, prefabs }) =>
      void byDocument.set(document, new Map(prefabs.map((prefab) => [prefab.source, prefab]))),
  );
  on('assets.oldPaths', ({ document, moves }) => void oldPathsOf.set(document, moves));

  return {
    listOpen,
    placed,
    placedIn,
    oldPaths,
    instances,
    instance,
    allCurrent,
    reports,
    report,
    overridesByEntity,
    standingOf,
  };
});
