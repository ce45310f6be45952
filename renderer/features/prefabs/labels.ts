import { childField, labelOf, type ComponentRegistry } from '../../../core/components';
import { isCellsField, type FieldPath } from '../../../core/fields';
import type { OverrideRow } from '../../../core/protocol/features/prefabs';

/** Such as "Sprite › Tint", in the inspector's own words. */
export function fieldLabel(field: FieldPath, registry: ComponentRegistry): string {
  if (field.kind === 'removed') return 'Entity';
  if (field.kind === 'transform') return labelOf(field.part ?? 'transform');
  if (field.kind !== 'component') return labelOf(field.kind);
  let described = registry.schemaOf(field.key);
  const steps = field.path.map((step) => {
    described = childField(described, undefined, step);
    return typeof step === 'number' ? String(step + 1) : labelOf(step, described);
  });
  return [registry.get(field.key)?.label ?? field.key, ...steps].join(' › ');
}

/** What an override does: "removed", "added", or the prefab's value and the instance's. */
export function changeLabel({ field, prefabValue, value, stale }: OverrideRow): string {
  if (field.kind === 'removed' || (value === undefined && !stale)) return 'removed';
  if (stale || isCellsField(field)) return value ?? '';
  if (prefabValue === undefined)
    return field.kind === 'component' && field.path.length === 0 ? 'added' : `not set → ${value}`;
  return prefabValue === value ? `${value}, as in the prefab` : `${prefabValue} → ${value}`;
}
