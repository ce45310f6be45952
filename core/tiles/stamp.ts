export const FLIP_X = 1;
export const FLIP_Y = 2;
/** Swaps the axes, before the other two flips. */
export const FLIP_DIAGONAL = 4;

export type Cell = readonly [column: number, row: number];

/** A frame of the map's sheet, and how it is turned. */
export interface Tile {
  readonly frame: string;
  readonly flips: number;
}

/** A block of tiles, row by row. A null leaves its cell as it is. */
export interface Stamp {
  readonly columns: number;
  readonly rows: number;
  readonly tiles: readonly (Tile | null)[];
}

export function makeStamp(columns: number, rows: number, tileAt: (cell: Cell) => Tile | null): Stamp {
  const tiles = Array.from({ length: columns * rows }, (_, i) =>
    tileAt([i % columns, Math.floor(i / columns)]),
  );
  return { columns, rows, tiles };
}

/** The stamp repeats in every direction. */
export function stampTile({ columns, rows, tiles }: Stamp, [column, row]: Cell): Tile | null {
  return tiles[wrap(row, rows) * columns + wrap(column, columns)];
}

export function flipStamp(stamp: Stamp, flip: typeof FLIP_X | typeof FLIP_Y): Stamp {
  return makeStamp(stamp.columns, stamp.rows, ([column, row]) => {
    const tile = stampTile(stamp, flip === FLIP_X ? [-1 - column, row] : [column, -1 - row]);
    return tile && { frame: tile.frame, flips: tile.flips ^ flip };
  });
}

/** A quarter turn clockwise. */
export function turnStamp(stamp: Stamp): Stamp {
  const transposed = makeStamp(stamp.rows, stamp.columns, ([column, row]) => {
    const tile = stampTile(stamp, [row, column]);
    if (!tile) return null;
    const swapped = (tile.flips & FLIP_X ? FLIP_Y : 0) | (tile.flips & FLIP_Y ? FLIP_X : 0);
    return { frame: tile.frame, flips: swapped | (~tile.flips & FLIP_DIAGONAL) };
  });
  return flipStamp(transposed, FLIP_X);
}

function wrap(index: number, count: number): number {
  return ((index % count) + count) % count;
}
