import { camera } from '../../../core/components';
import type { JsonObject } from '../../../core/json/value';
import type { Handle } from '../../../core/world';
import type { Stage } from '../model/stage';
import { Projection, type Lens, type View2D, type View3D, type ViewSize } from './projection';

/** Through a camera of the scene: the one given, or else its first. */
export interface CameraView extends ViewSize {
  readonly camera: Handle | undefined;
}

/** Where a scene is seen from. */
export type View = (View2D | View3D | CameraView) & {
  /** Whether parallax applies. It does in play and through a camera of the scene, unless this says otherwise. */
  readonly parallax?: boolean;
};

/** The shape of the screen that the editor shows a camera's UI on. */
export const FRAME_ASPECT = 16 / 9;
/** How many units tall the view is when a scene has no camera. */
const DEFAULT_HEIGHT = 12;

/** The lens of an entity's camera, if it has one. */
export function lensOf(components: JsonObject): Lens | undefined {
  const value = camera.of(components);
  if (!value) return undefined;
  const { near, far } = value;
  return value.projection === 'perspective'
    ? { projection: 'perspective', verticalFovDegrees: value.vertical_fov_degrees, near, far }
    : { projection: 'orthographic', verticalSize: value.vertical_size, fit: value.fit, near, far };
}

export function projectionOf(view: View, stage: Stage): Projection {
  const parallax = view.parallax ?? (stage.context.mode === 'play' || 'camera' in view);
  if (!('camera' in view)) return new Projection(view, parallax);
  const { width, height } = view;
  const figure = stage.figure(view.camera) ?? stage.camera;
  const lens = figure && lensOf(figure.entity.components);
  if (!figure || !lens)
    return new Projection(
      { centre: [0, 0], pixelsPerUnit: height / DEFAULT_HEIGHT, width, height },
      parallax,
    );
  return new Projection({ transform: stage.poseOf(figure), lens, width, height }, parallax);
}

/**
 * Where the screen UI lies. It covers the view, except that a 2D view of a scene being edited shows it inside the
 * frame of an orthographic camera, where it does not follow the author about.
 */
export function overlayOf(
  view: View,
  world: Projection,
  stage: Stage,
): { projection: Projection; aspect: number; density: number } {
  const { width, height } = world;
  let [x, y, pixelsPerUnit, aspect] = [width / 2, height / 2, height / 2, width / height];
  const figure = 'centre' in view && stage.context.mode === 'edit' ? stage.camera : undefined;
  const lens = figure && lensOf(figure.entity.components);
  if (figure && lens?.projection === 'orthographic') {
    const { position } = stage.poseOf(figure);
    [x, y] = world.toScreen(position)!;
    pixelsPerUnit = (world.pixelsPerUnitAt(position) * Math.max(lens.verticalSize, 1e-6)) / 2;
    aspect = FRAME_ASPECT;
  }
  const centre = [(width / 2 - x) / pixelsPerUnit, (y - height / 2) / pixelsPerUnit] as const;
  // Powers of two, so that zooming seldom paints the text again.
  const density =
    2 **
    Math.ceil(Math.log2(Math.min(Math.max(pixelsPerUnit * (globalThis.devicePixelRatio ?? 1), 128), 2048)));
  return { projection: new Projection({ centre, pixelsPerUnit, width, height }), aspect, density };
}
