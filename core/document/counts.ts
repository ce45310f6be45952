import { LIMITS } from '../base/limits';
import { sizeOf } from '../json/text';

/** By byte: the most that it can add to the reader's count of strings, lists and objects, doubled. A key may count three. */
const DOUBLE_PARTS = new Uint8Array(256);
for (const [char, weight] of Object.entries({ '"': 1, '[': 2, '{': 2, ':': 4 }))
  DOUBLE_PARTS[char.charCodeAt(0)] = weight;
const COMMA = 0x2c;

/** A writer hands out the same pieces for what has not changed, so each is counted once. */
const counts = new WeakMap<Uint8Array, readonly [commas: number, parts: number]>();

/** Whether JSON text may hold more than the reader takes. It errs towards yes, and is far cheaper than reading. */
export function mayPassLimits(content: readonly Uint8Array[]): boolean {
  // Canonical text spends at least two bytes on each thing that is counted.
  if (sizeOf(content) < 2 * LIMITS.jsonParts) return false;
  let [commas, parts] = [0, 0];
  for (const piece of content) {
    if (!counts.has(piece)) counts.set(piece, count(piece));
    commas += counts.get(piece)![0];
    parts += counts.get(piece)![1];
  }
  return parts > LIMITS.jsonParts || commas + parts > LIMITS.jsonValues;
}

function count(bytes: Uint8Array): [commas: number, parts: number] {
  let [commas, parts] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === COMMA) commas++;
    else parts += DOUBLE_PARTS[bytes[at]];
  }
  return [commas, parts / 2];
}
