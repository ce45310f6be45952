/** Shows in the viewport which cells of a built map were painted by hand. */
import { shallowRef } from 'vue';
import { cellsOf, listNotes, type FieldRow } from '../../../core/build/notes';
import { cellRuns, gridOf, type CellRun } from '../../../core/fields';
import { cellCentre, cellOutline, tilemapLayout, type GridLayout } from '../../../core/grid';
import { transformPoint, type Vec2 } from '../../../core/math';
import type { World } from '../../../core/world';
import { useDocuments, type Area } from '../../shell/app';
import { scopesOf } from './rows';

/** Past this many, an area is cut short: it is drawn again at every move of the pointer. */
const MAX_SHAPES = 20_000;

/** The pin that the pointer rests on. Pins need no decision, so they show only then. */
export const pointedPin = shallowRef<FieldRow>();

/** Reactive. */
export function editedCells(): Area[] {
  const document = useDocuments().active;
  if (document?.selection.ids.length !== 1) return [];
  const { live, selection } = document;
  const notes = scopesOf(live, selection.primary).flatMap(({ target, only }) =>
    listNotes(live, target, only),
  );
  return [
    ...notes.flatMap((note) => areaOf(live, note, 'hot')),
    ...(pointedPin.value ? areaOf(live, pointedPin.value, 'highlight') : []),
  ];
}

function areaOf(world: World, row: FieldRow, tone: Area['tone']): Area[] {
  const { cells = {}, map } =
    cellsOf(world, { ...row, entity: row.entity && world.tryGet(row.entity.handle) }) ?? {};
  const [grid, layout] = map ? [gridOf(map.components), tilemapLayout(map.components)] : [];
  if (!map || !grid || !layout) return [];
  const runs = cellRuns(cells)
    .slice(0, MAX_SHAPES)
    .map((run) => ({
      ...run,
      row: run.row - grid.top,
      first: run.first - grid.left,
      last: run.last - grid.left,
    }));
  const { fills, edges } = layout.kind === 'staggered' ? cellByCell(layout, runs) : runByRun(layout, runs);
  const pose = world.worldTransform(map.handle);
  const inWorld = (shapes: Vec2[][]): Area['fills'] =>
    shapes.map((points) => points.map(([x, y]) => transformPoint(pose, [x, y, 0])));
  return [{ fills: inWorld(fills), edges: inWorld(edges), tone }];
}

type Shapes = Record<'fills' | 'edges', Vec2[][]>;

function cellByCell(layout: GridLayout, runs: readonly CellRun[]): Shapes {
  const fills: Vec2[][] = [];
  for (const { row, first, last } of runs) {
    for (let column = first; column <= last && fills.length < MAX_SHAPES; column++)
      fills.push(cellOutline(layout, [column, row]));
  }
  return { fills, edges: fills.map((corners) => [...corners, corners[0]]) };
}

/** One strip for each run, and edges only where the area ends. */
function runByRun(layout: GridLayout, runs: readonly CellRun[]): Shapes {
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
