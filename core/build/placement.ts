/** The saved form of a placed prefab, from its record and its pins. */
import type { EntityContent, EntityDocument, EntityOverride } from '../document/types';
import { EMPTY_OBJECT, getKey, isEmptyObject, setKey } from '../json/value';
import { IDENTITY, type Transform3D } from '../math';
import { collapseInstance } from '../prefab/collapse';
import { expandInstance } from '../prefab/expand';
import type { InstanceDocument, Prefab } from '../world';
import { applyEdits, fieldName, REMOVED } from './fields';
import type { Placement } from './records';
import type { Edits } from './state';

/** `entity` is the record as a plain entity. `current` fills gaps while the prefab cannot be read. */
export function placedInstance(
  entity: EntityDocument,
  placement: Placement,
  prefab: Prefab,
  pins: Edits | undefined,
  current: Transform3D | undefined,
): InstanceDocument {
  const { root } = prefab.tree;
  const { source, removed, transform: parts = {} } = placement;
  const overrides: Record<string, EntityOverride> = { ...placement.overrides };
  if (!isEmptyObject(entity.components)) {
    setKey(overrides, root.key, { ...getKey(overrides, root.key), components: entity.components });
  }
  const base = (prefab.failure ? current : root.transform) ?? IDENTITY;
  const stored: InstanceDocument = {
    ...entity,
    transform: isEmptyObject(parts) ? entity.transform : { ...base, ...parts },
    components: EMPTY_OBJECT,
    prefab: { source, overrides, removed },
  };
  if (!pins) return stored;

  // Pins are applied as the hand edits were made, on the expanded entities, and collapse to the same overrides.
  const members = new Map<string, EntityContent>();
  const gone = new Set<string | undefined>();
  for (const member of expandInstance(stored, prefab)) {
    const { key } = member.link!;
    const inner = key === root.key ? undefined : key;
    const isRemoved =
      inner !== undefined && (pins.has(fieldName({ inner, path: [REMOVED] })) || gone.has(member.parent));
    if (isRemoved) gone.add(member.id);
    else members.set(key, applyEdits(member, pins, inner));
  }
  return collapseInstance({ stored, prefab }, (key) => members.get(key));
}
