import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuRow } from '../../core/protocol/features/shell';

const MENUS = ['File', 'Edit', 'Entity', 'View', 'Tools', 'Play', 'Help'];
const ACCELERATOR_KEY =
  /(^|\+)([!-~]|F\d+|Up|Down|Left|Right|Home|End|Page(Up|Down)|Insert|Delete|Backspace|Enter|Space|Tab|Escape|Plus)$/;

export interface Row extends MenuRow {
  run?(): unknown;
}

interface Host {
  readonly platform: NodeJS.Platform;
  /** `byKey` if the row's accelerator chose it. */
  choose(row: Row, byKey: boolean): void;
  showAbout(): void;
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

/** Holds the bar's place until there are rows, so that the page is not laid out again when they come. */
export function menuTitles(platform: NodeJS.Platform): Item[] {
  return platform === 'darwin' ? [{ role: 'appMenu' }] : MENUS.map((label) => ({ label, submenu: [] }));
}

/** The menu bar of a platform. */
export function menuTemplate(all: readonly Row[], host: Host): Item[] {
  const onMac = host.platform === 'darwin';
  const item = (row: Row): Item => ({
    id: row.id,
    label: asText(row.label),
    enabled: row.enabled,
    checked: row.checked,
    type: row.checked === undefined ? 'normal' : 'checkbox',
    accelerator: row.shortcut && accelerator(row.shortcut, onMac),
    // The window handles every key itself, since only it knows what has the focus. macOS ignores this.
    registerAccelerator: false,
    click: (_item, _window, event) =>
      host.choose(row, onMac && !!event?.triggeredByAccelerator && !!(event.metaKey || event.ctrlKey)),
  });
  const items = (rows: readonly Row[]): Item[] =>
    grouped(rows, (row) => {
      if (row.submenu === undefined) return item(row);
      const members = rows.filter(({ submenu }) => submenu === row.submenu);
      return members[0] === row ? { label: asText(row.submenu), submenu: grouped(members, item) } : undefined;
    });

  const rows = [...all].sort((a, b) => orderOf(a) - orderOf(b));
  const menus = MENUS.map((label) => ({ label, submenu: items(rows.filter(({ menu }) => menu === label)) }));
  const help = menus.pop()!;
  if (help.submenu.length > 0) help.submenu.push({ type: 'separator' });
  help.submenu.push({ role: 'toggleDevTools' }, { label: 'About Kiln', click: () => host.showAbout() });
  // Text fields on macOS get their keys from the menu, also when the actions have been given others.
  const roles = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const;
  if (onMac) menus[1].submenu.push(...roles.map((role) => ({ role, visible: false })));
  const own = menus.filter(({ submenu }) => submenu.length > 0);
  return onMac
    ? [{ role: 'appMenu' }, ...own, { role: 'windowMenu' }, { ...help, role: 'help' }]
    : [...own, help];
}

function accelerator(shortcut: string, onMac: boolean): string | undefined {
  // macOS registers every accelerator, and a bare letter would then never reach a text field.
  if (onMac && !/^(Ctrl|Mod|Control)\+/.test(shortcut)) return undefined;
  const text = shortcut
    .replace(/\b(Ctrl|Mod)\+/, 'CmdOrCtrl+')
    .replace('Arrow', '')
    .replace(/\+$/, 'Plus');
  // The user may bind a key that Electron has no name for.
  return ACCELERATOR_KEY.test(text) ? text : undefined;
}
