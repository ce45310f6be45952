import { getPath } from '../json/value';
import { buildsForInstance, buildsIn } from '../prefab/builds';
import { instanceRootOf } from '../prefab/instances';
import { memberId } from '../prefab/keys';
import type { Entity, Handle, World } from '../world';
import { BUILDER, marksOf } from './state';

export type Target = Entity & { readonly id: string };

const sources = new WeakMap<World, Map<string, string>>();

export function entityById(world: World, id: string | undefined): Entity | undefined {
  const handle = id === undefined ? undefined : world.find(id);
  return handle === undefined ? undefined : world.get(handle);
}

/** Whether an entity has a builder. One that came from a prefab may have no need to run: see `instances.ts`. */
export function isTarget(entity: Entity): entity is Target {
  return entity.id !== undefined && Object.hasOwn(entity.components, BUILDER);
}

/** The entity that a record landed on: `entity` itself, or the root of the placed prefab that it is part of. */
export function builtEntityOf(world: World, entity: Entity): Entity | undefined {
  const root = entity.link ? entityById(world, entity.link.instance) : entity;
  return root && marksOf(root.editor) ? root : undefined;
}

/** The id of the target that made this very entity, here or in the prefab that it comes from. */
export function builderOf(world: World, { editor, link, handle }: Entity): string | undefined {
  const owner = marksOf(editor)?.owner;
  const root = owner === undefined && link && instanceRootOf(world, handle);
  if (!root) return owner;
  const key = buildsIn(root.instance.prefab).builders.get(link.key);
  return key === undefined ? undefined : memberId(root.id, root.instance.prefab.tree, key);
}

/** The build that placed an entity, or undefined for one that an author made. */
export function ownerOf(world: World, id: string): string | undefined {
  const entity = entityById(world, id);
  const built = entity && builtEntityOf(world, entity);
  return built && marksOf(built.editor)?.owner;
}

/** The file that a build is written in: as its last reconcile said, or after a reload as its target says. */
export function sourceOf(world: World, owner: string): string | undefined {
  const source =
    sources.get(world)?.get(owner) ?? getPath(entityById(world, owner)?.components, [BUILDER, 'source']);
  return typeof source === 'string' ? source : undefined;
}

export function rememberSource(world: World, owner: string, source: string | undefined): void {
  if (!sources.has(world)) sources.set(world, new Map());
  if (source === undefined) sources.get(world)!.delete(owner);
  else sources.get(world)!.set(owner, source);
}

export interface Owned {
  readonly byKey: Map<string, Handle>;
  /** Further entities that claim a key, as a merge or a text editor can leave. */
  readonly doubles: Handle[];
}

/** Reads the owner and key pairs back off the entities under a target. */
export function ownedUnder(world: World, target: Handle, owner: string): Owned {
  const byKey = new Map<string, Handle>();
  const doubles: Handle[] = [];
  for (const handle of world.subtree(target)) {
    const { id = '', editor } = world.get(handle);
    if (editor.buildOwner !== owner || typeof editor.buildKey !== 'string' || handle === target) continue;
    const rival = byKey.get(editor.buildKey);
    // Going by id makes the choice the same in whatever order the scene was loaded or edited.
    const wins = rival === undefined || id < (world.get(rival).id ?? '');
    if (wins) byKey.set(editor.buildKey, handle);
    if (rival !== undefined) doubles.push(wins ? rival : handle);
  }
  return { byKey, doubles };
}

/** The targets whose builds an entity comes from, nearest first. */
export function ownersAbove(world: World, entity: Entity): Entity[] {
  const owners = new Set<Entity>();
  const above = (part: Entity): Entity | undefined =>
    entityById(world, marksOf(builtEntityOf(world, part)?.editor ?? {})?.owner);
  for (let owner = above(entity); owner && !owners.has(owner); owner = above(owner)) owners.add(owner);
  return [...owners].filter((other) => other !== entity && isTarget(other));
}

export function targetById(world: World, id: string | undefined): Target | undefined {
  const entity = entityById(world, id);
  return entity && isTarget(entity) ? entity : undefined;
}

/** The target whose builder made an entity, if it still has one. One that shows its prefab's output has made none. */
export function targetOf(world: World, built: Entity): Target | undefined {
  const target = targetById(world, marksOf(built.editor)?.owner);
  return target?.link && !buildsForInstance(target.editor) ? undefined : target;
}
