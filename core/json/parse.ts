import { checkLimit } from '../base/limits';
import type { Problem } from '../base/problem';
import { JsonReader } from './reader';
import { toUtf8 } from './text';
import type { Json } from './value';

/**
 * Like `JSON.parse`, but numbers keep their kind, equal parts may be shared, and a failure is a KilnError
 * with a line and a column.
 */
export function parseJson(source: string | Uint8Array, file?: string): Json {
  return new JsonReader(toUtf8(source, file), { file, allowLoneSurrogates: true }).read();
}

/** Reads a JSON file as people save them. Comments, trailing commas and duplicate keys give warnings. */
export function readJsonFile(
  source: string | Uint8Array,
  file?: string,
): { value: Json; warnings: Problem[] } {
  checkLimit('fileBytes', source.length, { file });
  const reader = new JsonReader(toUtf8(source, file), { file });
  return { value: reader.read(), warnings: reader.warnings };
}
