import type { Vec2 } from '../../math/transform';

/** The polyline that a path stands for: its own points, or a Catmull-Rom curve through them. The viewport draws it too. */
export function traceCurve(path: readonly Vec2[], smooth: boolean, closed: boolean): readonly Vec2[] {
  const STEPS = 16;
  const count = path.length;
  if (!smooth || count < 3) return closed && count > 1 ? [...path, path[0]] : path;
  const at = (i: number): Vec2 => path[closed ? (i + count) % count : Math.max(0, Math.min(count - 1, i))];
  const spans = closed ? count : count - 1;
  const points: Vec2[] = [];
  for (let span = 0; span < spans; span++) {
    const [a, b, c, d] = [at(span - 1), at(span), at(span + 1), at(span + 2)];
    for (let step = 0; step < STEPS; step++) {
      const t = step / STEPS;
      const blend = (k: 0 | 1): number => {
        const cubic = 3 * (b[k] - c[k]) + d[k] - a[k];
        const square = 2 * a[k] - 5 * b[k] + 4 * c[k] - d[k];
        return b[k] + (t * (c[k] - a[k] + t * (square + t * cubic))) / 2;
      };
      points.push([blend(0), blend(1)]);
    }
  }
  points.push(at(spans));
  return points;
}
