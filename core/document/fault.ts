import { KilnError } from '../base/problem';
import { formatNumber } from '../json/number';
import { isJsonArray, isJsonObject, type Json, type JsonPath } from '../json/value';

/** A refusal that knows its path from the top of the document; the reader turns that into a line. */
export class Fault extends KilnError {
  constructor(
    code: string,
    message: string,
    readonly path: JsonPath,
    entity?: string,
  ) {
    super(code, message, entity === undefined ? {} : { entity });
  }
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

/** A value as it is named in "but it is …". */
export function describeValue(value: Json | undefined): string {
  if (value === undefined) return 'missing';
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return `the string ${quote(value)}`;
  if (isJsonArray(value)) return `a list of ${value.length}`;
  return isJsonObject(value) ? 'an object' : `the number ${formatNumber(value)}`;
}
