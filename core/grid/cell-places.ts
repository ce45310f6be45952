/** Where a grid's cells lie. Builders run this too, so it imports no code. */
import type { Vec2 } from '../math/transform';

/** Every second row (axis y) or column (axis x) is shifted by half a cell. */
export interface Stagger {
  readonly axis: 'x' | 'y';
  readonly index: 'odd' | 'even';
  /** The length of a hexagon's two straight sides. 0 gives diamonds. */
  readonly side: number;
}

export type GridLayout = { readonly columns: number; readonly rows: number; readonly cellSize: Vec2 } & (
  | { readonly kind: 'orthogonal' | 'isometric' }
  /** In cells: how far right each row is shifted, and how far down each column. */
  | { readonly kind: 'oblique'; readonly skew: Vec2 }
  | { readonly kind: 'staggered'; readonly stagger: Stagger }
);

/** In cell sizes: the first cell's centre, one column on, one row on, and the shift of a staggered line. */
export interface GridSteps {
  readonly origin: Vec2;
  readonly column: Vec2;
  readonly row: Vec2;
  readonly shift: Vec2;
}

const ORTHOGONAL: GridSteps = { origin: [0.5, -0.5], column: [1, 0], row: [0, -1], shift: [0, 0] };
const ISOMETRIC: GridSteps = { origin: [0, 0], column: [0.5, -0.5], row: [-0.5, -0.5], shift: [0, 0] };

export function gridSteps(layout: GridLayout): GridSteps {
  if (layout.kind === 'oblique') {
    const [x, y] = layout.skew;
    return { ...ORTHOGONAL, origin: [(1 + x) / 2, -(1 + y) / 2], column: [1, -y], row: [x, -1] };
  }
  if (layout.kind !== 'staggered') return layout.kind === 'isometric' ? ISOMETRIC : ORTHOGONAL;
  const { axis, side } = layout.stagger;
  return axis === 'y'
    ? { ...ORTHOGONAL, row: [0, -(1 + side / layout.cellSize[1]) / 2], shift: [0.5, 0] }
    : { ...ORTHOGONAL, column: [(1 + side / layout.cellSize[0]) / 2, 0], shift: [0, -0.5] };
}

export function isShifted(layout: GridLayout, [column, row]: Vec2): boolean {
  if (layout.kind !== 'staggered') return false;
  const { axis, index } = layout.stagger;
  return (Math.round(axis === 'y' ? row : column) & 1) === (index === 'odd' ? 1 : 0);
}

/** In the grid entity's own space. The cell may be fractional, or outside the grid. */
export function cellCentre(layout: GridLayout, cell: Vec2): Vec2 {
  const { origin, column, row, shift } = gridSteps(layout);
  const shifted = isShifted(layout, cell) ? 1 : 0;
  const along = (axis: 0 | 1): number =>
    (origin[axis] + column[axis] * cell[0] + row[axis] * cell[1] + shift[axis] * shifted) *
    layout.cellSize[axis];
  return [along(0), along(1)];
}

/** The fractional cell whose centre a point would be, leaving any stagger aside. */
export function cellCoordinates(layout: GridLayout, point: Vec2): Vec2 {
  const { origin, column, row } = gridSteps(layout);
  const x = point[0] / layout.cellSize[0] - origin[0];
  const y = point[1] / layout.cellSize[1] - origin[1];
  const area = column[0] * row[1] - column[1] * row[0];
  return [(x * row[1] - y * row[0]) / area, (y * column[0] - x * column[1]) / area];
}

/** The cell that holds a point. It may be outside the grid. */
export function cellAt(layout: GridLayout, point: Vec2): Vec2 {
  const [column, row] = cellCoordinates(layout, point).map((value) => Math.floor(value + 0.5));
  let best: Vec2 = [column, row];
  if (layout.kind !== 'staggered') return best;
  const { axis, side } = layout.stagger;
  const along = axis === 'y' ? 1 : 0;
  const straight = side / layout.cellSize[along];
  let least = Infinity;
  for (let index = 0; index < 9; index++) {
    const cell: Vec2 = [column + (index % 3) - 1, row + Math.floor(index / 3) - 1];
    const away = cellCentre(layout, cell).map(
      (at, axis) => Math.abs(point[axis] - at) / layout.cellSize[axis],
    );
    // This is one half all along the cell's outline.
    const distance = Math.max(away[1 - along], away[along] + away[1 - along] * (1 - straight));
    if (distance < least) [best, least] = [cell, distance];
  }
  return best;
}

/** The corners of a cell, in order round it. */
export function cellOutline(layout: GridLayout, cell: Vec2): Vec2[] {
  const [x, y] = cellCentre(layout, cell);
  const [w, h] = [layout.cellSize[0] / 2, layout.cellSize[1] / 2];
  const s = layout.kind === 'staggered' ? layout.stagger.side / 2 : 0;
  let corners: Vec2[] = [
    [0, h],
    [w, 0],
    [0, -h],
    [-w, 0],
  ];
  if (layout.kind === 'orthogonal' || layout.kind === 'oblique')
    corners = [
      [-w, h],
      [w, h],
      [w, -h],
      [-w, -h],
    ];
  else if (layout.kind === 'staggered' && s > 0) {
    corners =
      layout.stagger.axis === 'y'
        ? [
            [0, h],
            [w, s],
            [w, -s],
            [0, -h],
            [-w, -s],
            [-w, s],
          ]
        : [
            [-s, h],
            [s, h],
            [w, 0],
            [s, -h],
            [-s, -h],
            [-w, 0],
          ];
  }
  const [right, down] = skewOf(layout);
  return corners.map(([dx, dy]) => [x + dx - (dy / h) * w * right, y + dy - (dx / w) * h * down]);
}

function skewOf(layout: GridLayout): Vec2 {
  return layout.kind === 'oblique' ? layout.skew : [0, 0];
}

/** The rectangle round a block of cells, by default all, +Y up. */
export function gridBox(
  layout: GridLayout,
  block = { column: 0, row: 0, columns: layout.columns, rows: layout.rows },
): readonly [left: number, top: number, right: number, bottom: number] {
  const ends = (count: number): number[] =>
    [0, Math.min(1, count - 1), count - 2, count - 1].map((at) => Math.max(at, 0));
  const centres = ends(block.columns).flatMap((column) =>
    ends(block.rows).map((row) => cellCentre(layout, [block.column + column, block.row + row])),
  );
  const [xs, ys] = [centres.map(([x]) => x), centres.map(([, y]) => y)];
  const [w, h] = skewOf(layout).map((skew, axis) => ((1 + Math.abs(skew)) * layout.cellSize[axis]) / 2);
  return [Math.min(...xs) - w, Math.max(...ys) + h, Math.max(...xs) + w, Math.min(...ys) - h];
}
