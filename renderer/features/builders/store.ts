import { defineStore } from 'pinia';
import { ref, shallowRef, watch } from 'vue';
import { isTarget, ownersAbove, targetById } from '../../../core/build/ownership';
import type { RunReport, TargetStatus } from '../../../core/protocol/features/builders';
import { attempt, on, perDocument, useDocuments, useSelection, type EditorDocument } from '../../shell/app';

/** How the builders of the open documents stand. */
export const useBuilders = defineStore('builders', () => {
  const documents = useDocuments();
  const selection = useSelection();
  const statuses = perDocument<ReadonlyMap<string, TargetStatus>>();
  const busy = perDocument<boolean>();
  const failed = perDocument<readonly TargetStatus[]>();
  const paused = ref(false);

  on('builders.paused', (event) => (paused.value = event.paused));
  on('builders.busy', (event) => busy.set(event.document, event.busy));
  on('builders.status', ({ document, targets }) => {
    statuses.set(document, new Map(targets.map((status) => [status.id, status])));
    failed.set(
      document,
      targets.filter(({ problem }) => problem),
    );
  });

  /** A failure in what a target has built, at any depth. */
  function failureBelow(id: string, document: EditorDocument): TargetStatus | undefined {
    return failed.get(document.id)?.find((status) => {
      const nested = targetById(document.live, status.id);
      return nested && ownersAbove(document.live, nested).some((owner) => owner.id === id);
    });
  }

  function statusOf(id: string | undefined, document = documents.activeId): TargetStatus | undefined {
    return id === undefined ? undefined : statuses.get(document)?.get(id);
  }

  // Only running a builder reveals its params, so the selected target gets a run that changes nothing.
  const selectedTarget = (): string | undefined => {
    const entity = selection.primary;
    return entity && isTarget(entity) ? entity.id : undefined;
  };
  watch(
    [selectedTarget, () => statusOf(selectedTarget())?.script, () => documents.activeId],
    ([target, , document]) => {
      if (target !== undefined && document !== undefined)
        void attempt('builders.inspect', { document, target });
    },
  );

  /** Of the selected target. */
  const lastRun = shallowRef<RunReport & { readonly target: string }>();
  async function fetchLastRun(): Promise<void> {
    const [target, document] = [selectedTarget(), documents.activeId];
    if (target !== lastRun.value?.target) lastRun.value = undefined;
    if (target === undefined || document === undefined) return;
    const report = await attempt('builders.lastRun', { document, target });
    if (target === selectedTarget() && document === documents.activeId)
      lastRun.value = report && { ...report, target };
  }
  watch([selectedTarget, () => documents.activeId], fetchLastRun);
  on('builders.status', () => void fetchLastRun());

  return {
    paused,
    lastRun,
    failureBelow,
    statusOf,
    targetIds: (document: number): string[] => [...(statuses.get(document)?.keys() ?? [])],
    isBusy: (): boolean => busy.get(documents.activeId) ?? false,
    hasTargets: (): boolean => (statuses.get(documents.activeId)?.size ?? 0) > 0,
  };
});
