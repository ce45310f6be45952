import type { Entity } from './entity';
import type { Handle } from './handle';
import type { World } from './world';

/** The nearest of an entity and its ancestors that passes `test`. */
export function closest(
  world: World,
  handle: Handle | undefined,
  test: (entity: Entity) => boolean,
): Entity | undefined {
  for (let at = handle; at !== undefined;) {
    const entity = world.get(at);
    if (test(entity)) return entity;
    at = entity.parent;
  }
  return undefined;
}

/** Those of `handles` that have no ancestor among them, in the order given. */
export function topmost(world: World, handles: Iterable<Handle>): Handle[] {
  const chosen = new Set(handles);
  // Remembering the answer for each ancestor keeps a deep chain linear.
  const covered = new Map<Handle, boolean>();
  return [...chosen].filter((handle) => {
    const path: Handle[] = [];
    let at = world.get(handle).parent;
    for (; at !== undefined && !chosen.has(at) && !covered.has(at); at = world.get(at).parent) path.push(at);
    const below = at !== undefined && (chosen.has(at) || covered.get(at) === true);
    for (const ancestor of path) covered.set(ancestor, below);
    return !below;
  });
}
