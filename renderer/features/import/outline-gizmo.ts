import { kilnOutline } from '../../../core/components';
import { inverseTransformPoint, transformPoint, type Vec2, type Vec3 } from '../../../core/math';
import { fieldWriter, tidy, type DragHandle, type GizmoProvider } from '../../shell/app';

const MAX_POINTS = 500;

/** Moves, adds and removes the points of a polygon or a path. */
export const outlineGizmo: GizmoProvider = {
  type: kilnOutline.type,
  describe({ document, entity, pose }) {
    const { shape, points } = kilnOutline.read(entity.components[kilnOutline.type]);
    if ((shape !== 'polygon' && shape !== 'path') || points.length > MAX_POINTS) return {};
    const write = fieldWriter(document, entity, kilnOutline.type, 'Edit outline');
    const splice = (index: number, count: number, ...added: Vec3[]): Promise<unknown> => {
      const local = added.map((to) => inverseTransformPoint(pose, to).slice(0, 2).map(tidy));
      return write(['points'], [...points.slice(0, index), ...local, ...points.slice(index + count)]);
    };
    const place = ([x, y]: Vec2): Vec3 => transformPoint(pose, [x, y, 0]);
    const closed = shape === 'polygon';

    const middles = points.slice(0, closed ? undefined : -1).map(([x, y], index): DragHandle => {
      const [toX, toY] = points[(index + 1) % points.length];
      const position = place([(x + toX) / 2, (y + toY) / 2]);
      return { label: 'Add a point', shape: 'add', position, drag: (to) => splice(index + 1, 0, to) };
    });
    const corners = points.map((point, index): DragHandle => ({
      label: `Point ${index + 1}`,
      shape: 'circle',
      position: place(point),
      drag: (to) => splice(index, 1, to),
      remove: points.length > (closed ? 3 : 2) ? () => splice(index, 1) : undefined,
    }));
    return { handles: [...middles, ...corners] };
  },
};
