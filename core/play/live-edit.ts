/**
 * Edits reach a running scene as a three-way merge. The base is the scene as it was loaded, one side is the scene as it
 * is authored now, and the other is what the game has made of it. Only what the author changed is touched.
 */
import { camera } from '../components';
import { getKey, isJsonObject, jsonEqual, setKey, type Json, type JsonObject } from '../json/value';
import { IDENTITY, type Transform3D } from '../math/transform';
import type { Entity, Handle, World } from '../world';
import { findPlayer } from './player';
import { setWorldPosition } from './pose';
import type { Stage } from './stage';

function merged(live: Json | undefined, before: Json | undefined, after: Json | undefined): Json | undefined {
  if (jsonEqual(before, after)) return live;
  if (!isJsonObject(live) || !isJsonObject(before) || !isJsonObject(after)) return after;
  const members: Record<string, Json> = {};
  for (const key of new Set([...Object.keys(live), ...Object.keys(after)])) {
    const value = merged(getKey(live, key), getKey(before, key), getKey(after, key));
    if (value !== undefined) setKey(members, key, value);
  }
  return members;
}

function mergedTransform(live: Entity, before: Entity, after: Entity, stays: boolean): Transform3D | undefined {
  let result = live.transform;
  for (const part of ['position', 'rotation', 'scale'] as const) {
    const value = (after.transform ?? IDENTITY)[part];
    if (jsonEqual(value, (before.transform ?? IDENTITY)[part]) || (stays && part === 'position')) continue;
    result = { ...(result ?? IDENTITY), [part]: value };
  }
  return result;
}

export function applyEdits(stage: Stage, before: World, after: World): void {
  const { world } = stage;
  const found = findPlayer(world);
  const player = found !== undefined && !camera.of(world.get(found).components) ? found : undefined;
  const parentId = (of: World, { parent }: Entity): string | undefined => (parent === undefined ? undefined : of.get(parent).id);
  const liveOf = (id: string | undefined): Handle | undefined => (id === undefined ? undefined : world.find(id));

  for (const handle of [...after.childrenOf(undefined)].flatMap((root) => after.subtree(root))) {
    const next = after.get(handle);
    const was = before.find(next.id!);
    const target = liveOf(next.id);
    const parent = liveOf(parentId(after, next));
    // What the game has despawned stays gone, and so does whatever is added beneath it.
    const orphaned = next.parent !== undefined && parent === undefined;
    if (was === undefined && target === undefined && !orphaned) world.spawn(next, parent);
    if (was === undefined || target === undefined) continue;

    const [old, live] = [before.get(was), world.get(target)];
    const moved = parentId(before, old) !== parentId(after, next) && !orphaned && !world.checkSetParent(target, parent);
    const fields = {
      name: old.name === next.name ? live.name : next.name,
      disabled: old.disabled === next.disabled ? live.disabled : next.disabled,
      editor: merged(live.editor, old.editor, next.editor) as JsonObject,
      components: merged(live.components, old.components, next.components) as JsonObject,
      transform: mergedTransform(live, old, next, target === player),
    };
    if (Object.entries(fields).some(([key, value]) => value !== live[key as keyof Entity])) world.update(target, fields);
    if (moved) {
      const { position } = world.worldTransform(target);
      world.setParent(target, parent);
      if (target === player) setWorldPosition(world, target, position);
    }
  }
  for (const { id } of before.entities()) {
    const target = after.find(id!) === undefined ? liveOf(id) : undefined;
    if (target !== undefined) stage.despawn(target);
  }
}
