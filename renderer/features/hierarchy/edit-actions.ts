import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  EyeOff,
  Group,
  Lock,
  Pencil,
  Power,
  Scissors,
  Trash2,
  Ungroup,
} from 'lucide-vue-next';
import type { Component } from 'vue';
import { navigation, request, useDocuments, useSelection, type Action } from '../../shell/app';
import { canEdit } from './add-actions';
import {
  copySelection,
  hasFlag,
  idOf,
  onSelection,
  paste,
  selectResult,
  shiftSelection,
  type Flag,
} from './entity-commands';
import { entityFilter } from './search';
import { useHierarchy } from './store';

const hasSelection = (): boolean => useSelection().ids.length > 0;
const inEdit = { menu: 'Edit', contextMenus: ['entity'], enabled: hasSelection } as const;
const inEntity = { ...inEdit, menu: 'Entity' } as const;

function flagAction(flag: Flag, label: string, icon: Component, shortcut: string, order: number): Action {
  const checked = (): boolean =>
    hasSelection() && useSelection().entities.every((entity) => hasFlag(entity, flag));
  const run = (): unknown => request('edit.setFlag', { ...onSelection(), flag, value: !checked() });
  return { ...inEntity, id: `entity.${flag}`, label, icon, shortcuts: [shortcut], order, checked, run };
}

function shiftAction(
  direction: 'up' | 'down' | 'in' | 'out',
  label: string,
  key: string,
  order: number,
): Action {
  const run = (): unknown => shiftSelection(direction);
  return {
    id: `entity.move.${direction}`,
    label,
    menu: 'Entity',
    submenu: 'Move in Hierarchy',
    shortcuts: [`Ctrl+${key}`],
    order,
    enabled: hasSelection,
    run,
  };
}

function rename(): void {
  const hierarchy = useHierarchy();
  const entity = useSelection().primary!;
  navigation.showPanel.emit('hierarchy');
  if (entityFilter(hierarchy.query)?.(entity) === undefined) hierarchy.query = '';
  hierarchy.renaming = entity.id;
}

function selectChildren(): void {
  const selection = useSelection();
  const world = useDocuments().world!;
  const children = selection.entities.flatMap(({ handle }) =>
    Array.from(world.childrenOf(handle), (child) => idOf(child)!),
  );
  if (children.length > 0) selection.select(children);
}

export const EDIT_ACTIONS: readonly Action[] = [
  {
    ...inEdit,
    id: 'edit.cut',
    label: 'Cut',
    icon: Scissors,
    shortcuts: ['Ctrl+X'],
    order: 200,
    run: () => copySelection(true),
  },
  {
    ...inEdit,
    id: 'edit.copy',
    label: 'Copy',
    icon: Copy,
    shortcuts: ['Ctrl+C'],
    order: 201,
    run: () => copySelection(false),
  },
  {
    ...inEdit,
    id: 'edit.paste',
    label: 'Paste',
    icon: ClipboardPaste,
    shortcuts: ['Ctrl+V'],
    order: 202,
    enabled: canEdit,
    run: () => paste(useSelection().primary?.parent),
  },
  {
    ...inEdit,
    id: 'edit.pasteAsChild',
    label: 'Paste as Child',
    shortcuts: ['Ctrl+Shift+V'],
    order: 203,
    run: () => paste(useSelection().primary?.handle),
  },
  {
    ...inEdit,
    id: 'edit.duplicate',
    label: 'Duplicate',
    icon: CopyPlus,
    shortcuts: ['Ctrl+D'],
    order: 210,
    run: () => selectResult(request('edit.duplicate', onSelection())),
  },
  { ...inEdit, id: 'edit.rename', label: 'Rename', icon: Pencil, shortcuts: ['F2'], order: 211, run: rename },
  {
    ...inEdit,
    id: 'edit.delete',
    label: 'Delete',
    icon: Trash2,
    shortcuts: ['Delete', 'Backspace'],
    order: 212,
    run: () => request('edit.delete', onSelection()),
  },
  {
    id: 'edit.selectAll',
    label: 'Select All',
    menu: 'Edit',
    shortcuts: ['Ctrl+A'],
    order: 300,
    enabled: canEdit,
    run: () =>
      useSelection().select(
        useDocuments()
          .world!.entities()
          .map(({ id }) => id!),
      ),
  },
  {
    id: 'edit.selectNone',
    label: 'Select None',
    menu: 'Edit',
    order: 301,
    enabled: hasSelection,
    run: () => useSelection().clear(),
  },
  {
    id: 'edit.selectParent',
    label: 'Select Parent',
    menu: 'Edit',
    order: 302,
    enabled: () => useSelection().primary?.parent !== undefined,
    run: () => useSelection().select(useSelection().entities.flatMap(({ parent }) => idOf(parent) ?? [])),
  },
  {
    id: 'edit.selectChildren',
    label: 'Select Children',
    menu: 'Edit',
    order: 303,
    enabled: hasSelection,
    run: selectChildren,
  },
  {
    ...inEntity,
    id: 'entity.group',
    label: 'Group',
    icon: Group,
    shortcuts: ['Ctrl+G'],
    order: 310,
    run: () => selectResult(request('edit.group', onSelection())),
  },
  {
    ...inEntity,
    id: 'entity.ungroup',
    label: 'Ungroup',
    icon: Ungroup,
    shortcuts: ['Ctrl+Shift+G'],
    order: 311,
    enabled: () =>
      useSelection().entities.some(
        ({ handle }) => useDocuments().active!.placeless.childrenOf(handle).size > 0,
      ),
    run: () => selectResult(request('edit.ungroup', onSelection())),
  },
  shiftAction('up', 'Up', 'ArrowUp', 320),
  shiftAction('down', 'Down', 'ArrowDown', 321),
  shiftAction('in', 'Into the Entity Above', 'ArrowRight', 322),
  shiftAction('out', 'Out of Its Parent', 'ArrowLeft', 323),
  flagAction('hidden', 'Hidden', EyeOff, 'H', 330),
  flagAction('locked', 'Locked', Lock, 'Ctrl+L', 331),
  flagAction('disabled', 'Disabled', Power, 'Shift+D', 332),
];
