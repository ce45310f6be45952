import { float } from '../json/number';
import { ExactNumber, isJsonArray, isJsonObject, setKey, type Json } from '../json/value';
import { childField, formOf, type Field } from './field';

function spellNumber(value: Json, int: boolean | undefined): Json {
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return value;
    return int ? value + 0 : Number.isInteger(value) ? float(value + 0) : value;
  }
  if (!(value instanceof ExactNumber)) return value;
  if (int) return Number.isSafeInteger(value.value) ? value.value + 0 : value;
  return /[.e]/.test(value.text) ? value : float(value.value);
}

/**
 * Spells each described number as its field says: `1` for an int, `1.0` for a float.
 * Anything undescribed or of the wrong shape is left alone, and unchanged parts keep their identity.
 */
export function spellValue(described: Field, value: Json): Json {
  const field = formOf(described, value);
  if (field.kind === 'json') return value;
  if (field.kind === 'number') return spellNumber(value, field.int);
  if (isJsonArray(value)) {
    const item = childField(field, value, 0);
    let copy: Json[] | undefined;
    for (let index = 0; index < value.length; index++) {
      const spelt = spellValue(item, value[index]);
      if (!Object.is(spelt, value[index])) (copy ??= value.slice())[index] = spelt;
    }
    return copy ?? value;
  }
  if (!isJsonObject(value)) return value;
  let copy: Record<string, Json> | undefined;
  for (const key of Object.keys(value)) {
    const spelt = spellValue(childField(field, value, key), value[key]);
    if (!Object.is(spelt, value[key])) setKey((copy ??= { ...value }), key, spelt);
  }
  return copy ?? value;
}
