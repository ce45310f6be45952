<script setup lang="ts">
// Over the sheet: which tiles have what the open page sets.
import { computed } from 'vue';
import { sheetTiles, type TileProperties } from '../../../core/sheet';
import type { Frame } from '../../shell/assets/frames';
import { useDraft } from './draft';
import { pathIn, shapePath } from './svg';

const draft = useDraft();
// prettier-ignore
const [PLAY, DOG_EAR] = [[[0.62, 0.58], [0.94, 0.76], [0.62, 0.94]], [[0.6, 0], [1, 0], [1, 0.4]]] as const;

function marks(pathsOf: (tile: TileProperties, frame: Frame) => string[]): string {
  return [...sheetTiles(draft.sheet.value)]
    .flatMap(([name, tile]) => {
      const frame = draft.byName.value.get(name);
      return frame ? pathsOf(tile, frame) : [];
    })
    .join('');
}

const layers = computed((): Record<string, string> => {
  if (draft.page.value === 'animation')
    return { badge: marks(({ animation }, frame) => (animation.length > 0 ? [pathIn(frame, PLAY)] : [])) };
  if (draft.page.value === 'data') {
    const hasAny = ({ weight, tags, data }: TileProperties): boolean =>
      weight !== 1 || tags.length + Object.keys(data).length > 0;
    return { badge: marks((tile, frame) => (hasAny(tile) ? [pathIn(frame, DOG_EAR)] : [])) };
  }
  const shapes = (oneWay: boolean): string =>
    marks(({ collision }, frame) =>
      collision.filter((shape) => !!shape.one_way === oneWay).map((shape) => shapePath(frame, shape)),
    );
  return { solid: shapes(false), 'one-way': shapes(true) };
});
</script>

<template>
  <path v-for="(path, kind) in layers" :key="kind" :class="kind" :d="path" />
</template>

<style scoped>
path {
  fill: currentcolor;
  fill-opacity: 0.45;
  stroke: currentcolor;
  stroke-width: 1.5;
  vector-effect: non-scaling-stroke;
  pointer-events: none;
}
.solid {
  color: var(--gizmo-x);
}
.one-way {
  color: var(--gizmo-z);
}
.badge {
  color: var(--gizmo-accent);
  fill-opacity: 1;
  stroke: #000;
  stroke-width: 1;
}
</style>
