import earcut from 'earcut';
import type { Vec2 } from './transform';

/** Why a polygon cannot collide, or undefined if it can. */
export function polygonFault(points: readonly Vec2[]): string | undefined {
  const after = (index: number): Vec2 => points[(index + 1) % points.length];
  const turn = (a: Vec2, b: Vec2, c: Vec2): number =>
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const straddles = (line: number, side: number): boolean =>
    turn(points[line], after(line), points[side]) * turn(points[line], after(line), after(side)) < -1e-18;
  for (let first = 0; first < points.length; first++) {
    for (let second = first + 2; second < points.length; second++)
      if (straddles(first, second) && straddles(second, first)) return 'crosses itself';
  }
  const area = points.reduce((sum, point, index) => sum + turn(points[0], point, after(index)), 0);
  return Math.abs(area) < 1e-9 ? 'has no area' : undefined;
}

/** A simple polygon as convex ones that wind anticlockwise: itself if it is convex, and else triangles. */
export function convexParts(outline: readonly Vec2[]): Vec2[][] {
  const bendAt = (points: readonly Vec2[], index: number): number => {
    const [a, b, c] = [points.at(index - 1)!, points[index], points[(index + 1) % points.length]];
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
  };
  const isCorner = (_: Vec2, index: number, points: readonly Vec2[]): boolean =>
    Math.abs(bendAt(points, index)) > 1e-9;
  const distinct = outline.filter(
    ([x, y], index) => x !== outline.at(index - 1)![0] || y !== outline.at(index - 1)![1],
  );
  const points = distinct.filter(isCorner);
  if (points.length < 3) return [];
  const bends = points.map((_, index) => bendAt(points, index));
  if (bends.every((bend) => bend > 0)) return [points];
  if (bends.every((bend) => bend < 0)) return [points.reverse()];
  const corners = earcut(points.flat()).map((index) => points[index]);
  return corners.flatMap((_, index) => (index % 3 === 0 ? convexParts(corners.slice(index, index + 3)) : []));
}
