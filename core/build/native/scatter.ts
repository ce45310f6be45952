/** Poisson-disc points. Changing a formula here moves every baked level. */
import type { Vec2 } from '../../math/transform';
import { lattice, layerOf } from '../guest/random';
import { Shape } from '../guest/scene-shape';
import type { ShapePiece } from '../guest/scene-wire';
import type { Answer, Cells, Meter } from './kernel';

interface Request {
  readonly radius: number;
  readonly key: string;
  /** Of a rectangle round the origin that holds the points. */
  readonly size?: Vec2;
  readonly inside?: readonly ShapePiece[];
  readonly outside: readonly ShapePiece[];
  readonly margin: number;
}

interface Point {
  readonly name: string;
  readonly x: number;
  readonly y: number;
}

const MAX_OFFERS = 8_000_000;
const REMEMBERED = { areas: 8, offers: 400_000 };
/** Cells offered beyond the area, which can crowd out those inside it. */
const BORDER = 4;

/**
 * Each cell offers one point, which stays unless a neighbour that stays comes earlier in a seeded order. That depends
 * only on the cells nearby, so enlarging the area leaves the points inside it where they are. Shapes only sift the
 * points that stay, so moving one moves no point. Answers with the x and y of each, and their names.
 */
export function scatter(request: Request, _: Cells, meter: Meter): Answer {
  const { radius, size } = request;
  const cell = radius / 2;
  const layer = layerOf(`scatter ${request.key}`);
  const inside = request.inside && new Shape(request.inside);
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    if (size) return [-Math.ceil(size[axis] / 2 / cell) - BORDER, Math.ceil(size[axis] / 2 / cell) + BORDER];
    const { min, max } = inside!.bounds;
    return [Math.floor(min[axis] / cell) - BORDER, Math.ceil(max[axis] / cell) + BORDER];
  });
  const [columns, rows] = [right - left, top - bottom];
  if (!(columns > 0 && rows > 0)) return { data: new Float64Array(), text: '' };
  const count = columns * rows;
  if (count > MAX_OFFERS)
    throw new RangeError('That would be over a million points. Use a larger radius or a smaller area');
  meter.spend(count * 10);

  const all = recall([lattice(0, 0, 0), layer, radius, left, right, bottom, top].join(), count, () =>
    pointsThatStay(layer, radius, { left, right, bottom, top }),
  );
  const isWanted = sieve(request, inside, meter);
  const found = all.filter(({ x, y }) => isWanted(x, y));
  const data = new Float64Array(found.length * 2);
  for (let at = 0; at < found.length; at++) [data[2 * at], data[2 * at + 1]] = [found[at].x, found[at].y];
  return { data, text: found.map(({ name }) => name).join(' ') };
}

const remembered = new Map<string, readonly Point[]>();

/** A drag or a keystroke asks for the same points again. The key's first part stands for the seed. */
function recall(key: string, offers: number, find: () => readonly Point[]): readonly Point[] {
  const points = remembered.get(key) ?? find();
  if (offers <= REMEMBERED.offers) remembered.set(key, points);
  if (remembered.size > REMEMBERED.areas) remembered.delete(remembered.keys().next().value!);
  return points;
}

function pointsThatStay(
  layer: number,
  radius: number,
  area: Record<'left' | 'right' | 'bottom' | 'top', number>,
): Point[] {
  const { left, right, bottom, top } = area;
  const [columns, rows, cell] = [right - left, top - bottom, radius / 2];
  const count = columns * rows;
  const [xs, ys] = [new Float64Array(count), new Float64Array(count)];
  // A turn above an index, so that sorting whole numbers puts the offers in order, and ties as they came.
  const order = new BigUint64Array(count);
  const halves = new Uint32Array(order.buffer);
  for (let row = bottom, at = 0; row < top; row++) {
    for (let column = left; column < right; column++, at++) {
      xs[at] = (column + lattice(column, row, layer)) * cell;
      ys[at] = (row + lattice(column, row, layer + 1)) * cell;
      halves[2 * at] = at;
      halves[2 * at + 1] = lattice(column, row, layer + 2) * 2 ** 32;
    }
  }
  order.sort();

  const kept = new Uint8Array(count);
  const isCrowded = (at: number): boolean => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    for (let r = Math.max(0, row - 2); r <= Math.min(rows - 1, row + 2); r++) {
      for (let c = Math.max(0, column - 2); c <= Math.min(columns - 1, column + 2); c++) {
        const other = r * columns + c;
        if (!kept[other]) continue;
        const dx = xs[other] - xs[at];
        const dy = ys[other] - ys[at];
        if (Math.sqrt(dx * dx + dy * dy) < radius) return true;
      }
    }
    return false;
  };
  const points: Point[] = [];
  for (let turn = 0; turn < count; turn++) {
    const at = halves[2 * turn];
    if (isCrowded(at)) continue;
    kept[at] = 1;
    const name = `${(left + (at % columns)) | 0}_${(bottom + Math.floor(at / columns)) | 0}`;
    points.push({ name, x: xs[at], y: ys[at] });
  }
  return points;
}

function sieve(
  { size, outside, margin }: Request,
  inside: Shape | undefined,
  meter: Meter,
): (x: number, y: number) => boolean {
  const obstacles = outside.map((piece) => new Shape([piece]));
  const steps = obstacles.length / 4 + (inside?.points.length ?? 0);
  return (x, y) => {
    if (size && !(Math.abs(x) <= size[0] / 2 && Math.abs(y) <= size[1] / 2)) return false;
    meter.spend(steps);
    if (inside && !inside.contains(x, y)) return false;
    return !obstacles.some((shape) => {
      const { min, max } = shape.bounds;
      if (x < min[0] - margin || x > max[0] + margin || y < min[1] - margin || y > max[1] + margin)
        return false;
      meter.spend(shape.points.length);
      return shape.distanceTo(x, y) <= margin;
    });
  };
}
