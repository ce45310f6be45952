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
