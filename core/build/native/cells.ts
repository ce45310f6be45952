/** Kernels that look at each cell of a grid, or at those round it. */
import { noise } from '../guest/noise';
import { lattice, layerOf } from '../guest/random';
import type { Answer, Cells, Meter } from './kernel';

export function count({ code }: { code: number }, { data }: Cells): Answer<number> {
  let value = 0;
  for (let at = 0; at < data.length; at++) if (data[at] === code) value++;
  return { value };
}

export function replace({ from, to }: { from: number; to: number }, { data }: Cells): Answer {
  for (let at = 0; at < data.length; at++) if (data[at] === from) data[at] = to;
  return { data };
}

export function threshold(args: { level: number; below: number; above: number }, { data }: Cells): Answer {
  const { level, below, above } = args;
  for (let at = 0; at < data.length; at++) data[at] = data[at] < level ? below : above;
  return { data };
}

export function distinct(_: unknown, { data }: Cells): Answer<number[]> {
  const found = new Set<number>();
  for (let at = 0; at < data.length; at++) if (data[at] !== data[at - 1]) found.add(data[at]);
  return { value: [...found] };
}

/** Each unbroken stretch of a value in a row, as its column, row and length. */
export function strips({ code }: { code: number }, { columns, rows, data }: Cells): Answer {
  const found: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const start = column;
      while (column < columns && data[row * columns + column] === code) column++;
      if (column > start) found.push(start, row, column - start);
    }
  }
  return { data: Float64Array.from(found) };
}

/** A tilemap's `tiles` as JSON text. `entries` gives the palette entry of each code that has one. */
export function tiles({ entries }: { entries: [code: number, entry: number][] }, { data }: Cells): Answer {
  const words = new Map(entries.map(([code, entry]) => [code, `,${entry}`]));
  let text = '';
  for (let at = 0, end = 0; at < data.length; at = end) {
    while (++end < data.length && data[end] === data[at]);
    text += (words.get(data[at]) ?? ',null').repeat(end - at);
  }
  return { text: `[${text.slice(1)}]` };
}

/** A cell's luck comes from its address, so it stays when the grid changes size. */
export function sprinkle(args: { code: number; chance: number; key: string }, cells: Cells): Answer {
  const { columns, rows, data } = cells;
  const { code, chance } = args;
  const layer = layerOf(`sprinkle ${args.key}`);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      if (lattice(column, row, layer) < chance) data[row * columns + column] = code;
  }
  return { data };
}

export function fillNoise(
  { size, ...options }: { size: number; octaves: number; layer: number },
  { columns, rows, data }: Cells,
  meter: Meter,
): Answer {
  for (let row = 0; row < rows; row++) {
    meter.spend(columns * Math.max(1, options.octaves) * 2);
    for (let column = 0; column < columns; column++)
      data[row * columns + column] = noise(column / size, row / size, options);
  }
  return { data };
}

interface Automaton {
  readonly alive: number;
  readonly dead: number;
  readonly born: readonly number[];
  readonly survive: readonly number[];
  readonly passes: number;
  readonly edgeAlive: boolean;
}

export function step(rule: Automaton, { columns, rows, data }: Cells, meter: Meter): Answer {
  const { alive, dead } = rule;
  // A frame of one cell stands for the outside. A cell of any other value is dead, and stays as it is.
  const width = columns + 2;
  let now = new Uint8Array(width * (rows + 2)).fill(rule.edgeAlive ? 1 : 0);
  let next = now.slice();
  /** Where a cell's fates begin in `fates`, which goes by the number of living cells in its block of nine. */
  const kinds = new Uint8Array(now.length);
  const fates = new Uint8Array(40);
  for (let near = 0; near <= 8; near++) {
    fates[near] = rule.born.includes(near) ? 1 : 0;
    fates[10 + near + 1] = rule.survive.includes(near) ? 1 : 0;
  }
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let at = (row + 1) * width + 1, end = at + columns; at < end; at++, cell++) {
      const isAlive = +(data[cell] === alive);
      now[at] = isAlive;
      kinds[at] = 20 * (1 - (isAlive | +(data[cell] === dead)));
    }
  }
  for (let pass = 0; pass < rule.passes; pass++) {
    meter.spend(data.length + 100);
    advance(now, next, kinds, fates, width);
    [now, next] = [next, now];
  }
  const codes = new Float64Array([dead, alive]);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let at = (row + 1) * width + 1, end = at + columns; at < end; at++, cell++)
      if (kinds[at] === 0) data[cell] = codes[now[at]];
  }
  return { data };
}

function advance(
  now: Uint8Array,
  next: Uint8Array,
  kinds: Uint8Array,
  fates: Uint8Array,
  width: number,
): void {
  for (let start = width; start < now.length - width; start += width) {
    let left = now[start - width] + now[start] + now[start + width];
    let middle = now[start + 1 - width] + now[start + 1] + now[start + 1 + width];
    for (let at = start + 1; at < start + width - 1; at++) {
      const right = now[at + 1 - width] + now[at + 1] + now[at + 1 + width];
      next[at] = fates[kinds[at] + 10 * now[at] + left + middle + right];
      left = middle;
      middle = right;
    }
  }
}
