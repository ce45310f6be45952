/**
 * What collides in a tilemap or a value grid. A cell is full, or has the shapes that its sheet gives its tile. All
 * points are in the grid entity's own space.
 */
import { kilnTilemap, tilemap, tilemapCollider, valueGrid } from '../../components';
import { gridOf } from '../../fields';
import { cellCentre, cellOutline, tilemapLayout, type GridLayout } from '../../grid';
import { EMPTY_OBJECT, getKey, type JsonObject } from '../../json/value';
import type { Vec2 } from '../../math/transform';
import { artBoxOf, artPoint, shapeOutline, tileProperties, type Sheet, type TileShape } from '../../sheet';

/** A rectangle of cells. `right` and `bottom` are just past it. */
export interface Block {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  bottom: number;
}

export interface PlacedShape {
  readonly points: readonly Vec2[];
  /** A line, with no inside. */
  readonly open: boolean;
  readonly oneWay: boolean;
}

export interface TileSolids {
  readonly layout: GridLayout;
  /** The full cells as few rectangles: runs along a row, stacked where they match. */
  readonly blocks: readonly Block[];
  /** All else that collides, cell by cell. */
  readonly shapes: readonly PlacedShape[];
  isFull(column: number, row: number): boolean;
}

/** How one kind of cell collides. Its shapes lie round its centre. */
interface CellKind {
  readonly full: boolean;
  readonly shapes: readonly PlacedShape[];
}

interface Cells {
  readonly layout: GridLayout;
  readonly kinds: readonly CellKind[];
  kindAt(column: number, row: number): CellKind | undefined;
}

const FULL: CellKind = { full: true, shapes: [] };
const EMPTY: CellKind = { full: false, shapes: [] };

function valueCells(components: JsonObject): Cells | undefined {
  const grid = valueGrid.of(components);
  const layout = grid && gridOf(components)?.codec.layout(components);
  if (!grid || !layout) return undefined;
  const solid = new Set(
    Object.keys(grid.legend).filter((symbol) => getKey(grid.values, grid.legend[symbol])?.solid),
  );
  return {
    layout,
    kinds: solid.size > 0 ? [FULL] : [],
    kindAt: (column, row) => (solid.has(grid.rows[row]?.[column]) ? FULL : undefined),
  };
}

function tileCells(components: JsonObject, sheet: Sheet | undefined): Cells | undefined {
  const [map, layout] = [tilemap.of(components), tilemapLayout(components)];
  if (!map || !layout) return undefined;
  const options = kilnTilemap.of(components) ?? kilnTilemap.read(EMPTY_OBJECT);
  const passable = tilemapCollider.of(components)?.passable;
  const art = artBoxOf(map, options, sheet?.tileOverhangRatio);
  const [cx, cy] = cellCentre(layout, [0, 0]);
  const cell = cellOutline(layout, [0, 0]).map(([x, y]): Vec2 => [x - cx, y - cy]);

  function placed(shape: TileShape, flips: number): PlacedShape {
    const points =
      shape.shape === 'full' ? cell : shapeOutline(shape).map((point) => artPoint(art, flips, point));
    return { points, open: shape.shape === 'line', oneWay: shape.one_way ?? false };
  }
  const kinds = map.palette.map((name, index): CellKind => {
    if (passable?.includes(name)) return EMPTY;
    const { collision } = tileProperties(sheet, name, options);
    if (collision.length === 0) return passable ? FULL : EMPTY;
    const rest = collision.filter(({ shape, one_way }) => shape !== 'full' || one_way);
    return {
      full: rest.length < collision.length,
      shapes: rest.map((shape) => placed(shape, options.flips[index] ?? 0)),
    };
  });
  if (kinds.every((kind) => kind === EMPTY)) return undefined;
  const { columns, tiles } = map;
  return { layout, kinds, kindAt: (column, row) => kinds[tiles[row * columns + column] ?? -1] };
}

/** Undefined if nothing in the entity's grid can collide. `sheet` is that of a tilemap's image. */
export function tileSolids(components: JsonObject, sheet?: Sheet): TileSolids | undefined {
  const cells = tileCells(components, sheet) ?? valueCells(components);
  if (!cells || cells.kinds.length === 0) return undefined;
  const { layout, kindAt } = cells;
  const { columns } = layout;
  // A faulty map may claim far more cells than it holds.
  const rows = Math.min(layout.rows, Math.ceil((tilemap.of(components)?.tiles.length ?? Infinity) / columns));
  const width = Math.min(columns, tilemap.of(components)?.tiles.length ?? Infinity);
  const isFull = (column: number, row: number): boolean =>
    column >= 0 && column < width && row >= 0 && kindAt(column, row)?.full === true;

  const blocks: Block[] = [];
  const shapes: PlacedShape[] = [];
  let above = new Map<number, Block>();
  for (let row = 0; row < rows && width > 0; row++) {
    const here = new Map<number, Block>();
    for (let column = 0; column < width; column++) {
      for (const shape of kindAt(column, row)?.shapes ?? EMPTY.shapes) {
        const [x, y] = cellCentre(layout, [column, row]);
        shapes.push({ ...shape, points: shape.points.map(([dx, dy]) => [x + dx, y + dy]) });
      }
    }
    for (let column = 0; column < width; column++) {
      if (!isFull(column, row)) continue;
      const left = column;
      while (isFull(column, row)) column++;
      let block = above.get(left);
      if (block?.right !== column) blocks.push((block = { left, right: column, top: row, bottom: row }));
      block.bottom = row + 1;
      here.set(left, block);
    }
    above = here;
  }
  return { layout, blocks, shapes, isFull };
}

/** The full cells as convex outlines. Staggered cells do not merge. */
export function blockOutlines({ layout, blocks }: TileSolids): Vec2[][] {
  const corner = (column: number, row: number): Vec2 => cellCentre(layout, [column - 0.5, row - 0.5]);
  return blocks.flatMap((block) => {
    if (layout.kind === 'staggered') return Array.from(cellsOf(block), (cell) => cellOutline(layout, cell));
    const { left, right, top, bottom } = block;
    return [[corner(left, bottom), corner(right, bottom), corner(right, top), corner(left, top)]];
  });
}

/** The cells that the map itself makes solid, as convex outlines in the entity's local space. */
export function solidTileOutlines(components: JsonObject): Vec2[][] {
  const solids = tileSolids(components);
  return solids ? blockOutlines(solids) : [];
}

export function* cellsOf({ left, right, top, bottom }: Block): Generator<Vec2> {
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++) yield [column, row];
}
