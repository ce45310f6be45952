/** A grid holds numbers. An ordinary number stands for itself, and any other value gets a code from `FIRST_CODE` up. */

export const FIRST_CODE = 2 ** 52;
export const UNREACHABLE = FIRST_CODE;

/** By code, less `FIRST_CODE`. All the grids of a run share it. */
export const CODED: unknown[] = [Infinity];
const codes = new Map<unknown, number>([[Infinity, UNREACHABLE]]);

export function encode(value: unknown): number {
  if (typeof value === 'number' && value < FIRST_CODE && value > -Infinity) return value;
  let code = codes.get(value);
  if (code === undefined) codes.set(value, (code = FIRST_CODE + CODED.push(value) - 1));
  return code;
}

export function decode(code: number): unknown {
  return code < FIRST_CODE ? code : CODED[code - FIRST_CODE];
}
