/** Taking overrides out of an instance's saved form. */
import type { EntityContent, EntityOverride } from '../document/types';
import { getKey, isEmptyObject, isJsonObject, withKey } from '../json/value';
import type { Json, JsonObject, JsonPath } from '../json/value';
import { IDENTITY, transformsEqual } from '../math/transform';
import type { InstanceDocument, Prefab } from '../world';
import { copyField } from './fields';
import { overrideOf, putOverride } from './keys';
import { contentOf, type Override } from './list-overrides';
import { isListPatch, listItems, listLength, listPatch } from './merge-patch';
import { NO_OVERRIDE, withComponentsOf } from './overrides';

type Target = Pick<Override, 'key' | 'field'>;

/** The instance without these overrides. A stale one takes the rest of its key's overrides with it. */
export function withoutOverrides(
  instance: InstanceDocument,
  prefab: Prefab,
  targets: readonly Target[],
): InstanceDocument {
  const { tree } = prefab;
  const restored = new Set(
    targets.flatMap(({ key, field }) => (field.kind === 'removed' ? [key, tree.aliases.get(key)] : [])),
  );
  const overrides = { ...instance.prefab.overrides };
  const reference = {
    ...instance.prefab,
    overrides,
    removed: instance.prefab.removed.filter((key) => !restored.has(key)),
  };
  let result: InstanceDocument = { ...instance, prefab: reference };
  for (const target of targets) {
    if (target.field.kind === 'removed') continue;
    const { override, root } = revertField(result, prefab, target);
    putOverride(overrides, reference, tree, target.key, override);
    if (target.key === tree.root.key) result = { ...result, ...root };
  }
  return result;
}

/** What is left of one entity's override and, if it is the root, what changes on the instance itself. */
function revertField(
  instance: InstanceDocument,
  prefab: Prefab,
  { key, field }: Target,
): { override: EntityOverride; root?: Partial<EntityContent> } {
  const { tree } = prefab;
  const base = tree.entities.get(key);
  if (!base) return { override: NO_OVERRIDE };
  const stored = overrideOf(instance.prefab, tree, key) ?? NO_OVERRIDE;
  const reverted = copyField(contentOf(instance, prefab, key), base, field);
  if (field.kind === 'component') {
    const components = withoutPath(stored.components, [field.key, ...field.path]) as JsonObject | undefined;
    // A list that was stored whole has gone with the path, so what else differs in it is said again.
    return { override: withComponentsOf({ ...stored, components }, base, reverted) };
  }
  if (field.kind === 'transform') {
    const agrees = transformsEqual(reverted.transform ?? IDENTITY, base.transform ?? IDENTITY);
    const transform = agrees ? undefined : reverted.transform;
    return {
      override: { ...stored, transform: base === tree.root ? undefined : transform },
      root: { transform },
    };
  }
  const root = field.kind === 'name' ? { name: undefined } : { disabled: false };
  return { override: { ...stored, [field.kind]: undefined }, root };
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
