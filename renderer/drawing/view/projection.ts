import { mat4, quat, vec3 } from 'gl-matrix';
import { inverseTransformPoint } from '../../../core/math/compose';
import type { Transform3D, Vec2, Vec3 } from '../../../core/math/transform';

/** In CSS pixels, from the view's top left. */
export interface ScreenRect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface ViewSize {
  readonly width: number;
  readonly height: number;
}

/** Straight down the Z axis, with everything in range. */
export interface View2D extends ViewSize {
  /** Where the World lies in the space that the view is given in, if that is another. */
  readonly space?: Transform3D;
  readonly centre: Vec2;
  readonly pixelsPerUnit: number;
}

/** What a camera takes in, apart from where it stands. */
export type Lens = { readonly near: number; readonly far: number } & (
  | { readonly projection: 'perspective'; readonly verticalFovDegrees: number }
  | {
      readonly projection: 'orthographic';
      readonly verticalSize: number;
      readonly fit?: 'height' | 'shorter';
    }
);

/** Through a camera that faces its local −Z. Its scale is ignored. */
export interface View3D extends ViewSize {
  readonly space?: Transform3D;
  readonly transform: Pick<Transform3D, 'position' | 'rotation'>;
  readonly lens: Lens;
}

/** A half-line in world space. */
export interface Ray {
  readonly origin: Vec3;
  /** Of unit length. */
  readonly direction: Vec3;
}

/** A point is inside when ax + by + cz + d ≥ 0. */
export type Plane = readonly [a: number, b: number, c: number, d: number];

/** How far along Z, either way, a 2D view tells depths apart. */
const DEPTH_2D = 4096;

/** A matrix of 64-bit floats; gl-matrix would make 32-bit ones. */
export function identityMatrix(): number[] {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

/** Converts between the world and the pixels of one view. */
export class Projection implements ViewSize {
  readonly width: number;
  readonly height: number;
  /** World to homogeneous pixels; z is the depth, from −1 to 1. */
  readonly matrix = identityMatrix();
  readonly eye: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
  readonly perspective: boolean;
  /** Orthographic and down the Z axis, so moving in X and Y changes no draw order. */
  readonly flat: boolean;
  /** Whether things beyond the near and far planes are cut off. */
  readonly clips: boolean;
  /** Pixels per unit: everywhere if orthographic, else one unit in front of the eye. */
  private readonly focal: number;
  private readonly stepLength: number;
  /** A unit to the right, up and forward for the camera. They are of another length only in a scaled `space`. */
  private readonly steps: readonly Vec3[];

  constructor(
    view: View2D | View3D,
    /** Whether layers with a parallax factor follow this view. */
    readonly parallax = false,
  ) {
    this.width = Math.max(1, view.width);
    this.height = Math.max(1, view.height);
    this.clips = 'lens' in view;
    const { transform, lens } = 'lens' in view ? view : cameraOf(view, this.height);
    const length = Math.hypot(...transform.rotation);
    const rotation = length > 0 ? quat.scale([0, 0, 0, 1], transform.rotation, 1 / length) : [0, 0, 0, 1];
    const turn = (axis: Vec3): Vec3 => vec3.transformQuat([0, 0, 0], axis, rotation) as unknown as Vec3;
    const { space } = view;
    const inWorld = (step: Vec3): Vec3 =>
      space ? inverseTransformPoint({ ...space, position: [0, 0, 0] }, step) : step;
    this.eye = space ? inverseTransformPoint(space, transform.position) : transform.position;
    this.steps = [turn([1, 0, 0]), turn([0, 1, 0]), turn([0, 0, -1])].map(inWorld);
    [this.right, this.up, this.forward] = space
      ? this.steps.map((step) => vec3.normalize([0, 0, 0], step) as unknown as Vec3)
      : this.steps;
    this.stepLength = space ? Math.sqrt(vec3.length(this.steps[0]) * vec3.length(this.steps[1])) : 1;
    this.perspective = lens.projection === 'perspective';
    this.flat = !this.perspective && this.forward[2] < -0.999999;

    const { matrix, width, height } = this;
    const near = this.perspective ? Math.max(lens.near, 1e-4) : lens.near;
    const far = Math.max(lens.far, near + 1e-3);
    if (lens.projection === 'perspective') {
      const angle = (Math.min(Math.max(lens.verticalFovDegrees, 0.1), 179) * Math.PI) / 180;
      this.focal = height / 2 / Math.tan(angle / 2);
      mat4.perspective(matrix, angle, width / height, near, far);
    } else {
      const side = lens.fit === 'shorter' ? Math.min(width, height) : height;
      this.focal = side / Math.max(lens.verticalSize, 1e-9);
      const [x, y] = [width / 2 / this.focal, height / 2 / this.focal];
      mat4.ortho(matrix, -x, x, -y, y, near, far);
    }
    const toPixels = [width / 2, 0, 0, 0, 0, -height / 2, 0, 0, 0, 0, 1, 0, width / 2, height / 2, 0, 1];
    const camera = mat4.fromRotationTranslation(identityMatrix(), rotation, transform.position);
    mat4.invert(camera, camera);
    if (space)
      mat4.multiply(
        camera,
        camera,
        mat4.fromRotationTranslationScale(identityMatrix(), space.rotation, space.position, space.scale),
      );
    mat4.multiply(matrix, toPixels, mat4.multiply(matrix, matrix, camera));
  }

  /** Undefined for a point behind the camera. */
  toScreen([x, y, z = 0]: Vec2 | Vec3): Vec2 | undefined {
    const m = this.matrix;
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    if (w <= 1e-9) return undefined;
    return [(m[0] * x + m[4] * y + m[8] * z + m[12]) / w, (m[1] * x + m[5] * y + m[9] * z + m[13]) / w];
  }

  /** The point under a pixel on the plane at height `z`, if the view meets that plane there. */
  toWorld(point: Vec2, z = 0): Vec3 | undefined {
    const { origin, direction } = this.ray(point);
    const distance = (z - origin[2]) / direction[2];
    if (!Number.isFinite(distance) || (this.perspective && distance < 0)) return undefined;
    return [origin[0] + direction[0] * distance, origin[1] + direction[1] * distance, z];
  }

  ray([x, y]: Vec2): Ray {
    const across = (x - this.width / 2) / this.focal;
    const above = (this.height / 2 - y) / this.focal;
    const [right, up, forward] = this.steps;
    const from = (base: Vec3): Vec3 => [
      base[0] + right[0] * across + up[0] * above,
      base[1] + right[1] * across + up[1] * above,
      base[2] + right[2] * across + up[2] * above,
    ];
    if (!this.perspective) return { origin: from(this.eye), direction: this.forward };
    const [dx, dy, dz] = from(forward);
    const length = Math.hypot(dx, dy, dz);
    return { origin: this.eye, direction: [dx / length, dy / length, dz / length] };
  }

  /** The distance in front of the camera. */
  depthOf(x: number, y: number, z: number): number {
    const { eye, forward } = this;
    if (this.flat) return eye[2] - z;
    return (x - eye[0]) * forward[0] + (y - eye[1]) * forward[1] + (z - eye[2]) * forward[2];
  }

  pixelsPerUnitAt([x, y, z]: Vec3): number {
    return this.perspective
      ? this.focal / Math.max(this.depthOf(x, y, z), 1e-6)
      : this.focal / this.stepLength;
  }

  /** The four planes round what shows in a part of the screen, grown by `margin` pixels. */
  frustum({ x, y, width, height }: ScreenRect, margin = 0): Plane[] {
    const m = this.matrix;
    const side = (row: number, edge: number, sign: number): Plane => [
      sign * (m[row] - edge * m[3]),
      sign * (m[row + 4] - edge * m[7]),
      sign * (m[row + 8] - edge * m[11]),
      sign * (m[row + 12] - edge * m[15]),
    ];
    return [
      side(0, x - margin, 1),
      side(0, x + width + margin, -1),
      side(1, y - margin, 1),
      side(1, y + height + margin, -1),
    ];
  }

  get screen(): ScreenRect {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  get corners(): Vec2[] {
    const { width, height } = this;
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  }
}

function cameraOf({ centre, pixelsPerUnit }: View2D, height: number): Pick<View3D, 'transform' | 'lens'> {
  return {
    transform: { position: [centre[0], centre[1], 0], rotation: [0, 0, 0, 1] },
    lens: {
      projection: 'orthographic',
      verticalSize: height / pixelsPerUnit,
      near: -DEPTH_2D,
      far: DEPTH_2D,
    },
  };
}
