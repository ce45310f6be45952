import { Gesture, request, showError } from '../../../shell/app';
import type { Adjustment, Gizmo, Grip } from './gizmo';
import { pivotOf, placeSubjects, spaceOf, subjectsOf } from './subjects';
import type { Drag, Pointer, ToolContext } from '../../../shell/tools/tool';

/** Gives the ids of entities that it has just made, within the drag's undo step. */
export type Creation = () => Promise<readonly string[]>;

/** Drags the selection, or else what `create` makes, by one grip of a gizmo. */
export function transformDrag(
  context: ToolContext,
  {
    gizmo,
    grip,
    start,
    label = gizmo.label,
    create,
  }: { gizmo: Gizmo; grip: Grip; start: Pointer; label?: string; create?: Creation },
): Drag {
  const { document, selection } = context;
  const gesture = new Gesture(document);
  const selectedBefore = selection.ids;
  let latest = start;
  let adjustment: Adjustment | undefined;
  let send: (() => void) | undefined;

  function takeHold(ids: readonly string[]): void {
    const subjects = subjectsOf(context, ids);
    if (subjects.length === 0) return;
    const adjust = gizmo.grab({
      context: spaceOf(context, subjects),
      subjects,
      pivot: pivotOf(subjects),
      grip,
      start,
    });
    send = () => {
      const next = (adjustment = adjust(latest));
      if (next) gesture.update(() => placeSubjects(document, label, subjects, next.poseOf));
    };
    if (latest !== start) send();
  }

  const created = create?.().then((ids) => {
    selection.select(ids);
    takeHold(ids);
  }, showError);
  if (!created) takeHold(selection.ids);
  const whenReady = (finish: () => unknown): void => void (created ? created.then(finish) : finish());

  return {
    move(pointer) {
      latest = pointer;
      send?.();
    },
    end: () => whenReady(() => gesture.commit()),
    cancel: () =>
      whenReady(() => {
        selection.select(selectedBefore);
        return gesture.cancel();
      }),
    draw(pen) {
      if (adjustment) pen.label(latest.screen, adjustment.readout);
    },
  };
}

export function duplicateSelection({ document, selection }: ToolContext): Creation {
  return () => request('edit.duplicate', { document, entities: selection.ids });
}
