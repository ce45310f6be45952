import fs from 'node:fs';
import fc from 'fast-check';
import { KilnError } from '../../core/base/problem';
import { readDocument, writeDocument } from '../../core/document';
import { float, numberFromToken } from '../../core/json/number';
import type { Json, JsonObject } from '../../core/json/value';
import { fromRoot } from '../../scripts/root';

export const fixture = (path: string): string => fs.readFileSync(fromRoot(`fixtures/${path}`), 'utf8');

export function format(source: string | Uint8Array, file = 'a.scene'): string {
  return writeDocument(readDocument(source, { file }).document);
}

/** A scene with each entity's JSON on its own line, the first on line 2. */
export function sceneText(entities: readonly string[], version = 10): string {
  return `{"format_version": ${version}, "entities": [\n${entities.join(',\n')}\n]}`;
}

/** How a source is refused, as `line:column code: message`. */
export function refusal(source: string | Uint8Array, file = 'a.scene'): string {
  try {
    readDocument(source, { file });
  } catch (error) {
    if (!(error instanceof KilnError) || error.place.file !== file) throw error;
    return `${error.place.line}:${error.place.column} ${error.code}: ${error.message}`;
  }
  return 'accepted';
}

export const anyKey = fc.oneof(
  fc.constantFrom('a', 'b', '__proto__', 'constructor', '10', '9', '', 'é', '🔥', '～'),
  fc.string({ unit: 'binary', maxLength: 6 }),
);

const anyNumber = fc.oneof(
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map(float),
  fc.bigInt(-(2n ** 63n), 2n ** 64n - 1n).map((value) => numberFromToken(String(value))!),
);

export const { anyJson, anyObject } = fc.letrec<{ anyJson: Json; anyObject: JsonObject }>((tie) => ({
  anyJson: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constantFrom(null, true, false), anyNumber, anyKey),
    fc.array(tie('anyJson'), { maxLength: 6 }),
    tie('anyObject'),
  ),
  anyObject: fc
    .array(fc.tuple(anyKey, tie('anyJson')), { maxLength: 4 })
    .map((entries) => Object.fromEntries(entries)),
}));
