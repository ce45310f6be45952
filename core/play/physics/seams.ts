import { convexParts } from '../../math/polygon';
import type { Vec2 } from '../../math/transform';
import type { PlacedShape } from './solid-tiles';

const snap = (value: number): number => Math.round(value * 2 ** 14) / 2 ** 14;

/** The part of a convex polygon on one side of a line across an axis. */
function clip(points: readonly Vec2[], axis: 0 | 1, at: number, side: 1 | -1): Vec2[] {
  return points.flatMap((point, index): Vec2[] => {
    const next = points[(index + 1) % points.length];
    const [here, there] = [(point[axis] - at) * side, (next[axis] - at) * side];
    const kept = here >= 0 ? [point] : [];
    if (here * there >= 0) return kept;
    const along = snap(point[1 - axis] + ((next[1 - axis] - point[1 - axis]) * here) / (here - there));
    return [...kept, axis === 0 ? [at, along] : [along, at]];
  });
}

/**
 * Rapier knows that an edge lies inside only if another part has the very same edge. So wherever a corner lies on the
 * side of a square cell, every shape of that row is cut at its height, and likewise for columns.
 */
export function withMatchingEdges(shapes: readonly PlacedShape[], cellSize: Vec2): PlacedShape[] {
  const joins = ({ open, oneWay }: PlacedShape): boolean => !open && !oneWay;
  let parts = shapes
    .filter(joins)
    .flatMap(({ points }) => convexParts(points.map(([x, y]) => [snap(x), snap(y)])));
  const corners = parts.flat();
  for (const axis of [0, 1] as const) {
    const isBorder = (value: number, size: number): boolean =>
      Math.abs(value / size - Math.round(value / size)) < 1e-3;
    const lineOf = (value: number): number => Math.floor(value / cellSize[axis]);
    const cuts = new Map<number, Set<number>>();
    for (const corner of corners) {
      if (!isBorder(corner[1 - axis], cellSize[1 - axis]) || isBorder(corner[axis], cellSize[axis])) continue;
      const line = lineOf(corner[axis]);
      cuts.set(line, (cuts.get(line) ?? new Set<number>()).add(corner[axis]));
    }
    parts = parts.flatMap((part) => {
      const [low, high] = [Math.min, Math.max].map((end) => end(...part.map((point) => point[axis])));
      const within = [...(cuts.get(lineOf((low + high) / 2)) ?? [])].filter((at) => at > low && at < high);
      const stops = [low, ...within.sort((a, b) => a - b), high];
      return stops.slice(1).map((end, index) => clip(clip(part, axis, stops[index], 1), axis, end, -1));
    });
  }
  return [
    ...parts.map((points) => ({ points, open: false, oneWay: false })),
    ...shapes.filter((shape) => !joins(shape)),
  ];
}
