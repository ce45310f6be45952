import { KilnError } from '../base/problem';
import { ExactNumber } from './value';

export const POWERS_OF_TEN: readonly number[] = Array.from({ length: 23 }, (_, n) => Number(`1e${n}`));

const MIN_INTEGER = -(2n ** 63n);
const MAX_INTEGER = 2n ** 64n - 1n;
const smallFloats = Array.from({ length: 1025 }, (_, n) => new ExactNumber(`${n}.0`));

/** The JSON value that is written as a float: `float(1)` is `1.0`, where a plain `1` is `1`. */
export function float(value: number): number | ExactNumber {
  if (!Number.isInteger(value)) return value;
  if (value >= 0 && value < smallFloats.length && !Object.is(value, -0)) return smallFloats[value];
  return new ExactNumber(formatFloat64(value));
}

/** Whether a JSON value is a number of the integer kind. */
export function isInteger(value: unknown): value is number | ExactNumber {
  return value instanceof ExactNumber ? !/[.e]/.test(value.text) : Number.isInteger(value);
}

/** The value of a well-formed JSON number token, or undefined if it overflows. */
export function numberFromToken(token: string): number | ExactNumber | undefined {
  const value = Number(token);
  if (!Number.isFinite(value)) return undefined;
  if (token === '-0' || /[.eE]/.test(token)) return float(value);
  if (Number.isSafeInteger(value)) return value;
  return fitsInteger(BigInt(token)) ? new ExactNumber(token) : float(value);
}

/** The canonical spelling of a number in free JSON. */
export function formatNumber(value: number | ExactNumber): string {
  if (value instanceof ExactNumber) return value.text;
  if (Number.isSafeInteger(value)) return String(value);
  if (Number.isInteger(value) && fitsInteger(BigInt(value))) return BigInt(value).toString();
  return formatFloat64(value);
}

export function formatFloat64(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-5 && size < 1e16) return Number.isInteger(value) ? `${value}.0` : String(value);
  if (size === 0) return formatZero(value);
  if (!Number.isFinite(value)) throw notFinite(value);
  return value.toExponential();
}

/** The fewest digits that read back as the same 32-bit float. */
export function formatFloat32(input: number): string {
  const value = Math.fround(input);
  if (value === 0) return formatZero(value);
  if (!Number.isFinite(value)) throw notFinite(input);
  const size = Math.abs(value);
  const text = plainFloat32(size) ?? anyFloat32(size);
  return value < 0 ? `-${text}` : text;
}

/**
 * How many decimal places the shortest spelling of a 32-bit float has, or 0 outside everyday sizes.
 * Inside them no big-number work is needed: a 32-bit float times 10^12 is still exact in 64 bits.
 */
export function float32Places(size: number): number {
  if (Number.isInteger(size)) return size <= 2 ** 24 ? 1 : 0;
  if (!(size >= 1e-3 && size < 2 ** 24)) return 0;
  for (let places = 1; places <= 12; places++) {
    const unit = POWERS_OF_TEN[places];
    const below = Math.floor(size * unit);
    if (Math.fround(below / unit) === size || Math.fround((below + 1) / unit) === size) return places;
  }
  return 0;
}

/** The digits of that spelling, as a whole number. */
export function float32Digits(size: number, places: number): number {
  const unit = POWERS_OF_TEN[places];
  const scaled = size * unit;
  const below = Math.floor(scaled);
  if (below === scaled || Math.fround((below + 1) / unit) !== size) return below;
  return Math.fround(below / unit) !== size || roundsUp(below, scaled - below) ? below + 1 : below;
}

function plainFloat32(size: number): string | undefined {
  const places = float32Places(size);
  if (places === 0) return undefined;
  const digits = String(float32Digits(size, places)).padStart(places + 1, '0');
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

function anyFloat32(size: number): string {
  const [mantissa, exponent] = size.toExponential(40).split('e');
  const digits = mantissa.replace('.', '');
  for (let count = 1; ; count++) {
    const below = Number(digits.slice(0, count));
    const up = roundsUp(below, Number(`0.${digits.slice(count)}`));
    const shortest = (up ? [below + 1, below] : [below, below + 1])
      .map((candidate) => Number(`${candidate}e${Number(exponent) - count + 1}`))
      .find((candidate) => Math.fround(candidate) === size);
    if (shortest === undefined) continue;
    if (shortest < 1e-6 || shortest >= 1e13) return shortest.toExponential();
    return Number.isInteger(shortest) ? `${shortest}.0` : String(shortest);
  }
}

function roundsUp(whole: number, fraction: number): boolean {
  return fraction > 0.5 || (fraction === 0.5 && whole % 2 === 1);
}

function fitsInteger(value: bigint): boolean {
  return value >= MIN_INTEGER && value <= MAX_INTEGER;
}

function formatZero(zero: number): string {
  return Object.is(zero, -0) ? '-0.0' : '0.0';
}

function notFinite(value: number): KilnError {
  return new KilnError('not-finite', `The number ${value} cannot be saved: it is not a finite float.`);
}
