import type { Vec2 } from '../../math/transform';
import type { EntityReadings } from './scene-types';
import type { ShapePiece } from './scene-wire';

/** The distance from a point, which is 0 inside. */
type Measure = (x: number, y: number) => number;

const { sqrt } = Math;

/** An entity's shape, for the thousands of questions that a scatter asks of it. */
export class Shape {
  readonly bounds: EntityReadings['bounds'];
  readonly points: readonly Vec2[];
  readonly distanceTo: Measure;

  constructor(pieces: readonly ShapePiece[]) {
    this.points = pieces.flatMap(({ points }) => points);
    const edge = (axis: 0 | 1, side: 1 | -1): number => {
      let most = -Infinity;
      for (const { points, radius } of pieces)
        for (const point of points) most = Math.max(most, side * point[axis] + radius);
      return side * most + 0;
    };
    const [left, bottom, right, top] = [edge(0, -1), edge(1, -1), edge(0, 1), edge(1, 1)];
    const centre = [(left + right) / 2, (bottom + top) / 2] as const;
    this.bounds = { min: [left, bottom], max: [right, top], centre, size: [right - left, top - bottom] };
    const measures = pieces.map(
      (piece): Measure => boxMeasure(piece) ?? ((x, y) => distanceToPiece(piece, x, y)),
    );
    this.distanceTo = measures.length === 1 ? measures[0] : nearestOf(measures);
  }

  contains(x: number, y: number): boolean {
    const { min, max } = this.bounds;
    return x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && this.distanceTo(x, y) === 0;
  }
}

function nearestOf(measures: readonly Measure[]): Measure {
  return (x, y) => {
    let least = Infinity;
    for (let index = 0; index < measures.length && least > 0; index++) {
      const distance = measures[index](x, y);
      if (distance < least) least = distance;
    }
    return least;
  };
}

/** Most pictures and colliders are upright boxes, whose edges need not be gone round. */
function boxMeasure({ points, closed, radius }: ShapePiece): Measure | undefined {
  if (!closed || points.length !== 4 || radius !== 0) return undefined;
  const [a, b, c, d] = points;
  const isBox = (one: 0 | 1, other: 0 | 1): boolean =>
    a[one] === b[one] && b[other] === c[other] && c[one] === d[one] && d[other] === a[other];
  if (!isBox(0, 1) && !isBox(1, 0)) return undefined;
  const [left, right] = [Math.min(a[0], c[0]), Math.max(a[0], c[0])];
  const [bottom, top] = [Math.min(a[1], c[1]), Math.max(a[1], c[1])];
  return (x, y) => {
    const dx = x < left ? left - x : x <= right ? 0 : x - right;
    const dy = y < bottom ? bottom - y : y <= top ? 0 : y - top;
    const square = dx * dx + dy * dy;
    // No point is near one that is not a number.
    return square >= 0 ? sqrt(square) : Infinity;
  };
}

function distanceToPiece({ points, closed, radius }: ShapePiece, x: number, y: number): number {
  const first = points[closed ? points.length - 1 : 0];
  let ax = first[0] - x;
  let ay = first[1] - y;
  let least = Infinity;
  let inside = false;
  for (let index = 0; index < points.length; index++) {
    const bx = points[index][0] - x;
    const by = points[index][1] - y;
    const dx = bx - ax;
    const dy = by - ay;
    if (ay > 0 !== by > 0 && ax - (ay / dy) * dx > 0) inside = !inside;
    const share = -(ax * dx + ay * dy) / (dx * dx + dy * dy);
    const along = share > 1 ? 1 : share > 0 ? share : 0;
    const nearX = ax + dx * along;
    const nearY = ay + dy * along;
    const square = nearX * nearX + nearY * nearY;
    if (square < least) least = square;
    ax = bx;
    ay = by;
  }
  return closed && inside ? 0 : Math.max(0, sqrt(least) - radius);
}
