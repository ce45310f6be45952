import { FREE_JSON, type Field } from '../../../core/components';
import { float } from '../../../core/json/number';
import {
  ExactNumber,
  getPath,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  numberOf,
  type Json,
} from '../../../core/json/value';

/** One value for each thing being edited. */
export type Values = readonly (Json | undefined)[];

export const MIXED = 'Mixed';

export function isMixed(values: Values): boolean {
  const [first] = values;
  const number = numberOf(first);
  return values.some((value) =>
    number === undefined ? !jsonEqual(value, first) : numberOf(value) !== number,
  );
}

export function childValues(values: Values, step: string | number): Values {
  const path = [step];
  return values.map((value) => getPath(value, path));
}

/** The keys that every one of the values has. */
export function sharedKeys(values: Values): string[] {
  const [first] = values;
  if (!isJsonObject(first)) return [];
  return Object.keys(first)
    .filter((key) => values.every((value) => isJsonObject(value) && Object.hasOwn(value, key)))
    .sort();
}

export function isFloat(value: Json | undefined): boolean {
  return value instanceof ExactNumber
    ? /[.e]/.test(value.text)
    : typeof value === 'number' && !Number.isInteger(value);
}

export interface JsonType {
  readonly label: string;
  readonly field: Field;
  holds(value: Json | undefined): boolean;
  /** Keeps what it can of a value of another type. */
  from(value: Json | undefined): Json;
}

const asNumber = (value: Json | undefined): number =>
  numberOf(value) ?? (typeof value === 'string' && Number.isFinite(Number(value)) ? Number(value) : 0);

/** The kinds of value in free JSON, each with the field that edits it. */
export const JSON_TYPES: readonly JsonType[] = [
  {
    label: 'Text',
    field: { kind: 'text' },
    holds: (value) => typeof value === 'string',
    from: (value) => String(numberOf(value) ?? (typeof value === 'boolean' ? value : '')),
  },
  {
    label: 'Whole number',
    field: { kind: 'number', step: 1 },
    holds: (value) => numberOf(value) !== undefined && !isFloat(value),
    from: (value) => Math.round(asNumber(value)) + 0,
  },
  {
    label: 'Decimal number',
    field: { kind: 'number' },
    holds: isFloat,
    from: (value) => float(asNumber(value)),
  },
  {
    label: 'Toggle',
    field: { kind: 'boolean' },
    holds: (value) => typeof value === 'boolean',
    from: (value) => value === 'true',
  },
  { label: 'List', field: { kind: 'list', item: FREE_JSON }, holds: isJsonArray, from: () => [] },
  { label: 'Object', field: { kind: 'map', value: FREE_JSON }, holds: isJsonObject, from: () => ({}) },
  {
    label: 'Null',
    field: FREE_JSON,
    holds: (value) => value === null || value === undefined,
    from: () => null,
  },
];

export function jsonTypeOf(value: Json | undefined): JsonType {
  return JSON_TYPES.find((type) => type.holds(value))!;
}
