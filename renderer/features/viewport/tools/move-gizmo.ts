import { add, AXES, mapAxes, subtract, times, type Vec3 } from '../../../../core/math';
import { looksAtGround, pointOnGround, roundTo, stepAt } from '../../../shell/tools/snap';
import { armGrips, formatNumbers, travelAlong, type Gizmo, type Grab } from './gizmo';
import type { Pointer } from '../../../shell/tools/tool';

export const moveGizmo: Gizmo = {
  label: 'Move',
  grips: (context, subjects, pivot) =>
    armGrips(context, pivot).filter(([grip]) => grip !== 2 || subjects.some(({ local }) => !local.zLocked)),

  drawGrip(pen, grip, [base, tip], colour) {
    if (grip === 'free') pen.knob(base, 'square', colour);
    else pen.arrow(base, tip, colour);
  },

  grab: (grab) => (pointer) => {
    const movement = movementOf(grab, pointer);
    if (!movement) return undefined;
    // The entity selected last lands on the grid, and the others keep their distance from it.
    const from = grab.subjects.at(-1)!.pose.position;
    const step = stepAt(grab.context, pointer, from);
    const to = mapAxes((i) => (movement[i] === 0 ? from[i] : roundTo(from[i] + movement[i], step)));
    const shift = subtract(to, from);
    return {
      poseOf: ({ pose }) => ({ ...pose, position: add(pose.position, shift) }),
      readout: formatNumbers(grab.context.projection.flat ? to.slice(0, 2) : to),
    };
  },
};

function movementOf(grab: Grab, pointer: Pointer): Vec3 | undefined {
  const { context, grip, pivot, start, subjects } = grab;
  if (grip !== 'free') return times(AXES[grip], travelAlong(grab, AXES[grip], pointer));
  const { projection } = context;
  const onGround = looksAtGround(projection) && !subjects.some(({ local }) => local.zLocked);
  const [from, to] = [start, pointer].map(({ screen }) =>
    onGround ? pointOnGround(projection, screen, pivot[1]) : projection.toWorld(screen, pivot[2]),
  );
  if (!from || !to) return undefined;
  const movement = subtract(to, from);
  const longest = Math.max(...movement.map(Math.abs));
  const axis = movement.findIndex((length) => Math.abs(length) === longest);
  return pointer.shift ? times(AXES[axis], movement[axis]) : movement;
}
