import { KilnError, type Problem } from '../base/problem';
import { finish, stage, type Steps } from '../base/steps';
import type { DocumentKind } from '../document/types';
import { CommandHistory, type StepOptions, type Transaction } from '../history';
import type { ChangeSet } from '../protocol/change-set';
import type { DocumentId, DocumentStatus } from '../protocol/features/documents';
import { packChanges, packInSteps, packWorld } from '../protocol/pack';
import type { ChangeTracker, EntityChange, World, WorldHeader } from '../world';
import type { Workspace } from './workspace';

/** Where a change came from. It is news for those who hear of the change, and decides nothing about the change itself. */
export type EditOrigin = 'hand' | 'build' | 'prefab' | 'disk';
export type ChangeCause = EditOrigin | 'history';

export interface EditOptions extends StepOptions {
  readonly origin?: EditOrigin;
}

export type SyncOptions = EditOptions & { readonly origin: EditOrigin };

/** Makes a change that has been prepared. It takes what could not be said of its step beforehand. */
type Landing<T> = (late?: Partial<StepOptions>) => T;

export interface DocumentSource {
  readonly path: string;
  readonly kind: DocumentKind;
  readonly world: World;
  readonly failure?: Problem;
}

/** What an edit on a copy of the World has changed. */
interface Prepared {
  readonly changes: readonly EntityChange[];
  readonly packed: ChangeSet | undefined;
}

/**
 * A scene or prefab being edited: its World, its history, and whether it agrees with its file. The World changes only
 * through `edit`, `sync`, their prepared forms and the history, and each of those ends by telling the window and the services what changed.
 * A gesture gathers edits into one step; what would come between them waits for it with `whenIdle`.
 */
export class OpenDocument {
  path: string;
  failure: Problem | undefined;
  readonly kind: DocumentKind;
  readonly world: World;
  readonly history: CommandHistory;
  /** The content number that the file holds. Undefined when no state matches it. */
  savedContent: number | undefined = 0;
  /** The merge key of the gesture in progress. */
  gestureKey: string | undefined;

  private readonly tracker: ChangeTracker;
  private publishedHeader: WorldHeader;
  private publishedStatus: DocumentStatus | undefined;
  private waiting: (() => void)[] = [];
  private gestures = 0;

  constructor(
    private readonly workspace: Workspace,
    readonly id: DocumentId,
    { path, kind, world, failure }: DocumentSource,
  ) {
    this.path = path;
    this.kind = kind;
    this.world = world;
    this.failure = failure;
    this.history = new CommandHistory(world);
    this.tracker = world.track();
    this.publishedHeader = world.header;
  }

  get dirty(): boolean {
    return this.history.content !== this.savedContent;
  }

  get status(): DocumentStatus {
    const { id, path, kind, dirty, failure } = this;
    const { entries, position, state } = this.history;
    const labels = { undoLabel: entries[position - 1]?.label, redoLabel: entries[position]?.label };
    return { id, path, kind, dirty, state, failure, ...labels };
  }

  /** A change that the user asks for: it passes the guards, and joins the gesture in progress. */
  edit<T>(options: EditOptions, change: (tx: Transaction) => T): T {
    this.requireEditable();
    return this.sync({ origin: 'hand', ...options, mergeKey: this.gestureKey ?? options.mergeKey }, (tx) => {
      const result = change(tx);
      if (!tx.isEmpty) this.workspace.guardEdit(this, tx);
      return result;
    });
  }

  /**
   * A change that brings the World in line with a file, a prefab or a builder, and so is taken as it stands.
   * Like an edit, it is a transaction, an undo step, and a change set for the window.
   */
  sync<T>(options: SyncOptions, change: (tx: Transaction) => T): T {
    return this.publishing(options.origin, () => this.history.transact(this.keyed(options), change));
  }

  /** `prepareSync` for an `edit`. */
  prepareEdit<T>(label: string, size: number, change: (tx: Transaction) => Steps<T>): Steps<Landing<T>> {
    this.requireEditable();
    const options = { label, origin: 'hand', mergeKey: this.gestureKey } as const;
    return this.prepareSync(options, size, (tx) => this.guarded(tx, change));
  }

  /**
   * A `sync` of about `size` entities, in two halves: steps that change nothing, and the landing that they answer with.
   * A long one is made and packed on a copy of the World, which leaves little for the landing. A short one leaves all.
   */
  *prepareSync<T>(
    options: SyncOptions,
    size: number,
    change: (tx: Transaction) => Steps<T>,
  ): Steps<Landing<T>> {
    const { workspace, history } = this;
    const atOnce: Landing<T> = (late) => this.sync({ ...options, ...late }, (tx) => finish(change(tx)));
    if (!workspace.jobs.isLong(size)) return atOnce;
    const { state, mergeKey } = history;
    const { world, changes, result, land } = yield* stage(0, 0.85, history.rehearse(options, change));
    yield 0.85;
    const packed = yield* stage(
      0.85,
      1,
      packInSteps(this.id, world, changes, world.header !== this.world.header),
    );
    yield 1;
    return (late) => {
      // The files that a job writes before it lands may have had the document reload something.
      if (history.state !== state || history.mergeKey !== mergeKey) return atOnce(late);
      this.publishing(options.origin, () => land(this.keyed({ ...options, ...late })), { changes, packed });
      return result;
    };
  }

  requireEditable(): void {
    if (!this.failure) return;
    throw new KilnError('broken-document', 'This file did not open, so it cannot be edited.', {
      file: this.path,
    });
  }

  undo(): void {
    this.goTo(this.history.position - 1);
  }

  redo(): void {
    this.goTo(this.history.position + 1);
  }

  /** Ignored during a gesture, which is still writing its step. */
  goTo(position: number): void {
    if (this.gestureKey === undefined) this.publishing('history', () => this.history.goTo(position));
  }

  beginGesture(): void {
    this.endGesture();
    this.gestureKey = `gesture-${++this.gestures}`;
  }

  endGesture({ cancel = false } = {}): void {
    const key = this.gestureKey;
    if (key === undefined) return;
    this.gestureKey = undefined;
    if (cancel) this.publishing('history', () => this.history.cancelMergeRun(key));
    if (this.history.state !== this.publishedStatus?.state) this.publishStatus();
    for (const job of this.waiting.splice(0)) this.workspace.guard(job);
  }

  /** Runs `job` now, or once the gesture in progress has ended. */
  whenIdle(job: () => void): void {
    if (this.gestureKey === undefined) job();
    else this.waiting.push(job);
  }

  publishStatus(): void {
    this.workspace.emit('document.status', (this.publishedStatus = this.status));
  }

  /** Sends everything that a new mirror needs. */
  publishWhole(): void {
    this.publishStatus();
    this.workspace.emit('document.changed', packWorld(this.id, this.world));
  }

  /** The state's number alone can wait for the end of a gesture, which spares menus and tabs each step of a drag. */
  private get statusCanWait(): boolean {
    if (this.gestureKey === undefined) return false;
    const { status, publishedStatus } = this;
    return (['dirty', 'undoLabel', 'redoLabel'] as const).every(
      (key) => status[key] === publishedStatus?.[key],
    );
  }

  /** With a key, a step stays open for the rebuilds that it calls for. */
  private keyed(options: StepOptions): StepOptions {
    return { ...options, mergeKey: options.mergeKey ?? this.workspace.newMergeKey() };
  }

  private *guarded<T>(tx: Transaction, change: (tx: Transaction) => Steps<T>): Steps<T> {
    const result = yield* stage(0, 0.85, change(tx));
    yield 0.85;
    if (!tx.isEmpty) yield* this.workspace.guardInSteps(this, tx);
    return result;
  }

  private publishing<T>(cause: ChangeCause, work: () => T, prepared?: Prepared): T {
    const { state } = this.history;
    try {
      return work();
    } finally {
      const changes = prepared?.changes ?? this.tracker.take();
      const newHeader = this.world.header !== this.publishedHeader;
      this.publishedHeader = this.world.header;
      const changeSet =
        this.workspace.attached &&
        (prepared ? prepared.packed : packChanges(this.id, this.world, changes, newHeader));
      if (changeSet) this.workspace.emit('document.changed', changeSet);
      if (this.history.state !== state) {
        if (!this.statusCanWait) this.publishStatus();
        this.workspace.hooks.changed.emit(this, changes, cause);
      }
    }
  }
}
