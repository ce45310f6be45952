/** Taking overrides out of an instance's saved form. */
import type { EntityOverride } from '../document/types';
import { getKey, isEmptyObject, isJsonObject, withKey } from '../json/value';
import type { Json, JsonObject, JsonPath } from '../json/value';
import { IDENTITY, transformsEqual } from '../math/transform';
import type { InstanceDocument, Prefab } from '../world';
import { copyField } from './fields';
import { overrideOf, putOverride } from './keys';
import { contentOf, type Override } from './list-overrides';
import { isListPatch, listItems, listLength, listPatch } from './merge-patch';
import { NO_OVERRIDE, withComponentsOf } from './overrides';

/** The instance without one override. A stale one takes the rest of its key's overrides with it. */
export function withoutOverride(
  instance: InstanceDocument,
  prefab: Prefab,
  { key, field }: Pick<Override, 'key' | 'field'>,
): InstanceDocument {
  const { tree } = prefab;
  if (field.kind === 'removed') {
    const removed = instance.prefab.removed.filter(
      (other) => other !== key && other !== tree.aliases.get(key),
    );
    return { ...instance, prefab: { ...instance.prefab, removed } };
  }
  const withOverride = (own: InstanceDocument, override: EntityOverride): InstanceDocument => {
    const overrides = { ...own.prefab.overrides };
    putOverride(overrides, own.prefab, tree, key, override);
    return { ...own, prefab: { ...own.prefab, overrides } };
  };
  const base = tree.entities.get(key);
  if (!base) return withOverride(instance, NO_OVERRIDE);

  const stored = overrideOf(instance.prefab, tree, key) ?? NO_OVERRIDE;
  const reverted = copyField(contentOf(instance, prefab, key), base, field);
  if (field.kind === 'component') {
    const components = withoutPath(stored.components, [field.key, ...field.path]) as JsonObject | undefined;
    // A list that was stored whole has gone with the path, so what else differs in it is said again.
    return withOverride(instance, withComponentsOf({ ...stored, components }, base, reverted));
  }
  if (field.kind === 'transform') {
    const agrees = transformsEqual(reverted.transform ?? IDENTITY, base.transform ?? IDENTITY);
    const transform = agrees ? undefined : reverted.transform;
    return base === tree.root
      ? withOverride({ ...instance, transform }, { ...stored, transform: undefined })
      : withOverride(instance, { ...stored, transform });
  }
  const rootFields = field.kind === 'name' ? { name: undefined } : { disabled: false };
  const own = base === tree.root ? { ...instance, ...rootFields } : instance;
  return withOverride(own, { ...stored, [field.kind]: undefined });
}

/** A patch without the deepest part of it that covers `path`. Undefined if nothing is left. */
function withoutPath(patch: Json | undefined, [step, ...rest]: JsonPath): Json | undefined {
  if (step === undefined || !isJsonObject(patch)) return undefined;
  if (!isListPatch(patch)) {
    const left = withKey(patch, String(step), withoutPath(getKey(patch, String(step)), rest));
    return isEmptyObject(left) ? undefined : left;
  }
  const items = listItems(patch);
  const item = withoutPath(items.get(Number(step)), rest);
  if (item === undefined) items.delete(Number(step));
  else items.set(Number(step), item);
  return listPatch(items, listLength(patch));
}
