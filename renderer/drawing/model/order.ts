/**
 * What is in front. The layer decides first, then depth, then an entity's `Standing` in the hierarchy. A subtree that
 * sorts by Y takes the depth and standing of its root, and within that its members go by Y.
 */
import { kilnSortY } from '../../../core/components';
import { compareSiblings } from '../../../core/edit/order';
import { gridSteps, isShifted, type Cell, type GridLayout } from '../../../core/grid';
import { orderOf, type Entity } from '../../../core/world';
import type { Item } from './draw-list';
import type { Figure } from './figure';
import type { TileLayer } from './tile-layer';

/** An entity's place in the hierarchy. It never changes: a figure that moves there gets another. */
export interface Standing {
  readonly entity: Entity;
  readonly parent: Standing | undefined;
  /** How many ancestors it has. */
  readonly generation: number;
  readonly order: number;
}

export function standingOf(entity: Entity, parent: Standing | undefined, before?: Standing): Standing {
  const order = orderOf(entity) ?? Infinity;
  const stands =
    before && before.parent === parent && before.order === order && before.entity.id === entity.id;
  return stands && before.entity.editor.buildKey === entity.editor.buildKey
    ? before
    : { entity, parent, order, generation: parent ? parent.generation + 1 : 0 };
}

type CompareStandings = (a: Standing, b: Standing) => number;

/** By id, which is the same in the editor, in play and after a reload. Those without one come last. */
export function compareIds({ entity: a }: { entity: Entity }, { entity: b }: { entity: Entity }): number {
  if (a.id !== undefined && b.id !== undefined) return a.id < b.id ? -1 : a.id > b.id ? 1 : 0;
  return Number(a.id === undefined) - Number(b.id === undefined) || a.handle - b.handle;
}

const byGeneration: CompareStandings = (a, b) => a.generation - b.generation || compareIds(a, b);

/** As the hierarchy lists them. */
const byListing: CompareStandings = (a, b) => {
  const deeper = a.generation - b.generation;
  while (a.generation > b.generation) a = a.parent!;
  while (b.generation > a.generation) b = b.parent!;
  if (a === b) return deeper;
  while (a.parent !== b.parent) {
    a = a.parent!;
    b = b.parent!;
  }
  if (a.order !== b.order) return a.order < b.order ? -1 : 1;
  const named = a.entity.id !== undefined && b.entity.id !== undefined;
  return named ? compareSiblings(a.entity, b.entity) : compareIds(a, b);
};

/** Back to front. */
export function itemOrder(byHierarchy: boolean): (a: Item, b: Item) => number {
  const compare = byHierarchy ? byListing : byGeneration;
  return (a, b) => {
    if (a.layer !== b.layer) return a.layer < b.layer ? -1 : 1;
    if (a.depth !== b.depth) return a.depth > b.depth ? -1 : 1;
    if (a.group !== b.group) return compare(a.group, b.group);
    if (a.y !== b.y) return a.y > b.y ? -1 : 1;
    return compare(a.standing, b.standing) || a.rank - b.rank;
  };
}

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
