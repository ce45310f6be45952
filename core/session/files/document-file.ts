import { formatProblem, KilnError, toProblem, type Problem } from '../../base/problem';
import { Signal } from '../../base/signal';
import {
  DocumentWriter,
  emptyDocument,
  FORMAT_VERSION,
  readDocument,
  type ReadResult,
  type SceneDocument,
} from '../../document';
import { concatBytes } from '../../json/text';
import { collapseWorld, syncWorld } from '../../prefab';
import type { FileWrite } from '../../project';
import type { OutsideChange } from '../../protocol/features/files';
import type { FileBatch } from '../hooks';
import type { OpenDocument } from '../open-document';
import type { PrefabFiles } from '../../prefab';
import type { Workspace } from '../workspace';
import { sameContent, type Content } from './bytes';

/** The three sides of a merge between unsaved edits and an outside change. */
export interface Divergence {
  readonly base: SceneDocument;
  readonly ours: SceneDocument;
  readonly theirs: SceneDocument;
}

/** What is on disk, where that is not what the document came from. */
interface Found {
  readonly change: OutsideChange;
  readonly bytes?: Uint8Array;
  readonly read?: ReadResult;
}

/** Keeps one open document and its file in step, and knows what of the file the user has seen. */
export class DocumentFile {
  /** The World and the file hold the same document, which is this content. */
  readonly agreed = new Signal<[content: Content]>();

  private readonly writer = new DocumentWriter();
  /** The only content that a save may replace. Undefined stands for no file. */
  private seen: Content | undefined;
  private version: number;
  private warnings: readonly Problem[] = [];
  private found: Found | undefined;
  /** The save point, put aside while the file differs from `seen`. */
  private seenContent: number | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly prefabs: PrefabFiles,
    readonly document: OpenDocument,
    bytes: Uint8Array | undefined,
    read?: ReadResult,
  ) {
    this.seen = bytes && [bytes];
    this.version = read?.version ?? FORMAT_VERSION[document.kind];
    this.warnings = read?.warnings ?? [];
    this.publish();
  }

  get content(): Content | undefined {
    return this.seen;
  }

  get outsideChange(): OutsideChange | undefined {
    return this.found?.change;
  }

  /** Looks at the file again. A document with no edits follows it; any other waits for a decision. */
  refresh({ own, mergeKey }: Partial<FileBatch> = {}): void {
    const { document } = this;
    const found = this.look();
    const undecided = this.found !== undefined;
    if (!undecided) this.seenContent = document.savedContent;
    if (!found) return undecided ? this.settle(this.seenContent) : undefined;
    this.found = found;
    if (found.read && this.seenContent === document.history.content) return this.follow(mergeKey);
    if (found.read && this.holds(found.read.document)) return this.agree();
    // Kiln's own writes, such as a renamed asset, make the same change in the World.
    if (found.read && own && !undecided) return this.keepMine();
    document.savedContent = undefined;
    this.publish();
  }

  /** A file that cannot be read is never given up: it may be newer, or hold both sides of a merge. */
  keepMine(): void {
    if (!this.found?.read) return;
    this.see();
    this.settle(undefined);
  }

  revert(): void {
    const { path, kind } = this.document;
    const bytes = this.workspace.files.read(path);
    if (!bytes) throw this.error('missing-file', 'The file is gone.');
    const read = readDocument(bytes, { file: path, kind });
    this.document.endGesture();
    this.load('Revert to file', read.document);
    this.found = { change: { kind: 'changed' }, bytes, read };
    this.agree();
  }

  divergence(): Divergence {
    this.refresh();
    const theirs = this.found?.read?.document;
    if (!theirs) throw this.error('nothing-to-merge', 'The file holds no outside change that can be merged.');
    return { base: this.base(), ours: this.collapse(), theirs };
  }

  acceptMerge(merged: SceneDocument, theirs: SceneDocument): void {
    this.refresh();
    if (this.found?.read?.document !== theirs)
      throw this.error('file-changed', 'The file has changed again.');
    this.load('Merge outside changes', merged);
    if (this.holds(theirs)) this.agree();
    else this.keepMine();
  }

  /** Brings back edits that were made to `base`. If the file has moved on since, that is an outside change. */
  restore(edited: SceneDocument, base: Content | undefined): void {
    const { document } = this;
    this.refresh();
    const unmoved =
      !document.failure && !this.found && base && this.seen && sameContent(concatBytes(this.seen), base);
    this.load('Recover unsaved edits', edited);
    if (unmoved) return;
    document.failure = undefined;
    this.seen = base;
    this.settle(undefined);
    this.refresh();
  }

  /** Throws if saving now would replace something that the user has not agreed to lose. */
  checkSave(upgrade: boolean): void {
    const change = this.outsideChange;
    if (change?.kind === 'broken') {
      throw this.error(
        'broken-file',
        `The file on disk cannot be read, so Kiln does not replace it. ${formatProblem(change.problem)}`,
      );
    }
    if (change?.kind === 'changed') {
      throw this.error('file-changed', 'Another program has changed the file since Kiln read it.');
    }
    const newest = FORMAT_VERSION[this.document.kind];
    if (this.version < newest && !upgrade && !this.found) {
      const message = `The file has format version ${this.version}. Saving rewrites it as version ${newest}, which older programs cannot read.`;
      throw this.error('old-version', message);
    }
  }

  /** The document as a file. */
  serialise(): FileWrite & { readonly content: Content } {
    if (this.document.failure)
      throw this.error('broken-document', 'This file did not open, so it is not saved.');
    const content = this.writer.write(this.collapse());
    return { path: this.document.path, content, inPlace: true, replaces: this.seen };
  }

  /** Says that `serialise` has been written. */
  saved(content: Content): void {
    this.document.history.endMergeRun();
    this.seen = content;
    this.version = FORMAT_VERSION[this.document.kind];
    this.warnings = [];
    this.found = undefined;
    this.agree();
  }

  publish(): void {
    const { document, outsideChange: change } = this;
    const failure = document.failure ?? (change?.kind === 'broken' ? change.problem : undefined);
    this.workspace.setProblems(problemSource(document), failure ? [failure] : this.warnings);
    this.workspace.emit('files.outside', { document: document.id, change });
    document.publishStatus();
  }

  /** Undefined if the file is what was seen. */
  private look(): Found | undefined {
    const { path, kind } = this.document;
    let bytes: Uint8Array | undefined;
    try {
      if (this.seen && this.workspace.files.holds?.(path, this.seen)) return undefined;
      bytes = this.workspace.files.read(path);
      if (!bytes) return this.seen && { change: { kind: 'deleted' } };
      if (this.seen && sameContent(bytes, this.seen)) return undefined;
      if (this.found?.bytes && sameContent(bytes, [this.found.bytes])) return this.found;
      return { change: { kind: 'changed' }, bytes, read: readDocument(bytes, { file: path, kind }) };
    } catch (error) {
      return { change: { kind: 'broken', problem: toProblem(error, { file: path }) }, bytes };
    }
  }

  private follow(mergeKey: string | undefined): void {
    const { bytes, read } = this.found!;
    try {
      this.load('Reload from disk', read!.document, mergeKey);
      this.agree();
    } catch (error) {
      this.found = {
        change: { kind: 'broken', problem: toProblem(error, { file: this.document.path }) },
        bytes,
      };
      this.document.savedContent = undefined;
      this.publish();
    }
  }

  private load(label: string, source: SceneDocument, mergeKey?: string): void {
    const library = this.prefabs.libraryFor(this.document.path);
    this.document.sync({ label, origin: 'disk', mergeKey }, (tx) => syncWorld(tx, source, library));
  }

  private see(): void {
    if (!this.found) return;
    const { bytes, read } = this.found;
    this.seen = bytes && [bytes];
    this.version = read?.version ?? FORMAT_VERSION[this.document.kind];
    this.warnings = read?.warnings ?? [];
  }

  /** The merge run stays open, so that prefabs changed in the same batch join the reload's step. */
  private agree(): void {
    this.see();
    this.settle(this.document.history.content);
    this.agreed.emit(this.seen!);
  }

  private settle(savedContent: number | undefined): void {
    this.found = undefined;
    this.document.savedContent = savedContent;
    this.publish();
  }

  private holds(other: SceneDocument): boolean {
    const ours = this.collapse();
    if (ours.entities.length !== other.entities.length) return false;
    return sameContent(concatBytes(new DocumentWriter().write(other)), this.writer.write(ours));
  }

  private collapse(): SceneDocument {
    return collapseWorld(this.document.world, this.document.kind);
  }

  /** With no file seen, everything counts as added. */
  private base(): SceneDocument {
    const { path, kind } = this.document;
    return this.seen
      ? readDocument(concatBytes(this.seen), { file: path, kind }).document
      : emptyDocument(kind);
  }

  private error(code: string, message: string): KilnError {
    return new KilnError(code, message, { file: this.document.path });
  }
}

export function problemSource(document: OpenDocument): string {
  return `file:${document.id}`;
}
