/**
 * Edits reach a running scene as a three-way merge. The base is what was loaded, one side is that as it is authored now,
 * and the other is what the game has made of it. Only what the author changed is touched. Besides the scene's own
 * entities there are copies, which follow other files: spawned prefabs, and a player who came from another room.
 */
import { camera, respellAsset, rewriteReferences } from '../components';
import type { Project } from '../content';
import type { EntityContent } from '../document/types';
import { getKey, isJsonObject, jsonEqual, setKey, type Json, type JsonObject } from '../json/value';
import { IDENTITY, type Transform3D } from '../math/transform';
import type { Entity, Handle, World } from '../world';
import { findPlayer } from './player';
import { setWorldPosition } from './pose';
import type { Stage } from './stage';

interface AuthoredEntity extends EntityContent {
  readonly parent?: string;
  /** What the other entities of its prefab call it. */
  readonly key?: string;
  readonly order?: number;
}

/** By id, each after its parent. */
type Authored = ReadonlyMap<string, AuthoredEntity>;

export interface Copy {
  /** The scene from which its paths are looked up. */
  home: string;
  /** The prefab or the room that it follows. */
  file: string;
  /** By the ids of `authored`. */
  readonly handles: Map<string, Handle>;
  authored: Authored;
  /** Undefined while its file is broken, or no longer has it. */
  read(project: Project): Authored | undefined;
}

/** Where authored entities are in the running scene. */
interface Counterparts {
  /** It stays where the game has put it. */
  readonly staying: Handle | undefined;
  find(id: string): Handle | undefined;
  add(id: string, entity: AuthoredEntity, parent: Handle | undefined): void;
}

/** The whole World, or the subtree of `root`, which then has no parent. */
export function authoredIn(world: World, root?: Handle): Authored {
  const tops = root === undefined ? [...world.childrenOf(undefined)] : [root];
  return new Map(
    tops
      .flatMap((top) => world.subtree(top))
      .map((handle) => {
        const { id, parent, link, name, transform, components, disabled, editor } = world.get(handle);
        const above = parent === undefined || handle === root ? undefined : world.get(parent).id;
        return [id!, { parent: above, key: link?.key, name, transform, components, disabled, editor }];
      }),
  );
}

/** Components as the scene `to` must spell them. */
export function respelt(
  { registry, index }: Project,
  components: JsonObject,
  from: string,
  to: string,
): JsonObject {
  return rewriteReferences(registry, components, ({ kind, value }) =>
    kind === 'asset' ? respellAsset(index, value, from, to) : undefined,
  );
}

export function followScene(stage: Stage, before: World, after: World): void {
  const { world } = stage;
  const player = findPlayer(world);
  applyEdits(stage, authoredIn(before), authoredIn(after), {
    staying: player !== undefined && !camera.of(world.get(player).components) ? player : undefined,
    find: (id) => world.find(id),
    add: (id, _, parent) => world.spawn(after.get(after.require(id)), parent),
  });
}

export function followCopy(stage: Stage, root: Handle, copy: Copy): void {
  const { world, path, host } = stage;
  const { home, handles, authored } = copy;
  const next = copy.read(host.project);
  // With another root it is another thing, and nothing in it has a counterpart.
  if (!next || handles.get(next.keys().next().value!) !== root) return;
  const spelt = (entities: Authored): Authored =>
    home === path
      ? entities
      : new Map(
          Array.from(entities, ([id, entity]) => [
            id,
            { ...entity, components: respelt(host.project, entity.components, home, path) },
          ]),
        );
  copy.authored = next;
  applyEdits(stage, spelt(authored), spelt(next), {
    staying: root,
    find: (id) => (handles.has(id) && world.has(handles.get(id)!) ? handles.get(id) : undefined),
    add(id, entity, parent) {
      const { key, name, transform, components, disabled } = entity;
      handles.set(
        id,
        world.spawn({ name, transform, components, disabled, editor: editorOf(entity) }, parent),
      );
      stage.joinScope(handles.get(id)!, root, key);
    },
  });
}

function applyEdits(stage: Stage, before: Authored, after: Authored, counterparts: Counterparts): void {
  const { world } = stage;
  for (const [id, next] of after) {
    const [old, target] = [before.get(id), counterparts.find(id)];
    const parent = next.parent === undefined ? undefined : counterparts.find(next.parent);
    // What the game has despawned stays gone, and so does whatever is added beneath it.
    const orphaned = next.parent !== undefined && parent === undefined;
    if (!old && target === undefined && !orphaned) counterparts.add(id, next, parent);
    if (!old || target === undefined) continue;

    const [live, stays] = [world.get(target), target === counterparts.staying];
    const fields = {
      name: old.name === next.name ? live.name : next.name,
      disabled: old.disabled === next.disabled ? live.disabled : next.disabled,
      editor: merged(live.editor, editorOf(old), editorOf(next)) as JsonObject,
      components: merged(live.components, old.components, next.components) as JsonObject,
      transform: mergedTransform(live, old, next, stays),
    };
    if (Object.entries(fields).some(([key, value]) => value !== live[key as keyof Entity]))
      world.update(target, fields);
    if (old.parent !== next.parent && !orphaned && !world.checkSetParent(target, parent)) {
      const { position } = world.worldTransform(target);
      world.setParent(target, parent);
      if (stays) setWorldPosition(world, target, position);
    }
  }
  for (const id of before.keys()) {
    const target = after.has(id) ? undefined : counterparts.find(id);
    if (target !== undefined) stage.despawn(target);
  }
}

function editorOf({ editor, order }: AuthoredEntity): JsonObject {
  return order === undefined ? editor : { ...editor, order };
}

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

function mergedTransform(
  live: Entity,
  before: AuthoredEntity,
  after: AuthoredEntity,
  stays: boolean,
): Transform3D | undefined {
  let result = live.transform;
  for (const part of ['position', 'rotation', 'scale'] as const) {
    const value = (after.transform ?? IDENTITY)[part];
    if (jsonEqual(value, (before.transform ?? IDENTITY)[part]) || (stays && part === 'position')) continue;
    result = { ...(result ?? IDENTITY), [part]: value };
  }
  return result;
}
