/** The points and paths among a builder's params, as things to drag in the viewport. */
import { traceCurve } from '../../../core/build/guest/curve';
import type { ParamSpec } from '../../../core/build/output';
import { BUILDER } from '../../../core/build/state';
import { labelOf } from '../../../core/components';
import { getPath, isJsonArray, numberOf, type Json } from '../../../core/json/value';
import {
  inverseTransformPoint,
  transformPoint,
  type Transform3D,
  type Vec2,
  type Vec3,
} from '../../../core/math';
import { request, useSelection, type DragHandle, type GizmoProvider, type Outline } from '../../shell/app';
import { useBuilders } from './store';

const MIN_PATH_POINTS = 2;

interface Space {
  readonly pose: Transform3D;
  set(name: string, value: Json): Promise<unknown>;
}

function pointOf(value: Json | undefined): Vec2 {
  return [numberOf(getPath(value, [0])) ?? 0, numberOf(getPath(value, [1])) ?? 0];
}

function toWorld({ pose }: Space, [x, y]: Vec2): Vec3 {
  return transformPoint(pose, [x, y, 0]);
}

function toLocal({ pose }: Space, point: Vec3): Vec2 {
  const [x, y] = inverseTransformPoint(pose, point).map((n) => Math.round(n * 1000) / 1000 + 0);
  return [x, y];
}

function pathHandles(
  space: Space,
  { name, field, handle }: ParamSpec,
  points: readonly Vec2[],
): DragHandle[] {
  const label = labelOf(name, field);
  const { smooth, closed } = handle!;
  const curve = traceCurve(points, smooth, closed);
  const spans = points.length < 2 ? 0 : closed ? points.length : points.length - 1;
  const inserts = Array.from({ length: spans }, (_, span): DragHandle => {
    const middle = ((span + 0.5) * (curve.length - 1)) / spans;
    const [a, b] = [curve[Math.floor(middle)], curve[Math.ceil(middle)]];
    return {
      label: `Add a point to ${label}`,
      shape: 'add',
      position: toWorld(space, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]),
      drag: (to) => space.set(name, points.toSpliced(span + 1, 0, toLocal(space, to))),
    };
  });
  const moves = points.map((point, index): DragHandle => ({
    label: `${label} ${index + 1}`,
    position: toWorld(space, point),
    drag: (to) => space.set(name, points.with(index, toLocal(space, to))),
    remove: points.length > MIN_PATH_POINTS ? () => space.set(name, points.toSpliced(index, 1)) : undefined,
  }));
  return [...inserts, ...moves];
}

export const paramGizmo: GizmoProvider = {
  type: BUILDER,
  revision: () => useBuilders().statusOf(useSelection().primary?.id)?.params,
  describe({ document, entity, pose }) {
    const space: Space = {
      pose,
      set: (name, value) =>
        request('builders.configure', { document, target: entity.id!, path: ['params', name], value }),
    };
    const outlines: Outline[] = [];
    const handles: DragHandle[][] = [];
    for (const spec of useBuilders().statusOf(entity.id, document)?.params ?? []) {
      const { name, field, handle } = spec;
      const set = getPath(entity.components, [BUILDER, 'params', name]);
      const value = isJsonArray(set) ? set : field.default;
      if (handle?.kind === 'point') {
        const drag = (to: Vec3): Promise<unknown> => space.set(name, toLocal(space, to));
        handles.push([
          { label: labelOf(name, field), shape: 'square', position: toWorld(space, pointOf(value)), drag },
        ]);
      } else if (handle && isJsonArray(value)) {
        const points = value.map(pointOf);
        outlines.push({
          points: traceCurve(points, handle.smooth, handle.closed).map((point) => toWorld(space, point)),
        });
        handles.push(pathHandles(space, spec, points));
      }
    }
    return { outlines, handles: handles.flat() };
  },
};
