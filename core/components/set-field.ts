import { KilnError } from '../base/problem';
import {
  getKey,
  getPath,
  isJsonArray,
  isJsonObject,
  withKey,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../json/value';
import { defaultValue, presentValue, startingMembers } from './defaults';
import { childField, formOf, membersOf, type Field, type UnionField } from './field';
import type { ComponentRegistry } from './registry';
import { spellValue } from './spell';
import { describeIssue, formatPath } from './validate';

/** Drops the fields that only the old variant had, and adds those that the new one needs. */
function switchVariant(field: UnionField, value: JsonObject, tag: Json): JsonObject {
  const members = membersOf(field, { [field.tag]: tag });
  let kept = value;
  for (const key of Object.keys(membersOf(field, value)))
    if (!getKey(members, key)) kept = withKey(kept, key, undefined);
  const needed = typeof tag === 'string' ? startingMembers(getKey(field.variants, tag) ?? {}) : {};
  return { ...needed, ...kept, [field.tag]: tag };
}

/** What an edit inside `value` starts from: the value, or else the default that the inspector showed. */
function containerOf(field: Field, value: Json | undefined, step: string | number): Json {
  const fits = (candidate: Json | undefined): candidate is Json =>
    typeof step === 'number' ? isJsonArray(candidate) : isJsonObject(candidate);
  if (fits(value)) return value;
  const fallback = spellValue(field, defaultValue(field) ?? presentValue(field));
  return fits(fallback) ? fallback : typeof step === 'number' ? [] : {};
}

/**
 * A copy of `root` with `value`, spelt as its field says, at `path`. Undefined removes a member or a list item.
 * Absent containers on the way start from their defaults. Nothing else is respelt.
 */
export function withFieldValue(
  field: Field,
  root: Json | undefined,
  path: JsonPath,
  value: Json | undefined,
): Json | undefined {
  if (path.length === 0) return value === undefined ? undefined : spellValue(field, value);
  const [step, ...rest] = path;
  const container = containerOf(field, root, step);
  const old = getPath(container, [step]);
  if (value === undefined && old === undefined && rest.length === 0) return root;
  const child = withFieldValue(childField(field, container, step), old, rest, value);
  if (isJsonArray(container)) {
    const index = Number(step);
    if (!Number.isInteger(index) || index < 0 || index > container.length) {
      throw new KilnError('invalid-field', `The list has no item ${index + 1}.`);
    }
    return child === undefined ? container.toSpliced(index, 1) : container.toSpliced(index, 1, child);
  }
  const form = formOf(field, container);
  if (form.kind === 'union' && step === form.tag && child !== undefined && child !== old) {
    return switchVariant(form, container as JsonObject, child);
  }
  return withKey(container as JsonObject, String(step), child);
}

/** The field at `path`, and the value shown there: the stored one, or else its default. */
export function fieldAt(
  root: Field,
  payload: Json | undefined,
  path: JsonPath,
): { field: Field; value: Json | undefined } {
  let field = root;
  let value = payload;
  for (const step of path) {
    const parent = value;
    field = childField(field, parent, step);
    value = getPath(parent, [step]);
    if (value === undefined) value = defaultValue(field);
  }
  return { field, value };
}

/**
 * The payload after one edit, or a KilnError that says why not. Only faults that the edit
 * brings are refused, so a payload that is already broken can be mended one field at a time.
 */
export function editPayload(
  registry: ComponentRegistry,
  key: string,
  before: Json,
  path: JsonPath,
  value: Json | undefined,
): Json {
  const definition = registry.get(key);
  let after = withFieldValue(registry.schemaOf(key), before, path, value) ?? {};
  if (!definition) return after;
  if (definition.adjust && isJsonObject(after) && isJsonObject(before))
    after = definition.adjust(after, before, path);
  const issues = definition.validate(after);
  if (issues.length === 0) return after;
  const earlier = definition.validate(before);
  const known = new Set(earlier.map((issue) => describeIssue(key, issue)));
  const touches = (at: JsonPath): boolean =>
    at.every((step, index) => index >= path.length || path[index] === step);
  const fresh = issues.find(
    (issue) => !known.has(describeIssue(key, issue)) && (earlier.length === 0 || touches(issue.path)),
  );
  if (fresh)
    throw new KilnError('invalid-field', `${formatPath(fresh.path) || definition.label} ${fresh.message}.`);
  return after;
}
