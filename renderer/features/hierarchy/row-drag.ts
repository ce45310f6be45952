import { shallowRef } from 'vue';
import { reparentRefusal } from '../../../core/edit';
import { displayName, topmost, type Handle } from '../../../core/world';
import { countOf } from '../../kit';
import { attempt, useDocuments, type EditorDocument } from '../../shell/app';
import { ENTITY_DROP, followPointer } from '../../shell/fields';
import { dropTargetAt, type DropTarget } from './drop-target';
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

interface TreeView {
  readonly document: EditorDocument;
  readonly tree: TreeRows;
  readonly scroller: HTMLElement;
  rowAt(clientY: number): number;
  click(): void;
}

const THRESHOLD = 5;
const SCROLL_ZONE = 20;
const TICK_MS = 30;
const UNFOLD_AFTER_MS = 700;

/** The drag in progress, for the tree to draw. */
export const rowDrag = shallowRef<RowDrag>();

/** The pressed row, or the selection if the row is part of it, in the order shown. */
function draggedRows({ document: { selection }, tree }: TreeView, pressed: Handle): Handle[] {
  if (!selection.idSet.has(tree.idOf(pressed)!)) return [pressed];
  const roots = new Set(
    topmost(
      tree.world,
      selection.entities.map(({ handle }) => handle),
    ),
  );
  return [...new Set([...tree.rows.filter((row) => roots.has(row)), ...roots])];
}

async function drop(
  { document, tree }: TreeView,
  dragged: readonly Handle[],
  { parent, order }: DropTarget,
): Promise<void> {
  const entities = dragged.map((handle) => tree.idOf(handle)!);
  const beside = order && { side: order.side, sibling: tree.idOf(order.sibling)! };
  await attempt('edit.reparent', {
    document: document.id,
    entities,
    parent: tree.idOf(parent),
    order: beside,
  });
  document.selection.select(entities);
}

/** Follows a press on a row. It becomes a drag once the pointer moves, and otherwise ends in `click`. */
export function pressRow(start: PointerEvent, pressed: Handle, view: TreeView): void {
  const { tree, scroller } = view;
  const { world, kind } = view.document;
  const front = useDocuments().active;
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
      tree.setExpanded([parent], true);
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
      dragged ??= draggedRows(view, pressed);
      timer ??= setInterval(tick, TICK_MS);
      update();
    },
    end(cancelled) {
      clearInterval(timer);
      if (dragged) update();
      const last = rowDrag.value;
      rowDrag.value = undefined;
      if (cancelled || !world.has(pressed) || useDocuments().active !== front) return;
      if (!dragged || !last) return view.click();
      if (last.target && !last.refusal) void drop(view, dragged, last.target);
      if (!last.target)
        document
          .elementFromPoint(last.x, last.y)
          ?.dispatchEvent(new CustomEvent(ENTITY_DROP, { detail: tree.idOf(pressed), bubbles: true }));
    },
  });
}
