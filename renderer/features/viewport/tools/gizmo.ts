import {
  add,
  AXES,
  distance2d,
  distanceToSegment,
  times,
  type Transform3D,
  type Vec2,
  type Vec3,
} from '../../../../core/math';
import type { Pen } from '../../../shell/tools/pen';
import type { Subject } from './subjects';
import type { Pointer, ToolContext } from '../../../shell/tools/tool';

/** An axis by its index, or the gizmo's middle. */
export type Grip = 0 | 1 | 2 | 'free';

export interface Grab {
  readonly context: ToolContext;
  readonly subjects: readonly Subject[];
  readonly pivot: Vec3;
  readonly grip: Grip;
  readonly start: Pointer;
}

export interface Adjustment {
  poseOf(subject: Subject): Transform3D;
  /** Shown beside the pointer. */
  readonly readout: string;
}

/** One way to transform the selection: its handles, and what dragging each one means. */
export interface Gizmo {
  readonly label: string;
  /** The screen polyline of each grip, in the order that they take a press. */
  grips(context: ToolContext, subjects: readonly Subject[], pivot: Vec3): [Grip, Vec2[]][];
  drawGrip(pen: Pen, grip: Grip, points: readonly Vec2[], colour: string): void;
  grab(grab: Grab): (pointer: Pointer) => Adjustment | undefined;
}

export const GIZMO_PIXELS = 72;

/** A grip in the middle, and an arm along each axis that does not point at the viewer. */
export function armGrips(
  { projection }: ToolContext,
  pivot: Vec3,
  axes: readonly Vec3[] = AXES,
): [Grip, Vec2[]][] {
  const centre = projection.toScreen(pivot);
  if (!centre) return [];
  const length = GIZMO_PIXELS / projection.pixelsPerUnitAt(pivot);
  const arms = axes.flatMap((axis, index): [Grip, Vec2[]][] => {
    const [base, tip] = [0.2, 1].map((share) => projection.toScreen(add(pivot, times(axis, length * share))));
    return base && tip && distance2d(centre, tip) > 14 ? [[index as Grip, [base, tip]]] : [];
  });
  return [['free', [centre, centre]], ...arms];
}

/** How many world units along `axis` the pointer has gone since the grab. */
export function travelAlong(
  { context: { projection }, pivot, start }: Grab,
  axis: Vec3,
  pointer: Pointer,
): number {
  const probe = 1 / projection.pixelsPerUnitAt(pivot);
  const [from, to] = [projection.toScreen(pivot), projection.toScreen(add(pivot, times(axis, probe)))];
  if (!from || !to) return 0;
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const travel = (pointer.screen[0] - start.screen[0]) * x + (pointer.screen[1] - start.screen[1]) * y;
  return (probe * travel) / (x * x + y * y || 1);
}

export function isNearPolyline(point: Vec2, points: readonly Vec2[], reach: number): boolean {
  return points.slice(1).some((to, index) => distanceToSegment(point, points[index], to) <= reach);
}

export function formatNumbers(numbers: readonly number[]): string {
  return numbers.map((n) => Number(n.toFixed(3))).join(', ');
}
