import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { toProblem } from '../../../core/base/problem';
import { paintedBy } from '../../../core/build/rule-layers/layer';
import { kilnTilemap, tilemap, valueGrid } from '../../../core/components';
import { gridOf } from '../../../core/fields';
import { getKey } from '../../../core/json/value';
import { sheetFrames, sheetPathsOf, terrainSetsOf, tileProperties } from '../../../core/sheet';
import type { FrameRect, Sheet, TerrainSet } from '../../../core/sheet';
import type { Ink, Stamp, Tile } from '../../../core/tiles';
import { useDocuments, useProject, useSelection } from '../../shell/app';
import { loadImage, loadSheetOf, sheetFileOf } from '../../shell/assets/previews';
import { toHex } from '../../shell/fields/color';
import { drawTile } from './draw-tile';

/** A tilemap's image, cut into frames. */
export interface TileSheet {
  readonly image: ImageBitmap;
  readonly sheet: Sheet;
  readonly sheetPath: string;
  readonly frames: ReadonlyMap<string, FrameRect>;
  readonly terrains: ReadonlyMap<string, TerrainSet>;
}

export type Brush = { readonly stamp: Stamp } | { readonly terrain: string; readonly number?: number };

/** The tilemap being painted, and what it is painted with. */
export const useTiles = defineStore('tiles', () => {
  const [documents, project, selection] = [useDocuments(), useProject(), useSelection()];
  const source = shallowRef<TileSheet>();
  /** Why there is no `source`. */
  const fault = shallowRef<string>();
  const brush = shallowRef<Brush>();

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
  /** The frames that collide on this map, by its own choice or the sheet's. */
  const solid = computed(() => {
    const options = target.value && kilnTilemap.of(target.value.components);
    const { frames, sheet } = source.value ?? {};
    return [...(frames?.keys() ?? [])].filter(
      (frame) => tileProperties(sheet, frame, options).collision.length > 0,
    );
  });
  const urls = computed(
    () => imagePath.value && [imagePath.value, ...sheetPathsOf(imagePath.value)].map(project.urlOf).join(),
  );

  const ink = computed((): Ink | undefined => {
    if (!brush.value || (texture.value !== undefined && !source.value)) return undefined;
    if ('stamp' in brush.value) return { kind: 'stamp', stamp: brush.value.stamp };
    const terrain = [...(source.value?.terrains.keys() ?? [])].indexOf(brush.value.terrain);
    return terrain < 0 ? undefined : { kind: 'terrain', terrain, number: brush.value.number };
  });

  let brushImage: string | undefined;
  watch(urls, async (_now, _before, onCleanup) => {
    let current = true;
    onCleanup(() => (current = false));
    const path = imagePath.value;
    if (!path || path !== brushImage) source.value = fault.value = undefined;
    if (!path) return;
    const loaded = await load(path).catch((error: unknown) => toProblem(error).message);
    if (!current) return;
    [source.value, fault.value] = typeof loaded === 'string' ? [undefined, loaded] : [loaded, undefined];
    if (!source.value || (path === brushImage && brush.value)) return;
    brushImage = path;
    const [frame] = source.value.frames.keys();
    brush.value = { stamp: { columns: 1, rows: 1, tiles: [{ frame, flips: 0 }] } };
  });

  watch(values, (now) => {
    if (!now) return;
    brushImage = undefined;
    const held = brush.value && 'stamp' in brush.value ? brush.value.stamp.tiles : undefined;
    if (held?.every((tile) => !tile || Object.hasOwn(now, tile.frame))) return;
    const [frame] = Object.keys(now).sort();
    brush.value =
      frame === undefined ? undefined : { stamp: { columns: 1, rows: 1, tiles: [{ frame, flips: 0 }] } };
  });

  /** Draws what a cell holds into the unit square round the canvas's origin, for previews. */
  function drawCell(canvas: CanvasRenderingContext2D, tile: Tile): void {
    const value = values.value && getKey(values.value, tile.frame);
    if (value) {
      canvas.fillStyle = toHex(value.color);
      canvas.fillRect(-0.5, -0.5, 1, 1);
    } else if (source.value) drawTile(canvas, source.value, tile);
  }

  return { target, values, layout, drawCell, imagePath, source, fault, brush, ink, solid };
});

async function load(path: string): Promise<TileSheet | string> {
  const [image, sheet] = await Promise.all([loadImage(path), loadSheetOf(path)]);
  if (!sheet) return `${path} is not sliced into tiles yet.`;
  const terrains = terrainSetsOf(sheet).map((set) => [set.name, set] as const);
  return {
    image,
    sheet,
    sheetPath: sheetFileOf(path)!,
    frames: sheetFrames(sheet),
    terrains: new Map(terrains),
  };
}
