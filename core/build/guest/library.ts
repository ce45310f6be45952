import type { traceCurve } from './curve';
import type { Randomness } from './random';

type Point = [x: number, y: number];
type Pair = number | readonly [number, number];

/** The helpers that `kiln` exports; `api.ts` documents them. Runs inside the sandbox: see `index.ts`. */
export function createLibrary({ random, stream, lattice }: Randomness, curve: typeof traceCurve) {
  const pairOf = (value: Pair): readonly [number, number] =>
    typeof value === 'number' ? [value, value] : value;

  function positive(value: unknown, what: string): number {
    if (typeof value === 'number' && value > 0 && value < Infinity) return value;
    throw new RangeError(`${what} must be a number above 0, not ${String(value)}`);
  }

  function valueNoise(x: number, y: number, layer: number): number {
    const left = Math.floor(x);
    const bottom = Math.floor(y);
    const u = (x - left) * (x - left) * (3 - 2 * (x - left));
    const v = (y - bottom) * (y - bottom) * (3 - 2 * (y - bottom));
    const low = lattice(left, bottom, layer) * (1 - u) + lattice(left + 1, bottom, layer) * u;
    const high = lattice(left, bottom + 1, layer) * (1 - u) + lattice(left + 1, bottom + 1, layer) * u;
    return low * (1 - v) + high * v;
  }

  function noise(x: number, y = 0, { octaves = 1, layer = 0 } = {}): number {
    let sum = 0;
    let weights = 0;
    for (let octave = 0, scale = 1; octave < Math.max(1, octaves); octave++, scale *= 2) {
      sum += valueNoise(x * scale, y * scale, layer * 64 + octave) / scale;
      weights += 1 / scale;
    }
    return sum / weights;
  }

  function grid(options: { columns: number; rows: number; spacing?: Pair; centered?: boolean }) {
    const { columns, rows, centered } = options;
    const [dx, dy] = pairOf(options.spacing ?? 1);
    const [x, y] = centered ? [(-(columns - 1) * dx) / 2, (-(rows - 1) * dy) / 2] : [0, 0];
    const cells: { column: number; row: number; position: Point }[] = [];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        cells.push({ column, row, position: [x + column * dx, y + row * dy] });
      }
    }
    return cells;
  }

  function alongPath(
    path: readonly Point[],
    options: { spacing?: number; count?: number; smooth?: boolean; closed?: boolean },
  ) {
    const { count, smooth = false, closed = false } = options;
    const points = curve(path, smooth, closed);
    const stops: { index: number; position: Point; angle: number; t: number }[] = [];
    if (points.length < 2) return stops;
    const lengths = points.slice(1).map(([x, y], i) => Math.hypot(x - points[i][0], y - points[i][1]));
    const total = lengths.reduce((sum, length) => sum + length, 0);
    const step =
      count === undefined
        ? positive(options.spacing ?? 1, 'spacing')
        : total / Math.max(1, closed ? count : count - 1);
    const wanted = count ?? (closed ? Math.ceil(total / step - 1e-9) : Math.floor(total / step + 1e-9) + 1);
    for (let index = 0, segment = 0, start = 0; index < wanted; index++) {
      const distance = index * step;
      while (segment < lengths.length - 1 && distance >= start + lengths[segment])
        start += lengths[segment++];
      const [x, y] = points[segment];
      const dx = points[segment + 1][0] - x;
      const dy = points[segment + 1][1] - y;
      const along = lengths[segment] > 0 ? (distance - start) / lengths[segment] : 0;
      const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
      stops.push({
        index,
        position: [x + dx * along, y + dy * along],
        angle,
        t: total > 0 ? distance / total : 0,
      });
    }
    return stops;
  }

  /**
   * Each cell offers one point, which stays unless a neighbour that stays comes earlier in a seeded order.
   * That depends only on the cells nearby, so enlarging the area leaves the points inside it where they are.
   */
  function scatter(options: { size: Pair; radius: number; key?: string }) {
    const [width, height] = pairOf(options.size);
    const radius = positive(options.radius, 'radius');
    const cell = radius / 2;
    const layer = Math.floor(stream(`scatter ${options.key ?? ''}`)() * 0x1000000) * 4 + 0x10000;
    const columns = Math.ceil(width / 2 / cell) + 4;
    const rows = Math.ceil(height / 2 / cell) + 4;
    const stride = 2 * columns + 4;
    const offers: { column: number; row: number; x: number; y: number; turn: number }[] = [];
    for (let row = -rows; row < rows; row++) {
      for (let column = -columns; column < columns; column++) {
        const x = (column + lattice(column, row, layer)) * cell;
        const y = (row + lattice(column, row, layer + 1)) * cell;
        offers.push({ column, row, x, y, turn: lattice(column, row, layer + 2) });
      }
    }
    const kept = new Map<number, Point>();
    const crowded = (column: number, row: number, x: number, y: number): boolean => {
      for (let r = row - 2; r <= row + 2; r++) {
        for (let c = column - 2; c <= column + 2; c++) {
          const other = kept.get(r * stride + c);
          if (other && Math.hypot(other[0] - x, other[1] - y) < radius) return true;
        }
      }
      return false;
    };
    const points: { name: string; position: Point }[] = [];
    for (const { column, row, x, y } of offers.sort((a, b) => a.turn - b.turn)) {
      if (crowded(column, row, x, y)) continue;
      kept.set(row * stride + column, [x, y]);
      const inside = Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2;
      if (inside) points.push({ name: `${column}_${row}`, position: [x, y] });
    }
    return points;
  }

  function pick<T>(choices: readonly (readonly [T, number])[], roll = random()): T {
    const total = choices.reduce((sum, [, weight]) => sum + Math.max(0, weight), 0);
    let left = roll * positive(total, 'The sum of the weights');
    const possible = choices.filter(([, weight]) => weight > 0);
    return (possible.find(([, weight]) => (left -= weight) < 0) ?? possible[possible.length - 1])[0];
  }

  function fillTilemap(
    map: { columns: number; rows: number; palette?: readonly string[] },
    tileAt: (column: number, row: number) => string | null | undefined,
  ) {
    const names: (string | undefined)[] = [];
    for (let row = 0; row < map.rows; row++) {
      for (let column = 0; column < map.columns; column++) {
        const name = tileAt(column, row);
        names.push(typeof name === 'string' ? name : undefined);
      }
    }
    // Sorted, so that a tile pinned by its palette index keeps its meaning when the cells change.
    const added = [...new Set(names)].filter(
      (name): name is string => name !== undefined && !map.palette?.includes(name),
    );
    const palette = [...(map.palette ?? []), ...added.sort()];
    const indices = new Map(palette.map((name, index) => [name, index]));
    const tiles = names.map((name) => (name === undefined ? null : indices.get(name)!));
    return { ...map, palette, tiles };
  }

  return { noise, grid, alongPath, scatter, pick, fillTilemap };
}
