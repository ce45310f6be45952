import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  BringToFront,
  ChevronDown,
  ChevronUp,
  FlipHorizontal2,
  FlipVertical2,
  SendToBack,
} from 'lucide-vue-next';
import type { Component } from 'vue';
import { useSelection, type Action } from '../../shell/app';
import { useComponents } from '../../shell/fields';
import { align, distribute, flip } from './arrange';
import { currentStage } from './current';
import { restack } from './layers';
import type { ToolContext } from '../../shell/tools/tool';

type Row = readonly [
  id: string,
  label: string,
  icon: Component,
  run: (context: ToolContext) => unknown,
  shortcut?: string,
];

const stack =
  (direction: 1 | -1, allTheWay: boolean): Row[3] =>
  (context) =>
    restack(context, useComponents().registry, direction, allTheWay);

/** Each group with the number of entities that it needs. */
const GROUPS: readonly (readonly [least: number, rows: readonly Row[]])[] = [
  [
    1,
    [
      ['front', 'Bring to Front', BringToFront, stack(1, true), 'Mod+]'],
      ['forward', 'Bring Forward', ChevronUp, stack(1, false), ']'],
      ['backward', 'Send Backward', ChevronDown, stack(-1, false), '['],
      ['back', 'Send to Back', SendToBack, stack(-1, true), 'Mod+['],
    ],
  ],
  [
    1,
    [
      ['flipX', 'Flip Horizontally', FlipHorizontal2, (context) => flip(context, 0), 'Shift+H'],
      ['flipY', 'Flip Vertically', FlipVertical2, (context) => flip(context, 1), 'Shift+V'],
    ],
  ],
  [
    2,
    [
      ['left', 'Align Left', AlignStartVertical, (context) => align(context, 0, 0)],
      ['centre', 'Align Centres', AlignCenterVertical, (context) => align(context, 0, 0.5)],
      ['right', 'Align Right', AlignEndVertical, (context) => align(context, 0, 1)],
      ['top', 'Align Top', AlignStartHorizontal, (context) => align(context, 1, 1)],
      ['middle', 'Align Middles', AlignCenterHorizontal, (context) => align(context, 1, 0.5)],
      ['bottom', 'Align Bottom', AlignEndHorizontal, (context) => align(context, 1, 0)],
    ],
  ],
  [
    3,
    [
      [
        'spreadX',
        'Distribute Horizontally',
        AlignHorizontalSpaceBetween,
        (context) => distribute(context, 0),
      ],
      ['spreadY', 'Distribute Vertically', AlignVerticalSpaceBetween, (context) => distribute(context, 1)],
    ],
  ],
];

export const ARRANGE_MENU = GROUPS.flatMap(([, rows]) => [...rows.map(([id]) => `arrange.${id}`), '-']);

export function arrangeActions(): Action[] {
  const selection = useSelection();
  return GROUPS.flatMap(([least, rows], group) =>
    rows.map(([id, label, icon, run, shortcut], index): Action => ({
      id: `arrange.${id}`,
      label,
      icon,
      shortcuts: shortcut === undefined ? [] : [shortcut],
      menu: 'Entity',
      submenu: 'Arrange',
      contextMenus: ['entity'],
      order: 400 + group * 10 + index,
      enabled: () => selection.ids.length >= least && currentStage.value !== undefined,
      run: () => currentStage.value?.shown && run(currentStage.value.shown),
    })),
  );
}
