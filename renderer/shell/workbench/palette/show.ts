import { fileKindOf, fileNameOf, folderOf } from '../../../../core/project';
import { runAction, useProject, type Action } from '../../app';
import { goToAsset } from '../../assets/go-to';
import { iconOf } from '../../assets/kinds';
import { openDialog, search } from '../../../kit';
import type { PickerItem, PickerSource } from '../../fields';
import { MENU_NAMES, sortedActions } from '../menus';
import PickerDialog from './PickerDialog.vue';

/** Ids of the commands run from the palette, the latest last. */
const recent = new Set<string>();

async function pick(
  title: string,
  placeholder: string,
  items: readonly PickerItem[],
): Promise<string | undefined> {
  const source: PickerSource = (query) =>
    search(items, query, ({ label, detail = '' }) => [label, `${detail}/${label}`], {
      loosely: true,
    }).toSorted((a, b) => Number(a.disabled ?? false) - Number(b.disabled ?? false));
  const chosen = await openDialog<string>(PickerDialog, { title, placeholder, source });
  // The dialog hands the focus back in a task of its own, and the command may move it on.
  await new Promise((resolve) => setTimeout(() => setTimeout(resolve)));
  return chosen;
}

function commandItem(action: Action): PickerItem {
  const label = action.submenu === undefined ? action.label : `${action.submenu}: ${action.label}`;
  return {
    value: action.id,
    label,
    detail: action.menu,
    icon: action.icon,
    shortcut: action.shortcuts?.[0],
    disabled: action.enabled?.() === false,
  };
}

export async function showCommandPalette(): Promise<void> {
  const needsFile = ({ menu, contextMenus }: Action): boolean =>
    menu === undefined && contextMenus?.join() === 'asset';
  const used = [...recent];
  const actions = [...MENU_NAMES, undefined]
    .flatMap((name) =>
      sortedActions(
        (action) => action.menu === name && !needsFile(action) && action.id !== 'view.commandPalette',
      ),
    )
    .sort((a, b) => used.indexOf(b.id) - used.indexOf(a.id));
  const id = await pick('Command Palette', 'Type a command', actions.map(commandItem));
  if (id === undefined) return;
  recent.delete(id);
  recent.add(id);
  await runAction(id);
}

export async function showQuickOpen(): Promise<void> {
  const firstKinds = ['script', 'prefab', 'scene'];
  const items = Array.from(useProject().index.paths, (path) => ({
    value: path,
    label: fileNameOf(path),
    detail: folderOf(path),
    icon: iconOf(path),
    rank: firstKinds.indexOf(fileKindOf(path)),
  })).sort((a, b) => b.rank - a.rank);
  const path = await pick('Go to File', 'Type a file’s name', items);
  if (path !== undefined) await goToAsset(path);
}
