/** What the menus, the hierarchy and the viewport can ask to be done to entities of the active document. */
import { sortedChildren } from '../../../core/edit';
import type { ArgsOf } from '../../../core/protocol/table';
import type { Entity, Handle } from '../../../core/world';
import { request, useDocuments, useSelection } from '../../shell/app';

export type Flag = 'hidden' | 'locked' | 'disabled';

export function onSelection(): { document: number; entities: readonly string[] } {
  return { document: useDocuments().activeId!, entities: useSelection().ids };
}

export function idOf(handle: Handle | undefined): string | undefined {
  return handle === undefined ? undefined : useDocuments().world?.get(handle).id;
}

/** Selects what a request made, in the document that it was made in. */
export async function selectResult(made: Promise<string | readonly string[]>): Promise<void> {
  const { selection } = useDocuments().active!;
  selection.select([await made].flat());
}

export function addEntity(entity: Omit<ArgsOf<'edit.add'>, 'document'>): Promise<void> {
  return selectResult(request('edit.add', { document: useDocuments().activeId!, ...entity }));
}

export function hasFlag(entity: Entity, flag: Flag): boolean {
  return flag === 'disabled' ? entity.disabled : entity.editor[flag] === true;
}

export async function copySelection(cut: boolean): Promise<void> {
  const on = onSelection();
  await navigator.clipboard.writeText(await request('edit.copy', { ...on, cut }));
  // Only once the clipboard has them.
  if (cut) await request('edit.delete', on);
}

export async function paste(parent: Handle | undefined): Promise<void> {
  const into = { document: useDocuments().activeId!, parent: idOf(parent) };
  await selectResult(navigator.clipboard.readText().then((text) => request('edit.paste', { ...into, text })));
}

/** Moves the selected siblings of the primary entity a place up or down, into the one above, or out of their parent. */
export async function shiftSelection(direction: 'up' | 'down' | 'in' | 'out'): Promise<void> {
  const { world, activeId } = useDocuments();
  const { primary, idSet } = useSelection();
  if (!world || !primary) return;
  const siblings = sortedChildren(world, primary.parent);
  const isSelected = ({ id }: Entity): boolean => idSet.has(id!);
  const on = { document: activeId!, entities: siblings.filter(isSelected).map(({ id }) => id!) };
  const parent = idOf(primary.parent);
  const above = siblings[siblings.findIndex(isSelected) - 1]?.id;
  const below = siblings[siblings.findLastIndex(isSelected) + 1]?.id;
  if (direction === 'up' && above)
    await request('edit.reparent', { ...on, parent, order: { side: 'before', sibling: above } });
  if (direction === 'down' && below)
    await request('edit.reparent', { ...on, parent, order: { side: 'after', sibling: below } });
  if (direction === 'in' && above) await request('edit.reparent', { ...on, parent: above });
  if (direction === 'out' && parent)
    await request('edit.reparent', { ...on, parent: idOf(world.get(primary.parent!).parent) });
}
