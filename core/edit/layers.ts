import { KilnError } from '../base/problem';
import { kilnParallax, kilnTilemap, tilemap } from '../components';
import type { DocumentKind } from '../document/types';
import { cellsField, gridOf, runsPatch, writeFields } from '../fields';
import type { Transaction } from '../history';
import { withKey, type Json, type JsonObject } from '../json/value';
import { drawLayerField, isLayer } from '../tiles';
import { displayName, type Entity, type Handle, type World } from '../world';
import { DEPTH_STEP, tieBreak } from './in-front';
import { placeBeside } from './order';
import { drawsByHierarchy } from './settings';
import { addEntity } from './structure';

function depthOf(world: World, { handle }: Entity): number {
  return world.worldTransform(handle).position[2];
}

/** Above 0 if `a` is drawn in front of `b`. */
export function compareLayers(world: World, a: Entity, b: Entity): number {
  return (
    drawLayerField(a).layer - drawLayerField(b).layer ||
    depthOf(world, a) - depthOf(world, b) ||
    tieBreak(world, a, b)
  );
}

/** From the back. */
export function layersOf(world: World): Entity[] {
  return world
    .entities()
    .filter((entity) => isLayer(world, entity))
    .sort((a, b) => compareLayers(world, a, b));
}

/** The layers change places: the draw layers and depths in use stay, so what lies between them still does. */
export function moveLayer(tx: Transaction, handle: Handle, place: number): void {
  const { world } = tx;
  const before = layersOf(world);
  const from = before.findIndex((entity) => entity.handle === handle);
  if (from < 0) throw new KilnError('no-tilemap', `"${displayName(world.get(handle))}" is not a layer.`);
  const after = before.toSpliced(from, 1).toSpliced(place, 0, before[from]);
  const slots = before.map((entity) => ({ layer: drawLayerField(entity).layer, z: depthOf(world, entity) }));
  after.forEach((entity, index) => {
    const { key, path, layer } = drawLayerField(entity);
    if (layer !== slots[index].layer)
      tx.patchComponent(entity.handle, key, [{ path, value: slots[index].layer }]);
    setDepth(tx, entity.handle, slots[index].z);
  });
  const at = after.indexOf(before[from]);
  const [side, passed] =
    at > from ? (['after', after[at - 1]] as const) : (['before', after[at + 1]] as const);
  if (at !== from && passed.parent === before[from].parent) placeBeside(tx, [handle], side, passed.handle);
  settle(
    tx,
    after.map((entity) => entity.handle),
  );
}

/** An empty layer like another, just in front of it. */
export function addLayer(tx: Transaction, kind: DocumentKind, like: Handle): Handle {
  const { world } = tx;
  const model = world.get(like);
  const grid = gridOf(model.components);
  if (!grid)
    throw new KilnError('no-tilemap', `"${displayName(model)}" has no tilemap.`, { entity: model.id });
  const kept = [...Object.keys(grid.codec.encoding), kilnParallax.type].filter(
    (key) => key in model.components,
  );
  const blank = Array.from({ length: grid.bottom - grid.top }, (_, down) => {
    return { row: grid.top + down, first: grid.left, last: grid.right - 1, value: '' };
  });
  let { components } = writeFields(
    { ...model, components: Object.fromEntries(kept.map((key) => [key, model.components[key]])) },
    [{ field: cellsField(grid.codec.key), value: runsPatch(blank) }],
  );
  if (grid.codec.key === tilemap.type) {
    components = {
      ...components,
      [tilemap.type]: { ...(components[tilemap.type] as JsonObject), palette: [] },
    };
    const options = components[kilnTilemap.type] as JsonObject | undefined;
    components = withKey<Json>(components, kilnTilemap.type, options && withKey(options, 'flips', undefined));
  }

  const order = layersOf(world).map((entity) => entity.handle);
  const names = new Set(order.map((other) => world.get(other).name));
  let number = order.length + 1;
  while (names.has(`Layer ${number}`)) number++;
  const handle = addEntity(tx, kind, { name: `Layer ${number}`, parent: model.parent, components });
  tx.setWorldTransform(handle, world.worldTransform(like));
  if (world.get(handle).parent === model.parent) placeBeside(tx, [handle], 'after', like);
  settle(tx, order.toSpliced(order.indexOf(like) + 1, 0, handle));
  return handle;
}

/** Where a tie would draw layers in another order than this, the hierarchy or a step in depth decides it. */
function settle(tx: Transaction, order: readonly Handle[]): void {
  const { world } = tx;
  for (let index = 1; index < order.length; index++) {
    const [back, front] = [world.get(order[index - 1]), world.get(order[index])];
    if (compareLayers(world, front, back) > 0) continue;
    const level = depthOf(world, front) === depthOf(world, back);
    if (level && front.parent === back.parent && drawsByHierarchy(world.header.metadata))
      placeBeside(tx, [front.handle], 'after', back.handle);
    else setDepth(tx, front.handle, depthOf(world, back) + DEPTH_STEP / 10);
  }
}

function setDepth(tx: Transaction, handle: Handle, z: number): void {
  const pose = tx.world.worldTransform(handle);
  const [x, y, now] = pose.position;
  if (now !== z) tx.setWorldTransform(handle, { ...pose, position: [x, y, z] }, { force: true });
}
