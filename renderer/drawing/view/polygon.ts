import type { Vec2 } from '../../../core/math/transform';
import type { ScreenRect } from './projection';

function turn(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** Clockwise on the screen. */
export function convexHull(points: readonly Vec2[]): Vec2[] {
  if (points.length < 3) return [...points];
  const half = (ordered: readonly Vec2[]): Vec2[] => {
    const chain: Vec2[] = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(chain.at(-2)!, chain.at(-1)!, point) <= 1e-9) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}

export function enclosesHull({ x, y, width, height }: ScreenRect, hull: readonly Vec2[]): boolean {
  return (
    hull.length > 0 && hull.every(([px, py]) => px >= x && px <= x + width && py >= y && py <= y + height)
  );
}

/** Two convex shapes meet unless an edge of one has the other wholly outside it. */
export function meetsHull({ x, y, width, height }: ScreenRect, hull: readonly Vec2[]): boolean {
  const beyond = (axis: 0 | 1, from: number, to: number): boolean =>
    hull.every((point) => point[axis] < from) || hull.every((point) => point[axis] > to);
  if (beyond(0, x, x + width) || beyond(1, y, y + height)) return false;
  const corners: Vec2[] = [
    [x, y],
    [x + width, y],
    [x, y + height],
    [x + width, y + height],
  ];
  return !hull.some((from, index) =>
    corners.every((corner) => turn(from, hull[(index + 1) % hull.length], corner) < 0),
  );
}
