import { defineStore } from 'pinia';
import { computed, ref, watch, watchEffect } from 'vue';
import { ruleLayerOf } from '../../../core/build/rule-layers/layer';
import { compareLayers } from '../../../core/edit';
import { isLayer } from '../../../core/tiles';
import type { Entity, Handle } from '../../../core/world';
import { request, useDocuments, useViewport } from '../../shell/app';
import { useTiles } from './store';
import { useTileSelection } from './tile-selection';

/** The active scene's layers. It looks at the whole scene once, and from then on at what changes. */
export const useLayers = defineStore('tileLayers', () => {
  const [documents, tiles, selection, viewport] = [
    useDocuments(),
    useTiles(),
    useTileSelection(),
    useViewport(),
  ];
  const dimOthers = ref(false);
  const changes = ref(0);
  let found: Set<Handle> | undefined;

  watch(
    () => documents.active,
    (document, _, onCleanup) => {
      found = undefined;
      if (!document) return;
      const stop = document.changed.on((changed) => {
        for (const { handle, after } of found ? changed : []) {
          const is = after !== undefined && isLayer(document.world, after);
          if (is !== found!.has(handle)) changes.value++;
          found![is ? 'add' : 'delete'](handle);
        }
      });
      onCleanup(stop);
    },
    { immediate: true, flush: 'sync' },
  );

  /** From the front. */
  const all = computed((): Entity[] => {
    const document = documents.active;
    if (!document || changes.value < 0) return [];
    const { world, live } = document;
    found ??= new Set(
      world
        .entities()
        .filter((entity) => isLayer(world, entity))
        .map(({ handle }) => handle),
    );
    return Array.from(found, (handle) => live.get(handle)).sort((a, b) => compareLayers(live, b, a));
  });
  const current = computed(
    () => tiles.target && (ruleLayerOf(documents.active!.live, tiles.target) ?? tiles.target),
  );

  watchEffect(
    () => (viewport.spotlight = dimOthers.value && selection.painting ? tiles.target!.id : undefined),
  );

  function choose(id: string): void {
    documents.active!.selection.select([id]);
    if (!viewport.tool.startsWith('tiles.')) viewport.tool = 'tiles.brush';
  }

  async function add(): Promise<void> {
    choose(await request('tiles.addLayer', { document: documents.activeId!, entity: tiles.target!.id! }));
  }

  /** To this row of `all`. */
  async function move({ id }: Entity, row: number): Promise<void> {
    const place = all.value.length - 1 - row;
    if (row >= 0 && place >= 0)
      await request('tiles.moveLayer', { document: documents.activeId!, entity: id!, place });
  }

  return { all, current, dimOthers, choose, add, move };
});
