import { kilnTilemap, tilemap } from '../../components';
import { isEmptyObject, type JsonObject } from '../../json/value';
import type { Context } from './context';
import type { Layer, LayerDef } from './model';
import type { Spot } from './read';
import type { PlacedTileset } from './tilesets';

/** The components of a hand-painted layer: one tilemap for each tile that stacks in a cell, from the back. */
export function tileLayerMaps(
  layer: Layer,
  definition: LayerDef,
  tileset: PlacedTileset,
  drawLayer: number,
  spot: Spot,
  context: Context,
): JsonObject[] {
  const { __cWid: columns, __cHei: rows, __opacity: opacity } = layer;
  const { gridSize: side, tilePivotX, tilePivotY } = definition;
  const palette = new Map<string, readonly [frame: string, flips: number, index: number]>();
  const stack: (number | null)[][] = [];
  const deepen = (): (number | null)[] => {
    context.spendCells(columns * rows);
    stack.push(new Array<number | null>(columns * rows).fill(null));
    return stack.at(-1)!;
  };
  deepen();
  for (const { px, t, f, a } of layer.gridTiles) {
    const [column, row] = px.map((at) => Math.round(at / side));
    const isInside = column >= 0 && row >= 0 && column < columns && row < rows;
    if (!isInside || !tileset.has(String(t))) {
      context.notes.add(
        `Tile ${t} of "${definition.identifier}" is outside its level or its image, and is left out.`,
        spot,
      );
      continue;
    }
    if (a < 1) context.notes.add(`Translucent tiles of "${definition.identifier}" are drawn opaque.`, spot);
    const key = `${t} ${f}`;
    if (!palette.has(key)) palette.set(key, [String(t), f, palette.size]);
    const index = row * columns + column;
    (stack.find((tiles) => tiles[index] === null) ?? deepen())[index] = palette.get(key)![2];
  }
  const art = tileset.definition.tileGridSize;
  const entries = [...palette.values()];
  const options = {
    ...(entries.some(([, flips]) => flips > 0) && { flips: entries.map(([, flips]) => flips) }),
    ...(art !== side && {
      art_size: context.size([art, art]),
      art_offset: context.size([(side - art) * tilePivotX, (side - art) * (1 - tilePivotY)]),
    }),
  };
  return stack.map((tiles) => ({
    [tilemap.type]: {
      ...{ texture: tileset.texture, palette: entries.map(([frame]) => frame), columns, rows, tiles },
      ...{ tile_size: context.size([side, side]), layer: drawLayer },
      ...(opacity < 1 && { tint: [1, 1, 1, Math.max(0, opacity)] }),
    },
    ...(!isEmptyObject(options) && { [kilnTilemap.type]: options }),
  }));
}
