import { BUILT_IN_COMPONENTS, listReferences } from '../components';
import type { Entity, World } from '../world';
import { ownedUnder, type Target } from './ownership';
import { readState } from './state';

/** Built entities that name a deleted one of their build. Only the build knows this of a field that nobody declared. */
export function danglingReferences(world: World, target: Target): { entity: Entity; key: string }[] {
  const gone = new Map<string, string>();
  for (const [key, id] of readState(target.editor).departed)
    if (world.find(id) === undefined) gone.set(id, key);
  if (gone.size === 0) return [];
  return [...ownedUnder(world, target.handle, target.id).byKey.values()].flatMap((handle) => {
    const entity = world.get(handle);
    return listReferences(BUILT_IN_COMPONENTS, entity.components, { loose: true })
      .filter(({ kind, value }) => kind === 'loose' && gone.has(value))
      .map(({ value }) => ({ entity, key: gone.get(value)! }));
  });
}
