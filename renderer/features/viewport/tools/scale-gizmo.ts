import { add, AXES, dot, invertQuat, mapAxes, rotateVector, subtract } from '../../../../core/math';
import type { Quat, Transform3D, Vec3 } from '../../../../core/math';
import { isSnapping, roundTo } from '../../../shell/tools/snap';
import { armGrips, formatNumbers, GIZMO_PIXELS, travelAlong, type Gizmo, type Grab } from './gizmo';
import type { Subject } from './subjects';
import type { Pointer } from '../../../shell/tools/tool';

export const scaleGizmo: Gizmo = {
  label: 'Scale',
  grips: (context, subjects, pivot) =>
    armGrips(
      context,
      pivot,
      AXES.map((axis) => rotateVector(frameOf(subjects), axis)),
    ),

  drawGrip(pen, grip, [base, tip], colour) {
    if (grip !== 'free') pen.line([base, tip], colour, { width: 2, halo: true });
    pen.knob(tip, 'square', colour);
  },

  grab: (grab) => (pointer) => {
    const { context, subjects, pivot, grip } = grab;
    const lead = subjects.at(-1)!.pose.scale;
    const size = lead[grip === 'free' ? 0 : grip] || 1;
    const step = isSnapping(context, pointer) ? context.settings.snapStep : 0.01;
    // A size of nothing could never be scaled back up.
    const factor = (roundTo(size * rawFactor(grab, pointer), step) || step * Math.sign(size)) / size;
    const axes = context.projection.flat ? 2 : 3;
    const uniform = grip === 'free' || pointer.shift;
    const factors = mapAxes((i) => ((uniform ? i < axes : i === grip) ? factor : 1));
    return {
      poseOf: ({ pose }) => stretch(pose, pivot, frameOf(subjects), factors),
      readout: formatNumbers(lead.slice(0, axes).map((n, i) => n * factors[i])),
    };
  },
};

/** Stretches a pose about `pivot` along the axes of `frame`. Nothing can shear, so each of its own axes follows the nearest. */
export function stretch(pose: Transform3D, pivot: Vec3, frame: Quat, factors: Vec3): Transform3D {
  const intoFrame = (v: Vec3): Vec3 => rotateVector(invertQuat(frame), v);
  const offset = intoFrame(subtract(pose.position, pivot));
  const scale = mapAxes((i) => {
    const own = intoFrame(rotateVector(pose.rotation, AXES[i]));
    const closeness = AXES.map((axis) => Math.abs(dot(axis, own)));
    return pose.scale[i] * factors[closeness.indexOf(Math.max(...closeness))];
  });
  return {
    ...pose,
    scale,
    position: add(
      pivot,
      rotateVector(
        frame,
        mapAxes((i) => offset[i] * factors[i]),
      ),
    ),
  };
}

function frameOf(subjects: readonly Subject[]): Quat {
  return subjects.at(-1)!.pose.rotation;
}

function rawFactor(grab: Grab, pointer: Pointer): number {
  const { context, subjects, pivot, grip, start } = grab;
  if (grip === 'free') {
    const rightAndUp = pointer.screen[0] - start.screen[0] - (pointer.screen[1] - start.screen[1]);
    return 2 ** (rightAndUp / (2 * GIZMO_PIXELS));
  }
  const travel = travelAlong(grab, rotateVector(frameOf(subjects), AXES[grip]), pointer);
  return 1 + (travel * context.projection.pixelsPerUnitAt(pivot)) / GIZMO_PIXELS;
}
