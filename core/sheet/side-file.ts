import type { z } from 'zod';
import { KilnError } from '../base/problem';
import { DocumentLocator } from '../document/locate';
import { parseJson } from '../json/parse';
import { getKey, isJsonObject, numberOf, plainJson, type JsonObject, type JsonPath } from '../json/value';

/** What sheets, tile sets and rule sets share: versioned JSON, checked against a schema. */
export function readSideFile<T>(
  source: Uint8Array | string,
  { file, kind, version, schema }: { file?: string; kind: string; version: number; schema: z.ZodType<T> },
): { original: JsonObject; data: T } {
  const refuse = (cause: string): KilnError => new KilnError('invalid-side-file', cause, { file });
  const original = parseJson(source, file);
  if (!isJsonObject(original)) throw refuse(`A ${kind} must be a JSON object.`);
  const found = numberOf(getKey(original, 'format_version'));
  if (found === undefined) throw refuse(`This ${kind} has no format_version.`);
  if (found !== version)
    throw refuse(`This ${kind} is format version ${found}; Kiln reads version ${version}.`);

  const data = plainJson(original);
  const issue = schema.safeParse(data).error?.issues[0];
  if (issue) {
    const place = new DocumentLocator(source, file).placeOf(issue.path as JsonPath);
    const message = `In this ${kind}, ${issue.path.join('.')}: ${issue.message}`;
    throw new KilnError('invalid-side-file', message, { file, ...place });
  }
  // The input is returned, since the schema's output would drop a name such as `__proto__`.
  return { original, data: data as T };
}
