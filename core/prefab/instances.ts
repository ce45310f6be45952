/** Finding one's way round the instances of a World. What reads only `link` works on the mirror too. */
import type { Entity, EntityFields, Handle, InstanceState, PrefabLink, World } from '../world';
import { memberId } from './keys';

export interface InstanceRoot extends Entity {
  readonly id: string;
  readonly link: PrefabLink;
  readonly instance: InstanceState;
}

type Linked = Pick<EntityFields, 'id' | 'link'>;

export function isInstanceRoot({ id, link }: Linked): boolean {
  return link !== undefined && link.instance === id;
}

/** Whether an entity belongs to an instance without being its root. A file holds only its overrides. */
export function isInner({ id, link }: Linked): boolean {
  return link !== undefined && link.instance !== id;
}

/** The root of the instance that an entity belongs to. */
export function instanceRootOf(world: World, handle: Handle): InstanceRoot | undefined {
  const entity = world.get(handle);
  if (entity.instance) return entity as InstanceRoot;
  const found = entity.link && world.find(entity.link.instance);
  const root = found === undefined ? undefined : world.get(found);
  return root?.instance ? (root as InstanceRoot) : undefined;
}

/** The live entity for one of an instance's keys, unless it was removed. */
export function memberOf(world: World, root: Entity, key: string): Entity | undefined {
  const { tree } = root.instance!.prefab;
  if (key === tree.root.key) return root;
  const handle = world.find(memberId(root.id!, tree, key));
  const entity = handle === undefined ? undefined : world.get(handle);
  return entity?.link?.instance === root.id ? entity : undefined;
}

/** The live entities of an instance, each after its parent, and the document's own entities directly beneath them. */
export function membersOf(world: World, root: Entity): { members: Entity[]; guests: Entity[] } {
  const members = [root];
  const guests: Entity[] = [];
  for (const member of members) {
    for (const handle of world.childrenOf(member.handle)) {
      const child = world.get(handle);
      (child.link?.instance === root.id ? members : guests).push(child);
    }
  }
  return { members, guests };
}

/**
 * The entity that an id in one of `from`'s payloads means. Expansion rewrites no ids,
 * so they are looked up within the innermost instance first, and in the whole World last.
 */
export function resolveEntityReference(world: World, from: Handle, reference: string): Handle | undefined {
  return resolveInScope(world, from, reference)?.target;
}

/** Like `resolveEntityReference`; `scope` is the root of the instance, nested or not, that the id was found in. */
export function resolveInScope(
  world: World,
  from: Handle,
  reference: string,
): { target: Handle; scope?: Entity } | undefined {
  const start = world.get(from);
  const { id = '', link } = start;
  // An instance's entities have its id before their own, so no climb through the hierarchy is needed.
  for (let end = id.length; link && end >= link.instance.length; end = id.lastIndexOf('/', end - 1)) {
    const handle = world.find(id.slice(0, end));
    const at = handle === undefined ? undefined : world.get(handle);
    if (at?.link?.instance !== link.instance) continue;
    const rootKeys = [at.link.nested?.key, isInstanceRoot(at) ? at.link.key : undefined];
    if (rootKeys.every((key) => key === undefined)) continue;
    const target = rootKeys.includes(reference) ? at.handle : world.find(`${at.id}/${reference}`);
    if (target !== undefined) return { target, scope: at };
  }
  const target = world.find(reference);
  return target === undefined ? undefined : { target };
}
