import { checkLimit } from '../base/limits';

export type Cell = readonly [column: number, row: number];

export interface CellBlock {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** Cells side by side in a row, both ends included. */
export interface Span {
  readonly row: number;
  readonly first: number;
  readonly last: number;
}

/** A set of cells: spans in reading order, none touching another. Its cost follows its outline, not its size. */
export type Area = readonly Span[];

/** The block with these opposite corners. */
export function blockBetween(a: Cell, b: Cell): CellBlock {
  return {
    column: Math.min(a[0], b[0]),
    row: Math.min(a[1], b[1]),
    columns: Math.abs(a[0] - b[0]) + 1,
    rows: Math.abs(a[1] - b[1]) + 1,
  };
}

export function blockArea(block: CellBlock): Area {
  checkLimit('tiles', block.columns * block.rows);
  return blockRows(block);
}

/** `blockArea` at any size, for a grid that exists already. */
export function blockRows({ column, row, columns, rows }: CellBlock): Area {
  const length = columns > 0 ? rows : 0;
  return Array.from({ length }, (_, down) => ({
    row: row + down,
    first: column,
    last: column + columns - 1,
  }));
}

export function readingOrder(a: Span, b: Span): number {
  return a.row - b.row || a.first - b.first;
}

/** The area of spans that may overlap, in any order. */
export function joinSpans(spans: readonly Span[]): Area {
  const area: { row: number; first: number; last: number }[] = [];
  for (const { row, first, last } of spans.toSorted(readingOrder)) {
    const previous = area.at(-1);
    if (previous?.row === row && first <= previous.last + 1) previous.last = Math.max(previous.last, last);
    else area.push({ row, first, last });
  }
  return area;
}

export function areaOf(cells: Iterable<Cell>): Area {
  return joinSpans(Array.from(cells, ([column, row]) => ({ row, first: column, last: column })));
}

export function* areaCells(area: readonly Span[]): Generator<Cell> {
  for (const { row, first, last } of area)
    for (let column = first; column <= last; column++) yield [column, row];
}

export function areaSize(area: readonly Span[]): number {
  return area.reduce((sum, { first, last }) => sum + last - first + 1, 0);
}

/** The least block round some spans. */
export function areaBlock(area: readonly Span[]): CellBlock {
  if (area.length === 0) return { column: 0, row: 0, columns: 0, rows: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { row, first, last } of area) {
    left = Math.min(left, first);
    right = Math.max(right, last);
    top = Math.min(top, row);
    bottom = Math.max(bottom, row);
  }
  return blockBetween([left, top], [right, bottom]);
}

/** Gives cells other numbers, as when the grid grows. To move them on the grid, use `carryCell`. */
export function renumber<T extends Span>(spans: readonly T[], [right, down]: Cell): readonly T[] {
  if (right === 0 && down === 0) return spans;
  return spans.map((span) => ({
    ...span,
    row: span.row + down,
    first: span.first + right,
    last: span.last + right,
  }));
}

/** The index of the first span that does not end before a cell. */
export function spanFrom(area: Area, cell: Cell): number {
  const column = cell[0];
  const row = cell[1];
  let low = 0;
  for (let high = area.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((area[middle].row - row || area[middle].last - column) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function areaHas(area: Area, cell: Cell): boolean {
  const span = area[spanFrom(area, cell)];
  return span?.row === cell[1] && span.first <= cell[0];
}

export function subtractArea(area: Area, taken: Area): Area {
  return area.flatMap(({ row, first, last }) => {
    const kept: Span[] = [];
    let from = first;
    for (let at = spanFrom(taken, [first, row]); taken[at]?.row === row && taken[at].first <= last; at++) {
      if (taken[at].first > from) kept.push({ row, first: from, last: taken[at].first - 1 });
      from = taken[at].last + 1;
    }
    return from <= last ? [...kept, { row, first: from, last }] : kept;
  });
}

export function intersectAreas(area: Area, other: Area): Area {
  return subtractArea(area, subtractArea(area, other));
}

/** The last column up to which a row is known to hold what this cell does. */
export type RunEnd = (column: number, row: number) => number;

/** The parts of a span whose cells pass a test. Of each run that `runEnd` knows, only the first is tested. */
export function spansWhere(
  { row, first, last }: Span,
  test: (column: number, row: number) => boolean,
  runEnd?: RunEnd,
): Span[] {
  const spans: { row: number; first: number; last: number }[] = [];
  for (let column = first; column <= last;) {
    const end = runEnd ? Math.min(runEnd(column, row), last) : column;
    const previous = spans[spans.length - 1];
    if (test(column, row)) {
      if (previous?.last === column - 1) previous.last = end;
      else spans.push({ row, first: column, last: end });
    }
    column = end + 1;
  }
  return spans;
}
