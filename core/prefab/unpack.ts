/** Turning an instance into the entities that its prefab's file holds. */
import { newEntityId } from '../base/ids';
import { eachInSteps, finish, mapInSteps, SMALL_ITEMS, stage, type Steps } from '../base/steps';
import type { ComponentRegistry } from '../components';
import { isEmptyOverride, type EntityContent, type EntityDocument, type EntityOverride } from '../document';
import type { Transaction } from '../history';
import { getKey, isJsonObject, setKey, withKey, type Json, type JsonObject } from '../json/value';
import type { Entity, InstanceDocument, PrefabEntity, World } from '../world';
import { collapseInstance, collapseRoot } from './collapse';
import { withCorners } from './corners';
import { expandEntities } from './expand';
import { instanceRootOf, memberOf, membersOf, type InstanceRoot } from './instances';
import { isInstanceDocument, memberId, overrideOf, storedKey } from './keys';
import { followRenamedIds, respellReferences } from './references';
import { replaceInSteps } from './sync';

export interface UnpackOptions {
  readonly registry: ComponentRegistry;
  /** Also unpack the instances that this uncovers, at every depth. */
  readonly completely?: boolean;
  /** The root of a variant: its entities take their keys as ids, so that the variant's own keys stay. */
  readonly bareIds?: boolean;
  /** Puts right what the prefab's `editor` maps say about ids, now that its entities have new ones. */
  readonly remapEditor?: (
    editor: JsonObject,
    ids: ReadonlyMap<string, string>,
    present: ReadonlySet<string>,
  ) => JsonObject;
}

/** Ids, handles and values stay. Placeholders stay instances, since nothing is known of what they hold. */
export function unpackInstance(tx: Transaction, root: InstanceRoot, options: UnpackOptions): void {
  finish(unpackInSteps(tx, root, options));
}

export function* unpackInSteps(tx: Transaction, root: InstanceRoot, options: UnpackOptions): Steps {
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.instance.prefab.failure) continue;
    const bareIds = options.bareIds && next.id === root.id;
    // How many more levels there are is not known, so they add nothing to the progress.
    const uncovered = yield* stage(
      next === root ? 0 : 1,
      1,
      unpackOneLevel(tx, next, { ...options, bareIds }),
    );
    yield;
    if (!options.completely) return;
    for (const id of uncovered) pending.push(instanceRootOf(tx.world, tx.world.require(id))!);
  }
}

function* unpackOneLevel(tx: Transaction, root: InstanceRoot, options: UnpackOptions): Steps<string[]> {
  const { world } = tx;
  const { prefab } = root.instance;
  const { members, guests } = membersOf(world, root);
  const renamed = changedIds(world, root, options);
  const newId = (id: string): string => renamed.get(id) ?? id;
  yield 0.1;
  const entities = yield* stage(0.1, 0.7, unpackedEntities(world, root, options, newId));
  const placed = entities.map((entity) => ({
    ...entity,
    id: newId(entity.id),
    parent: entity.parent === undefined ? undefined : newId(entity.parent),
  }));
  const homes = guests.map(({ parent }) => newId(world.get(parent!).id!));
  const wanted = expandEntities(
    placed.map((entity) =>
      entity.prefab ? withCorners(entity, prefab.nested.get(entity.prefab.source)!.tree) : entity,
    ),
    { get: (source) => prefab.nested.get(source)! },
    world.size - members.length,
  );
  const replacing = replaceInSteps(tx, members, wanted, () => {
    guests.forEach(({ handle }, index) => tx.setParent(handle, world.require(homes[index])));
  });
  yield* stage(0.7, 0.95, replacing);
  yield* stage(0.95, 1, followRenamedIds(tx, options.registry, renamed));
  return placed.filter(isInstanceDocument).map(({ id }) => id);
}

/** The new id of each entity that cannot keep its own. */
function changedIds(world: World, root: InstanceRoot, { bareIds }: UnpackOptions): Map<string, string> {
  const { entities, root: top } = root.instance.prefab.tree;
  const renamed = new Map<string, string>();
  const isOfBase = ({ author }: PrefabEntity): boolean => author === top.author;
  // A variant's own entity that has an id of its base makes way: the root will place the base, which needs that id.
  const displaced = new Map<EntityDocument, string>();
  for (const entity of entities.values()) {
    const { key, innerKey } = entity;
    if (entity === top || !isOfBase(entity) || key === innerKey) continue;
    renamed.set(`${root.id}/${key}`, `${root.id}/${innerKey}`);
    const rival = entities.get(innerKey!);
    if (!rival || isOfBase(rival)) continue;
    displaced.set(
      rival.author,
      newEntityId(rival.author.id, (id) => world.find(id) !== undefined),
    );
  }
  for (const entity of entities.values()) {
    const { key, author } = entity;
    if (isOfBase(entity)) continue;
    if (bareIds) renamed.set(`${root.id}/${key}`, key);
    else if (displaced.has(author))
      renamed.set(`${root.id}/${key}`, displaced.get(author)! + key.slice(author.id.length));
  }
  return renamed;
}

/** The entities of the prefab's file, with the ids and values that they have in this instance. */
function* unpackedEntities(
  world: World,
  root: InstanceRoot,
  options: UnpackOptions,
  newId: (id: string) => string,
): Steps<EntityDocument[]> {
  const { prefab } = root.instance;
  const { tree } = prefab;
  // Only nested instances need it.
  let outer: InstanceDocument | undefined;
  const byAuthor = new Map<EntityDocument, PrefabEntity[]>();
  const idsByAuthoredId = new Map<string, string>();
  const grouping = eachInSteps([...tree.entities.values()], (entity) => {
    if (!byAuthor.has(entity.author)) byAuthor.set(entity.author, []);
    byAuthor.get(entity.author)!.push(entity);
    idsByAuthoredId.set(entity.id, options.bareIds ? entity.id : newId(memberId(root.id, tree, entity.key)));
  });
  yield* stage(0, 0.3, grouping);
  if (options.bareIds) idsByAuthoredId.set(tree.root.id, root.id);
  const present = new Set(idsByAuthoredId.values());
  const remapped = (editor: JsonObject): JsonObject =>
    options.remapEditor?.(editor, idsByAuthoredId, present) ?? editor;

  // Ids that were looked up inside this instance must now be spelt in full.
  const liveContent = (key: string): Entity | undefined => {
    const member = memberOf(world, root, key);
    if (!member) return undefined;
    // The base of a variant stays an instance under this root, so most of its ids are found as before.
    const staysInner = tree.entities.get(key)!.author === tree.root.author && tree.root.nested !== undefined;
    const isStillFound = (target: Entity, written: string): boolean =>
      target.handle === root.handle ? written === tree.root.nested!.key : newId(target.id!) === target.id;
    const components = respellReferences(world, options.registry, member, (target, scope, written) =>
      scope?.handle === root.handle && !(staysInner && isStillFound(target, written.value))
        ? target.id
        : undefined,
    );
    return { ...member, components };
  };

  const unpacked = ([author, parts]: [EntityDocument, PrefabEntity[]]): EntityDocument[] => {
    const live = liveContent(parts[0].key);
    if (!live) return [];
    const isRoot = live.handle === root.handle;
    const editor = remapped(author.editor);
    const inherited = isRoot ? withKey(editor, 'order', undefined) : editor;
    const own = { ...live, editor: { ...inherited, ...live.editor } };
    const [id, parent] = [live.id!, live.parent === undefined ? undefined : world.get(live.parent).id];
    if (!isInstanceDocument(author)) {
      const { name, transform, components, disabled, extra } = live;
      return [{ id, parent, name, transform, components, disabled, editor: own.editor, extra }];
    }
    const nested = prefab.nested.get(author.prefab.source)!;
    outer ??= collapseRoot(world, root);
    const overrides = { ...author.prefab.overrides };
    const keys = new Map<string, string>();
    for (const { key, innerKey } of parts) {
      keys.set(innerKey!, key);
      const slot = storedKey(author.prefab, nested.tree, innerKey!);
      const merged = stackOverrides(getKey(overrides, slot), overrideOf(outer.prefab, tree, key));
      if (!nested.failure && !isEmptyOverride(merged)) setKey(overrides, slot, merged);
    }
    const stored: InstanceDocument = { ...author, id, parent, prefab: { ...author.prefab, overrides } };
    const member = (innerKey: string): EntityContent | undefined => {
      const key = keys.get(innerKey);
      const inner = key === undefined || key === parts[0].key ? undefined : liveContent(key);
      if (!inner) return key === parts[0].key ? own : undefined;
      // The prefab may have had this entity's builder run for the instance.
      const { build } = remapped(tree.entities.get(key!)!.editor);
      return build === undefined ? inner : { ...inner, editor: { build, ...inner.editor } };
    };
    return [collapseInstance({ stored, prefab: nested }, member)];
  };
  return (yield* stage(0.3, 1, mapInSteps([...byAuthor], unpacked, SMALL_ITEMS))).flat();
}

/** Everything that either override states. It only says which fields stay overridden: their values come from the World. */
function stackOverrides(inner: EntityOverride = {}, outer: EntityOverride = {}): EntityOverride {
  return {
    name: outer.name ?? inner.name,
    transform: outer.transform ?? inner.transform,
    disabled: outer.disabled ?? inner.disabled,
    components: stackPatches(inner.components, outer.components) as JsonObject | undefined,
    extra: inner.extra,
  };
}

function stackPatches(inner: Json | undefined, outer: Json | undefined): Json | undefined {
  if (!isJsonObject(inner) || !isJsonObject(outer)) return outer === undefined ? inner : outer;
  const stacked = { ...inner };
  for (const key of Object.keys(outer)) setKey(stacked, key, stackPatches(getKey(inner, key), outer[key])!);
  return stacked;
}
