import type { Vec2 } from '../math/transform';
import { areaCells, type Span } from './area';
import { cellCentre, cellOutline, type GridLayout } from './layout';

/** Past this many, the shapes are cut short: they are drawn again at every move of the pointer. */
const MAX_SHAPES = 20_000;

/** In the grid entity's own space: polygons that together fill some cells, and the lines round them. */
export type AreaShapes = Record<'fills' | 'edges', Vec2[][]>;

export function areaShapes(layout: GridLayout, spans: readonly Span[]): AreaShapes {
  return (layout.kind === 'staggered' ? cellByCell : runByRun)(layout, spans.slice(0, MAX_SHAPES));
}

function cellByCell(layout: GridLayout, spans: readonly Span[]): AreaShapes {
  const fills: Vec2[][] = [];
  const edges = new Map<string, Vec2[]>();
  for (const cell of areaCells(spans)) {
    const corners = cellOutline(layout, cell);
    if (fills.push(corners) > MAX_SHAPES) break;
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % corners.length];
      const middle = [0, 1]
        .map((axis) => Math.round(((from[axis] + to[axis]) * 1000) / layout.cellSize[axis]))
        .join();
      if (!edges.delete(middle)) edges.set(middle, [from, to]);
    });
  }
  return { fills, edges: [...edges.values()] };
}

/** One strip for each run, and edges only where the area ends. */
function runByRun(layout: GridLayout, runs: readonly Span[]): AreaShapes {
  const corner = (column: number, row: number): Vec2 => cellCentre(layout, [column - 0.5, row - 0.5]);
  // A place that two runs both end at is inside the area, so it goes in and out again.
  const toggle = (lines: Map<number, Set<number>>, line: number, at: number): void => {
    if (!lines.has(line)) lines.set(line, new Set());
    if (!lines.get(line)!.delete(at)) lines.get(line)!.add(at);
  };
  const [sides, turns] = [new Map<number, Set<number>>(), new Map<number, Set<number>>()];
  const fills = runs.map(({ row, first, last }) => {
    for (const column of [first, last + 1]) {
      toggle(sides, row, column);
      toggle(turns, row, column);
      toggle(turns, row + 1, column);
    }
    return [corner(first, row), corner(last + 1, row), corner(last + 1, row + 1), corner(first, row + 1)];
  });
  const edges: Vec2[][] = [];
  for (const [row, columns] of sides)
    for (const column of columns) edges.push([corner(column, row), corner(column, row + 1)]);
  for (const [row, columns] of turns) {
    const ends = [...columns].sort((a, b) => a - b);
    for (let at = 0; at < ends.length; at += 2)
      edges.push([corner(ends[at], row), corner(ends[at + 1], row)]);
  }
  return { fills, edges };
}
