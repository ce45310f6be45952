/** What a run of a builder gives, once it has been checked. */
import type { Place, Problem } from '../base/problem';
import type { Field } from '../components';
import type { Json } from '../json/value';
import type { CheckedPayloads } from './checked-payloads';
import type { BuildInputs } from './inputs';
import type { BuildRecord } from './records';
import type { SandboxDrawing } from './sandbox';
import type { Reads } from './scene/reader';

export interface BuildLog extends Place {
  readonly level: 'log' | 'warn' | 'error';
  readonly text: string;
  /** The text is a table under a header, with tabs between its cells. */
  readonly table?: boolean;
}

export interface ParamSpec {
  readonly name: string;
  /** Its `default` is the builder's. */
  readonly field: Field & { readonly default: Json };
  /** How the viewport shows it, in the target's space. */
  readonly handle?: { readonly kind: 'point' | 'path'; readonly smooth: boolean; readonly closed: boolean };
}

export interface BuildOutput {
  readonly inputs: BuildInputs;
  /** Why the run failed. There are no records then. */
  readonly problem?: Problem;
  readonly records: readonly BuildRecord[];
  readonly payloads?: CheckedPayloads;
  /** No value called for a closer look, so probably none of the next run's will. */
  readonly isPlain?: boolean;
  /**
   * For each record, the stack at the call that made it. Records from one place share one text. A large build
   * gives only the first ones, unless its inputs ask for a trace.
   */
  readonly stacks: readonly string[];
  /** Absent if the builder failed before it declared them. */
  readonly params?: readonly ParamSpec[];
  /** If the run read the scene: the target that it is good for, while these answers hold. */
  readonly reading?: { readonly target: string; readonly reads: Reads };
  readonly logs: readonly BuildLog[];
  readonly drawings?: readonly SandboxDrawing[];
  readonly seconds: number;
  /** In the limit's unit, and the same on every machine. */
  readonly work?: number;
}
