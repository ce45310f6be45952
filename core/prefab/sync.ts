/** Making a World agree with a document by the fewest commands, so that what stays keeps its handle. */
import { KilnError } from '../base/problem';
import { eachInSteps, finish, stage, type Steps } from '../base/steps';
import type { EntityDocument, EntityOverride, SceneDocument } from '../document/types';
import { cornerOf, gridOf, shiftBack, shiftOf } from '../fields';
import type { Transaction } from '../history';
import { EMPTY_OBJECT, getKey, isEmptyObject, jsonEqual, withKey } from '../json/value';
import { transformsEqual, type Vec2 } from '../math/transform';
import type {
  Entity,
  EntityFields,
  Handle,
  InstanceDocument,
  InstanceState,
  Prefab,
  PrefabLink,
  Stray,
  World,
} from '../world';
import { collapseEntity, savedParent } from './collapse';
import { followCorners, hasOldCorners } from './corners';
import { checkEntityCount, expandEntities, expandInstance, parentsFirstInSteps, standIn } from './expand';
import type { ExpandedEntity, PrefabSource } from './expand';
import { isInner, membersOf } from './instances';
import { upgradePatch } from './items';
import { canonicalKey, isInstanceDocument } from './keys';
import { sameComponents } from './overrides';

export function syncWorld(tx: Transaction, document: SceneDocument, prefabs: PrefabSource): void {
  finish(syncInSteps(tx, document, prefabs));
}

export function* syncInSteps(tx: Transaction, document: SceneDocument, prefabs: PrefabSource): Steps {
  tx.setHeader({ metadata: document.metadata, extra: document.extra });
  // The first use of a prefab reads it.
  yield* stage(
    0,
    0.4,
    eachInSteps(document.entities, ({ prefab }) => prefab && prefabs.get(prefab.source)),
  );
  yield* stage(0.4, 1, replaceInSteps(tx, tx.world.entities(), expandEntities(document.entities, prefabs)));
}

/**
 * Makes one entity, plain or an instance, carry what `entity` says. Its id and its parent stay,
 * and so do the document's own entities beneath it.
 */
export function restateEntity(
  tx: Transaction,
  handle: Handle,
  entity: EntityDocument,
  prefabs: PrefabSource,
): void {
  const root = tx.world.get(handle);
  if (!root.instance && !entity.prefab) return tx.restate(handle, entity);
  const parent = root.parent === undefined ? undefined : tx.world.get(root.parent).id;
  const placed =
    entity.id === root.id && entity.parent === parent ? entity : { ...entity, id: root.id!, parent };
  const wanted = isInstanceDocument(placed)
    ? expandInstance(placed, prefabs.get(placed.prefab.source))
    : [placed];
  restateMembers(tx, root, wanted);
}

/** `restateEntity`, after which what else hangs under a map stays where it was, wherever the map now begins. */
export function restateInPlace(
  tx: Transaction,
  handle: Handle,
  entity: EntityDocument,
  prefabs: PrefabSource,
): void {
  const { world } = tx;
  const root = world.get(handle);
  const maps = (root.instance ? membersOf(world, root).members : [root]).filter(({ components }) =>
    gridOf(components),
  );
  restateEntity(tx, handle, entity, prefabs);
  if (entity.prefab && entity.prefab.source !== root.link?.source) return;
  for (const map of maps.filter((other) => world.has(other.handle))) {
    const shift = shiftOf(world.get(map.handle).components, cornerOf(map.components));
    shiftBack(tx, guestsOf(world, map.handle), shift);
  }
}

/**
 * Expands an instance again from another revision of its prefab. Answers whether that changed its saved form, as it
 * does where a map now begins at another cell, or has cells that were held by index and must first be said by cell.
 */
export function reloadInstance(tx: Transaction, handle: Handle, prefab: Prefab): boolean {
  const saved = collapseEntity(tx.world, handle);
  const old = tx.world.get(handle).instance?.prefab;
  if (!old || !isInstanceDocument(saved)) {
    restateEntity(tx, handle, saved, { get: () => prefab });
    return false;
  }
  const upgraded = upgradeInstance(saved, old, prefab);
  const shifts = new Map<string, Vec2>();
  const followed = followCorners(upgraded, prefab.tree, (id, shift) => shifts.set(id, shift));
  restateEntity(tx, handle, followed, { get: () => prefab });
  for (const [id, shift] of shifts) {
    const map = tx.world.find(id);
    if (map !== undefined) shiftBack(tx, guestsOf(tx.world, map), shift);
  }
  return upgraded !== saved || hasOldCorners(saved, prefab.tree);
}

function guestsOf(world: World, member: Handle): Handle[] {
  return [...world.childrenOf(member)].filter((child) => !isInner(world.get(child)));
}

function upgradeInstance(saved: InstanceDocument, { tree }: Prefab, next: Prefab): InstanceDocument {
  let { overrides } = saved.prefab;
  for (const [stored, override] of Object.entries(overrides)) {
    const key = canonicalKey(tree, stored) ?? stored;
    const base = tree.entities.get(key)?.components;
    if (!base || !override.components) continue;
    const components = upgradePatch(base, override.components);
    if (components !== override.components && !jsonEqual(base, next.tree.entities.get(key)?.components))
      overrides = withKey(overrides, stored, { ...override, components });
  }
  return overrides === saved.prefab.overrides ? saved : { ...saved, prefab: { ...saved.prefab, overrides } };
}

function restateMembers(tx: Transaction, root: Entity, wanted: ExpandedEntity[]): void {
  const { world } = tx;
  const { members, guests } = membersOf(world, root);
  checkEntityCount(world.size - members.length + wanted.length, 'The document');
  const state = wanted[0].instance;
  if (guests.length === 0) return replaceEntities(tx, members, wanted);

  const ids = new Set(wanted.map(({ id }) => id));
  const strays = new Map<string, Stray>();
  const homes = guests.map((guest) => {
    const home = savedParent(world, guest)!;
    if (ids.has(home)) return home;
    const actual = state ? standIn(home, state, (id) => ids.has(id)) : root.id!;
    strays.set(guest.id!, { wanted: home, actual });
    return actual;
  });
  if (state && strays.size > 0) wanted[0] = { ...wanted[0], instance: { ...state, strays } };
  replaceEntities(tx, members, wanted, () => {
    guests.forEach(({ handle }, index) => tx.setParent(handle, world.require(homes[index])));
  });
}

/**
 * Turns the entities `current` into `wanted`, matching them by id. A parent may be outside both.
 * `rescue` runs before the leftovers go, while other entities can still be moved out from under them.
 */
export function replaceEntities(
  tx: Transaction,
  current: readonly Entity[],
  wanted: readonly ExpandedEntity[],
  rescue?: () => void,
): void {
  finish(replaceInSteps(tx, current, wanted, rescue));
}

export function* replaceInSteps(
  tx: Transaction,
  current: readonly Entity[],
  wanted: readonly ExpandedEntity[],
  rescue?: () => void,
): Steps {
  const { world } = tx;
  const leftovers = new Set(current.map(({ handle }) => handle));
  // A parent counts only once it is in its final place, so no move on the way can close a cycle.
  const settled = (id: string): Handle | undefined => {
    const handle = world.find(id);
    return handle !== undefined && leftovers.has(handle) ? undefined : handle;
  };
  const placing = parentsFirstInSteps(wanted, settled, (entity, parent) => {
    const handle = world.find(entity.id);
    if (handle === undefined) return void tx.spawn(entity, parent);
    if (!leftovers.delete(handle)) {
      throw new KilnError('duplicate-id', `The id "${entity.id}" is used twice.`, { entity: entity.id });
    }
    tx.setParent(handle, parent);
    if (entity.link) restateMember(tx, world.get(handle), entity);
    else tx.restate(handle, entity);
  });
  yield* stage(0, 0.8, placing);
  rescue?.();
  yield* stage(
    0.8,
    1,
    eachInSteps([...leftovers], (handle) => world.has(handle) && tx.despawn(handle)),
  );
}

/** Like `Transaction.restate`, but the components go in as one map, which instances then go on sharing. */
function restateMember(tx: Transaction, live: Entity, wanted: ExpandedEntity): void {
  const { handle } = live;
  if (live.name !== wanted.name) tx.setName(handle, wanted.name);
  if (!transformsEqual(live.transform, wanted.transform))
    tx.setTransform(handle, wanted.transform, { force: true });
  const fields: { -readonly [K in keyof EntityFields]?: EntityFields[K] } = {};
  if (!sameComponents(wanted.components, live.components)) fields.components = wanted.components;
  if (live.disabled !== wanted.disabled) fields.disabled = wanted.disabled;
  if (!jsonEqual(live.editor, wanted.editor)) fields.editor = wanted.editor;
  if (!jsonEqual(live.extra, wanted.extra)) fields.extra = wanted.extra;
  if (!sameLink(live.link, wanted.link!)) fields.link = wanted.link;
  if (live.instance ? !sameState(live.instance, wanted.instance) : wanted.instance)
    fields.instance = wanted.instance;
  if (!isEmptyObject(fields)) tx.apply({ type: 'setFields', entity: handle, fields });
}

function sameLink(a: PrefabLink | undefined, b: PrefabLink): boolean {
  if (!a || a.revision !== b.revision || a.source !== b.source || a.problem !== b.problem) return false;
  return a.instance === b.instance && a.key === b.key && a.order === b.order && jsonEqual(a.nested, b.nested);
}

function sameState(a: InstanceState, b: InstanceState | undefined): boolean {
  if (!b || a.prefab.revision !== b.prefab.revision || !sameInstance(a.stored, b.stored)) return false;
  if (a.strays?.size !== b.strays?.size) return false;
  return [...(a.strays ?? [])].every(([id, { wanted, actual }]) => {
    const other = b.strays?.get(id);
    return other?.wanted === wanted && other.actual === actual;
  });
}

/** Compares what decides how an instance is saved. The rest of it is read from the live root. */
function sameInstance(a: InstanceDocument, b: InstanceDocument): boolean {
  if (a === b) return true;
  const [first, second] = [a.prefab, b.prefab];
  const keys = Object.keys(first.overrides);
  return (
    a.name === b.name &&
    a.disabled === b.disabled &&
    transformsEqual(a.transform, b.transform) &&
    first.source === second.source &&
    jsonEqual(first.extra, second.extra) &&
    jsonEqual([...first.removed].sort(), [...second.removed].sort()) &&
    keys.length === Object.keys(second.overrides).length &&
    keys.every((key) => sameOverride(first.overrides[key], getKey(second.overrides, key)))
  );
}

function sameOverride(a: EntityOverride, b: EntityOverride | undefined): boolean {
  if (!b || a.name !== b.name || a.disabled !== b.disabled || !transformsEqual(a.transform, b.transform))
    return false;
  const maps = ['components', 'editor', 'extra'] as const;
  return maps.every((map) => jsonEqual(a[map] ?? EMPTY_OBJECT, b[map] ?? EMPTY_OBJECT));
}
