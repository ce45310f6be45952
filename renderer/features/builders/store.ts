import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import { isTarget } from '../../../core/build/ownership';
import type { TargetStatus } from '../../../core/protocol/features/builders';
import { attempt, on, perDocument, useDocuments, useSelection } from '../../shell/app';

/** How the builders of the open documents stand. */
export const useBuilders = defineStore('builders', () => {
  const documents = useDocuments();
  const selection = useSelection();
  const statuses = perDocument<ReadonlyMap<string, TargetStatus>>();
  const busy = perDocument<boolean>();
  const paused = ref(false);

  on('builders.paused', (event) => (paused.value = event.paused));
  on('builders.busy', (event) => busy.set(event.document, event.busy));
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
    isBusy: (): boolean => busy.get(documents.activeId) ?? false,
    hasTargets: (): boolean => (statuses.get(documents.activeId)?.size ?? 0) > 0,
  };
});
