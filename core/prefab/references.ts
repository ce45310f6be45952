/** Keeping entity ids inside payloads right when entities enter or leave an instance. */
import { rewriteReferences, type ComponentRegistry } from '../components';
import type { Transaction } from '../history';
import type { JsonObject } from '../json/value';
import type { Entity, World } from '../world';
import { resolveInScope } from './instances';

/** Gives the new spelling of a reference to `target`, found inside the instance rooted at `scope` if there is one. */
export type Respell = (target: Entity, scope: Entity | undefined) => string | undefined;

export function respellReferences(
  world: World,
  registry: ComponentRegistry,
  { handle, components }: Pick<Entity, 'handle' | 'components'>,
  respell: Respell,
): JsonObject {
  return rewriteReferences(registry, components, ({ kind, value }) => {
    const found = kind === 'entity' ? resolveInScope(world, handle, value) : undefined;
    return found && respell(world.get(found.target), found.scope);
  });
}

/** Rewrites every reference, anywhere in the World, to an entity whose id has changed. */
export function followRenamedIds(
  tx: Transaction,
  registry: ComponentRegistry,
  renamed: ReadonlyMap<string, string>,
): void {
  if (renamed.size === 0) return;
  for (const entity of tx.world.entities()) {
    const components = rewriteReferences(registry, entity.components, ({ kind, value }) => {
      const id = kind === 'entity' ? renamed.get(value) : undefined;
      return id === undefined || resolveInScope(tx.world, entity.handle, value)?.scope ? undefined : id;
    });
    if (components !== entity.components) tx.restate(entity.handle, { ...entity, components });
  }
}
