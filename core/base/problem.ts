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

/** Describes anything thrown. The error's own place wins over `fallback`. */
export function toProblem(error: unknown, fallback: Place = {}): Problem {
  if (error instanceof KilnError) {
    return { severity: 'error', code: error.code, message: error.message, ...fallback, ...error.place };
  }
  const message = error instanceof Error ? error.message : String(error);
  return { severity: 'error', code: 'internal', message, ...fallback };
}

/** `file:line:column: cause`, the form that editors and CI logs link from. */
export function formatProblem({ file, line, column, severity, message }: Problem): string {
  const place = file === undefined ? '' : `${file}:${line ?? 1}:${column ?? 1}: `;
  return `${place}${severity === 'warning' ? 'warning: ' : ''}${message}`;
}
