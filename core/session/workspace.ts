import { KilnError, toProblem, type Problem } from '../base/problem';
import { Signal } from '../base/signal';
import { finish, stage, type Steps } from '../base/steps';
import { roleOf } from '../content';
import type { Transaction } from '../history';
import { FileIndex, isPackagePath, type FileWrite, type ProjectFiles } from '../project';
import type { DocumentId, FileChanges } from '../protocol/features/documents';
import { Router, type Handler } from '../protocol/router';
import type { ArgsOf, EventName, PayloadOf, RequestName, ResultOf } from '../protocol/table';
import { SessionHooks, type FileBatch } from './hooks';
import { Jobs, type Pace } from './jobs';
import { OpenDocument, type DocumentSource } from './open-document';

/**
 * What every service stands on: a project's files, its open documents, its problems and the line to the window.
 * It knows no service. What must happen in a set order, it leaves to `Session`.
 */
export abstract class Workspace {
  readonly router = new Router(() => this.jobs);
  readonly hooks = new SessionHooks();
  readonly events = new Signal<[name: EventName, payload: unknown]>();
  /** Kiln itself has written to the project. */
  readonly saved = new Signal();
  readonly index: FileIndex;
  readonly jobs: Jobs;
  active: OpenDocument | undefined;
  /** Whether a window is listening. Until one is, no change sets are made. */
  attached = false;
  private settling: ReturnType<typeof setTimeout> | undefined;

  private readonly open = new Map<DocumentId, OpenDocument>();
  private readonly problemsBySource = new Map<string, readonly Problem[]>();
  private lastDocumentId = 0;
  private lastMergeKey = 0;
  private fileChanges = 0;

  constructor(
    readonly files: ProjectFiles,
    pace?: Pace,
  ) {
    this.jobs = new Jobs((progress) => this.emit('progress', progress), pace);
    this.index = new FileIndex(files.list());
  }

  get documents(): OpenDocument[] {
    return [...this.open.values()];
  }

  get problems(): Problem[] {
    return [...this.problemsBySource.values()].flat();
  }

  /** Runs inside every `document.edit`, after its commands. It may add commands, or throw to refuse it all. */
  guardEdit(document: OpenDocument, tx: Transaction): void {
    finish(this.guardInSteps(document, tx));
  }

  abstract guardInSteps(document: OpenDocument, tx: Transaction): Steps;

  protected abstract guardWrites(writes: readonly FileWrite[]): Steps;

  protected abstract followFiles(batch: FileBatch): void;

  handle<N extends RequestName>(name: N, handler: Handler<N>): void {
    this.router.handle(name, handler);
  }

  request<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<ResultOf<N>> {
    return this.router.call(name, args);
  }

  emit<N extends EventName>(name: N, payload: PayloadOf<N>): void {
    if (this.attached) this.events.emit(name, payload);
  }

  /** Edits in a row that are made with the same key become one undo step. */
  newMergeKey(): string {
    return `step-${++this.lastMergeKey}`;
  }

  /** Runs work that no request is waiting for, so that a failure still reaches the user. */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.emit('notice', { severity: 'error', message: toProblem(error).message });
    }
  }

  /** Sends the whole state to a window that is new, or back after a crash. */
  attach(settleMs?: number): void {
    this.attached = false;
    for (const document of this.documents) document.endGesture();
    this.attached = true;
    this.emit('project.opened', { name: this.files.name, files: [...this.index.paths] });
    for (const document of this.documents) document.publishWhole();
    this.emit('document.activated', { document: this.active?.id });
    for (const [source, problems] of this.problemsBySource)
      this.emit('problems.changed', { source, problems });
    this.hooks.attached.emit();
    clearTimeout(this.settling);
    if (settleMs === undefined) this.hooks.settled.emit();
    else this.settling = setTimeout(() => this.guard(() => this.hooks.settled.emit()), settleMs);
  }

  document(id: DocumentId): OpenDocument {
    const document = this.open.get(id);
    if (!document) throw new KilnError('no-document', 'That document is no longer open.');
    return document;
  }

  documentAt(path: string): OpenDocument | undefined {
    return this.documents.find((document) => document.path === path);
  }

  isOpen(document: OpenDocument): boolean {
    return this.open.has(document.id);
  }

  addDocument(source: DocumentSource): OpenDocument {
    const document = new OpenDocument(this, ++this.lastDocumentId, source);
    this.open.set(document.id, document);
    if (this.attached) document.publishWhole();
    this.hooks.opened.emit(document);
    return document;
  }

  /** Unsaved edits are dropped; asking first is the caller's job. */
  removeDocument(document: OpenDocument): void {
    const position = this.documents.indexOf(document);
    if (position < 0) return;
    this.open.delete(document.id);
    if (this.active === document) this.activate(this.documents[Math.max(0, position - 1)]);
    this.emit('document.closed', { document: document.id });
    this.hooks.closed.emit(document);
  }

  activate(document: OpenDocument | undefined): void {
    if (this.active === document) return;
    this.active?.endGesture();
    this.active = document;
    this.emit('document.activated', { document: document?.id });
    if (document) this.hooks.activated.emit(document);
  }

  /** Replaces the problems known under `source`, which is any name that its owner chooses. */
  setProblems(source: string, problems: readonly Problem[]): void {
    if (problems.length > 0) this.problemsBySource.set(source, problems);
    else if (!this.problemsBySource.delete(source)) return;
    this.emit('problems.changed', { source, problems });
  }

  /** Runs work that ends in a change as a job. It starts again if a document changes, or a file that Kiln reads. */
  alone<T>(label: string, plan: () => Steps<T>): Promise<T> {
    const basis = (): string =>
      [this.fileChanges, ...this.documents.map(({ id, history }) => `${id}:${history.state}`)].join();
    return this.jobs.alone(label, plan, basis);
  }

  /** Writes project files, all or none, and tells every feature. Their edits join `mergeKey`, if given. */
  writeFiles(writes: readonly FileWrite[], mergeKey?: string): void {
    finish(this.putFiles(writes));
    this.announce(writes, mergeKey);
  }

  /** The first half of `writeFiles`, for a job. The files change in its last step, which must go on to `announce`. */
  *putFiles(writes: readonly FileWrite[], moves?: ReadonlyMap<string, string>): Steps {
    yield* stage(0, 0.05, this.guardWrites(writes));
    if (this.files.writeInSteps) yield* stage(0.05, 1, this.files.writeInSteps(writes, moves));
    else this.files.write(writes, moves);
  }

  announce(writes: readonly FileWrite[], mergeKey?: string): void {
    const pathsOf = (present: boolean): string[] =>
      writes.filter(({ content }) => (content !== undefined) === present).map(({ path }) => path);
    this.filesChanged({ present: pathsOf(true), removed: pathsOf(false) }, { own: true, mergeKey, writes });
  }

  /** Tells the session that files are not as they were. */
  filesChanged(
    changes: FileChanges,
    { own = false, mergeKey = this.newMergeKey(), writes }: Partial<Omit<FileBatch, 'paths'>> = {},
  ): void {
    const listed = (paths: readonly string[]): string[] => paths.filter((path) => !isPackagePath(path));
    const [present, removed] = [listed(changes.present), listed(changes.removed)];
    for (const path of removed) this.index.delete(path);
    for (const path of present) this.index.add(path);
    this.emit('project.files', { ...changes, present, removed });
    const paths = new Set([...changes.present, ...changes.removed]);
    if ([...paths].some(roleOf)) this.fileChanges++;
    const batch = { paths, own, mergeKey, writes };
    this.followFiles(batch);
    this.hooks.filesChanged.emit(batch);
    if (own) this.saved.emit();
  }

  dispose(): void {
    this.attached = false;
    clearTimeout(this.settling);
    this.jobs.dispose();
    this.hooks.disposed.emit();
  }
}
