import { add, AXES, IDENTITY, mapAxes, times, type Vec2 } from '../../../core/math';
import { stretch } from './tools/scale-gizmo';
import { extentOf, pivotOf, placeSubjects, subjectsOf, type Subject } from './tools/subjects';
import type { ToolContext } from '../../shell/tools/tool';

type Axis = 0 | 1;

/** The screen is only two UI units tall, so UI takes shorter steps than the world. */
const UI_NUDGE_SHARE = 0.16;

/** Where a subject begins and ends along an axis, its descendants included. */
function spanOf(context: ToolContext, { handle, isUi, pose }: Subject, axis: Axis): Vec2 {
  const half = Math.abs(pose.scale[axis]) / 2;
  if (isUi) return [pose.position[axis] - half, pose.position[axis] + half];
  const { min, max } = extentOf(context, [handle]);
  return [min[axis], max[axis]];
}

function spansOf(context: ToolContext, axis: Axis): { spans: Map<Subject, Vec2>; whole: Vec2 } {
  const subjects = subjectsOf(context, context.selection.ids);
  const spans = new Map(subjects.map((subject) => [subject, spanOf(context, subject, axis)]));
  const whole = [...spans.values()].reduce(
    ([min, max], [from, to]) => [Math.min(min, from), Math.max(max, to)],
    [Infinity, -Infinity],
  );
  return { spans, whole };
}

function shiftEach(
  context: ToolContext,
  verb: string,
  axis: Axis,
  shifts: ReadonlyMap<Subject, number>,
): Promise<unknown> {
  return placeSubjects(context.document, verb, [...shifts.keys()], (subject) => ({
    ...subject.pose,
    position: add(subject.pose.position, times(AXES[axis], shifts.get(subject)!)),
  }));
}

/** `share` runs from 0, the left or bottom edges, to 1, the right or top ones. */
export function align(context: ToolContext, axis: Axis, share: number): Promise<unknown> {
  const { spans, whole } = spansOf(context, axis);
  const at = ([from, to]: Vec2): number => from + (to - from) * share;
  return shiftEach(
    context,
    'Align',
    axis,
    new Map([...spans].map(([subject, span]) => [subject, at(whole) - at(span)])),
  );
}

/** Makes the gaps equal, between the outermost edges as they are. */
export function distribute(context: ToolContext, axis: Axis): Promise<unknown> {
  const { spans, whole } = spansOf(context, axis);
  const ordered = [...spans].sort(([, a], [, b]) => a[0] + a[1] - b[0] - b[1]);
  const filled = ordered.reduce((sum, [, [from, to]]) => sum + to - from, 0);
  const gap = (whole[1] - whole[0] - filled) / Math.max(1, ordered.length - 1);
  const shifts = new Map<Subject, number>();
  let next = whole[0];
  for (const [subject, [from, to]] of ordered) {
    shifts.set(subject, next - from);
    next += to - from + gap;
  }
  return shiftEach(context, 'Distribute', axis, shifts);
}

let lastNudge: Promise<unknown> = Promise.resolve();

export function nudge(context: ToolContext, axis: Axis, distance: number): Promise<unknown> {
  const { ids } = context.selection;
  const go = (): Promise<unknown> =>
    placeSubjects(context.document, 'Nudge', subjectsOf(context, ids), ({ pose, onGrid, isUi }) => {
      const shift = onGrid
        ? times(onGrid.stride(axis), Math.sign(distance))
        : times(AXES[axis], isUi ? distance * UI_NUDGE_SHARE : distance);
      return { ...pose, position: add(pose.position, shift) };
    });
  // Keys can repeat faster than edits come back, and each step starts where the last one ended.
  return (lastNudge = lastNudge.then(go, go));
}

/** Mirrors by a negative scale, which carries children along and which the engine understands. */
export function flip(context: ToolContext, axis: Axis): Promise<unknown> {
  const subjects = subjectsOf(context, context.selection.ids);
  const pivot = pivotOf(context, context.selection.ids);
  const mirror = mapAxes((i) => (i === axis ? -1 : 1));
  return placeSubjects(context.document, 'Flip', subjects, ({ pose }) => {
    const [x, y, z] = mapAxes((i) => pose.rotation[i] * -mirror[i]);
    const upright = stretch({ ...pose, rotation: IDENTITY.rotation }, pivot, IDENTITY.rotation, mirror);
    return { ...upright, rotation: [x, y, z, pose.rotation[3]] };
  });
}
