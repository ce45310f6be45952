import { camera, cameraBehavior, tags } from '../components';
import { resolveEntityReference } from '../prefab/instances';
import type { Handle, World } from '../world';

/** What Play from Cursor moves: the entity tagged `player`, else what a camera follows, else a camera. */
export function findPlayer(world: World): Handle | undefined {
  const entities = world.entities().filter(({ disabled }) => !disabled);
  const tagged = entities.find(({ components }) => tags.of(components)?.tags.includes('player'));
  if (tagged) return tagged.handle;
  for (const { handle, components } of entities) {
    const follow = cameraBehavior.of(components)?.follow;
    const target = follow ? resolveEntityReference(world, handle, follow.target) : undefined;
    if (target !== undefined) return target;
  }
  return entities.find(({ components }) => camera.of(components))?.handle;
}
