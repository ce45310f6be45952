import type { Problem } from '../../core/base/problem';

export interface OptionSpec {
  readonly description: string;
  /** What the option takes, such as `DIR`. A switch has none. */
  readonly value?: string;
  readonly required?: boolean;
}

/** One call of a command. */
export interface Invocation {
  readonly args: readonly string[];
  flag(name: string): boolean;
  option(name: string): string | undefined;
  /** Writes to standard output, as it is. */
  print(text: string | Uint8Array): void;
  /** Writes to standard error. Any error makes the exit status 1. */
  report(problem: Problem): void;
  /** Says which file the work now turns to, so that it can be named if the memory runs out. */
  begin(path: string): void;
  /** The project that holds a path from the command line, and the file's path inside it. */
  locate(path: string): { readonly root: string; readonly file: string };
}

/** The default export of each file in `commands/`. Throwing a KilnError reports it and exits with 1. */
export interface Command {
  readonly name: string;
  readonly summary: string;
  /** The operands as help shows them: `<scene>` is required, `[path]` optional, `<file…>` one or more. */
  readonly operands: readonly string[];
  readonly options?: Readonly<Record<string, OptionSpec>>;
  run(call: Invocation): void | Promise<void>;
}

export function defineCommand(command: Command): Command {
  return command;
}

/** A wrong call, which exits with 2. */
export class UsageError extends Error {}
