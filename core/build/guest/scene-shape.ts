import type { Vec2 } from '../../math/transform';
import type { EntityReadings } from './scene-types';
import type { ShapePiece } from './scene-wire';

/** An entity's shape, for the thousands of questions that a scatter asks of it. */
export class Shape {
  readonly bounds: EntityReadings['bounds'];
  readonly points: readonly Vec2[];

  constructor(private readonly pieces: readonly ShapePiece[]) {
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
  }

  contains(x: number, y: number): boolean {
    const { min, max } = this.bounds;
    return x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && this.distanceTo(x, y) === 0;
  }

  distanceTo(x: number, y: number): number {
    const { pieces } = this;
    let least = Infinity;
    for (let index = 0; index < pieces.length; index++) {
      const distance = distanceToPiece(pieces[index], x, y);
      if (distance <= 0) return 0;
      if (distance < least) least = distance;
    }
    return least;
  }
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
  return closed && inside ? 0 : Math.sqrt(least) - radius;
}
