/** How the members of a subtree that sorts by Y, and the lines of its tilemaps, get their Y. */
import { kilnSortY } from '../../../core/components';
import { gridSteps, isShifted, type Cell, type GridLayout } from '../../../core/grid';
import type { Figure } from './figure';
import type { TileLayer } from './tile-layer';

/** How a figure takes part in a subtree that sorts by Y. */
export interface Sorting {
  /** The outermost entity that sorts. */
  readonly root: Figure;
  readonly byBottom: boolean;
  /** The Y of the picture or instance that it is or belongs to. Groups and tilemaps have none. */
  readonly y: number | undefined;
}

/** `bottom` is that of what the figure itself shows. */
export function sortingOf(figure: Figure, parent: Sorting | undefined, bottom: number): Sorting | undefined {
  const { components, link, id } = figure.entity;
  const own = kilnSortY.of(components);
  if (own) return { root: parent?.root ?? figure, byBottom: own.point === 'bottom', y: undefined };
  if (!parent || parent.y !== undefined || figure.parts.some(({ kind }) => kind === 'tiles')) return parent;
  const shows = figure.parts.some(({ guide }) => !guide) && !figure.marked;
  if (!shows && link?.instance !== id) return parent;
  return { ...parent, y: shows && parent.byBottom ? bottom : figure.matrix[13] };
}

/** Lines of cells whose centres are level, counted from the top: the first, and the one past the last. */
export type Lines = readonly [first: number, end: number];

export function lineOf(layout: GridLayout, [column, row]: Cell): number {
  if (layout.kind === 'isometric') return column + row;
  return layout.kind === 'staggered' && layout.stagger.axis === 'x'
    ? 2 * row + Number(isShifted(layout, [column, row]))
    : row;
}

export function lineCount(layout: GridLayout): number {
  const { columns, rows } = layout;
  return (
    Math.max(
      lineOf(layout, [columns - 1, rows - 1]),
      lineOf(layout, [0, rows - 1]),
      lineOf(layout, [1, rows - 1]),
    ) + 1
  );
}

/** The Y of a line's centres, in cell heights. */
export function lineHeight(layout: GridLayout, line: number): number {
  const { origin, row, shift } = gridSteps(layout);
  return origin[1] + line * (shift[1] || row[1]);
}

/** Tall tiles sort by their cell's centre. Flat ones go by its top, so that a floor never covers who stands on it. */
export function lineY(
  { style: { layout, art } }: TileLayer,
  matrix: readonly number[],
  line: number,
): number {
  const height = layout.cellSize[1];
  const flat = art[1] <= height / 2 + 1e-6;
  return matrix[13] + matrix[5] * height * (lineHeight(layout, line) + (flat ? 0.5 : 0));
}

/** The rows that some lines cross, between two columns. The last of each is left out. */
export function rowsOfLines(
  layout: GridLayout,
  [first, end]: Lines,
  column: number,
  endColumn: number,
): Lines {
  if (layout.kind === 'isometric') return [first - endColumn + 1, end - column];
  return layout.kind === 'staggered' && layout.stagger.axis === 'x'
    ? [first >> 1, (end + 1) >> 1]
    : [first, end];
}
