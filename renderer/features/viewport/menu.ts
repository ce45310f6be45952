import type { Vec3 } from '../../../core/math';
import { useViewport } from '../../shell/app';
import { showContextMenu, type MenuEntry } from '../../kit';
import { addMenu, contextMenuFor, menuItemOf } from '../../shell/workbench/menus';

/** The selection's menu, under a way to add something at `position`. */
export function showViewportMenu(at: { x: number; y: number }, position: Vec3 | undefined): void {
  const additions = addMenu().map((id): MenuEntry => {
    const item = menuItemOf(id);
    return item && { ...item, run: () => withCentreAt(position, () => item.run?.()) };
  });
  showContextMenu(at, [{ label: 'Add Here', children: additions }, '-', ...contextMenuFor('entity')]);
}

async function withCentreAt(position: Vec3 | undefined, add: () => unknown): Promise<void> {
  const viewport = useViewport();
  const { centre } = viewport;
  if (position) viewport.centre = [position[0], position[1]];
  await add();
  viewport.centre = centre;
}
