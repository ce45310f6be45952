import type { EntityOverride, SceneDocument } from '../document/types';
import { isEmptyObject } from '../json/value';
import { transformsEqual } from '../math';
import type { InstanceDocument, Prefab } from '../world';
import { collapseWorld } from './collapse';
import { hasOldCorners } from './corners';
import { expandInstance, type PrefabSource } from './expand';
import { enginePatch, itemisedFields, upgradePatch } from './items';
import { isInstanceDocument, overrideOf, putOverride } from './keys';
import { loadWorld } from './load';
import { updateMembers } from './merge-patch';

/** The document with `kiln.items` said by the engine's own patches, which hold for the prefabs as they are now. */
export function withPlainOverrides(saved: SceneDocument, prefabs: PrefabSource): SceneDocument {
  // Without its painted cells, an instance could no longer be restated for a map that has grown.
  const isOld = saved.entities.some(
    (entity) => entity.prefab && hasOldCorners(entity, prefabs.get(entity.prefab.source).tree),
  );
  const document = isOld ? collapseWorld(loadWorld(saved, prefabs), saved.kind) : saved;
  const entities = document.entities.map((entity) => {
    if (!isInstanceDocument(entity)) return entity;
    const hasItems = Object.values(entity.prefab.overrides).some(
      ({ components }) => itemisedFields(components).length > 0,
    );
    return hasItems ? plainInstance(entity, prefabs.get(entity.prefab.source)) : entity;
  });
  return { ...document, entities };
}

function plainInstance(stored: InstanceDocument, prefab: Prefab): InstanceDocument {
  const { tree } = prefab;
  const overrides: Record<string, EntityOverride> = { ...stored.prefab.overrides };
  let instance: InstanceDocument = { ...stored, prefab: { ...stored.prefab, overrides } };
  for (const member of expandInstance(stored, prefab)) {
    const base = tree.entities.get(member.link!.key)!;
    let override = overrideOf(stored.prefab, tree, base.key) ?? {};
    if (override.components) {
      const patch = enginePatch(upgradePatch(base.components, override.components));
      const components = updateMembers(patch, base.components, member.components);
      override = { ...override, components: isEmptyObject(components) ? undefined : components };
    }
    const isRoot = base === tree.root;
    const stated = (isRoot ? stored.transform : undefined) ?? override.transform ?? base.transform;
    if (!transformsEqual(stated, member.transform)) {
      if (isRoot) instance = { ...instance, transform: member.transform };
      else override = { ...override, transform: member.transform };
    }
    putOverride(overrides, stored.prefab, tree, base.key, override);
  }
  return instance;
}
