import { isJsonArray, isJsonObject, setKey, type Json, type JsonObject } from '../json/value';
import { childField, formOf, membersOf, type Field, type Fields } from './field';
import { spellValue } from './spell';

function lowest(field: { min?: number; max?: number; above?: number }): number {
  if (field.above !== undefined && field.above >= 0) return Math.min(field.above + 1, field.max ?? Infinity);
  return Math.min(Math.max(0, field.min ?? 0), field.max ?? Infinity);
}

/** The members that a new object must or should spell out. */
export function startingMembers(fields: Fields, explicit = false): JsonObject {
  const members: Record<string, Json> = {};
  for (const [key, field] of Object.entries(fields)) {
    if (field.required || field.initial !== undefined || (explicit && !field.optional)) {
      setKey(members, key, createValue(field));
    }
  }
  return members;
}

function emptyValue(field: Field): Json {
  switch (field.kind) {
    case 'number':
      return lowest(field);
    case 'boolean':
      return false;
    case 'text':
    case 'asset':
    case 'entity':
      return '';
    case 'choice':
      return field.options[0] ?? '';
    case 'color':
      return new Array<number>(field.channels ?? 4).fill(1);
    case 'vector':
      return new Array<number>(field.size).fill(lowest(field));
    case 'list':
      return [];
    case 'map':
      return {};
    case 'object':
      return startingMembers(field.fields, field.explicit);
    case 'union': {
      const tag = { [field.tag]: Object.keys(field.variants)[0] };
      return { ...startingMembers(membersOf(field, tag)), ...tag };
    }
    case 'either':
      return createValue(field.forms[0]);
    case 'json':
      return null;
  }
}

/** What the field means when it is absent; undefined if it is optional. Its numbers are not yet spelt. */
export function defaultValue(field: Field): Json | undefined {
  if (field.default !== undefined) return field.default;
  if (field.optional) return undefined;
  if (field.nullable) return null;
  return field.required && field.initial !== undefined ? field.initial : emptyValue(field);
}

/** The value that a new component, list item or map entry starts with. */
export function createValue(field: Field): Json {
  return spellValue(field, field.initial ?? defaultValue(field) ?? null);
}

/** As `createValue`, but never null: for switching on a field that is null or absent. */
export function presentValue(field: Field): Json {
  return spellValue(field, field.initial ?? field.default ?? emptyValue(field));
}

/** The value with each required member that it lacks, at any depth. */
export function withRequired(described: Field, value: Json): Json {
  const field = formOf(described, value);
  if (field.kind === 'json') return value;
  if (isJsonArray(value))
    return field.kind === 'list' && !field.bulk ? value.map((item) => withRequired(field.item, item)) : value;
  if (!isJsonObject(value)) return value;
  const members =
    field.kind === 'object' || field.kind === 'union' ? Object.entries(membersOf(field, value)) : [];
  return Object.fromEntries([
    ...members.filter(([, member]) => member.required).map(([key, member]) => [key, createValue(member)]),
    ...Object.keys(value).map((key) => [key, withRequired(childField(field, value, key), value[key])]),
  ]) as JsonObject;
}
