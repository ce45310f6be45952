import { CircleDot, CornerDownRight, Image } from 'lucide-vue-next';
import {
  audioSource,
  burst,
  camera,
  collider,
  light,
  mesh,
  rigidBody,
  shape,
  tileGrid,
  tileVolume,
  uiButton,
  uiImage,
  uiShape,
  uiSlider,
  uiText,
  uiToggle,
  voxelWorld,
} from '../../../core/components';
import type { ComponentDefinition } from '../../../core/components';
import type { JsonObject } from '../../../core/json/value';
import { fileKindOf } from '../../../core/project';
import { BUILTIN_BLOCKS } from '../../../core/voxel';
import { useDocuments, useSelection, useViewport, type Action, type DraggedAsset } from '../../shell/app';
import { openDialog } from '../../kit';
import { addAsset } from '../../shell/assets/place';
import { componentIcon } from '../../shell/fields';
import ChooseSprite from './ChooseSprite.vue';
import { addEntity } from './entity-commands';

interface Preset {
  readonly name: string;
  readonly components: JsonObject;
  /** Cameras and lights look along −Z, so they start in front of the scene. */
  readonly z?: number;
  /** For screen UI, which is placed in the middle of the screen and not of the view. */
  readonly screenSize?: readonly [number, number];
}

function fresh(definition: ComponentDefinition, changes: JsonObject = {}): JsonObject {
  return { [definition.type]: { ...(definition.create() as JsonObject), ...changes } };
}

/** A widget has no art of its own. */
const PANEL = fresh(uiShape, { fill: [0.16, 0.2, 0.26, 1], stroke_width: 0, corner_radius: 0.2 });

const PRESETS: readonly Preset[] = [
  { name: 'Shape', components: fresh(shape, { fill: [0.49, 1, 0.77, 0.25] }) },
  {
    name: 'Camera',
    z: 10,
    components: { [camera.type]: { projection: 'orthographic', vertical_size: 12, near: 0.1, far: 100 } },
  },
  { name: 'Light', z: 2, components: fresh(light, { kind: 'point' }) },
  { name: 'Solid Box', components: { ...fresh(collider), ...fresh(rigidBody, { kind: 'static' }) } },
  { name: 'Particle Burst', components: fresh(burst) },
  { name: 'Sound', components: fresh(audioSource) },
  { name: 'Cube', components: fresh(mesh) },
  {
    name: 'Tile Volume',
    components: { ...fresh(tileVolume, { tileset: BUILTIN_BLOCKS }), ...fresh(tileGrid) },
  },
  { name: 'Voxel World', components: fresh(voxelWorld) },
  { name: 'UI Text', screenSize: [1, 1], components: fresh(uiText) },
  { name: 'UI Image', screenSize: [0.25, 0.25], components: fresh(uiImage) },
  {
    name: 'UI Button',
    screenSize: [0.6, 0.16],
    components: { ...fresh(uiButton), ...PANEL, ...fresh(uiText, { text: 'Button' }) },
  },
  { name: 'UI Toggle', screenSize: [0.12, 0.12], components: { ...fresh(uiToggle), ...PANEL } },
  { name: 'UI Slider', screenSize: [0.8, 0.08], components: { ...fresh(uiSlider), ...PANEL } },
];

export function canEdit(): boolean {
  return useDocuments().editable;
}

function addPreset({ name, components, z = 0, screenSize }: Preset): Promise<void> {
  return addEntity({
    name,
    components,
    ...(screenSize ? { scale: [...screenSize, 1] } : { position: [...useViewport().roundCentre, z] }),
  });
}

async function chooseSprite(): Promise<void> {
  const asset = await openDialog<DraggedAsset>(ChooseSprite);
  if (asset) await addAsset(asset);
}

const inMenu = { menu: 'Entity', submenu: 'Add', enabled: canEdit } as const;

/** Everything that makes a new entity, in the order of the Add menu. */
export const addActions = (): Action[] => [
  {
    ...inMenu,
    id: 'entity.add',
    label: 'Empty Entity',
    icon: CircleDot,
    shortcuts: ['Ctrl+Shift+A'],
    order: 100,
    run: () => addEntity({ position: useViewport().roundCentre }),
  },
  { ...inMenu, id: 'entity.addSprite', label: 'Sprite…', icon: Image, order: 101, run: chooseSprite },
  ...PRESETS.map((preset, index) => ({
    ...inMenu,
    id: `entity.add${preset.name.replaceAll(' ', '')}`,
    label: preset.name,
    icon: componentIcon(Object.keys(preset.components)[0]),
    order: 110 + index,
    run: () => addPreset(preset),
  })),
];

export const OTHER_ADD_ACTIONS: readonly Action[] = [
  {
    id: 'entity.addChild',
    label: 'Add Child',
    icon: CornerDownRight,
    menu: 'Entity',
    contextMenus: ['entity'],
    order: 120,
    enabled: () => useSelection().primary !== undefined,
    run: () => addEntity({ parent: useSelection().primary!.id }),
  },
  {
    id: 'asset.addSprite',
    label: 'Add to Scene as Sprite',
    icon: Image,
    contextMenus: ['asset'],
    order: 150,
    enabled: (path) => canEdit() && path !== undefined && fileKindOf(path) === 'image',
    run: (path) => addAsset({ path: path! }),
  },
];
