/**
 * A placed prefab can lose a pinned entity, and regain it while no builder runs. So its instance goes on saying those
 * pins, as overrides with no target. Those cannot be exact without the entity, so its return also outdates the build.
 */
import type { EntityOverride } from '../document/types';
import { isCellsField, isItemField, writeFields, type FieldValue } from '../fields';
import { EMPTY_OBJECT, getKey, setKey, type Json, type JsonObject } from '../json/value';
import { canonicalKey } from '../prefab/keys';
import { patchMembers } from '../prefab/merge-patch';
import type { InstanceDocument, Prefab, World } from '../world';
import { parseField, valuesOf } from './fields';
import { ownedUnder, type Target } from './ownership';
import { readState, type Edits } from './state';

function pinnedKeys(pins: Edits): string[] {
  return [...new Set([...pins.keys()].flatMap((name) => parseField(name).inner ?? []))];
}

/** The keys of the pinned entities that a prefab lacks. */
export function lostKeys(pins: Edits, { tree }: Prefab): string[] {
  return pinnedKeys(pins).filter((key) => canonicalKey(tree, key) === undefined);
}

/** `instance` with what `saved` says of the lost entities, so that a run changes no byte. */
export function keepingWaitingPins(
  instance: InstanceDocument,
  saved: InstanceDocument,
  prefab: Prefab,
  pins: Edits,
): InstanceDocument {
  const lost = lostKeys(pins, prefab);
  if (lost.length === 0) return instance;
  const kept = Object.entries(saved.prefab.overrides).filter(([key]) => lost.includes(key));
  const overrides = { ...instance.prefab.overrides, ...Object.fromEntries(kept) };
  const gone = saved.prefab.removed.filter((key) => lost.includes(key) && valuesOf(pins, key).some(removes));
  const removed = [...new Set([...instance.prefab.removed, ...gone])];
  return { ...instance, prefab: { ...instance.prefab, overrides, removed } };
}

/** `instance` with the pins of the lost entities, for when nothing has said them yet. */
export function statingWaitingPins(
  instance: InstanceDocument,
  prefab: Prefab,
  pins: Edits,
): InstanceDocument {
  const lost = lostKeys(pins, prefab);
  if (lost.length === 0) return instance;
  const overrides = { ...instance.prefab.overrides };
  const removed = new Set(instance.prefab.removed);
  for (const key of lost) {
    const values = valuesOf(pins, key);
    if (values.some(removes)) removed.add(key);
    const override = values.reduce(withValue, getKey(overrides, key));
    if (override) setKey(overrides, key, override);
  }
  return { ...instance, prefab: { ...instance.prefab, overrides, removed: [...removed] } };
}

function removes({ field }: FieldValue): boolean {
  return field.kind === 'removed';
}

/** Cells and the items of lists are said against what the entity has, so those wait for a run. */
function withValue(override: EntityOverride | undefined, pin: FieldValue): EntityOverride | undefined {
  const { field, value } = pin;
  if (field.kind === 'removed' || value === undefined) return override;
  if (field.kind !== 'component') {
    const blank = { components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT };
    return { ...override, [field.kind]: writeFields({ ...override, ...blank }, [pin])[field.kind] };
  }
  const steps = [field.key, ...field.path];
  if (steps.some((step) => typeof step === 'number') || isCellsField(field) || isItemField(field))
    return override;
  const patch = steps.reduceRight<Json>((inner, step) => ({ [step]: inner }), value) as JsonObject;
  return { ...override, components: patchMembers(override?.components ?? EMPTY_OBJECT, patch) };
}

/** The prefabs that a target has placed, and whose instances say pins of entities that they lack. */
export function awaitedSources(world: World, target: Target): string[] {
  const pins = [...readState(target.editor).pins].filter(([, edits]) => pinnedKeys(edits).length > 0);
  if (pins.length === 0) return [];
  const { byKey } = ownedUnder(world, target.handle, target.id);
  return pins.flatMap(([key, edits]) => {
    const instance = byKey.has(key) ? world.get(byKey.get(key)!).instance : undefined;
    if (!instance) return [];
    const { source, overrides } = instance.stored.prefab;
    return lostKeys(edits, instance.prefab).some((lost) => Object.hasOwn(overrides, lost)) ? source : [];
  });
}
