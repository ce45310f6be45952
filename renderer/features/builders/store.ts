import { defineStore } from 'pinia';
import { ref, shallowReactive, watch } from 'vue';
import { isTarget } from '../../../core/build/ownership';
import type { TargetStatus } from '../../../core/protocol/features/builders';
import type { DocumentId } from '../../../core/protocol/features/documents';
import { attempt, on, useDocuments, useSelection } from '../../shell/app';

/** How the builders of the open documents stand. */
export const useBuilders = defineStore('builders', () => {
  const documents = useDocuments();
  const selection = useSelection();
  const statuses = shallowReactive(new Map<DocumentId | undefined, ReadonlyMap<string, TargetStatus>>());
  const busy = shallowReactive(new Set<DocumentId | undefined>());
  const paused = ref(false);

  on('project.opened', () => [statuses, busy].forEach((byDocument) => byDocument.clear()));
  on('document.closed', ({ document }) =>
    [statuses, busy].forEach((byDocument) => byDocument.delete(document)),
  );
  on('builders.paused', (event) => (paused.value = event.paused));
  on('builders.busy', (event) => (event.busy ? busy.add(event.document) : busy.delete(event.document)));
  on('builders.status', ({ document, targets }) =>
    statuses.set(document, new Map(targets.map((status) => [status.id, status]))),
  );

  function statusOf(id: string | undefined, document = documents.activeId): TargetStatus | undefined {
    return id === undefined ? undefined : statuses.get(document)?.get(id);
  }

  // Only running a builder reveals its params, so the selected target gets a run that changes nothing.
  const selectedTarget = (): string | undefined => {
    const [entity] = selection.ids.length === 1 ? selection.entities : [];
    return entity && isTarget(entity) ? entity.id : undefined;
  };
  watch(
    [selectedTarget, () => statusOf(selectedTarget())?.script, () => documents.activeId],
    ([target, , document]) => {
      if (target !== undefined && document !== undefined)
        void attempt('builders.inspect', { document, target });
    },
  );

  return {
    paused,
    statusOf,
    isBusy: (): boolean => busy.has(documents.activeId),
    hasTargets: (): boolean => (statuses.get(documents.activeId)?.size ?? 0) > 0,
  };
});
