import { kilnSortY, shape, sprite, tilemap, worldText } from '../components';
import { cellAt, tilemapLayout } from '../grid';
import type { Transaction } from '../history';
import { listAt } from '../json/long-list';
import { getPath, isJsonObject, numberOf } from '../json/value';
import { inverseTransformPoint, type Transform3D } from '../math';
import { closest, orderOf, type Entity, type Handle, type World } from '../world';
import { standingOf, standingOrder, type Standing } from './draw-order';
import { compareSiblings, placeBeside } from './order';
import { drawsByHierarchy } from './settings';

/** The components whose `layer` a new entity may need raised. */
const FLAT_ART = [sprite.type, shape.type, worldText.type, tilemap.type];
/** A picture is a backdrop to what has less than this share of its area. */
const BACKDROP_SHARE = 1 / 4;
export const DEPTH_STEP = 0.01;

/** Lists new entities, which are siblings, after the others, where the hierarchy's order decides what is in front. */
export function listLast(tx: Transaction, handles: readonly Handle[]): void {
  const { world } = tx;
  if (handles.length === 0 || !drawsByHierarchy(world.header.metadata)) return;
  const added = new Set(handles);
  let last: Entity | undefined;
  for (const handle of world.childrenOf(world.get(handles[0]).parent))
    if (!added.has(handle) && (!last || compareSiblings(world.get(handle), last) > 0))
      last = world.get(handle);
  const order = last ? orderOf(last) : -1;
  if (order === undefined) placeBeside(tx, handles, 'after', last!.handle);
  else handles.forEach((handle, index) => tx.setEditorKey(handle, 'order', order + 1 + index));
}

/** Makes an entity that was just added show: if a tile or a backdrop would hide it, it rises just above that. */
export function bringIntoSight(tx: Transaction, handle: Handle): void {
  const { world } = tx;
  listLast(tx, [handle]);
  const own = world.subtree(handle).map((member) => world.get(member));
  const art = own.flatMap((entity) => flatArtOf(entity).map((part) => ({ ...part, entity })));
  if (art.length === 0 || art.some(({ key }) => key === tilemap.type)) return;
  const pose = world.worldTransform(handle);
  const [members, sorter] = [new Set(own), sorterOf(world, handle)];
  const covers = world
    .entities()
    .filter((entity) => !members.has(entity) && hides(world, entity, pose))
    .filter((entity) => sorter === undefined || sorterOf(world, entity.handle) !== sorter)
    .flatMap((entity) =>
      flatArtOf(entity).map(({ layer }) => ({
        entity,
        layer,
        z: world.worldTransform(entity.handle).position[2],
      })),
    );

  const top = covers.reduce((most, { layer }) => Math.max(most, layer), -Infinity);
  const front = art.reduce((most, { layer }) => Math.max(most, layer), -Infinity);
  if (top < front) return;
  if (top > front)
    for (const { entity, key, layer } of art)
      tx.patchComponent(entity.handle, key, [{ path: ['layer'], value: layer + top - front }]);
  const [x, y, z] = pose.position;
  const over = covers.filter(
    (cover) => cover.layer === top && (cover.z - z || tieBreak(world, cover.entity, own[0])) > 0,
  );
  const nearest = over.reduce((most, cover) => Math.max(most, cover.z), -Infinity);
  if (over.length > 0)
    tx.setWorldTransform(handle, { ...pose, position: [x, y, nearest + DEPTH_STEP] }, { force: true });
}

function flatArtOf({ components }: Entity): { key: string; layer: number }[] {
  return FLAT_ART.filter((key) => isJsonObject(components[key])).map((key) => ({
    key,
    layer: numberOf(getPath(components[key], ['layer'])) ?? 0,
  }));
}

function sorterOf(world: World, handle: Handle): Handle | undefined {
  return closest(world, handle, ({ components }) => Object.hasOwn(components, kilnSortY.type))?.handle;
}

function hides(world: World, { handle, components }: Entity, { position, scale }: Transform3D): boolean {
  const layout = tilemapLayout(components);
  if (!layout && !Object.hasOwn(components, sprite.type) && !Object.hasOwn(components, shape.type))
    return false;
  const pose = world.worldTransform(handle);
  if (!layout && Math.abs(pose.scale[0] * pose.scale[1]) * BACKDROP_SHARE < Math.abs(scale[0] * scale[1]))
    return false;
  const [x, y] = inverseTransformPoint(pose, position);
  const [column, row] = layout ? cellAt(layout, [x, y]) : [0, 0];
  const covered = layout
    ? column >= 0 &&
      column < layout.columns &&
      row >= 0 &&
      numberOf(listAt(tilemap.of(components)!, 'tiles').at(row * layout.columns + column)) !== undefined
    : Math.abs(x) <= 0.5 && Math.abs(y) <= 0.5;
  return covered && !closest(world, handle, ({ disabled, editor }) => disabled || editor.hidden === true);
}

/** Above 0 if `a` is drawn over `b` at the same layer and depth. */
export function tieBreak(world: World, a: Entity, b: Entity): number {
  const known = new Map<Handle | undefined, Standing>();
  const [first, second] = [a, b].map(({ handle }) => {
    const line: Entity[] = [];
    for (let at: Handle | undefined = handle; at !== undefined && !known.has(at); at = world.get(at).parent)
      line.push(world.get(at));
    for (const entity of line.reverse())
      known.set(entity.handle, standingOf(entity, known.get(entity.parent)));
    return known.get(handle)!;
  });
  return standingOrder(drawsByHierarchy(world.header.metadata))(first, second);
}
