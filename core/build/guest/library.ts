import type { Vec2 } from '../../math/transform';
import type { ComponentPayloads } from '../project-types';
import { traceCurve } from './curve';
import type { ScatterShape } from './grid-types';
import { compute, positive } from './host';
import { random } from './random';
import { piecesOf } from './scene';
import type { ShapePiece } from './scene-wire';
import { paletteFor } from './tilemaps';

const pairOf = (value: number | Vec2): Vec2 => (typeof value === 'number' ? [value, value] : value);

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
 * Poisson-disc points, no two nearer than `radius`: in a rectangle of some `size` around the origin, or `inside` a
 * shape, or both, and more than `margin` from the shapes in `outside`. A point's `name` comes from where it is, so it
 * keeps its place and its name when a shape moves or changes size. Another `key` gives other points.
 */
export function scatter(options: {
  size?: number | Vec2;
  radius: number;
  inside?: ScatterShape;
  outside?: readonly (ScatterShape | undefined)[];
  margin?: number;
  key?: string;
}): { name: string; position: Vec2 }[] {
  const { size, inside, outside = [], margin = 0 } = options;
  if (size === undefined && !inside) throw new TypeError('scatter() needs a size, or a shape to stay inside');
  const { data, text } = compute('scatter', {
    size: size === undefined ? size : pairOf(size),
    radius: positive(options.radius, 'radius'),
    key: `${options.key ?? ''}`,
    inside: inside && outlineOf(inside),
    outside: outside.flatMap((shape) => (shape ? outlineOf(shape) : [])),
    margin,
  });
  const names = text === '' ? [] : text.split(' ');
  const points: ReturnType<typeof scatter> = [];
  for (let at = 0, count = names.length; at < count; at++)
    points[at] = { name: names[at], position: [data[2 * at], data[2 * at + 1]] };
  return points;
}

function outlineOf(shape: ScatterShape): readonly ShapePiece[] {
  const piece = (points: readonly Vec2[], closed: boolean, radius: number): ShapePiece[] => {
    if (!Number.isFinite(radius) || !points.every((point) => Number.isFinite(point?.[0] + point?.[1])))
      throw new TypeError('A shape is a list of points, { centre, radius }, { path, width } or an entity');
    return points.length > 0 ? [{ points, closed, radius }] : [];
  };
  if (Array.isArray(shape)) return piece(shape as Vec2[], true, 0);
  if ('centre' in shape) return piece([shape.centre], false, shape.radius);
  if (!('path' in shape)) return piecesOf(shape) ?? piece([], false, NaN);
  const { path, width = 0, smooth = false, closed = false } = shape;
  return piece(traceCurve(path, smooth, closed), false, width / 2);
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
  const palette = paletteFor(names, map.palette ?? []);
  const indices = new Map(palette.map((name, index) => [name, index]));
  const tiles = names.map((name) => (name === undefined ? null : indices.get(name)!));
  return { ...map, palette, tiles };
}
