import {
  AppWindow,
  Atom,
  Box,
  Boxes,
  Braces,
  CircleDot,
  Clapperboard,
  Code,
  FlipHorizontal2,
  Folder,
  Grid3x3,
  Hammer,
  Image,
  Layers,
  MapPin,
  Mountain,
  Shapes,
  Sparkles,
  SquareDashed,
  Sun,
  Tag,
  Type,
  Video,
} from 'lucide-vue-next';
import type { Component } from 'vue';
import type { Entity } from '../../../core/world';

/** By the start of a component's type. An entity takes the first that it has. */
const ICONS: readonly (readonly [prefix: string, icon: Component])[] = [
  ['kiln.builder', Hammer],
  ['sindri.camera', Video],
  ['sindri.light', Sun],
  ['sindri.tilemap', Grid3x3],
  ['sindri.voxel_world', Mountain],
  ['sindri.tile_volume', Boxes],
  ['sindri.tile_grid', Grid3x3],
  ['sindri.sprite', Image],
  ['sindri.shape', Shapes],
  ['sindri.mesh', Box],
  ['sindri.model', Box],
  ['sindri.ui.text', Type],
  ['sindri.ui.', AppWindow],
  ['sindri.effect.', Sparkles],
  ['sindri.animation.', Clapperboard],
  ['sindri.physics2d.collider', SquareDashed],
  ['sindri.physics', Atom],
  ['sindri.grid.', MapPin],
  ['kiln.parallax', Layers],
  ['kiln.script', Code],
  ['sindri.script', Code],
  ['kiln.sprite', FlipHorizontal2],
  ['kiln.tilemap', Grid3x3],
  ['sindri.tags', Tag],
];

export function componentIcon(type: string): Component {
  return ICONS.find(([prefix]) => type.startsWith(prefix))?.[1] ?? Braces;
}

export function entityIcon({ components }: Entity, hasChildren: boolean): Component {
  const keys = Object.keys(components);
  return (
    ICONS.find(([prefix]) => keys.some((key) => key.startsWith(prefix)))?.[1] ??
    (hasChildren ? Folder : CircleDot)
  );
}
