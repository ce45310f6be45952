/** Rewriting what entities refer to, while they are in the form that a file holds. */
import { rewriteReferences, type ComponentRegistry, type Rewriter, type WalkOptions } from '../components';
import type { EntityDocument, EntityOverride } from '../document/types';

/** Rewrites the references in an entity's components, or in an instance's overrides. */
export function rewriteEntity(
  registry: ComponentRegistry,
  entity: EntityDocument,
  rewrite: Rewriter,
  options?: WalkOptions,
): EntityDocument {
  const { prefab } = entity;
  if (!prefab)
    return { ...entity, components: rewriteReferences(registry, entity.components, rewrite, options) };
  const overrides = Object.entries(prefab.overrides).map(([key, override]): [string, EntityOverride] => [
    key,
    override.components
      ? { ...override, components: rewriteReferences(registry, override.components, rewrite, options) }
      : override,
  ]);
  return { ...entity, prefab: { ...prefab, overrides: Object.fromEntries(overrides) } };
}
