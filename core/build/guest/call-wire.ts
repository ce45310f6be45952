/**
 * How a run's calls leave the sandbox. The interpreter is slow at spelling numbers and at writing one payload again
 * and again, so a call is rows in a list of numbers, and whatever else it holds is a line of JSON, written once.
 *
 * A row is its kind and then its cells. The rows of a call's other options come before its own.
 */

export const ABSENT = NaN;

/** An option: the line of its key, then that of its value. */
export const TEXT_ROW = 0;
/** An option: the line of its key, then its value. */
export const NUMBER_ROW = 1;
/**
 * How many rows are its other options; the lines of its prefab and its components; its position's X, Y and Z.
 * An absent line is -1, and an absent position has `ABSENT` for its X.
 */
export const CALL_ROW = 2;
/** A call whose options are no plain object. It has their line in place of the components'. */
export const ODD_CALL_ROW = 3;

/** The last line of the text. */
export interface CallLists {
  /** One for each call. */
  readonly names: readonly unknown[];
  readonly stacks: readonly string[];
  readonly sites: readonly (readonly [call: number, stack: number])[];
}

export const CHECK = 1;
export const TRACE = 2;

/** What must be done inside the sandbox, during the call, about a value with this text. */
export function needsOf(text: string): number {
  // JSON writes NaN as null, and a Map or a typed array as an object.
  const isSuspect = text.includes('null') || text === '{}' || text.includes(':{}') || text.includes('{"0":');
  // A nested builder's faults are found while it lands, when it is too late to run again.
  return (isSuspect ? CHECK : 0) | (text.includes('"kiln.builder') ? TRACE : 0);
}
