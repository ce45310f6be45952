import { childField, defaultValue, formOf, FREE_JSON, membersOf, type Field } from '../../components';
import { getKey, isJsonArray, isJsonObject, numberOf, type Json } from '../../json/value';
import type { Value } from './model';

/** Looks up what a field refers to. */
export interface Lookup {
  entity(reference: string): Value;
  asset(reference: string): Value;
}

const AS_TEXT: Lookup = {
  entity: (value) => ({ type: 'text', value }),
  asset: (value) => ({ type: 'text', value }),
};

/** A payload with its defaults filled in. What no schema describes is typed by how it is written. */
export function typedValue(saved: Json | undefined, described: Field = FREE_JSON, lookup = AS_TEXT): Value {
  const json = saved === undefined ? (defaultValue(described) ?? null) : saved;
  const field = formOf(described, json);
  const number = numberOf(json);
  if (number !== undefined) {
    const whole = field.kind === 'number' ? field.int : typeof json === 'number' && Number.isInteger(json);
    return { type: whole ? 'int' : 'float', value: number };
  }
  if (typeof json === 'boolean') return { type: 'bool', value: json };
  if (typeof json === 'string' || (json === null && field.kind === 'entity')) {
    if (field.kind === 'entity' || field.kind === 'asset') return lookup[field.kind](json ?? '');
    return { type: 'text', value: json! };
  }
  const member = (value: Json | undefined, step: string | number): Value =>
    typedValue(value, childField(field, json, step), lookup);
  if (isJsonArray(json)) {
    if (field.kind === 'color') return { type: 'color', value: json.map((part) => numberOf(part) ?? 0) };
    return { type: field.kind === 'vector' ? 'vector' : 'list', value: json.map(member) };
  }
  if (!isJsonObject(json)) return { type: 'null', value: null };
  const known = field.kind === 'object' || field.kind === 'union' ? membersOf(field, json) : {};
  const filled = Object.keys(known).filter((key) => defaultValue(known[key]) !== undefined);
  const keys = [...new Set([...filled, ...Object.keys(json)])];
  return { type: 'object', value: new Map(keys.map((key) => [key, member(getKey(json, key), key)])) };
}

export function membersIn(value: Value): ReadonlyMap<string, Value> {
  return value.type === 'object' ? value.value : new Map();
}

export function plainValue({ type, value }: Value): Json {
  if (type === 'object') return Object.fromEntries([...value].map(([key, each]) => [key, plainValue(each)]));
  return type === 'list' || type === 'vector' ? value.map(plainValue) : (value as Json);
}
