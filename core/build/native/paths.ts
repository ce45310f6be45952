/** Kernels for walking a grid: distances and cheapest paths. Cells go by their index. */
import { UNREACHABLE } from '../guest/codes';
import { STEP_X, STEP_Y, type Answer, type Cells, type Meter } from './kernel';

export interface Ground {
  /** What it costs to enter a cell of each code. Others are walls. Without this, every cell costs 1. */
  readonly costs?: readonly (readonly [code: number, cost: number])[];
  readonly diagonal: boolean;
}

/** A binary heap of cells, cheapest first. */
class Frontier {
  private readonly cells: number[] = [];
  private readonly keys: number[] = [];

  push(cell: number, key: number): void {
    const { cells, keys } = this;
    let at = cells.length;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      cells[at] = cells[parent];
      keys[at] = keys[parent];
    }
    cells[at] = cell;
    keys[at] = key;
  }

  pop(): number | undefined {
    const { cells, keys } = this;
    const first = cells.at(0);
    const cell = cells.pop()!;
    const key = keys.pop()!;
    if (cells.length === 0) return first;
    let at = 0;
    for (let child = 1; child < cells.length; at = child, child = 2 * at + 1) {
      if (child + 1 < cells.length && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      cells[at] = cells[child];
      keys[at] = keys[child];
    }
    cells[at] = cell;
    keys[at] = key;
    return first;
  }
}

/** A* towards `goal`, or Dijkstra over everything without one. */
function search(
  { columns, rows, data }: Cells,
  { costs, diagonal }: Ground,
  starts: Iterable<number>,
  meter: Meter,
  goal = -1,
): { distances: Float64Array; previous: Int32Array } {
  const table = costs && new Map(costs);
  const costOf = (at: number): number => (table ? (table.get(data[at]) ?? Infinity) : 1);
  const cheapest = goal < 0 ? 0 : (costs?.reduce((least, [, cost]) => Math.min(least, cost), Infinity) ?? 1);
  const [goalX, goalY] = [goal % columns, Math.floor(goal / columns)];
  const distances = new Float64Array(data.length).fill(Infinity);
  const previous = new Int32Array(data.length).fill(-1);
  const done = new Uint8Array(data.length);
  const frontier = new Frontier();
  for (const start of starts) {
    distances[start] = 0;
    frontier.push(start, 0);
  }
  for (let cell = frontier.pop(); cell !== undefined && cell !== goal; cell = frontier.pop()) {
    if (done[cell]) continue;
    done[cell] = 1;
    meter.spend(8);
    const column = cell % columns;
    const row = (cell - column) / columns;
    for (let direction = 0; direction < (diagonal ? 8 : 4); direction++) {
      const x = column + STEP_X[direction];
      const y = row + STEP_Y[direction];
      const at = y * columns + x;
      if (x < 0 || y < 0 || x >= columns || y >= rows || done[at]) continue;
      const isDiagonal = direction >= 4;
      if (isDiagonal && costOf(row * columns + x) + costOf(y * columns + column) === Infinity) continue;
      const distance = distances[cell] + costOf(at) * (isDiagonal ? Math.SQRT2 : 1);
      if (distance >= distances[at]) continue;
      distances[at] = distance;
      previous[at] = cell;
      const dx = Math.abs(x - goalX);
      const dy = Math.abs(y - goalY);
      const left = diagonal ? Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy) : dx + dy;
      frontier.push(at, distance + left * cheapest);
    }
  }
  return { distances, previous };
}

/** From the cells listed in `starts`, or else from all that have `code`. */
export function distanceField(
  { starts, code, ...ground }: Ground & { starts?: readonly number[]; code?: number },
  cells: Cells,
  meter: Meter,
): Answer {
  const from = starts ?? Int32Array.from(cells.data.keys()).filter((at) => cells.data[at] === code);
  const { distances } = search(cells, ground, from, meter);
  return { data: distances.map((distance) => (distance === Infinity ? UNREACHABLE : distance)) };
}

/** Empty if there is no way. */
export function findPath(
  { start, goal, ...ground }: Ground & { start: number; goal: number },
  cells: Cells,
  meter: Meter,
): Answer {
  const { distances, previous } = search(cells, ground, [start], meter, goal);
  const path: number[] = [];
  for (let at = goal; at >= 0 && distances[goal] < Infinity; at = previous[at]) path.push(at);
  return { data: Float64Array.from(path.reverse()) };
}
