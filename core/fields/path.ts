import type { JsonPath } from '../json/value';
import { isGridKey } from './grid';
import { identityOf } from './items';

export const TRANSFORM_PARTS = ['position', 'rotation', 'scale'] as const;

/** A place in an entity. In a component's `path`, a number is an index into a list, and a text an item's identity. */
export type FieldPath =
  | { readonly kind: 'name' | 'disabled' }
  /** The entity as a whole, which an instance does without. */
  | { readonly kind: 'removed' }
  | { readonly kind: 'transform'; readonly part?: (typeof TRANSFORM_PARTS)[number] | 'zLocked' }
  /** The path of a whole component is empty. */
  | { readonly kind: 'component'; readonly key: string; readonly path: JsonPath };

type CellsField = { readonly kind: 'component'; readonly key: string; readonly path: readonly ['cells'] };

/** The field that stands for a grid's cells. Its value is a `CellPatch`, which names only some of them. */
export function cellsField(key: string): FieldPath {
  return { kind: 'component', key, path: ['cells'] };
}

export function isCellsField(field: FieldPath | undefined): field is CellsField {
  return field?.kind === 'component' && isGridKey(field.key) && field.path.join('/') === 'cells';
}

type ItemField = {
  readonly kind: 'component';
  readonly key: string;
  readonly path: readonly [string, string];
};

/** Whether a field is one item of a set or a positioned list. */
export function isItemField(field: FieldPath): field is ItemField {
  return (
    field.kind === 'component' &&
    field.path.length === 2 &&
    typeof field.path[1] === 'string' &&
    !!identityOf(field.key, field.path[0])
  );
}

/** `['position']`, or `['components', key, …]`. */
export function stepsOf(field: FieldPath): JsonPath {
  if (field.kind === 'component') return ['components', field.key, ...field.path];
  return [(field.kind === 'transform' && field.part) || field.kind];
}

/** Undefined for steps that name no field. */
export function fieldFromSteps([first, key, ...path]: JsonPath): FieldPath | undefined {
  if (first === 'components') return typeof key === 'string' ? { kind: 'component', key, path } : undefined;
  if (key !== undefined) return undefined;
  if (first === 'name' || first === 'disabled' || first === 'removed' || first === 'transform')
    return { kind: first };
  const part = [...TRANSFORM_PARTS, 'zLocked' as const].find((name) => name === first);
  return part && { kind: 'transform', part };
}

/** Whether `inner` is `outer` or a part of it. */
export function isFieldWithin(inner: FieldPath, outer: FieldPath): boolean {
  if (outer.kind === 'transform' && !outer.part) return inner.kind === 'transform';
  const steps = stepsOf(inner);
  return stepsOf(outer).every((step, depth) => depth < steps.length && String(step) === String(steps[depth]));
}
