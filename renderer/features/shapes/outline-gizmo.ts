import { kilnOutline } from '../../../core/components';
import { inverseTransformPoint, transformPoint } from '../../../core/math';
import { fieldWriter, type GizmoProvider } from '../../shell/app';
import { pointHandles } from '../../shell/app/point-handles';

export const outlineGizmo: GizmoProvider = {
  type: kilnOutline.type,
  describe({ document, entity, pose }) {
    const { shape, points } = kilnOutline.read(entity.components[kilnOutline.type]);
    if (shape !== 'polygon' && shape !== 'path') return {};
    const write = fieldWriter(document, entity, kilnOutline.type, 'Edit outline');
    const handles = pointHandles({
      points,
      closed: shape === 'polygon',
      toWorld: ([x, y]) => transformPoint(pose, [x, y, 0]),
      fromWorld: (point) => inverseTransformPoint(pose, point),
      write: (next) => write(['points'], next),
    });
    return { handles };
  },
};
