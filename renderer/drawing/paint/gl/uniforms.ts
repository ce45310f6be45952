import { mat4 } from 'gl-matrix';
import { UniformGroup, type Matrix } from 'pixi.js';
import { subtract } from '../../../../core/math';
import { MAX_LAMPS } from '../../model/lighting';
import { identityMatrix } from '../../view/projection';
import type { Pass } from '../pass';
import { MAX_PICTURES } from './quad-glsl';

/** Pictures take the first texture units. */
export const DATA_UNIT = MAX_PICTURES;
export const PALETTE_UNIT = MAX_PICTURES + 1;

const floats = <T extends string>(type: T, length: number): { value: Float32Array; type: T } => ({
  value: new Float32Array(length),
  type,
});

/** What stays the same through the drawing of one view. */
export class ViewUniforms {
  readonly group = new UniformGroup(
    {
      uClip: floats('mat4x4<f32>', 16),
      uLift: floats('mat4x4<f32>', 16),
      uEye: floats('vec3<f32>', 3),
      uRight: floats('vec3<f32>', 3),
      uUp: floats('vec3<f32>', 3),
      uForward: floats('vec3<f32>', 3),
      uView: floats('vec4<f32>', 4),
      uAmbient: floats('vec3<f32>', 3),
      uSunColor: floats('vec3<f32>', 3),
      uSunDirection: floats('vec3<f32>', 3),
      uLampCount: { value: 0, type: 'i32' },
      uLamps: { ...floats('vec4<f32>', MAX_LAMPS * 12), size: MAX_LAMPS * 3 },
      uPictures: {
        value: Int32Array.from({ length: MAX_PICTURES }, (_, unit) => unit),
        type: 'i32',
        size: MAX_PICTURES,
      },
      uData: { value: DATA_UNIT, type: 'i32' },
      uPalette: { value: PALETTE_UNIT, type: 'i32' },
    },
    { isStatic: true },
  );

  /** The eye as the shaders have it, in 32-bit floats. */
  get eye(): Float32Array {
    return this.group.uniforms.uEye;
  }

  /** `toClip` takes the view's pixels to Pixi's clip space, so the container may be moved and scaled. */
  set({ projection, lighting, lift }: Pass, { a, b, c, d, tx, ty }: Matrix): void {
    const { uniforms } = this.group;
    const { eye, forward, perspective, clips, parallax } = projection;
    uniforms.uEye.set(eye);
    uniforms.uRight.set(projection.right);
    uniforms.uUp.set(projection.up);
    uniforms.uForward.set(forward);
    const pixel =
      1 / projection.pixelsPerUnitAt([eye[0] + forward[0], eye[1] + forward[1], eye[2] + forward[2]]);
    uniforms.uView.set([Number(perspective), Number(clips), Number(parallax), pixel]);
    const clip = mat4.multiply(
      identityMatrix(),
      [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1],
      projection.matrix,
    );
    uniforms.uClip.set(mat4.translate(clip, clip, this.eye));
    if (lift) {
      const [x, y, z] = this.eye;
      uniforms.uLift.set(lift.matrix);
      uniforms.uLift.set(subtract(lift.carry([x, y, z]), [x, y, z]), 12);
    }

    if (lighting) {
      const { ambient, sun, lamps } = lighting;
      uniforms.uAmbient.set(ambient);
      uniforms.uSunColor.set(sun?.color ?? [0, 0, 0]);
      uniforms.uSunDirection.set(sun?.direction ?? [0, 0, -1]);
      uniforms.uLampCount = lamps.length;
      lamps.forEach(({ kind, position, range, color, direction, innerAngle, outerAngle }, index) => {
        const outer = kind === 'spot' ? Math.cos(outerAngle) : -3;
        const inner = kind === 'spot' ? Math.max(Math.cos(innerAngle), outer + 1e-4) : -2;
        const fromEye = position.map((value, axis) => value - this.eye[axis]);
        uniforms.uLamps.set([...fromEye, range, ...color, inner, ...direction, outer], index * 12);
      });
    }
    this.group.update();
  }
}

/** What changes from one tilemap or solid to the next. */
export class PartUniforms {
  readonly group = new UniformGroup({
    uModel: floats('mat4x4<f32>', 16),
    uClosed: { value: 0, type: 'f32' },
    uWindow: floats('vec4<f32>', 4),
    uMap: floats('vec4<f32>', 4),
    uSteps: floats('vec4<f32>', 4),
    uOrigin: floats('vec4<f32>', 4),
    uStagger: floats('vec3<f32>', 3),
    uArt: floats('vec4<f32>', 4),
    uBand: floats('vec2<f32>', 2),
    uTint: floats('vec4<f32>', 4),
  });

  setModel(matrix: readonly number[], eye: Float32Array): void {
    const { uModel } = this.group.uniforms;
    uModel.set(matrix);
    for (let axis = 0; axis < 3; axis++) uModel[12 + axis] = matrix[12 + axis] - eye[axis];
  }
}
