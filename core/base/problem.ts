/** Something wrong in a project, located as closely as it can be. */
export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** A kebab-case name for the kind of problem, for programs. */
  readonly code?: string;
  readonly file?: string;
  /** Lines and columns count from 1. */
  readonly line?: number;
  readonly column?: number;
  /** The id of the entity concerned. */
  readonly entity?: string;
  /** For an error in a script: the calls that led to it, innermost first. */
  readonly stack?: readonly StackLine[];
}

export interface StackLine {
  /** Of the function, or '' if it has none. */
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Where a problem is, as far as that is known. */
export type Place = Pick<Problem, 'file' | 'line' | 'column' | 'entity'>;

/** A refusal that is meant for the user. Any other error is a bug in Kiln. */
export class KilnError extends Error {
  override name = 'KilnError';

  constructor(
    readonly code: string,
    message: string,
    readonly place: Place = {},
  ) {
    super(message);
  }
}

/** The code of work that the user has called off, which is no news to them. */
export const CANCELLED = 'cancelled';

/** The code of work that was given up because the memory ran out. */
export const OUT_OF_MEMORY = 'out-of-memory';

/** Whether an error is one of the ways in which V8 and Node say that they cannot make something so large. */
export function isOutOfMemory(error: unknown): boolean {
  if (error instanceof KilnError) return error.code === OUT_OF_MEMORY;
  const pattern =
    /allocation failed|failed to allocate|invalid string length|a string longer than|maximum size exceeded/i;
  return error instanceof Error && pattern.test(error.message);
}

export function memoryError(place?: Place): KilnError {
  return new KilnError(
    OUT_OF_MEMORY,
    'There is not enough memory for this file, so it is left as it was.',
    place,
  );
}

export function noSuchFile(file: string): KilnError {
  return new KilnError('missing-file', 'There is no such file.', { file });
}

/** Describes anything thrown. The error's own place wins over `fallback`. */
export function toProblem(error: unknown, fallback: Place = {}): Problem {
  if (error instanceof KilnError) {
    return { severity: 'error', code: error.code, message: error.message, ...fallback, ...error.place };
  }
  if (isOutOfMemory(error)) return toProblem(memoryError(), fallback);
  const message = error instanceof Error ? error.message : String(error);
  return { severity: 'error', code: 'internal', message, ...fallback };
}

/** `file:line:column: cause`, the form that editors and CI logs link from. */
export function formatProblem({ file, line, column, severity, message }: Problem): string {
  const place = file === undefined ? '' : `${file}:${line ?? 1}:${column ?? 1}: `;
  return `${place}${severity === 'warning' ? 'warning: ' : ''}${message}`;
}
