import type { SerializedDockview } from 'dockview-vue';

type Node = SerializedDockview['grid']['root'];

/** Where a panel goes that has no place of its own: behind the one named here. */
export const GUEST_HOST = 'code';

/** Below these widths, numbers and names would be cut short. */
export const MINIMUM_WIDTHS = new Map([
  ['inspector', 288],
  ['hierarchy', 180],
  ['assets', 180],
]);

/** Shows all seven main panels at once. Any others start as tabs behind Code. */
export function defaultLayout(
  panels: readonly { id: string; title: string }[],
  width: number,
  height: number,
): SerializedDockview {
  const ids = panels.map(({ id }) => id);
  const placed = ['hierarchy', 'assets', 'viewport', 'code', 'problems', 'inspector', 'history'];
  const guests = ids.filter((id) => !placed.includes(id));

  const group = (id: string, size: number): Node[] => {
    const views = [id, ...(id === GUEST_HOST ? guests : [])].filter((view) => ids.includes(view));
    return views.length === 0
      ? []
      : [{ type: 'leaf', size: Math.round(size), data: { id: `home-${id}`, views, activeView: views[0] } }];
  };
  const split = (size: number, ...children: Node[][]): Node[] =>
    children.flat().length === 0 ? [] : [{ type: 'branch', size: Math.round(size), data: children.flat() }];

  const left = Math.min(300, Math.max(220, width * 0.17));
  const right = Math.min(360, Math.max(296, width * 0.215));
  const middle = width - left - right;
  const problems = Math.max(220, middle * 0.29);
  const [root] = split(
    height,
    split(left, group('hierarchy', height * 0.52), group('assets', height * 0.48)),
    split(
      middle,
      group('viewport', height * 0.62),
      split(height * 0.38, group('code', middle - problems), group('problems', problems)),
    ),
    split(right, group('inspector', height * 0.8), group('history', height * 0.2)),
  );

  return {
    grid: { root, width, height, orientation: 'HORIZONTAL' as SerializedDockview['grid']['orientation'] },
    panels: Object.fromEntries(
      panels.map(({ id, title }) => [
        id,
        { id, title, contentComponent: id, minimumWidth: MINIMUM_WIDTHS.get(id) },
      ]),
    ),
    activeGroup: 'home-viewport',
  };
}
