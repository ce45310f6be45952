/** The saved form of a placed prefab, from its record and its pins. */
import { KilnError } from '../base/problem';
import type { EntityContent, EntityDocument, EntityOverride } from '../document/types';
import { asCellPatch, cornerOf, gridOf, isCellsField, shifted, shiftOf, type ParentFrame } from '../fields';
import { EMPTY_OBJECT, getKey, isEmptyObject, jsonEqual, setKey, type JsonObject } from '../json/value';
import { IDENTITY, type Transform3D } from '../math';
import { buildsIn } from '../prefab/builds';
import { collapseInstance } from '../prefab/collapse';
import { expandInstance } from '../prefab/expand';
import { upgradePatch, withCells } from '../prefab/items';
import { overrideOf, putOverride } from '../prefab/keys';
import type { InstanceDocument, Prefab, PrefabEntity } from '../world';
import { applyEdits, nameOf, valuesOf } from './fields';
import { FIRST_BUILDER, type Placement } from './records';
import type { Edits } from './state';

/** `entity` is the record as a plain entity. `current` fills gaps while the prefab cannot be read. */
export function placedInstance(
  entity: EntityDocument,
  placement: Placement,
  prefab: Prefab,
  pins: Edits | undefined,
  current: Transform3D | undefined,
  frame: ParentFrame,
): InstanceDocument {
  const { root } = prefab.tree;
  const { source, removed, transform: parts = {} } = placement;
  const overrides: Record<string, EntityOverride> = { ...placement.overrides };
  if (!isEmptyObject(entity.components)) {
    setKey(overrides, root.key, { ...getKey(overrides, root.key), components: entity.components });
  }
  const forBuilder = getKey(overrides, FIRST_BUILDER)?.components;
  delete overrides[FIRST_BUILDER];
  if (forBuilder && !prefab.failure) {
    const [key] = buildsIn(prefab).byTarget.keys();
    if (key === undefined)
      throw new KilnError(
        'bad-options',
        `Cannot give "${entity.name}" params or a seed: "${source}" has no builder.`,
      );
    const override = getKey(overrides, key);
    setKey(overrides, key, { ...override, components: { ...override?.components, ...forBuilder } });
  }
  for (const [key, given] of Object.entries(placement.innerTransforms ?? {})) {
    const transform = withParts(prefab, prefab.tree.entities.get(key), given);
    setKey(overrides, key, { ...getKey(overrides, key), transform });
  }
  const base = prefab.failure ? { ...root, transform: current } : root;
  const stored: InstanceDocument = {
    ...entity,
    transform: isEmptyObject(parts) ? entity.transform : withParts(prefab, base, parts),
    components: EMPTY_OBJECT,
    prefab: { source, overrides, removed },
  };
  if (!pins && cornerOf(frame.was).join() === cornerOf(frame.is).join()) return stored;
  const edits: Edits = pins ?? new Map();

  // A pinned cell is said even where the prefab agrees with it today, since the prefab changes without a run.
  for (const { key, components } of prefab.tree.entities.values()) {
    const pinned =
      gridOf(components) &&
      valuesOf(edits, key === root.key ? undefined : key).find(({ field }) => isCellsField(field));
    if (!pinned) continue;
    const override = overrideOf(stored.prefab, prefab.tree, key);
    const patch = withCells(
      components,
      upgradePatch(components, override?.components ?? {}),
      asCellPatch(pinned.value),
      cornerOf(components),
    );
    putOverride(overrides, stored.prefab, prefab.tree, key, { ...override, components: patch });
  }

  // Pins are applied as the hand edits were made, on the expanded entities, and collapse to the same overrides.
  const members = new Map<string, EntityContent>();
  const shown = new Map<string | undefined, JsonObject>();
  const gone = new Set<string | undefined>();
  for (const member of expandInstance(stored, prefab)) {
    const { key } = member.link!;
    const inner = key === root.key ? undefined : key;
    const isRemoved =
      inner !== undefined && (edits.has(nameOf({ kind: 'removed' }, inner)) || gone.has(member.parent));
    const parent =
      inner === undefined ? frame : { was: shown.get(member.parent), is: shown.get(member.parent) };
    shown.set(member.id, member.components);
    if (isRemoved) gone.add(member.id);
    else members.set(key, applyEdits(member, edits, inner, parent));
  }
  return collapseInstance({ stored, prefab }, (key) => members.get(key));
}

/** A script places a map by its cell 0, 0, and what lies under one from there, so that growth moves neither. */
function withParts(
  { tree }: Prefab,
  base: PrefabEntity | undefined,
  parts: Partial<Transform3D>,
): Transform3D {
  const parent = base?.parent === undefined ? undefined : tree.entities.get(base.parent);
  const [own, above] = [shiftOf(base?.components), shiftOf(parent?.components)];
  return shifted({ ...(shifted(base?.transform, own, above, -1) ?? IDENTITY), ...parts }, own, above)!;
}

/** `instance` with the patches by index that `saved` has, where those say the same cells, so that a run changes no byte. */
export function spelledLike(
  instance: InstanceDocument,
  saved: InstanceDocument,
  { tree }: Prefab,
): InstanceDocument {
  const overrides = { ...instance.prefab.overrides };
  for (const [key, override] of Object.entries(overrides)) {
    const [base, components] = [tree.entities.get(key), getKey(saved.prefab.overrides, key)?.components];
    const upgraded = base && components && upgradePatch(base.components, components);
    if (upgraded !== components && upgraded && jsonEqual(upgraded, override.components))
      setKey(overrides, key, { ...override, components });
  }
  return { ...instance, prefab: { ...instance.prefab, overrides } };
}
