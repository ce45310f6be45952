import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuRow } from '../../core/protocol/features/shell';
import type { Editor } from './editor';
import { listExamples } from './examples';

const MENUS = ['File', 'Edit', 'Entity', 'View', 'Tools', 'Play', 'Help'];
const IS_MAC = process.platform === 'darwin';

interface Row extends MenuRow {
  run?(): unknown;
}

const asText = (label: string): string => label.replaceAll('&', '&&');
const orderOf = ({ order = 1000 }: Row): number => order;

/** A line goes between one hundred of `order` and the next. */
function grouped(rows: readonly Row[], toItem: (row: Row) => Item | undefined): Item[] {
  const items: Item[] = [];
  let group: number | undefined;
  for (const row of rows) {
    const item = toItem(row);
    if (!item) continue;
    if (group !== undefined && group !== Math.floor(orderOf(row) / 100)) items.push({ type: 'separator' });
    group = Math.floor(orderOf(row) / 100);
    items.push(item);
  }
  return items;
}

/** The native menu, made from the window's table of actions. */
export class NativeMenu {
  private rows: readonly Row[] = [];
  private shape = '';

  constructor(private readonly editor: Editor) {
    editor.router.handle('shell.setMenu', ({ items }) => this.update(items));
    editor.projectOpened.on(() => setImmediate(() => this.rows.length > 0 && this.build()));
  }

  /** Most updates only enable or tick items, which needs no new menu and leaves an open one open. */
  private update(rows: readonly Row[]): void {
    this.rows = rows;
    const shape = JSON.stringify(
      rows.map((row) => ({ ...row, enabled: true, checked: row.checked === undefined })),
    );
    if (shape !== this.shape) this.build();
    this.shape = shape;
    const menu = Menu.getApplicationMenu();
    for (const { id, enabled, checked = false } of rows) {
      const item = menu?.getMenuItemById(id);
      if (item && (item.enabled !== enabled || item.checked !== checked))
        Object.assign(item, { enabled, checked });
    }
  }

  private build(): void {
    const rows = [...this.rows, ...this.projectRows()].sort((a, b) => orderOf(a) - orderOf(b));
    const menus = MENUS.map((label) => ({
      label,
      submenu: this.items(rows.filter(({ menu }) => menu === label)),
    }));
    const help = menus.at(-1)!.submenu;
    if (help.length > 0) help.push({ type: 'separator' });
    help.push({ role: 'toggleDevTools' }, { label: 'About Kiln', click: () => app.showAboutPanel() });
    // Text fields on macOS get their clipboard keys from the menu.
    const roles = ['cut', 'copy', 'paste', 'selectAll'] as const;
    if (IS_MAC) menus[1].submenu.push(...roles.map((role) => ({ role, visible: false })));
    const system: Item[] = IS_MAC ? [{ role: 'appMenu' }] : [];
    Menu.setApplicationMenu(
      Menu.buildFromTemplate([...system, ...menus.filter(({ submenu }) => submenu.length > 0)]),
    );
  }

  private items(rows: readonly Row[]): Item[] {
    return grouped(rows, (row) => {
      if (row.submenu === undefined) return this.item(row);
      const members = rows.filter(({ submenu }) => submenu === row.submenu);
      if (members[0] !== row) return undefined;
      return { label: asText(row.submenu), submenu: grouped(members, (member) => this.item(member)) };
    });
  }

  private item({ id, label, enabled, checked, shortcut, run }: Row): Item {
    return {
      id,
      label: asText(label),
      enabled,
      checked,
      type: checked === undefined ? 'normal' : 'checkbox',
      accelerator: shortcut && accelerator(shortcut),
      // The window handles every key itself, since only it knows what has the focus.
      registerAccelerator: false,
      click: () => (run ? void this.editor.guard(run) : this.editor.emit('shell.menuAction', { id })),
    };
  }

  private projectRows(): Row[] {
    const { router, state } = this.editor;
    const row = { menu: 'File', enabled: true };
    const recent = state.recentProjects.map((path): Row => {
      const run = (): unknown => router.call('shell.openRecent', { path });
      return { ...row, id: `recent:${path}`, label: path, submenu: 'Open Recent', order: 230, run };
    });
    const examples = listExamples().map(({ id, name }): Row => {
      const run = (): unknown => router.call('shell.openExample', { id });
      return { ...row, id: `example:${id}`, label: name, submenu: 'Open Example', order: 240, run };
    });
    return [...recent, ...examples];
  }
}

function accelerator(shortcut: string): string | undefined {
  // macOS registers every accelerator, and a bare letter would then never reach a text field.
  if (IS_MAC && !/^(Ctrl|Mod)\+/.test(shortcut)) return undefined;
  return shortcut
    .replace(/^(Ctrl|Mod)\+/, 'CmdOrCtrl+')
    .replace('Arrow', '')
    .replace(/\+$/, 'Plus');
}
