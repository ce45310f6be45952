import {
  entriesOf,
  getKey,
  isJsonArray,
  isJsonObject,
  objectAt,
  type Json,
  type JsonObject,
} from '../json/value';
import type { Rewrite } from './rewrite';

export interface EnumRename {
  readonly name: string;
  readonly newName: string;
  /** The new name by the old. */
  readonly values: ReadonlyMap<string, string>;
}

/** Carries every field that holds a value of these enums over to its new name. */
export function enumRename(renames: readonly EnumRename[]): Rewrite {
  const names = renames.flatMap(({ values }) => [...values.keys()]);
  return {
    fields: true,
    names,
    rewrite: ({ choice, value }) => renames.find(({ name }) => name === choice?.enum)?.values.get(value),
    doubts: ({ value, partial }) => !partial && names.includes(value),
  };
}

/** The same for a declared component or field: the enums that it names, and its defaults. */
export function renameInDeclaration(declaration: Json, renames: readonly EnumRename[]): Json {
  if (!isJsonObject(declaration)) return declaration;
  const renameOf = ({ enum: wanted }: JsonObject): EnumRename | undefined =>
    renames.find(({ name }) => name === wanted);
  const within = (field: JsonObject, value: Json): Json => {
    if (typeof value === 'string') return renameOf(field)?.values.get(value) ?? value;
    if (isJsonArray(value)) return value.map((item) => within(objectAt(field.item), item));
    return mapMembers(value, (member, key) =>
      within(objectAt(field.value ?? getKey(objectAt(field.fields), key)), member),
    );
  };
  return mapMembers(declaration, (member, key) => {
    if (key === 'enum') return renameOf(declaration)?.newName ?? member;
    if (key === 'default') return within(declaration, member);
    if (key === 'fields') return mapMembers(member, (field) => renameInDeclaration(field, renames));
    return key === 'item' || key === 'value' ? renameInDeclaration(member, renames) : member;
  });
}

function mapMembers(object: Json, change: (member: Json, key: string) => Json): Json {
  if (!isJsonObject(object)) return object;
  return Object.fromEntries(entriesOf(object).map(([key, member]) => [key, change(member, key)]));
}
