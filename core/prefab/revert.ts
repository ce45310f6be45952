/** Taking overrides out of an instance's saved form. */
import type { EntityContent, EntityOverride } from '../document/types';
import { isCellsField, shiftOf, valueToCopy, writeFields, type FieldPath } from '../fields';
import { getKey, isEmptyObject, withKey, type JsonObject } from '../json/value';
import { IDENTITY, transformsEqual } from '../math/transform';
import type { InstanceDocument, Prefab } from '../world';
import { moveCorner } from './corners';
import { anchorOf, enginePatch, ITEMS, upgradePatch, withoutItems } from './items';
import { overrideOf, putOverride } from './keys';
import type { Override } from './list-overrides';
import { patchMembers, updateMembers, withoutPath } from './merge-patch';
import { NO_OVERRIDE } from './overrides';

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
  for (const key of new Set(targets.map((target) => target.key))) {
    const base = tree.entities.get(key);
    const [anchor, left] = [instance.prefab, reference].map(
      (stated) => base && anchorOf(base.components, overrideOf(stated, tree, key)?.components),
    );
    if (!anchor || left) continue;
    // Without painted cells, the instance's own transforms put the prefab's corner where they had put the anchor.
    result = moveCorner(result, tree, base!, shiftOf(base!.components, anchor));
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
  if (field.kind === 'component') {
    return { override: { ...stored, components: withoutField(base, stored.components ?? {}, field) } };
  }
  if (field.kind === 'transform') {
    const stated = {
      ...base,
      transform: (base === tree.root ? instance.transform : undefined) ?? stored.transform ?? base.transform,
    };
    const reverted = writeFields(stated, [valueToCopy(stated, base, field)]);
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

function withoutField(
  base: EntityContent,
  stored: JsonObject,
  field: FieldPath & { kind: 'component' },
): JsonObject | undefined {
  const patch = withoutItems(upgradePatch(base.components, stored), field.key, field.path);
  let plain = enginePatch(patch);
  if (!isCellsField(field)) {
    const patched = { ...base, components: patchMembers(base.components, plain) };
    const { components } = writeFields(patched, [valueToCopy(patched, base, field)]);
    // A list that was stored whole goes with the path, so what else differs in it is said again.
    plain = updateMembers(
      (withoutPath(plain, [field.key, ...field.path]) as JsonObject | undefined) ?? {},
      base.components,
      components,
    );
  }
  const left = withKey(plain, ITEMS, getKey(patch, ITEMS));
  return isEmptyObject(left) ? undefined : left;
}
