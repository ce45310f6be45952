/** Kernels for cells of one value that hang together. */
import { STEP_X, STEP_Y, type Answer, type Cells, type Meter } from './kernel';

/** Appends the region round `start` to `queue` from `from` on, marks it in `seen`, and answers where it ends. */
function spread(
  { columns, rows, data }: Cells,
  start: number,
  diagonal: boolean,
  seen: Uint8Array,
  queue: Int32Array,
  from: number,
): number {
  const code = data[start];
  const directions = diagonal ? 8 : 4;
  let end = from;
  queue[end++] = start;
  seen[start] = 1;
  for (let next = from; next < end; next++) {
    const column = queue[next] % columns;
    const row = (queue[next] - column) / columns;
    for (let direction = 0; direction < directions; direction++) {
      const x = column + STEP_X[direction];
      const y = row + STEP_Y[direction];
      const at = y * columns + x;
      if (x < 0 || y < 0 || x >= columns || y >= rows || seen[at] || data[at] !== code) continue;
      seen[at] = 1;
      queue[end++] = at;
    }
  }
  return end;
}

export function floodFill(
  { start, code, diagonal }: { start: number; code: number; diagonal: boolean },
  cells: Cells,
  meter: Meter,
): Answer<number> {
  const { data } = cells;
  const queue = new Int32Array(data.length);
  const size = spread(cells, start, diagonal, new Uint8Array(data.length), queue, 0);
  meter.spend(size * 2);
  for (let next = 0; next < size; next++) data[queue[next]] = code;
  return { value: size, data };
}

/** `data` holds the cells of all regions, each region's in a stretch that begins with its first in reading order. */
export function regions(
  { code, diagonal }: { code: number; diagonal: boolean },
  cells: Cells,
  meter: Meter,
): Answer<[from: number, size: number, left: number, top: number, right: number, bottom: number][]> {
  const { columns, data } = cells;
  meter.spend(data.length * 2);
  const [seen, queue] = [new Uint8Array(data.length), new Int32Array(data.length)];
  const value: NonNullable<ReturnType<typeof regions>['value']> = [];
  let from = 0;
  for (let start = 0; start < data.length; start++) {
    if (seen[start] || data[start] !== code) continue;
    const end = spread(cells, start, diagonal, seen, queue, from);
    let [left, right, last] = [columns, 0, start];
    for (let next = from; next < end; next++) {
      left = Math.min(left, queue[next] % columns);
      right = Math.max(right, queue[next] % columns);
      last = Math.max(last, queue[next]);
    }
    value.push([from, end - from, left, Math.floor(start / columns), right, Math.floor(last / columns)]);
    from = end;
  }
  return { value: value.sort((a, b) => b[1] - a[1]), data: new Float64Array(queue.subarray(0, from)) };
}
