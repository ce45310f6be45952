import { shallowRef } from 'vue';
import { reparentRefusal } from '../../../core/edit';
import { displayName, topmost, type Handle } from '../../../core/world';
import { countOf } from '../../kit';
import { attempt, useDocuments, useSelection } from '../../shell/app';
import { ENTITY_DROP, followPointer } from '../../shell/fields';
import { dropTargetAt, type DropTarget } from './drop-target';
import { idOf } from './entity-commands';
import { useHierarchy } from './store';
import type { TreeRows } from './tree-rows';

export interface RowDrag {
  readonly x: number;
  readonly y: number;
  readonly label: string;
  /** Undefined while the pointer is outside the tree. */
  readonly target?: DropTarget;
  /** Why letting go here would do nothing. */
  readonly refusal?: string;
}

const THRESHOLD = 5;
const SCROLL_ZONE = 20;
const TICK_MS = 30;
const UNFOLD_AFTER_MS = 700;

/** The drag in progress, for the tree to draw. */
export const rowDrag = shallowRef<RowDrag>();

/** The pressed row, or the selection if the row is part of it, in the order shown. */
function draggedRows(tree: TreeRows, pressed: Handle): Handle[] {
  const selection = useSelection();
  if (!selection.idSet.has(idOf(pressed)!)) return [pressed];
  const roots = new Set(
    topmost(
      tree.world,
      selection.entities.map(({ handle }) => handle),
    ),
  );
  return [...new Set([...tree.rows.filter((row) => roots.has(row)), ...roots])];
}

async function drop(dragged: readonly Handle[], { parent, order }: DropTarget): Promise<void> {
  const entities = dragged.map((handle) => idOf(handle)!);
  const beside = order && { side: order.side, sibling: idOf(order.sibling)! };
  await attempt('edit.reparent', {
    document: useDocuments().activeId!,
    entities,
    parent: idOf(parent),
    order: beside,
  });
  useSelection().select(entities);
}

/** Follows a press on a row. It becomes a drag once the pointer moves, and otherwise ends in `click`. */
export function pressRow(
  start: PointerEvent,
  pressed: Handle,
  view: { tree: TreeRows; scroller: HTMLElement; rowAt(clientY: number): number; click(): void },
): void {
  const { tree, scroller } = view;
  const { world } = tree;
  const kind = useDocuments().active!.kind;
  const refusals = new Map<Handle | undefined, string | undefined>();
  let dragged: Handle[] | undefined;
  let pointer = start;
  let hovering = { parent: undefined as Handle | undefined, since: 0 };
  let timer: ReturnType<typeof setInterval> | undefined;

  function update(): void {
    // A rebuild or a reload may take entities away in the middle of a drag.
    dragged = dragged!.filter((handle) => world.has(handle));
    const { clientX: x, clientY: y } = pointer;
    const box = scroller.getBoundingClientRect();
    const target =
      x >= box.left && x <= box.right
        ? dropTargetAt(tree, view.rowAt(Math.min(Math.max(y, box.top), box.bottom)))
        : undefined;
    if (target && !refusals.has(target.parent))
      refusals.set(target.parent, reparentRefusal(world, kind, dragged, target.parent)?.message);
    const label =
      dragged.length === 1
        ? displayName(world.get(dragged[0]))
        : countOf(dragged.length, 'entity', 'entities');
    rowDrag.value = { x, y, label, target, refusal: target && refusals.get(target.parent) };
  }

  /** Scrolls near the ends, and unfolds a row that the pointer rests on. */
  function tick(): void {
    const { target, refusal, y } = rowDrag.value!;
    const box = scroller.getBoundingClientRect();
    if (target)
      scroller.scrollTop +=
        Math.max(0, y - box.bottom + SCROLL_ZONE) - Math.max(0, box.top + SCROLL_ZONE - y);
    const parent = target?.side === 'inside' && !refusal ? target.parent : undefined;
    if (parent !== hovering.parent) hovering = { parent, since: Date.now() };
    if (
      parent !== undefined &&
      Date.now() - hovering.since > UNFOLD_AFTER_MS &&
      tree.isExpanded(parent) === false
    ) {
      useHierarchy().setExpanded(parent, true);
    }
    update();
  }

  followPointer(start, {
    move(event) {
      pointer = event;
      if (
        !dragged &&
        (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < THRESHOLD ||
          !world.has(pressed))
      )
        return;
      dragged ??= draggedRows(tree, pressed);
      timer ??= setInterval(tick, TICK_MS);
      update();
    },
    end(cancelled) {
      clearInterval(timer);
      if (dragged) update();
      const last = rowDrag.value;
      rowDrag.value = undefined;
      if (cancelled || !world.has(pressed) || useDocuments().world !== world) return;
      if (!dragged || !last) return view.click();
      if (last.target && !last.refusal) void drop(dragged, last.target);
      if (!last.target)
        document
          .elementFromPoint(last.x, last.y)
          ?.dispatchEvent(new CustomEvent(ENTITY_DROP, { detail: idOf(pressed), bubbles: true }));
    },
  });
}
