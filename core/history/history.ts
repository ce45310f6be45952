import { stage, type Steps } from '../base/steps';
import type { EntityChange, Handle, World } from '../world';
import type { WorldCommand } from './command';
import { revert, Transaction } from './transaction';

/** How an edit shows in the history, and whether it joins the step before. */
export interface StepOptions {
  readonly label: string;
  /** Steps in a row with the same key become one, until `endMergeRun`. */
  readonly mergeKey?: string;
  /** Within a merge run, start again from where the run began instead of adding to it. */
  readonly restart?: boolean;
  /** The saved form stays as it was, so a clean document stays clean. May be a question asked afterwards. */
  readonly keepsContent?: boolean | (() => boolean);
  /** For what a step does outside the World. In a merge run the first `onUndo` and the last `onRedo` count. */
  readonly onUndo?: () => void;
  readonly onRedo?: () => void;
}

/** Every state has its own `state` number; states that would save alike share their `content` number. */
export interface StateNumbers {
  readonly state: number;
  readonly content: number;
}

export interface HistoryEntry extends StateNumbers {
  readonly label: string;
}

interface Step extends HistoryEntry, Pick<StepOptions, 'onUndo' | 'onRedo'> {
  /** What `revert` needs to cross this step from the side the World is on. */
  commands: WorldCommand[];
}

interface MergeRun {
  readonly key: string;
  /** Entities whose first transform the step already holds, so that later ones need not be kept. */
  readonly moved: Set<Handle>;
}

interface Rehearsal<T> {
  /** The copy, as the change has left it. */
  readonly world: World;
  readonly changes: readonly EntityChange[];
  readonly result: T;
  land(options: StepOptions): void;
}

export const DEFAULT_HISTORY_LIMIT = 500;

/**
 * Bounded undo and redo over one World. A step holds the commands that cross it from the side the World is on: applying
 * them yields the ones that cross back, so undo and redo are one operation. Steps in a row with one merge key are a run,
 * which stays open to be extended, or made again from its start, until anything else happens.
 */
export class CommandHistory {
  private steps: Step[] = [];
  private done = 0;
  private oldest: StateNumbers = { state: 0, content: 0 };
  private lastNumber = 0;
  private run: MergeRun | undefined;

  constructor(
    readonly world: World,
    readonly limit = DEFAULT_HISTORY_LIMIT,
  ) {}

  /** The state before the first step that is still held. */
  get base(): StateNumbers {
    return this.oldest;
  }

  get entries(): readonly HistoryEntry[] {
    return this.steps;
  }

  /** How many of `entries` are applied. */
  get position(): number {
    return this.done;
  }

  get state(): number {
    return this.numbersAt(this.done).state;
  }

  get content(): number {
    return this.numbersAt(this.done).content;
  }

  get canUndo(): boolean {
    return this.done > 0;
  }

  get canRedo(): boolean {
    return this.done < this.steps.length;
  }

  /** The key of the merge run that the next step could join. */
  get mergeKey(): string | undefined {
    return this.run?.key;
  }

  /** Runs `change` as one all-or-nothing step. One that changes nothing adds no step. */
  transact<T>(options: StepOptions, change: (tx: Transaction) => T): T {
    if (this.restarts(options)) return this.restartRun(options, change);
    const { result, undo } = Transaction.run(this.world, change);
    this.record(options, undo);
    return result;
  }

  /**
   * `transact` in two halves. These steps make the change on a copy of the World, and so can be given up. `land` then
   * takes no time to speak of, and is valid while `state` is the same. The World's trackers hear nothing of it.
   * @internal
   */
  *rehearse<T>(options: StepOptions, change: (tx: Transaction) => Steps<T>): Steps<Rehearsal<T>> {
    const world = yield* stage(0, 0.05, this.world.copy());
    const tracker = world.track();
    const restarts = this.restarts(options);
    if (restarts) revert(world, this.steps[this.done - 1].commands);
    yield 0.05;
    const { result, undo } = yield* stage(0.05, 1, Transaction.rehearse(world, change));
    const land = (step: StepOptions): void => {
      this.world.adopt(world);
      if (restarts) this.replaceRun(step, undo);
      else this.record(step, undo);
    };
    return { world, changes: tracker.take(), result, land };
  }

  /** A fork of the World as a step with these options would find it. */
  draft(options: StepOptions): World {
    const draft = this.world.fork();
    if (this.restarts(options)) revert(draft, this.steps[this.done - 1].commands);
    return draft;
  }

  /** Applies ready-made commands as one step. */
  execute(options: StepOptions, commands: readonly WorldCommand[]): void {
    this.transact(options, (tx) => commands.forEach((command) => tx.apply(command)));
  }

  endMergeRun(): void {
    this.run = undefined;
  }

  /** Takes back the open merge run as if it had never begun, if it has this key. */
  cancelMergeRun(mergeKey: string): void {
    this.transact({ label: '', mergeKey, restart: true }, () => undefined);
  }

  undo(): boolean {
    if (!this.canUndo) return false;
    this.cross(this.steps[--this.done]).onUndo?.();
    return true;
  }

  redo(): boolean {
    if (!this.canRedo) return false;
    this.cross(this.steps[this.done++]).onRedo?.();
    return true;
  }

  /** Undoes or redoes until `position` steps are applied. */
  goTo(position: number): void {
    while (this.done > position && this.undo());
    while (this.done < position && this.redo());
  }

  private numbersAt(position: number): StateNumbers {
    return position === 0 ? this.oldest : this.steps[position - 1];
  }

  private cross(step: Step): Step {
    this.run = undefined;
    step.commands = revert(this.world, step.commands);
    return step;
  }

  private joinsRun({ mergeKey }: StepOptions): boolean {
    return this.run !== undefined && this.run.key === mergeKey;
  }

  private restarts(options: StepOptions): boolean {
    return options.restart === true && this.joinsRun(options);
  }

  private record(options: StepOptions, undo: readonly WorldCommand[]): void {
    if (undo.length === 0) return;
    if (!this.joinsRun(options)) this.openStep(options);
    this.extendStep(options, undo);
  }

  private openStep({ label, mergeKey, onUndo }: StepOptions): void {
    this.steps.length = this.done;
    this.steps.push({ label, onUndo, commands: [], state: this.state, content: this.content });
    this.done++;
    this.run = mergeKey === undefined ? undefined : { key: mergeKey, moved: new Set() };
    if (this.steps.length <= this.limit) return;
    const { state, content } = this.steps.shift()!;
    this.oldest = { state, content };
    this.done--;
  }

  private extendStep(options: StepOptions, undo: readonly WorldCommand[]): void {
    const step = this.steps[this.done - 1];
    for (const command of undo) {
      if (this.run && command.type === 'setTransform') {
        if (this.run.moved.has(command.entity)) continue;
        this.run.moved.add(command.entity);
      }
      step.commands.push(command);
    }
    const { keepsContent } = options;
    const state = ++this.lastNumber;
    const kept = typeof keepsContent === 'function' ? keepsContent() : keepsContent;
    this.steps[this.done - 1] = {
      ...step,
      label: options.label,
      onUndo: step.onUndo ?? options.onUndo,
      onRedo: options.onRedo ?? step.onRedo,
      state,
      content: kept ? step.content : state,
    };
  }

  private restartRun<T>(options: StepOptions, change: (tx: Transaction) => T): T {
    const step = this.steps[this.done - 1];
    const redo = revert(this.world, step.commands);
    let outcome: { result: T; undo: WorldCommand[] };
    try {
      outcome = Transaction.run(this.world, change);
    } catch (error) {
      step.commands = revert(this.world, redo);
      throw error;
    }
    this.replaceRun(options, outcome.undo);
    return outcome.result;
  }

  private replaceRun(options: StepOptions, undo: readonly WorldCommand[]): void {
    const { onUndo = options.onUndo } = this.steps[this.done - 1];
    this.steps.length = --this.done;
    this.run = undefined;
    if (undo.length === 0) return;
    this.openStep({ ...options, onUndo });
    this.extendStep(options, undo);
  }
}
