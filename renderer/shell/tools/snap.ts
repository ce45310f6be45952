import { pixelsPerUnit } from '../../../core/edit';
import { add, times, type Vec2, type Vec3 } from '../../../core/math';
import type { Projection } from '../../drawing/view/projection';
import type { Pointer, ToolContext } from './tool';

export interface SnapSettings {
  readonly snap: boolean;
  /** In world units. */
  readonly snapStep: number;
  /** In degrees. */
  readonly angleStep: number;
}

/** Past this, a pixel of the art is too coarse a step to place things by. */
const MAX_PIXEL_MAGNIFICATION = 8;
/** From a lower angle, a small move of the pointer would cross the whole ground. */
const MIN_GROUND_SLOPE = 0.15;

/** Holding Ctrl turns snapping the other way. */
export function isSnapping({ settings }: ToolContext, pointer: Pointer): boolean {
  return settings.snap !== pointer.ctrl;
}

export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

/** A round number finer than a pixel of the screen, so that a free drag writes no noise. */
export function fineStep(zoom: number): number {
  return 10 ** -Math.ceil(Math.log10(zoom));
}

export function stepAt(context: ToolContext, pointer: Pointer, point: Vec3): number {
  if (isSnapping(context, pointer)) return context.settings.snapStep;
  return fineStep(context.projection.pixelsPerUnitAt(point));
}

/** The snapped point under the pointer, on the plane at `z`. */
export function snappedPoint(context: ToolContext, pointer: Pointer, z = 0): Vec3 | undefined {
  const point = context.projection.toWorld(pointer.screen, z);
  if (!point) return undefined;
  const step = stepAt(context, pointer, point);
  return [roundTo(point[0], step), roundTo(point[1], step), z];
}

export function looksAtGround({ forward }: Projection): boolean {
  return Math.abs(forward[1]) > MIN_GROUND_SLOPE;
}

/** The point under a pixel on the level plane at height `y`. */
export function pointOnGround(projection: Projection, pixel: Vec2, y: number): Vec3 | undefined {
  const { origin, direction } = projection.ray(pixel);
  const distance = (y - origin[1]) / direction[1];
  if (!Number.isFinite(distance) || (projection.perspective && distance < 0)) return undefined;
  const [x, , z] = add(origin, times(direction, distance));
  return [x, y, z];
}

/** Where something new goes: on the ground in 3D, and else on the snap grid or a whole pixel of the art. */
export function placeUnder(context: ToolContext, pointer: Pointer): Vec3 | undefined {
  const { projection, world } = context;
  const { screen } = pointer;
  const point = looksAtGround(projection) ? pointOnGround(projection, screen, 0) : projection.toWorld(screen);
  if (!point) return undefined;
  const pixel = 1 / pixelsPerUnit(world.header.metadata);
  const onPixels =
    !isSnapping(context, pointer) && projection.pixelsPerUnitAt(point) * pixel <= MAX_PIXEL_MAGNIFICATION;
  const step = onPixels ? pixel : stepAt(context, pointer, point);
  return [roundTo(point[0], step), roundTo(point[1], step), roundTo(point[2], step)];
}
