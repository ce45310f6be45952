import { KilnError } from '../../base/problem';
import { BUILT_IN_COMPONENTS, describeIssue } from '../../components';
import { getPath, type Json } from '../../json/value';
import type { Vec2, Vec3 } from '../../math/transform';

// What crosses between scripts and the World is checked and copied, so that neither can corrupt the other.

/** A point in the plane keeps the Z that was there before. */
export type Point = Vec2 | Vec3;

export function misuse(message: string): KilnError {
  return new KilnError('script-error', message);
}

export function finite(value: unknown, what: string): number {
  if (typeof value === 'number' && Number.isFinite(Math.fround(value))) return value;
  throw misuse(`${what} must be a finite number, not ${String(value)}.`);
}

/** Two or three finite numbers. A missing third is `z`. */
export function point(value: unknown, what: string, z = 0): Vec3 {
  if (!Array.isArray(value) || value.length < 2 || value.length > 3)
    throw misuse(`${what} must be [x, y] or [x, y, z].`);
  return [
    finite(value[0], `${what}[0]`),
    finite(value[1], `${what}[1]`),
    finite(value[2] ?? z, `${what}[2]`),
  ];
}

/** Judges only the fields that a script has just `given`: the rest are the scene's, or take their defaults. */
export function checkFields(type: string, payload: Json, given: Json): void {
  const issue = BUILT_IN_COMPONENTS.validate(type, payload).find(
    ({ path }) => (getPath(given, path) ?? null) !== null,
  );
  if (issue) throw misuse(`${describeIssue(type, issue)}.`);
}

/** Frozen, so that `position[0] = 1` is an error and not a write that goes nowhere. */
export function readOnly<T extends readonly number[]>(values: T): T {
  return Object.freeze([...values]) as unknown as T;
}

/** A deep copy with plain numbers. */
export function copyJson<T = Json>(value: unknown): T {
  const text = JSON.stringify(value, (key, member: unknown) =>
    typeof member === 'number' && !Number.isFinite(member) ? finite(member, `"${key}"`) : member,
  ) as string | undefined;
  return (text === undefined ? undefined : JSON.parse(text)) as T;
}
