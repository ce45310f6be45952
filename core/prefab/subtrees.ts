import type { EntityDocument } from '../document/types';
import { EMPTY_OBJECT } from '../json/value';
import { topmost, type Entity, type Handle, type InstanceDocument, type World } from '../world';
import { collapseEntity, collapseInstance } from './collapse';
import { withCorners } from './corners';
import { instanceRootOf } from './instances';
import { memberId } from './keys';
import { prefabsWithin } from './library';

/**
 * The given entities and their descendants as a file would hold them, each after its parent. Each of the topmost
 * still names its parent. Of inner entities taken without their instance's root, a nested instance comes back
 * as an instance of its own, and any other as a plain entity.
 */
export function collapseSubtrees(world: World, roots: Iterable<Handle>): EntityDocument[] {
  const entities: EntityDocument[] = [];
  const instances = new Set<string | undefined>();
  const taken = new Set<Handle>();
  for (const root of topmost(world, roots)) {
    for (const handle of world.subtree(root)) {
      const entity = world.get(handle);
      const { id, link, instance } = entity;
      if (link && (instances.has(link.instance) || taken.has(handle))) continue;
      if (instance) instances.add(id);
      entities.push(
        link?.nested && !instance ? liftNested(world, entity, taken) : collapseEntity(world, handle),
      );
    }
  }
  return entities;
}

/** What the enclosing prefabs said about the nested instance becomes its own overrides. Adds its entities to `taken`. */
function liftNested(world: World, root: Entity, taken: Set<Handle>): InstanceDocument {
  const { source } = root.link!.nested!;
  const outer = instanceRootOf(world, root.handle)!.instance.prefab;
  const prefab = prefabsWithin([outer]).find((inner) => inner.source === source)!;
  const stored: InstanceDocument = {
    ...{ id: root.id!, parent: world.get(root.parent!).id },
    ...{ components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT },
    prefab: { source, overrides: {}, removed: [] },
  };
  const lifted = collapseInstance({ stored, prefab }, (key) => {
    const handle = world.find(memberId(stored.id, prefab.tree, key));
    if (handle === undefined || !world.get(handle).link) return undefined;
    taken.add(handle);
    // A placeholder's root has no key to store components under.
    return prefab.failure ? { ...root, components: EMPTY_OBJECT } : world.get(handle);
  });
  return withCorners(lifted, prefab.tree);
}
