/**
 * Kernels are the library's heavy loops, run outside the interpreter. One takes JSON arguments and perhaps a grid's
 * cells, and answers in kind. They use only arithmetic that IEEE 754 fixes to the last bit (no `sin`, `pow`, `log` or
 * `hypot`), so they agree on every machine. Each pays for its work, so that the limit and Stop reach inside it.
 */
import { LIMITS } from '../../base/limits';

export interface Meter {
  /** Throws once the run must end. A step is about one turn of a loop. */
  spend(steps: number): void;
}

/** Row by row from the top. `guest/codes.ts` says what the numbers stand for. */
export interface Cells {
  readonly columns: number;
  readonly rows: number;
  readonly data: Float64Array;
}

export interface Answer<Value = undefined> {
  readonly value?: Value;
  readonly data?: Float64Array;
  /** Handed over as it is, to spare the interpreter the parsing. */
  readonly text?: string;
}

export type Kernel<Args = never, Value = unknown> = (args: Args, cells: Cells, meter: Meter) => Answer<Value>;

export function checkSize(columns: number, rows: number): void {
  const isWhole = [columns, rows].every((side) => Number.isInteger(side) && side >= 0);
  if (!isWhole || columns * rows > LIMITS.tiles)
    throw new RangeError(
      `A grid has whole columns and rows, and at most 4096 × 4096 cells, not ${columns} × ${rows}`,
    );
}

/** The four sides, and then the corners. */
export const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];
