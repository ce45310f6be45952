import { LayoutDashboard, Maximize2 } from 'lucide-vue-next';
import { nextTick } from 'vue';
import { contributions, type Action } from '../../app';
import { dock } from './dock';

/** In the order of their shortcuts, from Alt+1. */
const MAIN_PANELS = ['hierarchy', 'viewport', 'inspector', 'assets', 'code', 'history', 'problems'];

const EDGES = [
  ['left', 'Left Edge'],
  ['right', 'Right Edge'],
  ['above', 'Top Edge'],
  ['below', 'Bottom Edge'],
] as const;

const RESIZES = [
  ['Wider', 60, 0],
  ['Narrower', -60, 0],
  ['Taller', 0, 60],
  ['Shorter', 0, -60],
] as const;

export function layoutActions(): Action[] {
  const common = {
    menu: 'View',
    whileTyping: true,
    enabled: (): boolean => dock.value !== undefined,
  } as const;
  const guests = contributions('panels').filter(({ id }) => !MAIN_PANELS.includes(id));
  const order = [...MAIN_PANELS, ...guests.map(({ id }) => id)];

  return [
    ...contributions('panels').map(({ id, title, icon }): Action => ({
      ...common,
      id: `view.panel.${id}`,
      label: title,
      icon,
      submenu: 'Panels',
      order: 900 + order.indexOf(id),
      shortcuts: order.indexOf(id) < 9 ? [`Alt+${order.indexOf(id) + 1}`] : [],
      async run() {
        dock.value?.show(id);
        await nextTick();
        dock.value?.focus(id);
      },
    })),
    ...RESIZES.map(([label, wider, taller], index): Action => ({
      ...common,
      id: `view.resizePanel.${label.toLowerCase()}`,
      label,
      submenu: 'Resize Panel',
      order: 930 + index,
      run: () => dock.value?.resize(wider, taller),
    })),
    ...EDGES.map(([edge, label], index): Action => ({
      ...common,
      id: `view.movePanel.${edge}`,
      label,
      submenu: 'Move Panel To',
      order: 940 + index,
      run: () => dock.value?.moveToEdge(edge),
    })),
    {
      ...common,
      id: 'view.maximisePanel',
      label: 'Maximise or Restore Panel',
      icon: Maximize2,
      shortcuts: ['Ctrl+Shift+M'],
      order: 950,
      run: () => dock.value?.toggleMaximised(),
    },
    {
      ...common,
      id: 'view.foldPanel',
      label: 'Fold or Unfold Panel',
      order: 951,
      run: () => dock.value?.toggleFolded(),
    },
    {
      ...common,
      id: 'view.resetLayout',
      label: 'Reset Layout',
      icon: LayoutDashboard,
      order: 960,
      run: () => dock.value?.reset(),
    },
  ];
}
