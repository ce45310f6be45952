/**
 * A document remembers the content that it last read or wrote, `seen`, and a save may replace nothing else. Whenever the
 * file is looked at, it is in one of four states: still as seen, changed, deleted or broken. A document with no edits
 * follows a changed file at once. In any other case it counts as unsaved until the file is as seen again, or the user has
 * merged, reverted or chosen to keep their own.
 */
import { isFlow, type Flow } from '../../base/flow';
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
import { concatBytes, sizeOf } from '../../json/text';
import { sameEntity } from '../../merge/tree';
import { collapseWorld, syncWorld } from '../../prefab';
import { hasOldCorners } from '../../prefab/corners';
import { checkOpens } from '../../prefab/opens';
import type { FlowingWrite } from '../../project';
import type { OutsideChange } from '../../protocol/features/files';
import type { FileBatch } from '../hooks';
import type { OpenDocument } from '../open-document';
import type { PrefabFiles } from '../../prefab';
import type { Workspace } from '../workspace';
import { sameContent, type Content, type KeptContent } from './bytes';

/** The three sides of a merge between unsaved edits and an outside change. */
export interface Divergence {
  readonly base: SceneDocument;
  readonly ours: SceneDocument;
  readonly theirs: SceneDocument;
}

/** How the file stands to what was seen. */
type Disk =
  | { readonly kind: 'seen' }
  | { readonly kind: 'changed'; readonly bytes: Uint8Array; readonly read: ReadResult }
  | { readonly kind: 'deleted' }
  | { readonly kind: 'broken'; readonly bytes?: Uint8Array; readonly problem: Problem };

const SEEN: Disk = { kind: 'seen' };
const OLD_CORNERS = 'old-corners';
/** Larger content is kept packed. */
const PACK_FROM_BYTES = 1_000_000;
/** The text of more entities is never held: making it again is as quick as unpacking it. */
const FLOW_FROM_ENTITIES = 2000;

/** Keeps one open document and its file in step, and knows what of the file the user has seen. */
export class DocumentFile {
  /** Edits now start from this content, which the World matches but for the entities with these ids. */
  readonly rebased = new Signal<[content: KeptContent, differing: readonly string[]]>();

  private readonly writer = new DocumentWriter();
  /** The only content that a save may replace. Undefined stands for no file. */
  private seen: KeptContent | undefined;
  private version: number;
  private warnings: readonly Problem[] = [];
  private disk = SEEN;
  /** The save point, put aside while the file differs from `seen`. */
  private seenContent: number | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly prefabs: PrefabFiles,
    readonly document: OpenDocument,
    bytes: Uint8Array | undefined,
    read?: ReadResult,
  ) {
    this.seen = bytes && this.keep([bytes]);
    this.version = read?.version ?? FORMAT_VERSION[document.kind];
    this.warnings = read?.warnings ?? [];
    this.publish();
  }

  get content(): KeptContent | undefined {
    return this.seen;
  }

  /** It has edits, or its file was restated on reading. */
  get needsSave(): boolean {
    return this.document.dirty || this.warnings.some(({ code }) => code === OLD_CORNERS);
  }

  get outsideChange(): OutsideChange | undefined {
    const { disk } = this;
    if (disk.kind === 'seen') return undefined;
    return disk.kind === 'broken' ? { kind: disk.kind, problem: disk.problem } : { kind: disk.kind };
  }

  /** Looks at the file again. A document with no edits follows it; any other waits for a decision. */
  refresh({ own, mergeKey }: Partial<FileBatch> = {}): void {
    const { document } = this;
    const wasSeen = this.disk.kind === 'seen';
    if (wasSeen) this.seenContent = document.savedContent;
    const disk = (this.disk = this.look());
    if (disk.kind === 'seen') return wasSeen ? undefined : this.settle(this.seenContent);
    if (disk.kind === 'changed') {
      if (this.seenContent === document.history.content) return this.follow(disk, mergeKey);
      if (this.holds(disk.read.document)) return this.agree();
      // Kiln's own writes, such as a renamed asset, make the same change in the World.
      if (own && wasSeen) return this.keepMine();
    }
    document.savedContent = undefined;
    this.publish();
  }

  /** A file that cannot be read is never given up: it may be newer, or hold both sides of a merge. */
  keepMine(): void {
    if (this.disk.kind !== 'changed') return;
    const differing = differingIds(this.collapse(), this.disk.read.document);
    this.see();
    this.settle(undefined);
    this.rebased.emit(this.seen!, differing);
  }

  revert(): void {
    const { path, kind } = this.document;
    const bytes = this.workspace.files.read(path);
    if (!bytes) throw this.error('missing-file', 'The file is gone.');
    const read = readDocument(bytes, { file: path, kind });
    this.document.endGesture();
    this.load('Revert to file', read.document);
    this.disk = { kind: 'changed', bytes, read };
    this.agree();
    this.noteRestated(read.document);
  }

  /** After `source` was read. If that restated an instance, the engine would now read the file otherwise. */
  noteRestated(source: SceneDocument): void {
    const { path } = this.document;
    const library = this.prefabs.libraryFor(path);
    const old = source.entities.find(
      (saved) => saved.prefab && hasOldCorners(saved, library.get(saved.prefab.source).tree),
    );
    if (!old) return;
    const message = `A map in ${old.prefab!.source} has grown. The engine shows it shifted until this file is saved again.`;
    this.warnings = [
      ...this.warnings,
      { severity: 'warning', code: OLD_CORNERS, message, file: path, entity: old.id },
    ];
    this.publish();
    this.rebased.emit(this.seen!, differingIds(this.collapse(), source));
  }

  divergence(): Divergence {
    this.refresh();
    const { theirs } = this;
    if (!theirs) throw this.error('nothing-to-merge', 'The file holds no outside change that can be merged.');
    return { base: this.base(), ours: this.collapse(), theirs };
  }

  acceptMerge(merged: SceneDocument, theirs: SceneDocument): void {
    this.refresh();
    if (this.theirs !== theirs) throw this.error('file-changed', 'The file has changed again.');
    this.load('Merge outside changes', merged);
    if (this.holds(theirs)) this.agree();
    else this.keepMine();
  }

  /** Brings back edits that were made to `base`. If the file has moved on since, that is an outside change. */
  restore(edited: SceneDocument, base: KeptContent | undefined): void {
    const { document } = this;
    this.refresh();
    const unmoved =
      !document.failure &&
      this.disk.kind === 'seen' &&
      base &&
      this.seen &&
      sameContent(concatBytes(this.seen), base);
    this.load('Recover unsaved edits', edited);
    if (unmoved) return;
    document.failure = undefined;
    this.seen = base;
    this.settle(undefined);
    this.refresh();
  }

  /** Throws if saving now would replace something that the user has not agreed to lose. */
  checkSave(upgrade: boolean): void {
    const { disk } = this;
    if (disk.kind === 'broken') {
      throw this.error(
        'broken-file',
        `The file on disk cannot be read, so Kiln does not replace it. ${formatProblem(disk.problem)}`,
      );
    }
    if (disk.kind === 'changed') {
      throw this.error('file-changed', 'Another program has changed the file since Kiln read it.');
    }
    const newest = FORMAT_VERSION[this.document.kind];
    if (this.version < newest && !upgrade && disk.kind === 'seen') {
      const message = `The file has format version ${this.version}. Saving rewrites it as version ${newest}, which older programs cannot read.`;
      throw this.error('old-version', message);
    }
  }

  /** The document as a file at `path`. If that would not open, this throws, or the content does before its end. */
  serialise(path = this.document.path): FlowingWrite & { readonly content: Content | Flow } {
    if (this.document.failure)
      throw this.error('broken-document', 'This file did not open, so it is not saved.');
    const text = this.writer.text(this.collapse());
    const content = text.document.entities.length > FLOW_FROM_ENTITIES ? text : [...text];
    checkOpens(path, content, this.prefabs.libraryFor(path), text.document);
    return { path, content, inPlace: true, replaces: this.seen };
  }

  /** Says that `serialise` has been written. */
  saved(content: Content | Flow): void {
    this.document.history.endMergeRun();
    this.seen = this.keep(content);
    this.version = FORMAT_VERSION[this.document.kind];
    this.warnings = [];
    this.disk = SEEN;
    this.agree();
  }

  publish(): void {
    const { document, outsideChange: change } = this;
    const failure = document.failure ?? (change?.kind === 'broken' ? change.problem : undefined);
    this.workspace.setProblems(problemSource(document), failure ? [failure] : this.warnings);
    this.workspace.emit('files.outside', { document: document.id, change });
    document.publishStatus();
  }

  private get theirs(): SceneDocument | undefined {
    return this.disk.kind === 'changed' ? this.disk.read.document : undefined;
  }

  private look(): Disk {
    const { path, kind } = this.document;
    let bytes: Uint8Array | undefined;
    try {
      if (this.seen && this.workspace.files.holds?.(path, this.seen)) return SEEN;
      bytes = this.workspace.files.read(path);
      if (!bytes) return this.seen ? { kind: 'deleted' } : SEEN;
      if (this.seen && sameContent(bytes, this.seen)) return SEEN;
      if ('bytes' in this.disk && this.disk.bytes && sameContent(bytes, [this.disk.bytes])) return this.disk;
      return { kind: 'changed', bytes, read: readDocument(bytes, { file: path, kind }) };
    } catch (error) {
      return { kind: 'broken', problem: toProblem(error, { file: path }), bytes };
    }
  }

  private follow({ bytes, read }: Disk & { kind: 'changed' }, mergeKey: string | undefined): void {
    try {
      this.load('Reload from disk', read.document, mergeKey);
      this.agree();
      this.noteRestated(read.document);
    } catch (error) {
      this.disk = { kind: 'broken', problem: toProblem(error, { file: this.document.path }), bytes };
      this.document.savedContent = undefined;
      this.publish();
    }
  }

  private load(label: string, source: SceneDocument, mergeKey?: string): void {
    const library = this.prefabs.libraryFor(this.document.path);
    this.document.sync({ label, origin: 'disk', mergeKey }, (tx) => syncWorld(tx, source, library));
  }

  private see(): void {
    if (this.disk.kind !== 'changed') return;
    const { bytes, read } = this.disk;
    this.seen = this.keep([bytes]);
    this.version = read.version;
    this.warnings = read.warnings;
  }

  private keep(content: Content | Flow): KeptContent {
    if (isFlow(content) || sizeOf(content) <= PACK_FROM_BYTES) return content;
    return this.workspace.files.pack?.(content) ?? content;
  }

  /** The merge run stays open, so that prefabs changed in the same batch join the reload's step. */
  private agree(): void {
    this.see();
    this.settle(this.document.history.content);
    this.rebased.emit(this.seen!, []);
  }

  private settle(savedContent: number | undefined): void {
    this.disk = SEEN;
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

function differingIds(...documents: [SceneDocument, SceneDocument]): string[] {
  const [a, b] = documents.map(({ entities }) => new Map(entities.map((entity) => [entity.id, entity])));
  return [...new Set([...a.keys(), ...b.keys()])].filter((id) => !sameEntity(a.get(id), b.get(id)));
}

export function problemSource(document: OpenDocument): string {
  return `file:${document.id}`;
}
