import { IDENTITY } from '../../../../core/math';
import type { Handle } from '../../../../core/world';
import { Gesture, request, showError } from '../../../shell/app';
import type { Adjustment, Gizmo, Grip } from './gizmo';
import { pivotOf, placeSubjects, spaceOf, subjectsOf, type Subject } from './subjects';
import type { Drag, Pointer, ToolContext } from '../../../shell/tools/tool';

/** Editing more than this at each step would not keep up with the pointer. */
const MOST_EDITED = { subjects: 300, withDescendants: 5000 };

/** For each scene, the edit that puts down what was lifted. The next drag must start from its result. */
const landings = new WeakMap<ToolContext['scene'], Promise<unknown>>();

/** Gives the ids of entities that it has just made, within the drag's undo step. */
export type Creation = () => Promise<readonly string[]>;

/**
 * Drags the selection, or else what `create` makes, by one grip of a gizmo. Each step is an edit, so that builders
 * and the Inspector follow. Very many entities are instead lifted: only their picture moves, and the end is the edit.
 */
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
  const { document, selection, scene } = context;
  const gesture = new Gesture(document);
  const selectedBefore = selection.ids;
  let latest = start;
  let adjustment: Adjustment | undefined;
  let send: (() => void) | undefined;
  let putDown: (() => Promise<unknown>) | undefined;

  function takeHold(ids: readonly string[]): void {
    const subjects = subjectsOf(context, ids);
    if (subjects.length === 0) return;
    const pivot = pivotOf(context, ids);
    const adjust = gizmo.grab({ context: spaceOf(context, subjects), subjects, pivot, grip, start });
    const lifted = toLift(context, subjects);
    const lead = subjects.at(-1)!;
    const from = { ...IDENTITY, position: pivot, rotation: lead.pose.rotation };
    if (lifted.length > 0) scene.lift(lifted);
    send = () => {
      const next = (adjustment = adjust(latest));
      if (!next) return;
      const place = (): Promise<unknown> =>
        placeSubjects(document, label, subjects, next.poseOf, { unedited: lifted.length > 0 });
      if (lifted.length === 0) return gesture.update(place);
      putDown = place;
      scene.carry(from, next.poseOf({ ...lead, pose: from }));
    };
    if (latest !== start) send();
  }

  async function begin(): Promise<void> {
    if (landings.has(scene)) await landings.get(scene);
    if (create) selection.select(await create());
    takeHold(selection.ids);
  }

  function commit(): void {
    if (!putDown) {
      scene.lift([]);
      return void gesture.commit();
    }
    gesture.update(putDown);
    const landed = (): void => {
      landings.delete(scene);
      scene.lift([]);
    };
    landings.set(scene, gesture.commit().then(landed));
  }

  const begun = create || landings.has(scene) ? begin().catch(showError) : undefined;
  if (!begun) takeHold(selection.ids);
  const whenReady = (finish: () => unknown): void => void (begun ? begun.then(finish) : finish());

  return {
    move(pointer) {
      latest = pointer;
      send?.();
    },
    end: () => whenReady(commit),
    cancel: () =>
      whenReady(() => {
        if (create) selection.select(selectedBefore);
        scene.lift([]);
        return gesture.cancel();
      }),
    draw(pen) {
      if (adjustment) pen.label(latest.screen, adjustment.readout);
    },
  };
}

/** Empty if they are few enough to edit at each step. Screen UI is laid out anew as it moves, so it is never lifted. */
function toLift({ world }: ToolContext, subjects: readonly Subject[]): Handle[] {
  const moving = subjects[0].isUi ? [] : subjects.flatMap(({ handle }) => world.subtree(handle));
  return subjects.length > MOST_EDITED.subjects || moving.length > MOST_EDITED.withDescendants ? moving : [];
}

export function duplicateSelection({ document, selection }: ToolContext): Creation {
  return () => request('edit.duplicate', { document, entities: selection.ids });
}
