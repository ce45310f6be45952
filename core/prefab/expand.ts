/** Turns a document's entities into those of a World: each instance gives way to its prefab's entities. */
import { IdTable } from '../base/id-table';
import { KilnError } from '../base/problem';
import { LIMITS } from '../base/limits';
import { eachInSteps, finish, type Steps } from '../base/steps';
import type { EntityContent, EntityDocument } from '../document/types';
import { gridOf, NO_SHIFT, paintedSize, shifted } from '../fields';
import type { Vec2 } from '../math';
import type { InstanceDocument, InstanceState, Prefab, PrefabLink, Stray } from '../world';
import { absentKeys } from './builds';
import { followCorners } from './corners';
import { liveTransform, reframingOf, type Reframing } from './framing';
import { paintedCells } from './items';
import { canonicalKey, isInstanceDocument, memberId, overrideOf } from './keys';
import { patchedItemCount } from './merge-patch';
import { overridden, overriddenRoot } from './overrides';

export interface ExpandedEntity extends EntityContent {
  readonly id: string;
  readonly parent?: string;
  readonly link?: PrefabLink;
  readonly instance?: InstanceState;
}

/** Anything that can say what an instance's `source` stands for. */
export interface PrefabSource {
  get(source: string): Prefab;
}

/** The entities of one instance, each after its parent. Payloads that it does not override are the prefab's own. */
export function expandInstance(
  stored: InstanceDocument,
  prefab: Prefab,
  into: ExpandedEntity[] = [],
): ExpandedEntity[] {
  const { id, prefab: reference } = stored;
  const { source } = reference;
  const { tree, revision } = prefab;
  const removed = absentKeys(stored, prefab);
  let reframed: Map<string | undefined, Reframing> | undefined;
  for (const base of tree.entities.values()) {
    const { key, parent, nested } = base;
    if (removed.has(key)) continue;
    const override = overrideOf(reference, tree, key);
    const isRoot = parent === undefined;
    const content = isRoot ? overriddenRoot(base, override, stored) : overridden(base, override);
    const own = reframingOf(base, override, () => content.components);
    if (own) (reframed ??= new Map()).set(key, own);
    const stated = (isRoot ? stored.transform : undefined) ?? override?.transform;
    const link: { -readonly [K in keyof PrefabLink]: PrefabLink[K] } = isRoot
      ? { source, instance: id, key, revision }
      : { source, instance: id, key };
    if (nested) link.nested = nested;
    if (!isRoot && base.order !== undefined) link.order = base.order;
    if (base.problem !== undefined) link.problem = base.problem;
    into.push({
      id: isRoot ? id : `${id}/${key}`,
      parent: isRoot ? stored.parent : memberId(id, tree, parent),
      name: content.name,
      transform: reframed ? liveTransform(base, stated, [own, reframed.get(parent)]) : content.transform,
      components: content.components,
      disabled: content.disabled,
      editor: content.editor,
      extra: content.extra,
      link,
      instance: isRoot ? { stored, prefab } : undefined,
    });
  }
  return into;
}

export function checkEntityCount(count: number, what: string): void {
  if (count <= LIMITS.entities) return;
  const [found, limit] = [count, LIMITS.entities].map((n) => n.toLocaleString('en'));
  throw new KilnError('limit', `${what} would expand to ${found} entities; the limit is ${limit}.`);
}

/**
 * Expands every instance. Without any, the answer is `entities` itself.
 * `existing` counts towards the entity limit, which is checked before anything is built.
 */
export function expandEntities(
  entities: readonly EntityDocument[],
  prefabs: PrefabSource,
  existing = 0,
): readonly ExpandedEntity[] {
  const instances = checkExpansion(entities, prefabs, { existing });
  if (instances.length === 0) return entities;
  const expanded: ExpandedEntity[] = [];
  const shifts = new Map<string | undefined, Vec2>();
  const moved = (id: string, shift: Vec2): void => void shifts.set(id, shift);
  for (const entity of entities) {
    try {
      if (isInstanceDocument(entity)) {
        const prefab = prefabs.get(entity.prefab.source);
        expandInstance(followCorners(entity, prefab.tree, moved), prefab, expanded);
      } else expanded.push(entity);
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
      throw new KilnError(error.code, error.message, { entity: entity.id, ...error.place });
    }
  }
  if (shifts.size > 0) holdGuests(expanded, shifts);
  if (entities.some(({ parent }) => parent?.includes('/'))) adoptStrays(expanded);
  return expanded;
}

/** Keeps the document's own entities in place under those maps of instances whose corner has moved. */
function holdGuests(expanded: ExpandedEntity[], shifts: ReadonlyMap<string | undefined, Vec2>): void {
  for (const [index, entity] of expanded.entries()) {
    const shift = shifts.get(entity.parent);
    if (shift && (entity.instance || !entity.link))
      expanded[index] = { ...entity, transform: shifted(entity.transform, NO_SHIFT, shift) };
  }
}

/** How many entities these come to, at most. */
export function expandedCount(entities: readonly EntityDocument[], prefabs: PrefabSource): number {
  let count = 0;
  for (const { prefab } of entities) count += prefab ? prefabs.get(prefab.source).size : 1;
  return count;
}

/**
 * Throws if expanding would pass a limit, and answers with the instances. It builds nothing. Without `sharing`, it
 * counts the worst case.
 */
export function checkExpansion(
  entities: readonly EntityDocument[],
  prefabs: PrefabSource,
  { existing = 0, sharing = true } = {},
): EntityDocument[] {
  const instances = entities.filter(({ prefab }) => prefab);
  const plain = existing + entities.length - instances.length;
  checkEntityCount(plain + expandedCount(instances, prefabs), 'The document');
  checkPatchedItems(instances, prefabs, sharing);
  return instances;
}

/** Each instance that patches a list gets its own copy, so a small file could otherwise ask for gigabytes. */
function checkPatchedItems(
  entities: readonly EntityDocument[],
  prefabs: PrefabSource,
  sharing: boolean,
): void {
  const lastPatched = new Map<object, object>();
  let count = 0;
  for (const { id, prefab } of entities) {
    if (!prefab) continue;
    const { tree } = prefabs.get(prefab.source);
    for (const stored in prefab.overrides) {
      const base = tree.entities.get(canonicalKey(tree, stored) ?? stored);
      const patch = prefab.overrides[stored].components;
      // Neighbours that make the same change share the result.
      if (!base || !patch || lastPatched.get(base) === patch) continue;
      if (sharing) lastPatched.set(base, patch);
      count += patchedItemCount(base.components, patch);
      const grid = gridOf(base.components);
      if (grid) count += paintedSize(base.components, paintedCells(patch, grid.codec.key));
    }
    if (count <= LIMITS.jsonValues) continue;
    const limit = LIMITS.jsonValues.toLocaleString('en');
    const message = `Past Kiln's limit of ${limit} items in the lists that a document's overrides change.`;
    throw new KilnError('limit', message, { entity: id });
  }
}

/** The entity of an instance that stands in for `wanted`: the one it means by another spelling, or the root. */
export function standIn(
  wanted: string,
  { stored, prefab }: InstanceState,
  exists: (id: string) => boolean,
): string {
  const key = canonicalKey(prefab.tree, wanted.slice(stored.id.length + 1));
  const meant = key === undefined ? undefined : memberId(stored.id, prefab.tree, key);
  return meant !== undefined && exists(meant) ? meant : stored.id;
}

/** Gives a parent to each entity whose own is gone from its instance, and has the instance remember the old one. */
function adoptStrays(expanded: ExpandedEntity[]): void {
  const places = new Map(expanded.map(({ id }, index) => [id, index]));
  const straysOf = new Map<number, Map<string, Stray>>();
  for (const [index, entity] of expanded.entries()) {
    const wanted = entity.parent;
    if (wanted === undefined || places.has(wanted)) continue;
    for (let end = wanted.lastIndexOf('/'); end > 0; end = wanted.lastIndexOf('/', end - 1)) {
      const host = places.get(wanted.slice(0, end));
      const state = host === undefined ? undefined : expanded[host].instance;
      if (host === undefined || !state) continue;
      const actual = standIn(wanted, state, (id) => places.has(id));
      expanded[index] = { ...entity, parent: actual };
      straysOf.set(host, (straysOf.get(host) ?? new Map<string, Stray>()).set(entity.id, { wanted, actual }));
      break;
    }
  }
  for (const [host, strays] of straysOf) {
    expanded[host] = { ...expanded[host], instance: { ...expanded[host].instance!, strays } };
  }
}

/**
 * Visits each entity after its parent. `find` answers for an id once it has been visited, or if it was there before.
 * Entities that are already in order cost one look-up each.
 */
export function visitParentsFirst<Found>(
  entities: readonly ExpandedEntity[],
  find: (id: string) => Found | undefined,
  visit: (entity: ExpandedEntity, parent: Found | undefined) => void,
): void {
  finish(parentsFirstInSteps(entities, find, visit));
}

export function* parentsFirstInSteps<Found>(
  entities: readonly ExpandedEntity[],
  find: (id: string) => Found | undefined,
  visit: (entity: ExpandedEntity, parent: Found | undefined) => void,
): Steps {
  const groups: ({ readonly id: string; readonly children: ExpandedEntity[] } | undefined)[] = [];
  /** By the id of the parent that it waits for, the index of a group. */
  const waiting = new IdTable(groups);
  yield* eachInSteps(entities, (entity) => {
    const parent = entity.parent === undefined ? undefined : find(entity.parent);
    if (entity.parent !== undefined && parent === undefined) {
      const index = waiting.get(entity.parent);
      if (index >= 0) groups[index]!.children.push(entity);
      else waiting.add(entity.parent, groups.push({ id: entity.parent, children: [entity] }) - 1);
      return;
    }
    visit(entity, parent);
    if (groups.length === 0 || waiting.get(entity.id) < 0) return;
    const ready = [entity.id];
    for (let id = ready.pop(); id !== undefined; id = ready.pop()) {
      const [found, index] = [find(id), waiting.get(id)];
      for (const child of groups[index]?.children ?? []) {
        visit(child, found);
        if (waiting.get(child.id) >= 0) ready.push(child.id);
      }
      waiting.delete(id);
      if (index >= 0) groups[index] = undefined;
    }
  });
  const left = groups.find((group) => group);
  if (left) {
    const [parent, child] = [left.id, left.children[0]];
    const message = `The parent "${parent}" of "${child.id}" does not exist, or lies beneath it.`;
    throw new KilnError('missing-parent', message, { entity: child.id });
  }
}
