import {
  DEGREES,
  add,
  angle2d,
  AXES,
  dot,
  multiplyQuats,
  rotateVector,
  subtract,
  times,
} from '../../../../core/math';
import type { Quat, Vec2 } from '../../../../core/math';
import { isSnapping, roundTo } from '../../../shell/tools/snap';
import { formatNumbers, GIZMO_PIXELS, type Gizmo, type Grip } from './gizmo';
import type { Pointer } from '../../../shell/tools/tool';

const RING_SEGMENTS = 48;

export const rotateGizmo: Gizmo = {
  label: 'Rotate',

  grips({ projection }, _subjects, pivot) {
    const radius = GIZMO_PIXELS / projection.pixelsPerUnitAt(pivot);
    const axes: readonly (0 | 1 | 2)[] = projection.flat ? [2] : [0, 1, 2];
    return axes.map((axis): [Grip, Vec2[]] => {
      const ring = Array.from({ length: RING_SEGMENTS + 1 }, (_, i) => {
        const spoke = rotateVector(turnAbout(axis, (i * 360) / RING_SEGMENTS), AXES[(axis + 1) % 3]);
        return projection.toScreen(add(pivot, times(spoke, radius)));
      });
      return [axis, ring.filter((point) => point !== undefined)];
    });
  },

  drawGrip: (pen, _grip, points, colour) => pen.line(points, colour, { width: 2, halo: true }),

  grab({ context, subjects, pivot, grip, start }) {
    const axis = grip === 'free' ? 2 : grip;
    const facing = dot(AXES[axis], context.projection.forward) <= 0 ? 1 : -1;
    const bearing = ({ screen }: Pointer): number => {
      const [x, y] = context.projection.toScreen(pivot) ?? screen;
      return Math.atan2(y - screen[1], screen[0] - x) * DEGREES * facing;
    };
    // One entity in the plane snaps to round angles; anything else turns by round amounts.
    const before = subjects.length === 1 && axis === 2 ? angle2d(subjects[0].pose) * DEGREES : 0;
    return (pointer) => {
      const step = isSnapping(context, pointer) || pointer.shift ? context.settings.angleStep : 0.1;
      const after = roundTo(before + bearing(pointer) - bearing(start), step);
      const turn = turnAbout(axis, after - before);
      return {
        poseOf: ({ pose }) => ({
          ...pose,
          position: add(pivot, rotateVector(turn, subtract(pose.position, pivot))),
          rotation: multiplyQuats(turn, pose.rotation),
        }),
        readout: `${formatNumbers([after - 360 * Math.round(after / 360)])}°`,
      };
    };
  },
};

function turnAbout(axis: number, degrees: number): Quat {
  const half = degrees / DEGREES / 2;
  return [...times(AXES[axis], Math.sin(half)), Math.cos(half)];
}
