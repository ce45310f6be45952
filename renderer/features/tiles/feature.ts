import {
  Brush,
  Eraser,
  Crop,
  Grip,
  Grid3x3,
  PaintBucket,
  Pipette,
  SquareDashed,
  Wand,
  Slash,
  Square,
} from 'lucide-vue-next';
import { watch, type Component } from 'vue';
import { fileKindOf } from '../../../core/project';
import { defineFeature, navigation, useDocuments, useViewport, type Action } from '../../shell/app';
import { openDialog } from '../../kit';
import { dock } from '../../shell/workbench/dock/dock';
import { tileActions } from './actions';
import NewTilemapDialog from './NewTilemapDialog.vue';
import { PaintTool, type PaintMode } from './paint-tool';
import { ResizeTool } from './resize-tool';
import { TILE_EDITS } from './rework';
import { SelectTool, type SelectMode } from './select-tool';
import { useTiles } from './store';
import { useTileSelection } from './tile-selection';
import TilesPanel from './TilesPanel.vue';

type ToolRow = readonly [id: string, label: string, icon: Component, shortcut: string, hint: string];

const PAINT_HINT = 'Shift erases · Alt picks · X, Y, Z flip and turn · Arrows and Enter paint too';
const SELECT_HINT =
  'Shift adds · Alt takes away · Drag inside to move, with Ctrl to copy · X, Y, Z flip and turn';

const PAINT_TOOLS: readonly (ToolRow & { 0: PaintMode })[] = [
  ['brush', 'Tile Brush', Brush, 'B', PAINT_HINT],
  ['rectangle', 'Tile Rectangle', Square, 'U', PAINT_HINT],
  ['line', 'Tile Line', Slash, 'L', PAINT_HINT],
  ['fill', 'Tile Fill', PaintBucket, 'G', 'Ctrl replaces that tile everywhere · Shift erases · Alt picks'],
  ['erase', 'Tile Eraser', Eraser, 'D', PAINT_HINT],
  ['pick', 'Tile Picker', Pipette, 'I', 'Click or drag to pick tiles from the map'],
];

const SELECT_TOOLS: readonly (ToolRow & { 0: SelectMode })[] = [
  ['select', 'Select Tiles', SquareDashed, 'M', SELECT_HINT],
  ['selectWand', 'Tile Wand', Wand, 'N', SELECT_HINT],
  ['selectSame', 'Select Same Tile', Grip, 'Shift+N', SELECT_HINT],
];

const RESIZE_TOOL: ToolRow = ['resize', 'Resize Map', Crop, 'K', 'Drag an edge or a corner of the map'];

export default defineFeature(() => {
  const [documents, tiles, selection, viewport] = [
    useDocuments(),
    useTiles(),
    useTileSelection(),
    useViewport(),
  ];
  watch(
    () => selection.painting,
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

  const tools = [
    ...PAINT_TOOLS.map((row) => [row, new PaintTool(row[0])] as const),
    ...SELECT_TOOLS.map((row) => [row, new SelectTool(row[0])] as const),
    [RESIZE_TOOL, new ResizeTool()] as const,
  ];

  return {
    panels: [{ id: 'tiles', title: 'Tiles', icon: Grid3x3, component: TilesPanel }],
    tools: tools.map(([[id, label, icon, shortcut, hint], tool], index) => ({
      ...{ id: `tiles.${id}`, label, icon, shortcut, hint, tool, order: 200 + index },
      available: () => tiles.target !== undefined,
    })),
    takeovers: [TILE_EDITS],
    areas: [selection.tint],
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
      ...tileActions(),
    ],
  };
});
