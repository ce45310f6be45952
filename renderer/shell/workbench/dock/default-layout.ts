import type { SerializedDockview } from 'dockview-vue';
import { FOLDED_HEIGHT } from './folding';

type Node = SerializedDockview['grid']['root'];

/** The panel behind which one goes that has no place of its own. The palette shares the tall column on the right. */
export function hostOf(guest: string): string {
  return guest === 'tiles' ? 'inspector' : 'code';
}

/** Below these widths, numbers and names would be cut short. */
export const MINIMUM_WIDTHS = new Map([
  ['inspector', 288],
  ['hierarchy', 180],
  ['assets', 180],
]);

/** The level gets the room: Problems, Code and History start folded along the bottom, until they are needed. */
export function defaultLayout(
  panels: readonly { id: string; title: string }[],
  width: number,
  height: number,
): SerializedDockview {
  const ids = panels.map(({ id }) => id);
  const placed = ['hierarchy', 'assets', 'viewport', 'code', 'problems', 'inspector', 'history'];
  const guests = ids.filter((id) => !placed.includes(id));

  const group = (id: string, size: number): Node[] => {
    const views = [id, ...guests.filter((guest) => hostOf(guest) === id)].filter((view) =>
      ids.includes(view),
    );
    return views.length === 0
      ? []
      : [{ type: 'leaf', size: Math.round(size), data: { id: `home-${id}`, views, activeView: views[0] } }];
  };
  const split = (size: number, ...children: Node[][]): Node[] =>
    children.flat().length === 0 ? [] : [{ type: 'branch', size: Math.round(size), data: children.flat() }];

  const left = Math.min(300, Math.max(220, width * 0.16));
  // The palette gets what a small window does not need for the level.
  const right = Math.min(440, Math.max(296, width * 0.45 - 264));
  const middle = width - left - right;
  const open = height - FOLDED_HEIGHT;
  const [root] = split(
    height,
    split(
      left,
      group('hierarchy', open * 0.5),
      group('assets', open * 0.5),
      group('problems', FOLDED_HEIGHT),
    ),
    split(middle, group('viewport', open), group('code', FOLDED_HEIGHT)),
    split(right, group('inspector', open), group('history', FOLDED_HEIGHT)),
  );

  return {
    grid: { root, width, height, orientation: 'HORIZONTAL' as SerializedDockview['grid']['orientation'] },
    panels: Object.fromEntries(
      panels.map(({ id, title }) => [
        id,
        {
          id,
          title,
          contentComponent: id,
          minimumWidth: MINIMUM_WIDTHS.get(id),
          minimumHeight: FOLDED_HEIGHT,
        },
      ]),
    ),
    activeGroup: 'home-viewport',
  };
}
