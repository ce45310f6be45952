import { mat4, vec4 } from 'gl-matrix';
import type { Transform3D, Vec3 } from '../../../core/math';
import { identityMatrix, type Plane } from '../view/projection';
import { placePoint } from './bounds';

function matrixOf({ position, rotation, scale }: Transform3D): number[] {
  const matrix = identityMatrix();
  mat4.fromRotationTranslationScale(matrix, rotation, position, scale);
  return matrix;
}

/**
 * Shows figures away from where the World has them. They all share this one matrix, which the shaders apply, so
 * moving them costs the same however many they are. Their own matrices and bounds stay as they were.
 */
export class Lift {
  readonly matrix = identityMatrix();

  /** What lay at `from` shows at `to`. */
  set(from: Transform3D, to: Transform3D): void {
    const inverse = matrixOf(from);
    mat4.invert(inverse, inverse);
    mat4.multiply(this.matrix, matrixOf(to), inverse);
  }

  carry(point: Vec3): Vec3 {
    return placePoint(this.matrix, ...point);
  }

  /** The planes round what is carried into a region. */
  sourceOf(region: readonly Plane[]): Plane[] {
    const turned = mat4.transpose(identityMatrix(), this.matrix);
    return region.map((plane) => vec4.transformMat4([0, 0, 0, 0], plane, turned) as unknown as Plane);
  }

  /** Where that lies which shows at a point. */
  originOf(point: Vec3): Vec3 {
    const inverse = identityMatrix();
    mat4.invert(inverse, this.matrix);
    return placePoint(inverse, ...point);
  }
}
