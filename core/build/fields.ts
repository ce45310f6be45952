/**
 * The saved form of notes and pins. Each is named by its `FieldPath` as a text: `position`, or
 * `components/sindri.sprite/tint`, in which `#3` is an index. On a placed prefab, `inner/<key>/` in front reaches
 * one of its entities. A map has one, `components/sindri.tilemap/cells`, whose values name only the painted cells.
 * Positions are those of `atOrigin`, so they hold however a map grows.
 */
import type { EntityContent } from '../document/types';
import { asCellPatch, atOrigin, diffFields, fieldFromSteps, isCellsField, overlayCells } from '../fields';
import { readField, stepsOf, writeInPlace, type FieldValue, type FieldPath } from '../fields';
import type { ParentFrame, Patches } from '../fields';
import type { Json, JsonObject, JsonPath } from '../json/value';
import type { Entity, World } from '../world';
import { escapeSegment, splitPath, unescapeSegment } from './keys';
import type { Edits, FieldEdit } from './state';

export interface FieldName {
  /** The key of an entity inside a placed prefab. */
  readonly inner?: string;
  /** See `stepsOf`. */
  readonly path: JsonPath;
}

export function fieldName({ inner, path }: FieldName): string {
  const steps = inner === undefined ? path : ['inner', inner, ...path];
  return steps.map((step) => (typeof step === 'number' ? `#${step}` : escapeSegment(step))).join('/');
}

export function nameOf(field: FieldPath, inner?: string): string {
  return fieldName({ inner, path: stepsOf(field) });
}

/** A name that means no field has none. */
export function parseField(name: string): FieldName & { readonly field?: FieldPath } {
  const steps = splitPath(name).map((step) =>
    /^#\d+$/.test(step) ? Number(step.slice(1)) : unescapeSegment(step),
  );
  const [inner, path] = steps[0] === 'inner' ? [String(steps[1]), steps.slice(2)] : [undefined, steps];
  return { inner, path, field: fieldFromSteps(path) };
}

/** Whether the values of this note or pin are `CellPatch`es. */
export function namesCells(name: string): boolean {
  return name.endsWith('/cells') && isCellsField(parseField(name).field);
}

/** Sets a note or a pin. Cells are added to those that it has. */
export function putEdit(edits: Edits, name: string, edit: FieldEdit): void {
  const earlier = namesCells(name) ? edits.get(name) : undefined;
  const value = earlier && overlayCells(asCellPatch(earlier.value), asCellPatch(edit.value));
  edits.set(name, value ? { ...edit, value } : edit);
}

/** The edits of `lower`, and over them those of `upper`. */
export function stackEdits(lower: Edits | undefined, upper: Edits | undefined): Edits | undefined {
  if (!lower || !upper) return lower ?? upper;
  const edits = new Map(lower);
  for (const [name, edit] of upper) putEdit(edits, name, edit);
  return edits;
}

/** The entity that a field of the built entity `built` lies on. */
export function holderOf(world: World, built: Entity, inner: string | undefined): Entity | undefined {
  const handle = inner === undefined ? built.handle : world.find(`${built.id}/${inner}`);
  return handle === undefined ? undefined : world.get(handle);
}

/** What a built entity holds in a field now. Of a map, the cells that `mask` names. */
export function liveValue(world: World, built: Entity, name: string, mask?: Json): Json | undefined {
  const { inner, field } = parseField(name);
  const holder = holderOf(world, built, inner);
  if (!holder || !field) return undefined;
  return readField(atOrigin(holder, parentComponents(world, holder)), field, mask);
}

export function parentComponents(world: World, { parent }: Entity): JsonObject | undefined {
  return parent === undefined ? undefined : world.get(parent).components;
}

/** Each field in which two states of an entity differ, with the value before as `built`. */
export function diffEdits(
  before: EntityContent,
  after: EntityContent,
  inner?: string,
  patches?: Patches,
): Edits {
  const changes = diffFields(before, after, patches);
  return new Map(changes.map(({ field, value, was }) => [nameOf(field, inner), { value, built: was }]));
}

/** Those of `edits` that concern the entity itself, or its inner entity `inner`. */
export function valuesOf(edits: ReadonlyMap<string, FieldEdit>, inner?: string): FieldValue[] {
  return [...edits].flatMap(([name, { value }]) => {
    const parsed = parseField(name);
    return parsed.inner === inner && parsed.field ? [{ field: parsed.field, value }] : [];
  });
}

export function applyEdits<T extends EntityContent>(
  content: T,
  edits: ReadonlyMap<string, FieldEdit>,
  inner?: string,
  parent?: ParentFrame,
): T {
  return writeInPlace(content, valuesOf(edits, inner), parent);
}
