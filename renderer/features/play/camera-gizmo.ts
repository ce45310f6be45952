import { camera, cameraBehavior } from '../../../core/components';
import { IDENTITY, inverseTransformPoint, transformPoint, type Vec2, type Vec3 } from '../../../core/math';
import { DEFAULT_ASPECT, viewHalfSize } from '../../../core/play/camera';
import { fieldWriter, tidy, type DragHandle, type GizmoProvider, type Outline } from '../../shell/app';

const FRAME = 0xf2f6ff;
const LIMITS = 0x8fc7ff;

function rectangle([left, bottom]: Vec2, [right, top]: Vec2, z: number): Vec3[] {
  return [
    [left, bottom, z],
    [right, bottom, z],
    [right, top, z],
    [left, top, z],
  ];
}

/** What a camera sees on a 16:9 screen, as far in front of it as it is from the plane Z = 0. */
export const cameraGizmo: GizmoProvider = {
  type: camera.type,
  always: true,
  describe({ document, entity, pose: scaled }) {
    const lens = camera.of(entity.components);
    if (!lens) return {};
    const pose = { ...scaled, scale: IDENTITY.scale };
    const distance = Math.max(1, Math.abs(pose.position[2]));
    const [x, y] = viewHalfSize(lens, distance, DEFAULT_ASPECT);
    const corners = rectangle([-x, -y], [x, y], -distance).map((corner) => transformPoint(pose, corner));
    const edges =
      lens.projection === 'perspective'
        ? corners.map((corner) => ({ points: [pose.position, corner], colour: FRAME }))
        : [];

    const write = fieldWriter(document, entity, camera.type, 'Resize camera frame');
    const drag = (to: Vec3): Promise<unknown> => {
      const [across, up] = inverseTransformPoint(pose, to);
      const half = Math.max(0.05, Math.abs(up), Math.abs(across) / DEFAULT_ASPECT);
      if (lens.projection === 'orthographic') return write(['vertical_size'], tidy(half * 2));
      return write(
        ['vertical_fov_degrees'],
        tidy(Math.min(179, (Math.atan(half / distance) * 360) / Math.PI)),
      );
    };
    return {
      outlines: [{ points: corners, closed: true, colour: FRAME }, ...edges],
      handles: corners.map((position) => ({ label: 'Camera frame', position, colour: FRAME, drag })),
    };
  },
};

/** The dead zone of a following camera, and the bounds that confine it. */
export const cameraBehaviorGizmo: GizmoProvider = {
  type: cameraBehavior.type,
  describe({ document, entity, pose }) {
    const { follow, confine } = cameraBehavior.of(entity.components) ?? {};
    const write = fieldWriter(document, entity, cameraBehavior.type, 'Resize camera limits');
    const outlines: Outline[] = [];
    const handles: DragHandle[] = [];
    if (follow?.dead_zone.some((size) => size > 0)) {
      const [x, y] = pose.position;
      const [dx, dy] = follow.dead_zone.map((size) => size / 2);
      outlines.push({
        points: rectangle([x - dx, y - dy], [x + dx, y + dy], 0),
        closed: true,
        colour: LIMITS,
      });
      handles.push({
        label: 'Dead zone',
        position: [x - dx, y - dy, 0],
        colour: LIMITS,
        drag: (to) =>
          write(['follow', 'dead_zone'], [tidy(Math.abs(to[0] - x) * 2), tidy(Math.abs(to[1] - y) * 2)]),
      });
    }
    if (confine) {
      outlines.push({ points: rectangle(confine.min, confine.max, 0), closed: true, colour: LIMITS });
      for (const [corner, opposite, limit] of [
        ['min', confine.max, Math.min],
        ['max', confine.min, Math.max],
      ] as const) {
        handles.push({
          label: 'Camera bounds',
          position: [confine[corner][0], confine[corner][1], 0],
          colour: LIMITS,
          drag: (to) =>
            write(
              ['confine', corner],
              [0, 1].map((axis) => tidy(limit(to[axis], opposite[axis]))),
            ),
        });
      }
    }
    return { outlines, handles };
  },
};
