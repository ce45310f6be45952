import { kilnTilemap, tilemap } from '../../components';
import { cellCentre, cellOutline, tilemapLayout } from '../../grid';
import type { JsonObject } from '../../json/value';
import type { Vec2 } from '../../math/transform';

/** A rectangle of cells. `right` and `bottom` are just past it. */
export interface Block {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  bottom: number;
}

/** An entity's solid tiles as few rectangles: runs along a row, stacked where they match. */
export function solidBlocks(components: JsonObject): Block[] {
  const map = tilemap.of(components);
  const solidNames = new Set(kilnTilemap.of(components)?.solid);
  if (!map || solidNames.size === 0) return [];
  const { columns, tiles, palette } = map;
  const solid = palette.map((name) => solidNames.has(name));
  const isSolid = (column: number, row: number): boolean =>
    solid[tiles[row * columns + column] ?? -1] === true;

  const blocks: Block[] = [];
  let above = new Map<number, Block>();
  for (let row = 0; row < map.rows && row * columns < tiles.length && columns > 0; row++) {
    const here = new Map<number, Block>();
    const width = Math.min(columns, tiles.length - row * columns);
    for (let column = 0; column < width; column++) {
      if (!isSolid(column, row)) continue;
      const left = column;
      while (column < width && isSolid(column, row)) column++;
      let block = above.get(left);
      if (block?.right !== column) blocks.push((block = { left, right: column, top: row, bottom: row }));
      block.bottom = row + 1;
      here.set(left, block);
    }
    above = here;
  }
  return blocks;
}

/** The solid parts as convex outlines in the entity's local space. Staggered cells do not merge. */
export function solidTileOutlines(components: JsonObject): Vec2[][] {
  const layout = tilemapLayout(components);
  if (!layout) return [];
  const corner = (column: number, row: number): Vec2 => cellCentre(layout, [column - 0.5, row - 0.5]);
  return solidBlocks(components).flatMap((block) => {
    if (layout.kind === 'staggered') return Array.from(cellsOf(block), (cell) => cellOutline(layout, cell));
    const { left, right, top, bottom } = block;
    return [[corner(left, bottom), corner(right, bottom), corner(right, top), corner(left, top)]];
  });
}

export function* cellsOf({ left, right, top, bottom }: Block): Generator<Vec2> {
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++) yield [column, row];
}
