/** How much one build may use, nested builders included. */
export interface BuildLimits {
  readonly seconds: number;
  readonly memoryMb: number;
  readonly entities: number;
}

export interface SandboxJob {
  /** The entry first. `imports` gives the index of the module behind each specifier. */
  readonly modules: readonly { readonly code: string; readonly imports: Readonly<Record<string, number>> }[];
  /** The params that the target sets, as JSON text. */
  readonly params: string;
  readonly seed: string;
  readonly limits: BuildLimits;
}

export interface SandboxLog {
  readonly level: string;
  readonly text: string;
  readonly stack: string;
}

export interface SandboxFailure {
  readonly kind: 'thrown' | 'time' | 'memory' | 'recursion' | 'cancelled';
  readonly name: string;
  readonly message: string;
  readonly stack: string;
}

export function failureOf(kind: SandboxFailure['kind']): SandboxFailure {
  return { kind, name: '', message: '', stack: '' };
}

/** Everything here is text that the builder's code could have forged, and is checked before it is used. */
export interface SandboxResult {
  /** The builder's `params` as JSON text, if it got as far as declaring them. */
  readonly declared?: string;
  /** JSON text of `{ stacks, calls }`; absent after a failure. */
  readonly output?: string;
  readonly failure?: SandboxFailure;
  readonly logs: readonly SandboxLog[];
  readonly seconds: number;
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
  run(job: SandboxJob, cancellation?: Cancellation, ask?: Ask): Promise<SandboxResult>;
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
  readonly module: number;
  readonly line: number;
  readonly column: number;
}

/** The frames of a stack that lie in the job's modules, innermost first. */
export function framesOf(stack: string): StackFrame[] {
  return Array.from(stack.matchAll(/[ (]module(\d+):(\d+)(?::(\d+))?\)?$/gm), (match) => ({
    module: Number(match[1]),
    line: Number(match[2]) - 1,
    column: Number(match[3] ?? 1),
  }));
}
