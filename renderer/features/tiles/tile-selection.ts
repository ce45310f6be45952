import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { Area } from '../../../core/grid';
import { areaOn, liesInPlace, liftPiece, TileReader } from '../../../core/tiles';
import type { Floating, TileSelection } from '../../../core/tiles';
import { tintedCells, useDocuments, useViewport, type Area as TintedArea } from '../../shell/app';
import type { ToolContext } from '../../shell/tools/tool';
import { useTiles } from './store';

export interface Selected extends TileSelection {
  /** What was last put down here. It moves on by itself, and gives back what it covered. */
  readonly floating?: Floating;
}

const REMEMBERED_STEPS = 64;

/** The selected cells of the map being painted. They count only while a tile tool is in use. */
export const useTileSelection = defineStore('tileSelection', () => {
  const [documents, tiles, viewport] = [useDocuments(), useTiles(), useViewport()];
  const chosen = shallowRef<Selected>();
  /** The block that the picker last took. Cut and Copy mean it while nothing is selected. */
  const picked = shallowRef<Selected>();
  /** Whether a rectangle takes every layer and the entities on them. */
  const allLayers = ref(true);
  /** The viewport in which a tile tool was last seen, which knows what shows where. */
  const context = shallowRef<ToolContext>();
  /** By the history's state, the selection to go back to on undo and redo. */
  const steps = new Map<number, Selected | undefined>();

  const painting = computed(() => viewport.tool.startsWith('tiles.') && tiles.target !== undefined);
  const current = computed(() =>
    painting.value && chosen.value?.map === tiles.target!.id ? chosen.value : undefined,
  );

  /** Flips and turns mean the selection while a tool that selects is in hand, and else the stamp. */
  const selecting = computed(() => current.value !== undefined && viewport.tool.startsWith('tiles.select'));

  function select(area: Area, everyLayer = false): void {
    picked.value = undefined;
    chosen.value = area.length > 0 ? { map: tiles.target!.id!, area, allLayers: everyLayer } : undefined;
  }

  function lift(selected: Selected): Floating {
    const { world } = documents.active!;
    const { floating } = selected;
    return floating && liesInPlace(world, floating.piece)
      ? floating
      : liftPiece(world, selected, (handle) => context.value?.scene.boundsOf([handle]));
  }

  let turns: Promise<unknown> = Promise.resolve();
  /** Work on the selection waits for the work before it, since only that one's answer tells what the piece covers. */
  function inTurn(work: () => Promise<void> | undefined): Promise<void> {
    const done = turns.then(work);
    turns = done.catch(() => undefined);
    return done;
  }

  /** Selects what an edit puts down, and ties the selections before and after to their steps. */
  async function follow(edit: Promise<Floating | undefined>): Promise<void> {
    const [document, before] = [documents.active!, chosen.value];
    const { state } = document;
    const floating = await edit;
    if (document !== documents.active) return;
    const many = floating && (floating.piece.layers.length > 1 || floating.piece.entities.length > 0);
    const { map, area } = floating?.piece ?? {};
    chosen.value = map && area ? { map, area, allLayers: before?.allLayers ?? !!many, floating } : before;
    steps.set(state, before).set(document.state, chosen.value);
    for (const old of [...steps.keys()].slice(0, -REMEMBERED_STEPS)) steps.delete(old);
  }

  watch(
    () => documents.activeId,
    () => {
      chosen.value = picked.value = context.value = undefined;
      steps.clear();
    },
    { flush: 'sync' },
  );
  watch(
    () => documents.active?.state,
    (state) => state !== undefined && chosen.value && steps.has(state) && (chosen.value = steps.get(state)),
  );
  watch(allLayers, (on) => chosen.value && select(chosen.value.area, on));
  // The same place stays selected on another layer.
  watch([() => tiles.target?.id, chosen], ([id, selected]) => {
    if (picked.value?.map !== id) picked.value = undefined;
    if (id === undefined || !selected || selected.map === id) return;
    const { world } = documents.active!;
    const [from, to] = [selected.map, id].map((map) => {
      const handle = world.find(map);
      return handle === undefined ? undefined : TileReader.of(world, handle);
    });
    select(from && to ? areaOn(to, from, selected.area) : [], selected.allLayers);
  });

  function tint(): TintedArea[] {
    const selected = current.value;
    return selected
      ? tintedCells(documents.active!.live, tiles.target!.handle, selected.area, 'highlight')
      : [];
  }

  return {
    chosen,
    current,
    picked,
    allLayers,
    context,
    painting,
    selecting,
    select,
    lift,
    inTurn,
    follow,
    tint,
  };
});
