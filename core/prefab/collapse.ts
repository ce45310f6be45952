/** Writes a World back as a document: each instance as its reference, with the overrides it needs. */
import type {
  DocumentKind,
  EntityContent,
  EntityDocument,
  EntityOverride,
  SceneDocument,
} from '../document/types';
import { gridOf } from '../fields';
import { EMPTY_OBJECT, jsonEqual } from '../json/value';
import { transformsEqual } from '../math/transform';
import type { Entity, Handle, InstanceDocument, InstanceState, PrefabEntity, World } from '../world';
import { absentKeys } from './builds';
import { withCorners } from './corners';
import { reframingOf, savedTransform, type Frames, type Reframing } from './framing';
import { isInner, instanceRootOf, memberOf, type InstanceRoot } from './instances';
import { overrideOf, putOverride } from './keys';
import { NO_OVERRIDE, updateOverride, withComponentsOf } from './overrides';

/** The live state of an instance's entity, or undefined if it has been deleted. */
export type MemberLookup = (key: string) => EntityContent | undefined;

/**
 * The overrides already stored, plus the differences between the live entities and the prefab revision
 * they came from, for `only` some keys if given. An instance that needs nothing new comes back as the very object that was stored.
 */
export function collapseInstance(
  { stored, prefab }: InstanceState,
  member: MemberLookup,
  only?: Iterable<string>,
): InstanceDocument {
  const { tree } = prefab;
  const reference = stored.prefab;
  const removed = only ? undefined : absentKeys(stored, prefab);
  let instance = stored;
  let overrides: Record<string, EntityOverride> | undefined;
  const newlyRemoved: string[] = [];

  const current = (key: string): EntityOverride =>
    overrideOf(overrides ? { ...reference, overrides } : reference, tree, key) ?? NO_OVERRIDE;
  const put = (key: string, before: EntityOverride, after: EntityOverride): void => {
    if (after !== before)
      putOverride((overrides ??= { ...reference.overrides }), reference, tree, key, after);
  };
  const reframing = (key: string | undefined): Reframing | undefined =>
    key === undefined
      ? undefined
      : reframingOf(tree.entities.get(key)!, current(key), () => member(key)?.components);

  // Painting a map may move what is under it.
  const mayReframe = (key: string): boolean => gridOf(tree.entities.get(key)!.components) !== undefined;

  // Components come first, since painting may have moved a map's entity and those under it.
  const present: [PrefabEntity, EntityContent][] = [];
  for (const candidate of only ?? tree.entities.keys()) {
    const base = tree.entities.get(candidate);
    if (!base || removed?.has(base.key)) continue;
    const live = member(base.key);
    if (!live) {
      if (member(base.parent!)) newlyRemoved.push(base.key);
      continue;
    }
    const before = current(base.key);
    if (before === NO_OVERRIDE && isUntouched(base, live) && !mayReframe(base.parent!)) continue;
    present.push([base, live]);
    put(base.key, before, withComponentsOf(before, base, live));
  }
  for (const [base, shown] of present) {
    const before = current(base.key);
    const isRoot = base === tree.root;
    const frames: Frames = [reframing(base.key), reframing(base.parent)];
    const stated = (isRoot ? stored.transform : undefined) ?? before.transform;
    const live =
      frames[0] || frames[1]
        ? { ...shown, transform: savedTransform(base, stated, frames, shown.transform) }
        : shown;
    if (isRoot) instance = withRootFields(stored, base, before, live);
    put(
      base.key,
      before,
      isRoot ? updateRootOverride(before, base, live) : updateOverride(before, base, live),
    );
  }

  if (!overrides && newlyRemoved.length === 0) return instance;
  const removals = [...reference.removed, ...newlyRemoved];
  return {
    ...instance,
    prefab: { ...reference, overrides: overrides ?? reference.overrides, removed: removals },
  };
}

/** Whether an inner entity holds what its prefab does, by identity. */
function isUntouched(base: PrefabEntity, live: EntityContent): boolean {
  return (
    base.parent !== undefined &&
    live.components === base.components &&
    live.transform === base.transform &&
    live.name === base.name &&
    live.disabled === base.disabled &&
    live.editor === EMPTY_OBJECT
  );
}

/** The root's name, transform, disabled flag and editor state go on the instance itself. */
function withRootFields(
  stored: InstanceDocument,
  base: EntityContent,
  override: EntityOverride,
  live: EntityContent,
): InstanceDocument {
  let instance = stored;
  if (live.name !== (stored.name ?? override.name ?? base.name)) instance = { ...instance, name: live.name };
  if (!transformsEqual(live.transform, stored.transform ?? override.transform ?? base.transform)) {
    instance = { ...instance, transform: live.transform };
  }
  if (live.disabled !== (stored.disabled || (override.disabled ?? base.disabled))) {
    instance = { ...instance, disabled: live.disabled };
  }
  if (!jsonEqual(live.editor, stored.editor)) instance = { ...instance, editor: live.editor };
  if (!jsonEqual(live.extra, stored.extra)) instance = { ...instance, extra: live.extra };
  return instance;
}

function updateRootOverride(
  stored: EntityOverride,
  base: EntityContent,
  live: EntityContent,
): EntityOverride {
  const enables = !live.disabled && (stored.disabled ?? base.disabled);
  return enables ? { ...stored, disabled: false } : stored;
}

/** The id that a file gives as an entity's parent. */
export function savedParent(world: World, entity: Entity): string | undefined {
  if (entity.parent === undefined) return undefined;
  const parent = world.get(entity.parent);
  if (!parent.link) return savedId(world, parent);
  const stray = instanceRootOf(world, parent.handle)?.instance.strays?.get(savedId(world, entity));
  return stray && stray.actual === parent.id ? stray.wanted : parent.id;
}

/** Entities spawned at run time have no id, so they are given one that is free. */
function savedId(world: World, { id, handle }: Entity): string {
  if (id !== undefined) return id;
  let made = `entity-${handle}`;
  while (world.find(made) !== undefined) made += '-';
  return made;
}

function collapse(world: World, entity: Entity): EntityDocument {
  const parent = savedParent(world, entity);
  const id = savedId(world, entity);
  if (!entity.instance) {
    const { name, transform, components, disabled, editor, extra } = entity;
    return { id, name, parent, transform, components, disabled, editor, extra };
  }
  const instance = collapseInstance(entity.instance, (key) => memberOf(world, entity, key));
  return instance.parent === parent ? instance : { ...instance, parent };
}

/** For restating an instance in its own World. */
export function collapseRoot(world: World, root: InstanceRoot): InstanceDocument {
  return collapse(world, world.get(root.handle)) as InstanceDocument;
}

/** One entity as a file holds it. An instance's inner entity, which no file holds, comes back as a plain one. */
export function collapseEntity(world: World, handle: Handle): EntityDocument {
  return forFile(world, world.get(handle));
}

function forFile(world: World, entity: Entity): EntityDocument {
  const saved = collapse(world, entity);
  return entity.instance ? withCorners(saved, entity.instance.prefab.tree) : saved;
}

/** The document that saving writes: each instance is a reference with overrides again. */
export function collapseWorld(world: World, kind: DocumentKind): SceneDocument {
  const entities: EntityDocument[] = [];
  for (const entity of world.entities()) if (!isInner(entity)) entities.push(forFile(world, entity));
  return { kind, metadata: world.header.metadata, entities, extra: world.header.extra };
}
