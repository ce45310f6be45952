import {
  add,
  AXES,
  eulerFromQuat,
  mapAxes,
  quatFromEuler,
  rotateVector,
  subtract,
  times,
  transformPoint,
} from '../../../core/math';
import type { Quat, Transform3D, Vec2, Vec3 } from '../../../core/math';
import { Projection, type View2D, type View3D, type ViewSize } from '../../drawing/view/projection';

/** The editor's own camera. Plain data, so that it can be remembered. */
export interface Camera {
  /** The point in the middle of the view. */
  readonly target: Vec3;
  /** Pixels per unit at the target. */
  readonly zoom: number;
  /** Present in the 3D view: radians round the target. */
  readonly orbit?: { readonly yaw: number; readonly pitch: number };
}

export interface Extent {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const HOME: Camera = { target: [0, 0, 0], zoom: 48 };
export const DEFAULT_ORBIT = { yaw: Math.PI / 6, pitch: -Math.PI / 7 };
/** How much of the view a framed thing fills. */
export const FRAME_SHARE = 0.9;

const MIN_ZOOM = 0.01;
const MAX_ZOOM = 20_000;
const FIELD_OF_VIEW = 45;
const RADIANS_PER_PIXEL = 0.006;

export function viewOf(camera: Camera, size: ViewSize): View2D | View3D {
  const { target, zoom } = camera;
  if (!camera.orbit) {
    // On whole pixels, so that pixel art does not shimmer as the view pans.
    const onPixel = (value: number, side: number): number =>
      (Math.round(value * zoom - side / 2) + side / 2) / zoom;
    return {
      ...size,
      centre: [onPixel(target[0], size.width), onPixel(target[1], size.height)],
      pixelsPerUnit: zoom,
    };
  }
  const distance = focalLength(size) / zoom;
  const rotation = rotationOf(camera);
  return {
    ...size,
    transform: { position: add(target, rotateVector(rotation, [0, 0, distance])), rotation },
    lens: {
      projection: 'perspective',
      verticalFovDegrees: FIELD_OF_VIEW,
      near: distance / 100,
      far: distance * 100,
    },
  };
}

/** Drags the scene by this many pixels. */
export function pan(camera: Camera, [dx, dy]: Vec2): Camera {
  const shift = rotateVector(rotationOf(camera), [-dx / camera.zoom, dy / camera.zoom, 0]);
  return { ...camera, target: add(camera.target, shift) };
}

/** What lies under `point` stays there. */
export function zoomAt(camera: Camera, size: ViewSize, point: Vec2, factor: number): Camera {
  const [dx, dy] = [point[0] - size.width / 2, point[1] - size.height / 2];
  return pan({ ...pan(camera, [-dx, -dy]), zoom: clampZoom(camera.zoom * factor) }, [dx, dy]);
}

export function orbit(camera: Camera, [dx, dy]: Vec2): Camera {
  const { yaw, pitch } = camera.orbit ?? DEFAULT_ORBIT;
  const tilt = Math.min(Math.PI / 2, Math.max(-Math.PI / 2, pitch - dy * RADIANS_PER_PIXEL));
  return { ...camera, orbit: { yaw: yaw - dx * RADIANS_PER_PIXEL, pitch: tilt } };
}

/** Fits `extent` into the view, no closer than `maxZoom`. */
export function frame(camera: Camera, size: ViewSize, { min, max }: Extent, maxZoom: number): Camera {
  const [width, height, depth] = subtract(max, min);
  const fit = camera.orbit
    ? Math.min(size.width, size.height) / Math.hypot(width, height, depth)
    : Math.min(size.width / width, size.height / height);
  return {
    ...camera,
    target: mapAxes((i) => (min[i] + max[i]) / 2),
    zoom: clampZoom(Math.min(fit * FRAME_SHARE, maxZoom)),
  };
}

/** The box round an extent that is given in `space`. */
export function extentIn(space: Transform3D, { min, max }: Extent): Extent {
  const corners = Array.from({ length: 8 }, (_, bits) =>
    transformPoint(
      space,
      mapAxes((i) => ((bits >> i) & 1 ? max : min)[i]),
    ),
  );
  const [low, high] = [Math.min, Math.max].map((pick) => mapAxes((i) => pick(...corners.map((at) => at[i]))));
  return { min: low, max: high };
}

/** A free camera that shows about what `view` does. */
export function cameraLike(view: View3D): Camera {
  const projection = new Projection(view);
  const { eye, forward } = projection;
  if (projection.flat) return { target: [eye[0], eye[1], 0], zoom: projection.pixelsPerUnitAt(eye) };
  const [pitch, yaw] = eulerFromQuat(view.transform.rotation);
  const target = add(eye, times(forward, distanceToSubject(view.transform, forward)));
  return { target, zoom: clampZoom(projection.pixelsPerUnitAt(target)), orbit: { yaw, pitch } };
}

/** A camera mostly looks at the ground, or else at the plane of a 2D level. */
function distanceToSubject({ position }: Pick<Transform3D, 'position'>, forward: Vec3): number {
  const distances = AXES.map((_, axis) => -position[axis] / forward[axis]);
  return [distances[1], distances[2]].find((distance) => distance > 0.1 && distance < 1000) ?? 10;
}

function rotationOf({ orbit: angles }: Camera): Quat {
  return quatFromEuler([angles?.pitch ?? 0, angles?.yaw ?? 0, 0]);
}

function focalLength({ height }: ViewSize): number {
  return height / 2 / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
}

function clampZoom(zoom: number): number {
  return Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, zoom));
}
