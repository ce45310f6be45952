import { decodeText } from './text';
import { ExactNumber, type Json } from './value';
import { JsonWriter } from './writer';

/** Compact JSON in which numbers keep their kind. As with `JSON.stringify`, undefined members are skipped. */
export function stringifyJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (value instanceof ExactNumber) return value.text;
  if (!holdsExactNumber(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${Array.from(value, stringifyJson).join(',')}]`;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${stringifyJson(member)}`).join(',')}}`;
}

function holdsExactNumber(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (value instanceof ExactNumber) return true;
  if (Array.isArray(value)) return value.some(holdsExactNumber);
  for (const key in value) if (holdsExactNumber((value as Record<string, unknown>)[key])) return true;
  return false;
}

/** A value in the canonical layout of documents, with sorted keys and no final newline. */
export function formatJson(value: Json): string {
  const writer = new JsonWriter();
  writer.value(value, 0);
  return decodeText(writer.take());
}
