import { defineStore } from 'pinia';
import { shallowRef, watch } from 'vue';
import { useSelection, useViewport } from '../app';

const PICK_TOOL = 'tool.pickEntity';

/** A field that waits for its entity to be clicked in the viewport. */
export const useEntityPick = defineStore('entityPick', () => {
  const [viewport, selection] = [useViewport(), useSelection()];
  const waiting = shallowRef<(id: string) => unknown>();
  /** Whether the field takes an entity of another room. */
  const reachesRooms = shallowRef(false);
  let toolBefore = viewport.tool;

  function start(choose: (id: string) => unknown, reaches = false): void {
    if (viewport.tool !== PICK_TOOL) toolBefore = viewport.tool;
    waiting.value = choose;
    reachesRooms.value = reaches;
    viewport.tool = PICK_TOOL;
  }

  /** Without an id, the field stays as it is. */
  function finish(id?: string): void {
    const choose = waiting.value;
    waiting.value = undefined;
    if (viewport.tool === PICK_TOOL) viewport.tool = toolBefore;
    if (id !== undefined) choose?.(id);
  }

  // The control that asked would by then be showing another entity's field.
  watch(
    () => selection.ids,
    () => finish(),
    { flush: 'sync' },
  );
  watch(
    () => viewport.tool,
    (tool) => tool !== PICK_TOOL && finish(),
  );

  return { toolId: PICK_TOOL, waiting, reachesRooms, start, finish };
});
