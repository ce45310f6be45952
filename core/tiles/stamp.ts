import { areaBlock, areaOf, carryCell, cellOfPhase, isHexagonal, isShifted, reorientCell } from '../grid';
import type { Cell, CellBlock, GridLayout, Reorientation } from '../grid';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, sixthsOf, turnedBySixths } from '../sheet';

export type { Cell } from '../grid';

/** What a cell holds: a frame of the map's sheet and how it is turned, or a value of a value grid. */
export interface Tile {
  readonly frame: string;
  readonly flips: number;
}

/** A block of tiles, row by row. A null leaves its cell as it is. */
export interface Stamp {
  readonly columns: number;
  readonly rows: number;
  readonly tiles: readonly (Tile | null)[];
  /** Whether its first line was a shifted one, on a staggered map. By default it is as the map's first line. */
  readonly shifted?: boolean;
}

export function makeStamp(columns: number, rows: number, tileAt: (cell: Cell) => Tile | null): Stamp {
  const tiles = Array.from({ length: columns * rows }, (_, i) =>
    tileAt([i % columns, Math.floor(i / columns)]),
  );
  return { columns, rows, tiles };
}

export function stampOfFrame(frame: string): Stamp {
  return { columns: 1, rows: 1, tiles: [{ frame, flips: 0 }] };
}

/** A block of a map as a stamp, which keeps its shape wherever it is put. */
export function pickStamp(layout: GridLayout, block: CellBlock, tileAt: (cell: Cell) => Tile | null): Stamp {
  const stamp = makeStamp(block.columns, block.rows, ([right, down]) =>
    tileAt([block.column + right, block.row + down]),
  );
  return layout.kind === 'staggered'
    ? { ...stamp, shifted: isShifted(layout, [block.column, block.row]) }
    : stamp;
}

/** Each tile of a stamp whose first cell lies on `corner`, with the cell that it covers. */
export function stampCells(layout: GridLayout, stamp: Stamp, corner: Cell): [Cell, Tile][] {
  const home = cellOfPhase(layout, stamp.shifted);
  return stamp.tiles.flatMap((tile, index): [Cell, Tile][] => {
    const cell: Cell = [home[0] + (index % stamp.columns), home[1] + Math.floor(index / stamp.columns)];
    return tile ? [[carryCell(layout, cell, home, corner), tile]] : [];
  });
}

/** Where the first cell of a stamp lies when its middle is held at `cell`. */
export function stampCorner(layout: GridLayout, { columns, rows, shifted }: Stamp, cell: Cell): Cell {
  const home = cellOfPhase(layout, shifted);
  return carryCell(layout, home, [home[0] + ((columns - 1) >> 1), home[1] + ((rows - 1) >> 1)], cell);
}

/** The tile at any cell of a stamp that repeats in every direction from `corner`. */
export function stampPattern(
  layout: GridLayout,
  stamp: Stamp,
  corner: Cell,
): (column: number, row: number) => Tile | null {
  const { columns, rows, tiles } = stamp;
  const at = (right: number, down: number): Tile | null =>
    tiles[wrap(down, rows) * columns + wrap(right, columns)];
  if (layout.kind !== 'staggered') return (column, row) => at(column - corner[0], row - corner[1]);
  const home = cellOfPhase(layout, stamp.shifted);
  return (column, row) => {
    // Each band of repeats is carried home by itself, since it may begin on a line of the other kind.
    const band: Cell =
      layout.stagger.axis === 'y'
        ? [corner[0], row - wrap(row - corner[1], rows)]
        : [column - wrap(column - corner[0], columns), corner[1]];
    const own = carryCell(layout, [column, row], band, home);
    return at(own[0] - home[0], own[1] - home[1]);
  };
}

export function reorientTile(layout: GridLayout, how: Reorientation, { frame, flips }: Tile): Tile {
  // In a mirror, a turn goes the other way.
  if (how !== 'turn')
    return {
      frame,
      flips: turnedBySixths(flips ^ (how === 'flipX' ? FLIP_X : FLIP_Y), -2 * sixthsOf(flips)),
    };
  if (isHexagonal(layout)) return { frame, flips: turnedBySixths(flips, 1) };
  const swapped = (flips & FLIP_X ? FLIP_Y : 0) | (flips & FLIP_Y ? 0 : FLIP_X);
  return { frame, flips: swapped | (~flips & FLIP_DIAGONAL) };
}

export function reorientStamp(layout: GridLayout, how: Reorientation, stamp: Stamp): Stamp {
  const placed = stampCells(layout, stamp, [0, 0]).map(
    ([cell, tile]) => [reorientCell(layout, how, cell, [0, 0]), reorientTile(layout, how, tile)] as const,
  );
  if (placed.length === 0) return stamp;
  const tiles = new Map(placed.map(([cell, tile]) => [cell.join(), tile]));
  return pickStamp(
    layout,
    areaBlock(areaOf(placed.map(([cell]) => cell))),
    (cell) => tiles.get(cell.join()) ?? null,
  );
}

function wrap(index: number, count: number): number {
  return ((index % count) + count) % count;
}
