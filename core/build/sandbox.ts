/**
 * Work is counted in steps: calls, branches and turns of loops. This many make a second of the limit, on any machine.
 * It is about what a fast one does in a second.
 */
export const STEPS_PER_SECOND = 100_000_000;
/** The clock stops what steps cannot count, such as one endless built-in call, at this many times the limit. */
export const CLOCK_FACTOR = 20;

/** How much one build may use, nested builders included. */
export interface BuildLimits {
  /** Of work, not of time. */
  readonly seconds: number;
  readonly memoryMb: number;
  readonly entities: number;
}

export interface SandboxJob {
  readonly script: string;
  /** The entry first. `imports` gives the index of the module behind each specifier. */
  readonly modules: readonly {
    readonly code: string;
    readonly bytes?: Uint8Array;
    readonly imports: Readonly<Record<string, number>>;
  }[];
  /** The params that the target sets, as JSON text. */
  readonly params: string;
  readonly seed: string;
  readonly limits: BuildLimits;
  /** How many of the first calls have their stacks taken. */
  readonly tracedCalls: number;
  /** Spares the interpreter a search of each value's text. The output then counts only if it `isPlain`. */
  readonly isTrusted?: boolean;
}

export interface SandboxLog {
  readonly level: string;
  readonly text: string;
  readonly stack: string;
}

export interface SandboxDrawing {
  readonly json: string;
  readonly cells?: Float64Array;
}

export interface SandboxFailure {
  readonly kind: 'thrown' | 'work' | 'time' | 'memory' | 'recursion' | 'cancelled';
  readonly name: string;
  readonly message: string;
  readonly stack: string;
}

export function failureOf(kind: SandboxFailure['kind']): SandboxFailure {
  return { kind, name: '', message: '', stack: '' };
}

/** The calls, as `guest/call-wire.ts` describes them. */
export interface SandboxOutput {
  readonly text: string;
  readonly rows: Float64Array;
}

/** Everything here is data that the builder's code could have forged, and is checked before it is used. */
export interface SandboxResult {
  /** The builder's `params` as JSON text, if it got as far as declaring them. */
  readonly declared?: string;
  /** Absent after a failure. Text is the JSON of `{ stacks, calls }`, which version 0.1 asked of a sandbox. */
  readonly output?: SandboxOutput | string;
  readonly failure?: SandboxFailure;
  readonly logs: readonly SandboxLog[];
  readonly drawings?: readonly SandboxDrawing[];
  readonly seconds: number;
  /** In the limit's unit. */
  readonly work?: number;
}

/** How a run that is taking a while stands. */
export interface Progress {
  readonly seconds: number;
  /** Of the work limit, from 0 to 1. */
  readonly share: number;
}

/** Lets whoever asked for a run say that its result is no longer wanted. */
export class Cancellation {
  cancelled = false;
  /** Set by the sandbox while it works on a run for this token. */
  onCancel?: () => void;

  cancel(): void {
    this.cancelled = true;
    this.onCancel?.();
  }
}

/** Answers a question that a running builder has about the scene. The builder waits meanwhile. */
export type Ask = (question: string) => string;

/** Runs builder code somewhere it can do no harm. Runs queue, and a failed one resolves like any other. */
export interface Sandbox {
  run(
    job: SandboxJob,
    cancellation?: Cancellation,
    ask?: Ask,
    onProgress?: (progress: Progress) => void,
  ): Promise<SandboxResult>;
  /** Gets ready, so that the next run starts at once. */
  warm(): void;
  dispose(): void;
}

/** The file name under which a job's module appears in a stack. */
export function moduleFileName(index: number): string {
  return `module${index}`;
}

/** A module's code as a script. The code starts on the second line, so that its columns stay as they are. */
export function wrapModule(code: string): string {
  return `(function (require, exports, module) {\n${code}\n})`;
}

export interface StackFrame {
  /** Of the function, or '' if it has none. */
  readonly name: string;
  readonly module: number;
  readonly line: number;
  readonly column: number;
}

/** The frames of a stack that lie in the job's modules, innermost first. */
export function framesOf(stack: string): StackFrame[] {
  return Array.from(stack.matchAll(/at (?:(.*) \()?module(\d+):(\d+)(?::(\d+))?\)?$/gm), (match) => ({
    name: match[1]?.replace('<anonymous>', '') ?? '',
    module: Number(match[2]),
    line: Number(match[3]) - 1,
    column: Number(match[4] ?? 1),
  }));
}
