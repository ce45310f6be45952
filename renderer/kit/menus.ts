import { shallowRef, type Component } from 'vue';

export interface MenuItem {
  readonly label: string;
  readonly icon?: Component;
  readonly shortcut?: string;
  readonly disabled?: boolean;
  readonly checked?: boolean;
  readonly danger?: boolean;
  readonly children?: readonly MenuEntry[];
  run?(): unknown;
}

/** An item, an action's id, or `'-'` for a separator. Falsy entries and unknown ids are left out. */
export type MenuEntry = MenuItem | string | false | null | undefined;

type ActionResolver = (id: string) => MenuItem | undefined;

let resolveAction: ActionResolver = () => undefined;

/** The kit knows nothing of the action table; the workbench connects the two. */
export function setActionResolver(resolver: ActionResolver): void {
  resolveAction = resolver;
}

/** Looks up action ids, and drops the separators that then separate nothing. */
export function resolveMenu(entries: readonly MenuEntry[]): (MenuItem | '-')[] {
  const resolved: (MenuItem | '-')[] = [];
  for (const entry of entries) {
    if (entry === '-') {
      if (resolved.length > 0 && resolved.at(-1) !== '-') resolved.push('-');
      continue;
    }
    const item = typeof entry === 'string' ? resolveAction(entry) : entry;
    if (item) resolved.push(item);
  }
  if (resolved.at(-1) === '-') resolved.pop();
  return resolved;
}

interface ContextMenu {
  readonly x: number;
  readonly y: number;
  readonly entries: readonly MenuEntry[];
  readonly opener: Element | null;
}

export const contextMenu = shallowRef<ContextMenu>();

export function showContextMenu(
  at: MouseEvent | { x: number; y: number },
  entries: readonly MenuEntry[],
): void {
  if (at instanceof MouseEvent) {
    at.preventDefault();
    at.stopPropagation();
  }
  if (resolveMenu(entries).length === 0) return;
  contextMenu.value = { x: at.x, y: at.y, entries, opener: document.activeElement };
}

/** Waits for the menu to close and hand back the focus, so that the item may move it on. */
export function runMenuItem(item: MenuItem): void {
  setTimeout(() => setTimeout(() => item.run?.()));
}
