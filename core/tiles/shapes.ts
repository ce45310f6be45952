import { checkLimit } from '../base/limits';
import type { Cell } from './stamp';

/** Both ends included, with no gaps. */
export function lineCells([fromColumn, fromRow]: Cell, [toColumn, toRow]: Cell): Cell[] {
  const steps = Math.max(Math.abs(toColumn - fromColumn), Math.abs(toRow - fromRow));
  checkLimit('tiles', steps);
  const along = (from: number, to: number, step: number): number =>
    from + Math.round(((to - from) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => [
    along(fromColumn, toColumn, step),
    along(fromRow, toRow, step),
  ]);
}

export interface CellBlock {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** The block with these opposite corners. */
export function blockBetween(a: Cell, b: Cell): CellBlock {
  return {
    column: Math.min(a[0], b[0]),
    row: Math.min(a[1], b[1]),
    columns: Math.abs(a[0] - b[0]) + 1,
    rows: Math.abs(a[1] - b[1]) + 1,
  };
}

export function* blockCells({ column, row, columns, rows }: CellBlock): Generator<Cell> {
  checkLimit('tiles', columns * rows);
  for (let y = row; y < row + rows; y++) for (let x = column; x < column + columns; x++) yield [x, y];
}

/** The cells joined to `start` by their sides that pass `belongs`, within a map of this size. */
export function* floodCells(
  size: Pick<CellBlock, 'columns' | 'rows'>,
  start: Cell,
  belongs: (cell: Cell) => boolean,
): Generator<Cell> {
  const seen = new Uint8Array(size.columns * size.rows);
  const pending = [start];
  for (let cell = pending.pop(); cell; cell = pending.pop()) {
    const [column, row] = cell;
    const index = row * size.columns + column;
    if (column < 0 || row < 0 || column >= size.columns || row >= size.rows || seen[index]) continue;
    seen[index] = 1;
    if (!belongs(cell)) continue;
    yield cell;
    pending.push([column + 1, row], [column - 1, row], [column, row + 1], [column, row - 1]);
  }
}
