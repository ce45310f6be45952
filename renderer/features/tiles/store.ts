import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { paintedBy } from '../../../core/build/rule-layers/layer';
import { kilnTilemap, tilemap, valueGrid } from '../../../core/components';
import { gridOf } from '../../../core/fields';
import { EMPTY_OBJECT, getKey, objectAt } from '../../../core/json/value';
import { artBoxOf, tileProperties } from '../../../core/sheet';
import { readStamps, stampOfFrame, stampsOf, type Ink, type Stamp, type Tile } from '../../../core/tiles';
import { useDocuments, useProject, useSelection, useViewport } from '../../shell/app';
import { useTileSheet } from '../../shell/assets/tile-sheet';
import { toHex } from '../../shell/fields/color';
import { drawTile } from '../../shell/assets/draw-tile';

export type Brush = { readonly stamp: Stamp } | { readonly terrain: string; readonly number?: number };

/** The tilemap being painted, and what it is painted with. */
export const useTiles = defineStore('tiles', () => {
  const [documents, project, selection] = [useDocuments(), useProject(), useSelection()];
  const brush = shallowRef<Brush>();
  /** Each cell gets one of the stamp's tiles, by their weights. */
  const random = ref(false);

  const target = computed(() =>
    selection.ids.length === 1 ? paintedBy(documents.active!.live, selection.primary!) : undefined,
  );
  /** What a value grid is painted with. */
  const values = computed(() => target.value && valueGrid.of(target.value.components)?.values);
  const layout = computed(
    () => target.value && gridOf(target.value.components)!.codec.layout(target.value.components),
  );
  const texture = computed(() => target.value && tilemap.of(target.value.components)?.texture);
  const imagePath = computed(
    () => texture.value && project.index.resolveTexture(texture.value, documents.active!.path)?.path,
  );
  const { source, fault } = useTileSheet(() => imagePath.value || undefined);
  /** The frames that collide on this map, by its own choice or the sheet's. */
  const solid = computed(() => {
    const options = target.value && kilnTilemap.of(target.value.components);
    const { frames, sheet } = source.value ?? {};
    return [...(frames?.keys() ?? [])].filter(
      (frame) => tileProperties(sheet, frame, options).collision.length > 0,
    );
  });

  const stamps = computed(() =>
    values.value
      ? readStamps(objectAt(target.value!.components, [valueGrid.type, 'stamps']), (name) =>
          Object.hasOwn(values.value!, name),
        )
      : stampsOf(source.value?.sheet ?? {}),
  );

  const ink = computed((): Ink | undefined => {
    if (!brush.value || (texture.value !== undefined && !source.value)) return undefined;
    if ('stamp' in brush.value) return { kind: 'stamp', stamp: brush.value.stamp };
    const terrain = [...(source.value?.terrains.keys() ?? [])].indexOf(brush.value.terrain);
    return terrain < 0 ? undefined : { kind: 'terrain', terrain, number: brush.value.number };
  });

  /** The ink for one stroke. */
  function nextInk(): Ink | undefined {
    if (!random.value || ink.value?.kind !== 'stamp') return ink.value;
    const tiles = ink.value.stamp.tiles.flatMap((tile) =>
      tile ? { ...tile, weight: tileProperties(source.value?.sheet, tile.frame).weight } : [],
    );
    // Tiles that the sheet never offers by chance were still chosen by hand.
    const weighted = tiles.some(({ weight }) => weight > 0)
      ? tiles
      : tiles.map((tile) => ({ ...tile, weight: 1 }));
    return { kind: 'random', tiles: weighted, seed: Math.floor(Math.random() * 2 ** 31) };
  }

  let brushImage: string | undefined;
  watch(source, () => {
    if (!source.value || (source.value.path === brushImage && brush.value)) return;
    brushImage = source.value.path;
    const [frame] = source.value.frames.keys();
    brush.value = { stamp: stampOfFrame(frame) };
  });

  watch(values, (now) => {
    if (!now) return;
    brushImage = undefined;
    const held = brush.value && 'stamp' in brush.value ? brush.value.stamp.tiles : undefined;
    if (held?.every((tile) => !tile || Object.hasOwn(now, tile.frame))) return;
    const [frame] = Object.keys(now).sort();
    brush.value = frame === undefined ? undefined : { stamp: stampOfFrame(frame) };
  });

  /** Takes up a brush, and a tool that paints with it. */
  function choose(next: Brush): void {
    const viewport = useViewport();
    brush.value = next;
    if (!/^tiles\.(brush|rectangle|line|fill)$/.test(viewport.tool)) viewport.tool = 'tiles.brush';
  }

  /** What stamps are previewed with. */
  const art = computed(() =>
    values.value ? (name: string) => toHex(getKey(values.value!, name)?.color ?? [0, 0, 0, 0]) : source.value,
  );

  /** Draws what a cell holds as the map would, round the canvas's origin: in the map's units, +Y down. */
  function drawCell(canvas: CanvasRenderingContext2D, tile: Tile): void {
    const { components } = target.value!;
    const [map, value] = [tilemap.of(components), values.value && getKey(values.value, tile.frame)];
    if (value) {
      const [width, height] = layout.value!.cellSize;
      canvas.fillStyle = toHex(value.color);
      canvas.fillRect(-width / 2, -height / 2, width, height);
    } else if (map && source.value) {
      const options = kilnTilemap.of(components) ?? kilnTilemap.read(EMPTY_OBJECT);
      drawTile(canvas, source.value, tile, artBoxOf(map, options, source.value.sheet.tileOverhangRatio));
    }
  }

  return {
    target,
    values,
    layout,
    drawCell,
    imagePath,
    source,
    fault,
    brush,
    random,
    ink,
    nextInk,
    solid,
    stamps,
    choose,
    art,
  };
});
