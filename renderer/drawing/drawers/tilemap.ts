import { LIMITS } from '../../../core/base/limits';
import { kilnTilemap, tilemap } from '../../../core/components';
import { tilemapLayout, type GridLayout } from '../../../core/grid';
import { listAt, type ListView } from '../../../core/json/long-list';
import { EMPTY_OBJECT, type Json } from '../../../core/json/value';
import { artBoxOf, tileProperties } from '../../../core/sheet';
import { PLACEHOLDER } from '../assets/generated';
import { TileLayer, type TileStyle } from '../model/tile-layer';
import { tileFrame } from './animation';
import type { DrawContext } from './context';

const DIMMED_ALPHA = 0.3;

interface Cells {
  layer?: TileLayer;
  tiles?: ListView;
}

export function drawTilemap(payload: Json, context: DrawContext): void {
  const map = tilemap.read(payload);
  const { layer, columns, rows } = map;
  const tiles = listAt(map, 'tiles');
  const layout = tilemapLayout({ ...context.components, [tilemap.type]: payload })!;
  if (layout.columns * layout.rows > LIMITS.tiles) {
    return context.report({
      code: 'limit',
      message: `A tilemap of ${columns} × ${rows} cells is too large to draw.`,
    });
  }
  const style = styleOf(payload, layout, context);
  const cells = context.keep<Cells>(
    'cells',
    [columns, rows],
    () => ({}),
    (kept) => kept.layer?.dispose(),
  );
  const patches = context.change?.patches?.get(context.key);
  if (cells.layer && (patches ? cells.layer.patch(patches, tiles) : cells.tiles === tiles))
    cells.layer.restyle(style);
  else {
    cells.layer?.dispose();
    cells.layer = new TileLayer(style, tiles);
  }
  cells.tiles = tiles;
  context.add({ kind: 'tiles', layer, tiles: cells.layer });
}

function styleOf(payload: Json, layout: GridLayout, context: DrawContext): TileStyle {
  const map = tilemap.read(payload);
  const extra = kilnTilemap.of(context.components) ?? kilnTilemap.read(EMPTY_OBJECT);
  const { picture, overhangRatio, sheet } = context.frame(map.texture, '');
  const palette = map.palette.map((name, index) => {
    const shown = tileFrame(context, tileProperties(sheet, name, extra).animation) ?? name;
    const frame = context.frame(map.texture, shown);
    return { rect: frame.picture === PLACEHOLDER ? undefined : frame.rect, flips: extra.flips[index] ?? 0 };
  });

  const art = artBoxOf(map, extra, overhangRatio);
  const [red, green, blue, alpha] = map.tint;
  const tint = context.dimmed ? ([red, green, blue, alpha * DIMMED_ALPHA] as const) : map.tint;
  return { layout, art, palette, tint, picture, normalMap: context.normalMap(map.normal_map) };
}
