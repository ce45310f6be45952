import {
  BookmarkPlus,
  Contrast,
  Crop,
  Dices,
  FlipHorizontal2,
  FlipVertical2,
  Layers,
  PaintBucket,
  Plus,
  RotateCw,
} from 'lucide-vue-next';
import type { Component } from 'vue';
import type { Reorientation } from '../../../core/grid';
import { promptDialog } from '../../kit';
import { runAction, useDocuments, type Action } from '../../shell/app';
import { changeStamp, saveStamp } from './commands';
import { useLayers } from './layer-list';
import { cropToSelection, fillSelection, pasteAtPointer, reorientSelection } from './rework';
import { useTiles } from './store';
import { useTileSelection } from './tile-selection';

const REORIENTATIONS: readonly [
  how: Reorientation,
  id: string,
  label: string,
  icon: Component,
  key: string,
][] = [
  ['flipX', 'flipSelectionX', 'Flip % Horizontally', FlipHorizontal2, 'X'],
  ['flipY', 'flipSelectionY', 'Flip % Vertically', FlipVertical2, 'Y'],
  ['turn', 'turnSelection', 'Turn %', RotateCw, 'Z'],
];

export function tileActions(): Action[] {
  const [tiles, selection, layers] = [useTiles(), useTileSelection(), useLayers()];
  const hasStamp = (): boolean => tiles.ink?.kind === 'stamp';
  const hasSelection = (): boolean => selection.current !== undefined;
  const ofSelection = { menu: 'Tools', submenu: 'Selected Tiles', enabled: hasSelection } as const;

  async function askAndSaveStamp(): Promise<void> {
    const { ink, stamps, values } = tiles;
    const validate = (name: string): string | undefined =>
      stamps.has(name.trim()) ? 'There is a stamp of that name.' : undefined;
    const message = values
      ? 'It is kept in this grid.'
      : 'It is kept in the sheet, for every map of this image.';
    const name = await promptDialog({
      title: 'Save Stamp',
      label: 'Name',
      placeholder: 'house',
      confirmLabel: 'Save',
      message,
      validate,
    });
    if (name !== undefined && ink?.kind === 'stamp') await saveStamp(name, ink.stamp);
  }

  return [
    ...REORIENTATIONS.flatMap(([how, id, label, icon, key], index): Action[] => [
      {
        id: `tiles.${how}`,
        label: label.replace('%', 'Stamp'),
        icon,
        shortcuts: [key],
        menu: 'Tools',
        order: 300 + index,
        enabled: () => hasStamp() && !selection.selecting,
        run: () => changeStamp(how),
      },
      {
        ...ofSelection,
        id: `tiles.${id}`,
        label: label.replace('%', 'Tiles'),
        icon,
        shortcuts: [key],
        order: 320 + index,
        run: () => reorientSelection(how),
      },
    ]),
    {
      id: 'tiles.random',
      label: 'Random Brush',
      icon: Dices,
      shortcuts: ['Shift+R'],
      menu: 'Tools',
      order: 303,
      enabled: hasStamp,
      checked: () => tiles.random,
      run: () => (tiles.random = !tiles.random),
    },
    {
      id: 'tiles.saveStamp',
      label: 'Save Stamp…',
      icon: BookmarkPlus,
      menu: 'Tools',
      order: 304,
      enabled: () => hasStamp() && !!tiles.art,
      run: askAndSaveStamp,
    },
    {
      ...ofSelection,
      id: 'tiles.fillSelection',
      label: 'Replace with the Brush',
      icon: PaintBucket,
      shortcuts: ['Shift+B'],
      order: 330,
      enabled: () => hasSelection() && !!tiles.ink,
      run: fillSelection,
    },
    {
      ...ofSelection,
      id: 'tiles.crop',
      label: 'Crop Map to Selection',
      icon: Crop,
      order: 331,
      run: cropToSelection,
    },
    {
      ...ofSelection,
      id: 'tiles.pasteAtPointer',
      label: 'Paste at Pointer',
      shortcuts: ['Ctrl+Shift+V'],
      order: 340,
      enabled: () => selection.painting,
      run: pasteAtPointer,
    },
    {
      ...ofSelection,
      id: 'tiles.deselect',
      label: 'Deselect Tiles',
      shortcuts: ['Escape'],
      order: 341,
      run: () => selection.select([]),
    },
    {
      id: 'tiles.addLayer',
      label: 'Add Layer',
      icon: Plus,
      menu: 'Tools',
      order: 350,
      enabled: () => useDocuments().editable,
      run: () => (tiles.target ? layers.add() : runAction('tiles.new')),
    },
    {
      id: 'tiles.dimOthers',
      label: 'Dim Other Layers',
      icon: Contrast,
      shortcuts: ['Shift+L'],
      menu: 'Tools',
      order: 351,
      checked: () => layers.dimOthers,
      run: () => (layers.dimOthers = !layers.dimOthers),
    },
    {
      id: 'tiles.allLayers',
      label: 'Select Through All Layers and Entities',
      icon: Layers,
      menu: 'Tools',
      order: 352,
      checked: () => selection.allLayers,
      run: () => (selection.allLayers = !selection.allLayers),
    },
  ];
}
