import type { Vec3 } from '../../core/math';
import type { Pointer, ToolContext } from './tools/tool';

export interface SnapSettings {
  readonly snap: boolean;
  /** In world units. */
  readonly snapStep: number;
  /** In degrees. */
  readonly angleStep: number;
}

/** Holding Ctrl turns snapping the other way. */
export function isSnapping({ settings }: ToolContext, pointer: Pointer): boolean {
  return settings.snap !== pointer.ctrl;
}

export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

/** The grid step, or else a round number finer than a pixel, so that a free drag writes no noise. */
export function stepAt(context: ToolContext, pointer: Pointer, point: Vec3): number {
  if (isSnapping(context, pointer)) return context.settings.snapStep;
  return 10 ** -Math.ceil(Math.log10(context.projection.pixelsPerUnitAt(point)));
}

/** The snapped point under the pointer, on the plane at `z`. */
export function snappedPoint(context: ToolContext, pointer: Pointer, z = 0): Vec3 | undefined {
  const point = context.projection.toWorld(pointer.screen, z);
  if (!point) return undefined;
  const step = stepAt(context, pointer, point);
  return [roundTo(point[0], step), roundTo(point[1], step), z];
}
