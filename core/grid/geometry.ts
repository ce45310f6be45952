import { checkLimit } from '../base/limits';
import type { Vec2 } from '../math/transform';
import type { Cell } from './area';
import { cellAt, cellCentre, cellCoordinates, gridSteps, isShifted, type GridLayout } from './layout';

/** North first, then clockwise. */
const RING: readonly Cell[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

/** The same on the lattice of a staggered grid, where "north" is the side at the upper right, as on an isometric one. */
const STAGGERED_RINGS: Readonly<Record<'x' | 'y', readonly Cell[]>> = {
  y: [
    [1, -1],
    [1, 0],
    [0, 1],
    [-1, 2],
    [-1, 1],
    [-1, 0],
    [0, -1],
    [1, -2],
  ],
  x: [
    [1, -1],
    [2, -1],
    [1, 0],
    [0, 1],
    [-1, 1],
    [-2, 1],
    [-1, 0],
    [0, -1],
  ],
};

export function isHexagonal(layout: GridLayout): boolean {
  return layout.kind === 'staggered' && layout.stagger.side > 0;
}

/** To the lattice, in which equal steps are equal on screen, or with `sign` -1, back from it. */
function skew(layout: GridLayout, [column, row]: Cell, sign: 1 | -1): Cell {
  if (layout.kind !== 'staggered') return [column, row];
  const lean = (line: number): number => sign * ((line + (layout.stagger.index === 'odd' ? 0 : 1)) >> 1);
  return layout.stagger.axis === 'y' ? [column - lean(row), row] : [column, row - lean(column)];
}

/** Where `cell` comes to lie when the whole grid slides so that `from` lies on `to`. */
export function carryCell(layout: GridLayout, cell: Cell, from: Cell, to: Cell): Cell {
  const [at, start, end] = [skew(layout, cell, 1), skew(layout, from, 1), skew(layout, to, 1)];
  return skew(layout, [at[0] + end[0] - start[0], at[1] + end[1] - start[1]], -1);
}

/**
 * The eight cells round one, in the order of a Wang id: beyond its north side, its north-east corner, and so on
 * clockwise. A hexagon counts as the diamond that it would be without its two straight sides.
 */
export function ringAround(layout: GridLayout, cell: Cell): Cell[] {
  const [column, row] = skew(layout, cell, 1);
  const ring = layout.kind === 'staggered' ? STAGGERED_RINGS[layout.stagger.axis] : RING;
  return ring.map(([right, down]) => skew(layout, [column + right, row + down], -1));
}

/** The cells that share a side with one, clockwise: four, or six round a hexagon. */
export function sideNeighbours(layout: GridLayout, cell: Cell): Cell[] {
  const straight =
    layout.kind === 'staggered' && isHexagonal(layout) ? (layout.stagger.axis === 'y' ? 1 : 3) : -1;
  return ringAround(layout, cell).filter((_, index) => index % 2 === 0 || index % 4 === straight);
}

/** Both ends included. Each cell touches the one before: by a side if it is a hexagon, else by a side or a corner. */
export function lineCells(layout: GridLayout, from: Cell, to: Cell): Cell[] {
  const [start, end] = [skew(layout, from, 1), skew(layout, to, 1)];
  const [across, down] = [end[0] - start[0], end[1] - start[1]];
  // Diamonds are squares whose axes are the sum of the lattice's two and the unstaggered one.
  const plain = layout.kind === 'staggered' && layout.stagger.axis === 'x' ? 1 : 0;
  const axes = layout.kind === 'staggered' ? [across + down, plain ? down : across] : [across, down];
  if (isHexagonal(layout)) axes.push(axes[0] - axes[1]);
  const steps = Math.max(...axes.map(Math.abs));
  checkLimit('tiles', steps);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const exact = axes.map((length) => (length * step) / (steps || 1));
    const [a, b] = isHexagonal(layout) ? nearestHexagon(exact) : exact.map(Math.round);
    const [right, lower] = layout.kind !== 'staggered' ? [a, b] : plain ? [a - b, b] : [b, a - b];
    return skew(layout, [start[0] + right, start[1] + lower], -1);
  });
}

/** Rounds three numbers, of which the first is the sum of the others, so that it still is. */
function nearestHexagon(exact: readonly number[]): number[] {
  const nudged = [exact[0] + 3e-6, exact[1] + 1e-6, exact[2] + 2e-6];
  const [sum, a, b] = nudged.map(Math.round);
  const errors = [sum, a, b].map((value, axis) => Math.abs(value - nudged[axis]));
  const worst = errors.indexOf(Math.max(...errors));
  return worst === 0 ? [a + b, a] : worst === 1 ? [sum, sum - b] : [sum, a];
}

/** A mirror as seen on screen, or the least clockwise turn that the grid allows: a quarter, or a sixth on hexagons. */
export type Reorientation = 'flipX' | 'flipY' | 'turn';

/** Where a step from the pivot leads afterwards, in the grid entity's own space. */
export function reorientStep(layout: GridLayout, how: Reorientation, [x, y]: Vec2): Vec2 {
  if (layout.kind === 'oblique') {
    // Its mirror image is another grid, so it flips and turns by columns and rows.
    const [left, top] = cellCentre(layout, [0, 0]);
    const [right, down] = cellCoordinates(layout, [left + x, top + y]);
    const [toX, toY] = cellCentre(
      layout,
      how === 'turn' ? [-down, right] : how === 'flipX' ? [-right, down] : [right, -down],
    );
    return [toX - left, toY - top];
  }
  if (how !== 'turn') return how === 'flipX' ? [-x, y] : [x, -y];
  // Measured in these units the cells are regular, whatever their size.
  let [width, height] = layout.cellSize;
  let [cos, sin] = [0, 1];
  if (layout.kind === 'staggered' && isHexagonal(layout)) {
    [cos, sin] = [0.5, Math.sqrt(0.75)];
    const { column, row } = gridSteps(layout);
    if (layout.stagger.axis === 'y') height *= -row[1] / sin;
    else width *= column[0] / sin;
  }
  const [u, v] = [x / width, y / height];
  return [(u * cos + v * sin) * width, (v * cos - u * sin) * height];
}

/** Where a cell comes to lie when the grid is flipped or turned about the centre of `pivot`. */
export function reorientCell(layout: GridLayout, how: Reorientation, cell: Cell, pivot: Cell): Cell {
  const [[x, y], [pivotX, pivotY]] = [cellCentre(layout, cell), cellCentre(layout, pivot)];
  const [right, up] = reorientStep(layout, how, [x - pivotX, y - pivotY]);
  return cellAt(layout, [pivotX + right, pivotY + up]);
}

/** The cell, 0, 0 or 1, 1, whose line is shifted or not as asked. */
export function cellOfPhase(layout: GridLayout, shifted: boolean | undefined): Cell {
  return layout.kind !== 'staggered' || shifted === undefined || shifted === isShifted(layout, [0, 0])
    ? [0, 0]
    : [1, 1];
}
