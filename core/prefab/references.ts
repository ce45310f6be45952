/** Keeping entity ids inside payloads right when entities enter or leave an instance. */
import { eachInSteps, type Steps } from '../base/steps';
import {
  meansEntity,
  rewriteReferences,
  type ComponentRegistry,
  type Reference,
  type Rewriter,
} from '../components';
import type { Transaction } from '../history';
import type { JsonObject } from '../json/value';
import type { Entity, World } from '../world';
import { resolveInScope } from './instances';

/** Gives the new spelling of a reference to `target`, found inside the instance rooted at `scope` if there is one. */
export type Respell = (target: Entity, scope: Entity | undefined, written: Reference) => string | undefined;

/** Visits the declared entity fields, and the undescribed strings that a copy would take for ids too. */
function rewriteIds(registry: ComponentRegistry, components: JsonObject, rewrite: Rewriter): JsonObject {
  const visit: Rewriter = (reference) => (meansEntity(reference) ? rewrite(reference) : undefined);
  return rewriteReferences(registry, components, visit, { loose: true });
}

export function respellReferences(
  world: World,
  registry: ComponentRegistry,
  { handle, components }: Pick<Entity, 'handle' | 'components'>,
  respell: Respell,
): JsonObject {
  return rewriteIds(registry, components, (reference) => {
    const found = resolveInScope(world, handle, reference.value);
    return found && respell(world.get(found.target), found.scope, reference);
  });
}

/** Rewrites every reference, anywhere in the World, to an entity whose id has changed. */
export function* followRenamedIds(
  tx: Transaction,
  registry: ComponentRegistry,
  renamed: ReadonlyMap<string, string>,
): Steps {
  if (renamed.size === 0) return;
  for (const [was, id] of renamed) tx.formerly.push({ id, was });
  yield* eachInSteps(tx.world.entities(), (entity) => {
    const components = rewriteIds(registry, entity.components, ({ value: id }) => {
      const next = renamed.get(id);
      return next === undefined || resolveInScope(tx.world, entity.handle, id)?.scope ? undefined : next;
    });
    if (components !== entity.components) tx.restate(entity.handle, { ...entity, components });
  });
}
