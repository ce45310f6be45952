import { toProblem } from '../../../core/base/problem';
import * as components from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { drawBurst } from './burst';
import type { DrawContext } from './context';
import { drawLight } from './light';
import { drawMesh, drawModel } from './mesh';
import { drawOutline } from './outline';
import { drawRoom } from './room';
import { drawShape } from './shape';
import { drawSprite } from './sprite';
import { drawText } from './text';
import { drawTileVolume } from './tile-volume';
import { drawTilemap } from './tilemap';
import { drawUiImage, drawUiShape, drawUiText } from './ui';
import { drawValueGrid } from './value-grid';
import { drawVoxelWorld } from './voxel-world';

/** Turns one component's payload into parts. */
export type Drawer = (payload: Json, context: DrawContext) => void;

/** By component type. Within one entity and layer, later ones are drawn in front. */
const DRAWERS = new Map<string, Drawer>([
  [components.kilnRoom.type, drawRoom],
  [components.valueGrid.type, drawValueGrid],
  [components.tilemap.type, drawTilemap],
  [components.tileVolume.type, drawTileVolume],
  [components.voxelWorld.type, drawVoxelWorld],
  [components.mesh.type, drawMesh],
  [components.model.type, drawModel],
  [components.shape.type, drawShape],
  [components.sprite.type, drawSprite],
  [components.worldText.type, drawText],
  [components.kilnOutline.type, drawOutline],
  [components.burst.type, drawBurst],
  [components.light.type, drawLight],
  [components.uiShape.type, drawUiShape],
  [components.uiImage.type, drawUiImage],
  [components.uiText.type, drawUiText],
  ['sindri.particles', (_payload, context) => context.unsupported('a continuous particle emitter')],
]);

interface Entry {
  readonly draw: Drawer;
  readonly rank: number;
}

const ENTRIES = new Map<string, Entry>([...DRAWERS].map(([type, draw], rank) => [type, { draw, rank }]));

/** A further component of a type has the key `type#part`. */
function entryFor(key: string): Entry | undefined {
  return ENTRIES.get(key) ?? (key.includes('#') ? ENTRIES.get(key.split('#')[0]) : undefined);
}

export function drawComponents(context: DrawContext): void {
  const keys = Object.keys(context.components);
  if (keys.reduce((count, key) => count + Number(entryFor(key) !== undefined), 0) > 1) {
    keys.sort((a, b) => (entryFor(a)?.rank ?? 0) - (entryFor(b)?.rank ?? 0) || (a < b ? -1 : 1));
  }
  for (const key of keys) {
    context.key = key;
    try {
      entryFor(key)?.draw(context.components[key], context);
    } catch (error) {
      // One payload that cannot be drawn must not take the rest of the scene with it.
      context.report({ code: 'internal', message: `${key} cannot be drawn: ${toProblem(error).message}` });
    }
  }
}
