/** Turns the `params` that a builder declares into descriptions of inspector controls. */
import { KilnError } from '../base/problem';
import { validateValue, type Field } from '../components';
import { isJsonArray, isJsonObject, numberOf, type Json, type JsonObject } from '../json/value';
import type { ParamSpec } from './output';

const POINT: Field = { kind: 'vector', size: 2, step: 0.25, required: true };

/** A refusal of one declaration, which the caller turns into a place in the script. */
export class ParamError extends KilnError {
  constructor(
    readonly param: string,
    message: string,
  ) {
    super('bad-param', message);
  }
}

export function describeParams(declared: Json): ParamSpec[] {
  if (!isJsonObject(declared)) throw new KilnError('bad-param', 'The params of a builder must be an object.');
  return Object.entries(declared).map(([name, entry]) => {
    if (isJsonObject(entry) && (entry.type === 'entity' || entry.type === 'entities'))
      return { name, field: entityField(entry) };
    const options = isJsonObject(entry) && Object.hasOwn(entry, 'value') ? entry : { value: entry };
    const { value, type } = options;
    if (value === entry && isJsonObject(entry) && lacksOnlyItsValue(entry))
      throw new ParamError(name, `The param "${name}" needs a default, as in { value: … }.`);
    const field = {
      ...fieldOf(name, options),
      default: value,
      label: textOf(options.label),
      doc: textOf(options.doc),
    };
    const [issue] = validateValue(field, value);
    if (issue) throw new ParamError(name, `The default of the param "${name}" ${issue.message}.`);
    if (type !== 'point' && type !== 'path') return { name, field };
    return {
      name,
      field,
      handle: { kind: type, smooth: options.smooth === true, closed: options.closed === true },
    };
  });
}

/** Nothing is chosen until the author chooses it. */
function entityField({ type, label, doc }: JsonObject): ParamSpec['field'] {
  const texts = { label: textOf(label), doc: textOf(doc) };
  if (type === 'entity') return { kind: 'entity', default: '', ...texts };
  return { kind: 'list', item: { kind: 'entity' }, default: [], ...texts };
}

/** Any other object, `{ min, max }` included, may be meant as a free JSON default. */
function lacksOnlyItsValue({ type }: JsonObject): boolean {
  return typeof type === 'string' && ['point', 'path', 'color', 'prefab', 'image'].includes(type);
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function fieldOf(name: string, declared: JsonObject): Field {
  const { value, options } = declared;
  // A default says this much by itself.
  const type = declared.type === typeof value ? undefined : declared.type;
  if (type === 'point') return { ...POINT, required: false };
  if (type === 'path') return { kind: 'list', item: POINT };
  if (type === 'color') return { kind: 'color', channels: isJsonArray(value) && value.length === 3 ? 3 : 4 };
  if (type === 'prefab') return { kind: 'asset', asset: 'prefab' };
  if (type === 'image') return { kind: 'asset', asset: 'texture' };
  if (type !== undefined) {
    const types = 'entity, entities, point, path, color, prefab or image';
    throw new ParamError(name, `The param "${name}" has the type ${JSON.stringify(type)}; use ${types}.`);
  }
  if (typeof value === 'boolean') return { kind: 'boolean' };
  if (typeof value === 'string') {
    return isJsonArray(options) ? { kind: 'choice', options: options.map(String) } : { kind: 'text' };
  }
  if (typeof value !== 'number') return { kind: 'json' };
  const [min, max, step] = [declared.min, declared.max, declared.step].map(numberOf);
  const slider = min !== undefined && max !== undefined;
  const int = step !== undefined && Number.isInteger(step) && Number.isInteger(value);
  const usualStep = Number.isInteger(value) && !(slider && max - min <= 1) ? 1 : slider ? 0.01 : 0.1;
  return { kind: 'number', int, min, max, step: step ?? usualStep, control: slider ? 'slider' : undefined };
}
