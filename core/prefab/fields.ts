/** The places in an entity that an override can concern, and how to read and write one. */
import type { EntityContent } from '../document/types';
import { getPath, isJsonArray, isJsonObject, withKey, type Json, type JsonPath } from '../json/value';
import { IDENTITY } from '../math/transform';

export const TRANSFORM_PARTS = ['position', 'rotation', 'scale'] as const;

export type OverrideField =
  | { readonly kind: 'name' | 'disabled' }
  /** The entity as a whole, which the instance does without. */
  | { readonly kind: 'removed' }
  | { readonly kind: 'transform'; readonly part?: (typeof TRANSFORM_PARTS)[number] }
  | { readonly kind: 'component'; readonly key: string; readonly path: JsonPath };

function stepsOf(field: OverrideField): JsonPath {
  if (field.kind === 'component') return [field.kind, field.key, ...field.path];
  return field.kind === 'transform' && field.part ? [field.kind, field.part] : [field.kind];
}

/** Whether `inner` is `outer` or a part of it. */
export function isFieldWithin(inner: OverrideField, outer: OverrideField): boolean {
  const steps = stepsOf(inner);
  return stepsOf(outer).every((step, depth) => depth < steps.length && String(step) === String(steps[depth]));
}

/** The value at a field, as JSON that can be compared and shown. */
export function readField(entity: EntityContent | undefined, field: OverrideField): Json | undefined {
  if (field.kind === 'removed') return entity === undefined;
  if (!entity) return undefined;
  if (field.kind === 'component') return getPath(entity.components, [field.key, ...field.path]);
  if (field.kind !== 'transform') return entity[field.kind];
  const { position, rotation, scale, zLocked = false } = entity.transform ?? IDENTITY;
  return field.part
    ? { position, rotation, scale }[field.part]
    : { position, rotation, scale, z_locked: zLocked };
}

/** `target` with one field as `source` has it. */
export function copyField(target: EntityContent, source: EntityContent, field: OverrideField): EntityContent {
  switch (field.kind) {
    case 'removed':
      return target;
    case 'name':
      return { ...target, name: source.name };
    case 'disabled':
      return { ...target, disabled: source.disabled };
    case 'transform': {
      if (!field.part) return { ...target, transform: source.transform };
      const part = (source.transform ?? IDENTITY)[field.part];
      return { ...target, transform: { ...(target.transform ?? IDENTITY), [field.part]: part } };
    }
    case 'component': {
      const components = copyPath(target.components, source.components, [field.key, ...field.path]);
      return { ...target, components: components as EntityContent['components'] };
    }
  }
}

/** Where either side has no such container, the one above it is copied whole. */
function copyPath(
  target: Json | undefined,
  source: Json | undefined,
  [step, ...rest]: JsonPath,
): Json | undefined {
  if (step === undefined) return source;
  const inner = (): Json | undefined => copyPath(getPath(target, [step]), getPath(source, [step]), rest);
  if (isJsonObject(target) && isJsonObject(source)) return withKey(target, String(step), inner());
  if (!isJsonArray(target) || !isJsonArray(source) || typeof step !== 'number') return source;
  if (step >= target.length || step >= source.length) return source;
  return target.map((item, index) => (index === step ? (inner() ?? null) : item));
}
