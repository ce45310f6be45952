import type { Vec2, Vec3 } from '../../../core/math';
import type { DragHandle } from './contributions';
import { tidy } from './gizmo-fields';

const MAX_POINTS = 500;

export interface PointList {
  readonly points: readonly Vec2[];
  readonly closed: boolean;
  readonly colour?: number;
  /** Begins each handle's label. */
  readonly name?: string;
  toWorld(point: Vec2): Vec3;
  fromWorld(point: Vec3): Vec2 | Vec3;
  write(points: readonly (readonly number[])[]): Promise<unknown>;
}

/** Handles that move, add and remove the points of a polygon or a path. */
export function pointHandles({
  points,
  closed,
  colour,
  name,
  toWorld,
  fromWorld,
  write,
}: PointList): DragHandle[] {
  if (points.length > MAX_POINTS) return [];
  const splice = (index: number, count: number, ...added: Vec3[]): Promise<unknown> => {
    const local = added.map((to) => fromWorld(to).slice(0, 2).map(tidy));
    return write([...points.slice(0, index), ...local, ...points.slice(index + count)]);
  };
  const labelled = (text: string): string => (name ? `${name}: ${text.toLowerCase()}` : text);
  const adding = (point: Vec2, index: number): DragHandle => ({
    label: labelled('Add a point'),
    shape: 'add',
    colour,
    position: toWorld(point),
    drag: (to) => splice(index, 0, to),
  });

  const middles = points.slice(0, closed && points.length > 2 ? undefined : -1).map(([x, y], index) => {
    const [toX, toY] = points[(index + 1) % points.length];
    return adding([(x + toX) / 2, (y + toY) / 2], index + 1);
  });
  // One unit past the end, so that a path can grow, and an empty one begin.
  const [[fromX, fromY], [x, y]] = [points.at(-2) ?? [-1, 0], points.at(-1) ?? [0, 0]];
  const length = Math.hypot(x - fromX, y - fromY) || 1;
  const onward =
    !closed || points.length < 3
      ? [adding([x + (x - fromX) / length, y + (y - fromY) / length], points.length)]
      : [];
  const corners = points.map((point, index): DragHandle => ({
    label: labelled(`Point ${index + 1}`),
    shape: 'circle',
    colour,
    position: toWorld(point),
    drag: (to) => splice(index, 1, to),
    remove: points.length > (closed ? 3 : 2) ? () => splice(index, 1) : undefined,
  }));
  return [...middles, ...onward, ...corners];
}
