import type { Vec2 } from '../../math/transform';
import type { ComponentPayloads } from '../project-types';
import { traceCurve } from './curve';
import { lattice, random, stream } from './random';

const pairOf = (value: number | Vec2): Vec2 => (typeof value === 'number' ? [value, value] : value);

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

/**
 * Smooth noise from 0 up to 1, which the seed decides. It changes over about one unit, so scale the
 * coordinates down for wider features. More `octaves` add detail; another `layer` is another noise.
 */
export function noise(x: number, y = 0, options: { octaves?: number; layer?: number } = {}): number {
  const { octaves = 1, layer = 0 } = options;
  let sum = 0;
  let weights = 0;
  for (let octave = 0, scale = 1; octave < Math.max(1, octaves); octave++, scale *= 2) {
    sum += valueNoise(x * scale, y * scale, layer * 64 + octave) / scale;
    weights += 1 / scale;
  }
  return sum / weights;
}

/** The cells of a grid, row by row upwards from the origin, or around it if `centered`. */
export function grid(options: {
  columns: number;
  rows: number;
  spacing?: number | Vec2;
  centered?: boolean;
}): { column: number; row: number; position: Vec2 }[] {
  const { columns, rows, centered } = options;
  const [dx, dy] = pairOf(options.spacing ?? 1);
  const [x, y] = centered ? [(-(columns - 1) * dx) / 2, (-(rows - 1) * dy) / 2] : [0, 0];
  const cells: ReturnType<typeof grid> = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      cells.push({ column, row, position: [x + column * dx, y + row * dy] });
    }
  }
  return cells;
}

/**
 * Evenly spaced stops along a path: one every `spacing` units, or `count` from end to end.
 * `angle` is the path's direction in degrees, and `t` runs from 0 to 1. `smooth` curves through the points.
 */
export function alongPath(
  path: readonly Vec2[],
  options: { spacing?: number; count?: number; smooth?: boolean; closed?: boolean },
): { index: number; position: Vec2; angle: number; t: number }[] {
  const { count, smooth = false, closed = false } = options;
  const points = traceCurve(path, smooth, closed);
  const stops: ReturnType<typeof alongPath> = [];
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
    while (segment < lengths.length - 1 && distance >= start + lengths[segment]) start += lengths[segment++];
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
 * Poisson-disc points in a rectangle around the origin, no two nearer than `radius`. A point's `name`
 * comes from where it is, so it keeps its place and its name when the rectangle changes size.
 * Another `key` gives other points.
 */
export function scatter(options: {
  size: number | Vec2;
  radius: number;
  key?: string;
}): { name: string; position: Vec2 }[] {
  // Each cell offers one point, which stays unless a neighbour that stays comes earlier in a seeded order.
  // That depends only on the cells nearby, so enlarging the area leaves the points inside it where they are.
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
  const kept = new Map<number, Vec2>();
  const crowded = (column: number, row: number, x: number, y: number): boolean => {
    for (let r = row - 2; r <= row + 2; r++) {
      for (let c = column - 2; c <= column + 2; c++) {
        const other = kept.get(r * stride + c);
        if (other && Math.hypot(other[0] - x, other[1] - y) < radius) return true;
      }
    }
    return false;
  };
  const points: ReturnType<typeof scatter> = [];
  for (const { column, row, x, y } of offers.sort((a, b) => a.turn - b.turn)) {
    if (crowded(column, row, x, y)) continue;
    kept.set(row * stride + column, [x, y]);
    const inside = Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2;
    if (inside) points.push({ name: `${column}_${row}`, position: [x, y] });
  }
  return points;
}

/** One of `[item, weight]` pairs. Pass `random(key)` as the roll for a choice that stays put. */
export function pick<Item>(choices: readonly (readonly [Item, number])[], roll: number = random()): Item {
  const total = choices.reduce((sum, [, weight]) => sum + Math.max(0, weight), 0);
  let left = roll * positive(total, 'The sum of the weights');
  const possible = choices.filter(([, weight]) => weight > 0);
  return (possible.find(([, weight]) => (left -= weight) < 0) ?? possible[possible.length - 1])[0];
}

/**
 * A `sindri.tilemap` payload. `tileAt` names the sprite of each cell, or gives null for an empty one.
 * Rows count down from the top. A `palette` fixes the order of the names.
 */
export function fillTilemap(
  map: Omit<ComponentPayloads['sindri.tilemap'], 'tiles' | 'palette'> & { palette?: readonly string[] },
  tileAt: (column: number, row: number) => string | null | undefined,
): ComponentPayloads['sindri.tilemap'] {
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
