import {
  Brush,
  Eraser,
  FlipHorizontal2,
  FlipVertical2,
  Grid3x3,
  PaintBucket,
  Pipette,
  RotateCw,
  Slash,
  Square,
} from 'lucide-vue-next';
import { watch, type Component } from 'vue';
import { fileKindOf } from '../../../core/project';
import type { Reorientation } from '../../../core/grid';
import { defineFeature, navigation, useDocuments, useViewport, type Action } from '../../shell/app';
import { openDialog } from '../../kit';
import { dock } from '../../shell/workbench/dock/dock';
import { changeStamp } from './commands';
import NewTilemapDialog from './NewTilemapDialog.vue';
import { PaintTool, type PaintMode } from './paint-tool';
import { useTiles } from './store';
import TilesPanel from './TilesPanel.vue';

const TOOLS: readonly [PaintMode, string, Component, string][] = [
  ['brush', 'Tile Brush', Brush, 'B'],
  ['rectangle', 'Tile Rectangle', Square, 'U'],
  ['line', 'Tile Line', Slash, 'L'],
  ['fill', 'Tile Fill', PaintBucket, 'G'],
  ['erase', 'Tile Eraser', Eraser, 'D'],
  ['pick', 'Tile Picker', Pipette, 'I'],
];

const STAMP_CHANGES: readonly [Reorientation, string, Component, string][] = [
  ['flipX', 'Flip Stamp Horizontally', FlipHorizontal2, 'X'],
  ['flipY', 'Flip Stamp Vertically', FlipVertical2, 'Y'],
  ['turn', 'Turn Stamp', RotateCw, 'Z'],
];

export default defineFeature(() => {
  const [documents, tiles, viewport] = [useDocuments(), useTiles(), useViewport()];
  watch(
    () => viewport.tool.startsWith('tiles.') && tiles.target !== undefined,
    (painting) => (painting ? navigation.showPanel.emit('tiles') : dock.value?.swap('tiles', 'inspector')),
  );

  const newTilemap: Action = {
    id: 'tiles.new',
    label: 'Tilemap…',
    icon: Grid3x3,
    menu: 'Entity',
    submenu: 'Add',
    order: 102,
    enabled: (path) => documents.editable && (path === undefined || fileKindOf(path) === 'image'),
    async run(initial) {
      if (await openDialog<boolean>(NewTilemapDialog, { initial })) viewport.tool = 'tiles.brush';
    },
  };

  return {
    panels: [{ id: 'tiles', title: 'Tiles', icon: Grid3x3, component: TilesPanel }],
    tools: TOOLS.map(([mode, label, icon, shortcut], index) => ({
      id: `tiles.${mode}`,
      label,
      icon,
      shortcut,
      order: 200 + index,
      hint:
        mode === 'pick'
          ? 'Click or drag to pick tiles from the map'
          : 'Shift erases · Alt picks · X, Y, Z flip and turn · Arrows and Enter paint too',
      tool: new PaintTool(mode),
      available: () => tiles.target !== undefined,
    })),
    actions: [
      newTilemap,
      {
        ...newTilemap,
        id: 'tiles.newFromImage',
        label: 'New Tilemap…',
        menu: undefined,
        submenu: undefined,
        contextMenus: ['asset'],
        order: 190,
      },
      ...STAMP_CHANGES.map(([id, label, icon, shortcut], index): Action => ({
        id: `tiles.${id}`,
        label,
        icon,
        shortcuts: [shortcut],
        menu: 'Tools',
        order: 300 + index,
        enabled: () => tiles.ink?.kind === 'stamp',
        run: () => changeStamp(id),
      })),
    ],
  };
});
