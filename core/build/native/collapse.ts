/**
 * Wave function collapse, in its overlapping form: every square block of the result occurs in the sample.
 * Blocks are chosen in reading order, by how often they occur. Each choice rules out what no longer fits beside it,
 * and a dead end takes choices back.
 */
import { stream } from '../guest/random';
import { checkSize, STEP_X, STEP_Y, type Answer, type Cells, type Meter } from './kernel';

interface Request {
  readonly columns: number;
  readonly rows: number;
  /** The side of a block. */
  readonly size: number;
  readonly wrap: boolean;
  readonly key: string;
  readonly fixed: readonly (readonly [column: number, row: number, code: number])[];
}

interface Pattern {
  readonly codes: readonly number[];
  weight: number;
}

const MAX_PATTERNS = 4000;
/** Places times patterns. Each takes 13 bytes. */
const MAX_OPTIONS = 12_000_000;
const ATTEMPTS = 12;

function patternsOf({ columns, rows, data }: Cells, { size, wrap }: Request): Pattern[] {
  const found = new Map<string, Pattern>();
  const overhang = wrap ? 0 : size - 1;
  for (let top = 0; top < rows - overhang; top++) {
    for (let left = 0; left < columns - overhang; left++) {
      const codes = Array.from(
        { length: size * size },
        (_, at) => data[((top + Math.floor(at / size)) % rows) * columns + ((left + (at % size)) % columns)],
      );
      const name = codes.join();
      if (!found.has(name)) found.set(name, { codes, weight: 0 });
      found.get(name)!.weight++;
      if (found.size > MAX_PATTERNS)
        throw new RangeError(
          `The sample has over ${MAX_PATTERNS} different blocks. Use a smaller sample or size`,
        );
    }
  }
  return [...found.values()];
}

/** For each direction and pattern, the patterns that may lie one step that way. */
function neighboursOf(patterns: readonly Pattern[], size: number): number[][][] {
  const overlap = ({ codes }: Pattern, dx: number, dy: number): string =>
    codes
      .filter((_, at) => [(at % size) - dx, Math.floor(at / size) - dy].every((to) => to >= 0 && to < size))
      .join();
  return [0, 1, 2, 3].map((direction) => {
    const [dx, dy] = [STEP_X[direction], STEP_Y[direction]];
    const byOverlap = new Map<string, number[]>();
    patterns.forEach((pattern, index) => {
      const name = overlap(pattern, -dx, -dy);
      if (!byOverlap.get(name)?.push(index)) byOverlap.set(name, [index]);
    });
    return patterns.map((pattern) => byOverlap.get(overlap(pattern, dx, dy)) ?? []);
  });
}

/** Which patterns are still possible at each place. An option is `place * count + pattern`. */
class Wave {
  readonly isOut: Uint8Array;
  /** The options ruled out so far, in order. */
  private readonly trail: Int32Array;
  length = 0;
  /** How much of the trail its neighbours have heard of. */
  private told = 0;
  /** For each option and direction, how many options that way agree with it. */
  private readonly support: Uint16Array;
  private readonly left: Uint16Array;
  private emptyPlaces = 0;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly count: number,
    private readonly neighbours: number[][][],
    private readonly meter: Meter,
  ) {
    const options = width * height * count;
    this.isOut = new Uint8Array(options);
    this.trail = new Int32Array(options);
    this.left = new Uint16Array(width * height).fill(count);
    this.support = new Uint16Array(options * 4);
    for (let at = 0; at < options * 4; at++) {
      const [option, direction] = [at >> 2, at & 3];
      this.support[at] = neighbours[direction][option % count].length;
      if (this.support[at] === 0 && this.beside(Math.floor(option / count), direction) >= 0)
        this.ruleOut(option);
    }
  }

  ruleOut(option: number): void {
    if (this.isOut[option]) return;
    this.isOut[option] = 1;
    this.trail[this.length++] = option;
    if (--this.left[Math.floor(option / this.count)] === 0) this.emptyPlaces++;
  }

  /** False at a dead end. */
  settle(): boolean {
    while (this.told < this.length && this.emptyPlaces === 0) this.tell(this.trail[this.told++], -1);
    return this.emptyPlaces === 0;
  }

  returnTo(length: number): void {
    while (this.length > length) {
      const option = this.trail[--this.length];
      if (this.length < this.told) this.tell(option, 1);
      this.isOut[option] = 0;
      if (this.left[Math.floor(option / this.count)]++ === 0) this.emptyPlaces--;
    }
    this.told = Math.min(this.told, length);
  }

  private tell(option: number, change: 1 | -1): void {
    const { count, support } = this;
    const place = Math.floor(option / count);
    let steps = 4;
    for (let direction = 0; direction < 4; direction++) {
      const other = this.beside(place, direction);
      if (other < 0) continue;
      const agreeing = this.neighbours[direction][option - place * count];
      steps += agreeing.length;
      for (let index = 0; index < agreeing.length; index++) {
        const next = other * count + agreeing[index];
        if ((support[next * 4 + (direction ^ 2)] += change) === 0) this.ruleOut(next);
      }
    }
    this.meter.spend(steps >> 1);
  }

  private beside(place: number, direction: number): number {
    const x = (place % this.width) + STEP_X[direction];
    const y = Math.floor(place / this.width) + STEP_Y[direction];
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? -1 : y * this.width + x;
  }
}

/** The pattern of each place, or undefined after too many dead ends. */
function solve(
  wave: Wave,
  patterns: readonly Pattern[],
  roll: () => number,
  meter: Meter,
): number[] | undefined {
  const { count } = wave;
  const places = wave.width * wave.height;
  const chosen: number[] = [];
  const marks: number[] = [];
  let patience = 100 + places / 4;
  while (chosen.length < places) {
    meter.spend(count);
    const first = chosen.length * count;
    const weightOf = (pattern: number): number =>
      wave.isOut[first + pattern] ? 0 : patterns[pattern].weight;
    let left = 0;
    for (let pattern = 0; pattern < count; pattern++) left += weightOf(pattern);
    left = Math.floor(left * roll());
    let choice = 0;
    while ((left -= weightOf(choice)) >= 0) choice++;
    chosen.push(choice);
    marks.push(wave.length);
    for (let pattern = 0; pattern < count; pattern++) if (pattern !== choice) wave.ruleOut(first + pattern);
    while (!wave.settle()) {
      if (chosen.length === 0 || --patience < 0) return undefined;
      wave.returnTo(marks.pop()!);
      wave.ruleOut((chosen.length - 1) * count + chosen.pop()!);
    }
  }
  return chosen;
}

export function collapse(request: Request, sample: Cells, meter: Meter): Answer {
  const { columns, rows, size } = request;
  checkSize(columns, rows);
  if (![2, 3, 4, 5].includes(size)) throw new RangeError(`size must be from 2 to 5, not ${size}`);
  if (Math.min(sample.columns, sample.rows) < size)
    throw new RangeError(`The sample must be at least ${size} by ${size} cells`);
  meter.spend(sample.data.length * size * size * 4);
  const patterns = patternsOf(sample, request);
  const [width, height] = [columns, rows].map((side) => Math.max(1, side - size + 1));
  if (width * height * patterns.length > MAX_OPTIONS) {
    const most = Math.floor(MAX_OPTIONS / patterns.length);
    throw new RangeError(`A sample with ${patterns.length} different blocks can fill at most ${most} cells`);
  }
  meter.spend(width * height * patterns.length * 2);
  const wave = new Wave(width, height, patterns.length, neighboursOf(patterns, size), meter);
  /** The place whose block decides a cell, and where in the block that cell is. */
  const locate = (column: number, row: number): [place: number, at: number] => {
    const [x, y] = [Math.min(column, width - 1), Math.min(row, height - 1)];
    return [y * width + x, (row - y) * size + column - x];
  };
  for (const [column, row, code] of request.fixed) {
    if (!(column >= 0 && row >= 0 && column < columns && row < rows))
      throw new RangeError(`The fixed cell ${column}, ${row} is outside the grid`);
    const [place, at] = locate(column, row);
    meter.spend(patterns.length);
    patterns.forEach(({ codes }, index) => codes[at] === code || wave.ruleOut(place * wave.count + index));
  }

  const roll = stream(`collapse ${request.key}`);
  const isPossible = wave.settle();
  const start = wave.length;
  for (let attempt = 0; isPossible && attempt < ATTEMPTS; attempt++) {
    wave.returnTo(start);
    const chosen = solve(wave, patterns, roll, meter);
    if (!chosen) continue;
    const data = new Float64Array(columns * rows).map((_, cell) => {
      const [place, at] = locate(cell % columns, Math.floor(cell / columns));
      return patterns[chosen[place]].codes[at];
    });
    return { data };
  }
  throw new RangeError(
    `The sample's blocks cannot be fitted into ${columns} by ${rows} cells. Paint more into the sample, or try wrap, a smaller size or fewer fixed cells`,
  );
}
