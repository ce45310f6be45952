import {
  ExactNumber,
  getKey,
  isJsonArray,
  isJsonObject,
  numberOf,
  type Json,
  type JsonPath,
} from '../json/value';
import { childField, formOf, membersOf, type Field, type NumberRange } from './field';

/** Something wrong inside a payload. The message reads on from the name of the field. */
export interface FieldIssue {
  readonly path: JsonPath;
  readonly message: string;
}

/** A broken tilemap could otherwise report a million of them. */
const MAX_ISSUES = 20;

/** `clips.run.frames[2]`. */
export function formatPath(path: JsonPath): string {
  return path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step))
    .join('');
}

/** `sindri.sprite: tint must be a list of 4 numbers`. */
export function describeIssue(component: string, { path, message }: FieldIssue): string {
  return path.length ? `${component}: ${formatPath(path)} ${message}` : `${component} ${message}`;
}

function found(value: Json): string {
  if (isJsonArray(value)) return `a list of ${value.length}`;
  if (isJsonObject(value)) return 'an object';
  if (value instanceof ExactNumber) return value.text;
  return typeof value === 'string' ? `the text ${JSON.stringify(value.slice(0, 40))}` : String(value);
}

/** Why a number does not fit, if it does not. */
export function numberIssue(range: NumberRange, value: Json): string | undefined {
  const number = numberOf(value);
  if (number === undefined || !Number.isFinite(number)) return `must be a number, not ${found(value)}`;
  const whole = range.int && !range.lenient;
  if (whole && !Number.isInteger(number)) return `must be a whole number, not ${number}`;
  if (whole && (value instanceof ExactNumber ? /[.e]/.test(value.text) : !Number.isSafeInteger(number))) {
    return Number.isSafeInteger(number)
      ? `must be written ${number + 0}, not ${found(value)}`
      : 'is too large';
  }
  if (range.above !== undefined && number <= range.above) return `must be above ${range.above}`;
  if (range.min !== undefined && number < range.min) return `must be at least ${range.min}`;
  if (range.max !== undefined && number > range.max) return `must be at most ${range.max}`;
  return undefined;
}

function shapeIssue(field: Field, value: Json): string | undefined {
  const expect = (holds: boolean, what: string): string | undefined =>
    holds ? undefined : `must be ${what}, not ${found(value)}`;
  switch (field.kind) {
    case 'number':
      return numberIssue(field, value);
    case 'boolean':
      return expect(typeof value === 'boolean', 'true or false');
    case 'text':
      return expect(typeof value === 'string', 'text');
    case 'asset':
      return expect(typeof value === 'string', 'the path of an asset');
    case 'entity':
      return expect(typeof value === 'string', 'the id of an entity');
    case 'choice':
      if (typeof value === 'string' && (field.open || field.options.includes(value))) return undefined;
      return expect(false, `one of ${field.options.join(', ')}`);
    case 'color':
    case 'vector': {
      const size = field.kind === 'color' ? (field.channels ?? 4) : field.size;
      return expect(isJsonArray(value) && value.length === size, `a list of ${size} numbers`);
    }
    case 'list':
      return expect(isJsonArray(value), 'a list');
    case 'json':
      return undefined;
    default:
      return expect(isJsonObject(value), 'an object');
  }
}

function visit(described: Field, value: Json, path: (string | number)[], issues: FieldIssue[]): void {
  if (value === null && described.nullable) return;
  const field = formOf(described, value);
  if (field.kind === 'json' || issues.length >= MAX_ISSUES) return;
  const message = shapeIssue(field, value);
  if (message !== undefined) {
    issues.push({ path: [...path], message });
  } else if (isJsonArray(value)) {
    const item = childField(field, value, 0);
    const verbatim = field.kind === 'list' && field.verbatim;
    for (let index = 0; index < value.length; index++) {
      const element = value[index];
      if (verbatim && (element === null || (typeof element === 'number' && element >>> 0 === element)))
        continue;
      path.push(index);
      visit(item, element, path, issues);
      path.pop();
    }
  } else if (isJsonObject(value)) {
    const members = field.kind === 'object' || field.kind === 'union' ? membersOf(field, value) : {};
    for (const key in members) {
      if (members[key].required && !Object.hasOwn(value, key))
        issues.push({ path: [...path, key], message: 'is missing' });
    }
    for (const key of Object.keys(value)) {
      path.push(key);
      if (field.kind === 'object' && field.closed && !getKey(members, key)) {
        issues.push({ path: [...path], message: 'is not a field of this component' });
      }
      visit(childField(field, value, key), value[key], path, issues);
      path.pop();
    }
  }
}

/** Everything that is wrong with a value, up to 20 things. Unknown members are fine. */
export function validateValue(field: Field, value: Json): FieldIssue[] {
  const issues: FieldIssue[] = [];
  visit(field, value, [], issues);
  return issues;
}
