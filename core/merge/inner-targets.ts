import { innerTargets } from '../build/remap';
import { isEmptyOverride, type EntityDocument } from '../document';
import { EMPTY_OBJECT, getKey, isEmptyObject, withKey } from '../json/value';
import type { EntityMap } from './hierarchy';
import { mapVersions, type Versions } from './types';

/** A builder inside an instance keeps its state in an override. For `work`, each is an entity like any other target. */
export function withInnerTargets(
  versions: Versions<EntityMap>,
  work: (versions: Versions<EntityMap>) => Versions<EntityMap>,
): Versions<EntityMap> {
  const inner = new Map<string, { holder: string; key: string }>();
  for (const entities of Object.values(versions))
    for (const entity of entities.values())
      for (const key of innerTargets(entity)) inner.set(`${entity.id}/${key}`, { holder: entity.id, key });
  // An unpacked instance has the entity itself.
  for (const id of inner.keys())
    if (Object.values(versions).some((entities) => entities.has(id))) inner.delete(id);
  if (inner.size === 0) return work(versions);

  const lifted = mapVersions(versions, (entities) => {
    const all = new Map(entities);
    for (const [id, { holder, key }] of inner) {
      const prefab = entities.get(holder)?.prefab;
      const editor = withKey(EMPTY_OBJECT, 'build', prefab && getKey(prefab.overrides, key)?.editor?.build);
      if (prefab) all.set(id, { id, parent: holder, components: EMPTY_OBJECT, disabled: false, editor });
    }
    return all;
  });
  return mapVersions(work(lifted), (entities) => {
    const saved = new Map<string, EntityDocument>(entities);
    for (const [id, { holder, key }] of inner) {
      const [target, instance] = [saved.get(id), saved.get(holder)];
      saved.delete(id);
      if (!target || !instance?.prefab) continue;
      const before = getKey(instance.prefab.overrides, key);
      const editor = withKey(before?.editor ?? EMPTY_OBJECT, 'build', target.editor.build);
      const override = { ...before, editor: isEmptyObject(editor) ? undefined : editor };
      const overrides = withKey(
        instance.prefab.overrides,
        key,
        isEmptyOverride(override) ? undefined : override,
      );
      saved.set(holder, { ...instance, prefab: { ...instance.prefab, overrides } });
    }
    return saved;
  });
}
