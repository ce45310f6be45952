import type { Vec2 } from '../../../core/math/transform';
import type { Corners } from '../model/parts';

/** Filling costs up to the square of the points. */
const MAX_FILLED_POINTS = 512;

/** Anticlockwise from the bottom. */
export function regularPolygon(count: number, [x, y]: Vec2, radius: number): Vec2[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (index / count) * 2 * Math.PI;
    return [x + Math.sin(angle) * radius, y - Math.cos(angle) * radius];
  });
}

/** The rectangle that reaches `margin` past a segment on every side. */
export function boxAround([x, y]: Vec2, [toX, toY]: Vec2, margin: number): Corners {
  const angle = Math.atan2(toY - y, toX - x);
  const [dx, dy] = [Math.cos(angle) * margin, Math.sin(angle) * margin];
  return [
    [x - dx - dy, y - dy + dx],
    [toX + dx - dy, toY + dy + dx],
    [toX + dx + dy, toY + dy - dx],
    [x - dx + dy, y - dy - dx],
  ];
}

/** The inside of any polygon, as trapezoids between the heights of its points. */
export function fillPolygon(points: readonly Vec2[]): Corners[] {
  if (points.length > MAX_FILLED_POINTS) return [];
  const heights = [...new Set(points.map(([, y]) => y))].sort((a, b) => a - b);
  return heights.slice(1).flatMap((high, band) => {
    const low = heights[band];
    const crossings = points
      .flatMap(([x, y], index) => {
        const [toX, toY] = points[(index + 1) % points.length];
        if (Math.min(y, toY) > low || Math.max(y, toY) < high) return [];
        return [[low, high].map((at) => x + ((toX - x) * (at - y)) / (toY - y))];
      })
      .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
    return crossings.flatMap((left, index): Corners[] => {
      const right = crossings[index + 1];
      return index % 2 === 1
        ? []
        : [
            [
              [left[1], high],
              [right[1], high],
              [right[0], low],
              [left[0], low],
            ],
          ];
    });
  });
}
