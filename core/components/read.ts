import { setVersion, versionsIn } from '../json/long-list';
import { getKey, isJsonArray, isJsonObject, numberOf, setKey, type Json } from '../json/value';
import { defaultValue } from './defaults';
import { formOf, membersOf, type Field } from './field';

function readNumbers(value: Json, count: number): unknown {
  if (!isJsonArray(value) || value.length !== count) return undefined;
  const numbers = value.map(numberOf);
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

/** Undefined if `value` has the wrong shape. */
function readPresent(described: Field, value: Json): unknown {
  if (value === null && described.nullable && !described.optional) return null;
  const field = formOf(described, value);
  switch (field.kind) {
    case 'number': {
      const number = numberOf(value);
      if (number === undefined || !Number.isFinite(number)) return undefined;
      return field.int ? Math.trunc(number) : number;
    }
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'text':
    case 'asset':
    case 'entity':
      return typeof value === 'string' ? value : undefined;
    case 'choice':
      return typeof value === 'string' && field.options.includes(value) ? value : undefined;
    case 'color':
      return readNumbers(value, field.channels ?? 4);
    case 'vector':
      return readNumbers(value, field.size);
    case 'list':
      if (!isJsonArray(value)) return undefined;
      return field.verbatim ? value : value.map((item) => readValue(field.item, item));
    case 'map': {
      if (!isJsonObject(value)) return undefined;
      const entries: Record<string, unknown> = {};
      for (const key of Object.keys(value)) setKey(entries, key, readValue(field.value, value[key]));
      return entries;
    }
    case 'object':
    case 'union': {
      if (!isJsonObject(value)) return undefined;
      const tagged =
        field.kind === 'union'
          ? { [field.tag]: readValue(membersOf(field, null)[field.tag], value[field.tag]) }
          : value;
      const fields = membersOf(field, tagged as Json);
      const members: Record<string, unknown> = {};
      const versions = versionsIn(value);
      for (const key of Object.keys(fields)) {
        const [member, version] = [fields[key], versions?.get(key)];
        if (version && member.kind === 'list' && member.verbatim) setVersion(members, key, version);
        else setKey(members, key, readValue(member, getKey(value, key)));
      }
      return members;
    }
    case 'json':
      return value;
  }
}

const readDefaults = new WeakMap<Field, unknown>();

/** The value with defaults filled in and plain numbers. A part of the wrong shape reads as its default. */
export function readValue(field: Field, value: Json | undefined): unknown {
  const read = value === undefined ? undefined : readPresent(field, value);
  if (read !== undefined) return read;
  if (!readDefaults.has(field)) {
    const fallback = defaultValue(field);
    readDefaults.set(field, fallback === undefined ? undefined : readPresent(field, fallback));
  }
  return readDefaults.get(field);
}
