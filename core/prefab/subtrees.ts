import type { EntityDocument } from '../document/types';
import { topmost, type Handle, type World } from '../world';
import { collapseEntity } from './collapse';

/**
 * The given entities and their descendants as a file would hold them, each after its parent. Each of the topmost
 * still names its parent. Inner entities taken without their instance's root come back as plain ones.
 */
export function collapseSubtrees(world: World, roots: Iterable<Handle>): EntityDocument[] {
  const entities: EntityDocument[] = [];
  const instances = new Set<string | undefined>();
  for (const root of topmost(world, roots)) {
    for (const handle of world.subtree(root)) {
      const { id, link, instance } = world.get(handle);
      if (link && instances.has(link.instance)) continue;
      if (instance) instances.add(id);
      entities.push(collapseEntity(world, handle));
    }
  }
  return entities;
}
