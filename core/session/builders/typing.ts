/**
 * How typing in a script enters a document's history. A burst of it is one undo step, which each rebuild makes again
 * from where the burst began, so that a half-typed name destroys nothing. Undoing a rebuild takes its text back too.
 */
import type { Outputs } from '../../build/rebuild';
import type { CommandHistory, StepOptions } from '../../history';
import type { Scripts, ScriptVersion } from '../scripts/scripts';

/** Typing after a pause this long starts a new undo step. */
const BURST_GAP_MS = 30_000;

/** The script edits behind one undo step. */
export class TextUndo {
  private readonly texts = new Map<string, { before: ScriptVersion; after: ScriptVersion }>();

  constructor(private readonly scripts: Scripts) {}

  /** `edited` gives, by path, the text that the output so far was built from. */
  extend(edited: ReadonlyMap<string, ScriptVersion>): Pick<StepOptions, 'onUndo' | 'onRedo'> {
    for (const [path, before] of edited) {
      const after = this.scripts.versionOf(path);
      if (after) this.texts.set(path, { before: this.texts.get(path)?.before ?? before, after });
    }
    return { onUndo: () => this.swap('after', 'before'), onRedo: () => this.swap('before', 'after') };
  }

  /** A buffer that has been edited since is left alone, and its targets show as out of date. */
  private swap(from: 'before' | 'after', to: 'before' | 'after'): void {
    for (const [path, texts] of this.texts) {
      if (this.scripts.text(path) === texts[from].text) this.scripts.returnTo(path, texts[to]);
    }
  }
}

export class Burst {
  /** By top target, what its step holds now. */
  landed: ReadonlyMap<string, Outputs> = new Map();
  /** The number of the state in which it began. */
  private from: number | undefined;
  private lastTyped = Date.now();

  constructor(
    private readonly history: CommandHistory,
    readonly path: string,
    readonly mergeKey: string,
    readonly texts: TextUndo,
  ) {
    this.from = history.state;
  }

  /** Also before it has made a step, so that undoing that step does not leave half a word in the text. */
  get isOpen(): boolean {
    return this.history.mergeKey === this.mergeKey || this.history.state === this.from;
  }

  /** An undo can return to the state where it began, which must not reopen it. */
  noteUndo(): void {
    this.from = undefined;
  }

  /** Takes in more typing, unless that belongs to another burst. */
  continues(path: string): boolean {
    if (path !== this.path || !this.isOpen || Date.now() - this.lastTyped >= BURST_GAP_MS) return false;
    this.lastTyped = Date.now();
    return true;
  }
}
