import { KilnError, noSuchFile, toProblem } from '../../base/problem';
import { Signal } from '../../base/signal';
import {
  documentKindOf,
  readDocument,
  type DocumentKind,
  type ReadResult,
  type SceneDocument,
} from '../../document';
import { loadWorld } from '../../prefab';
import { insideProject } from '../../project';
import { World } from '../../world';
import type { FileBatch } from '../hooks';
import type { DocumentSource, OpenDocument } from '../open-document';
import type { PrefabFiles } from '../../prefab';
import type { Workspace } from '../workspace';
import { DocumentFile, problemSource, type Divergence } from './document-file';

export function kindOfDocument(path: string): DocumentKind {
  const kind = documentKindOf(path);
  if (!kind)
    throw new KilnError('not-a-document', 'The name must end in .scene, .prefab or .worldmap.', {
      file: path,
    });
  return kind;
}

/** Opens documents, and follows their files. */
export class DocumentFiles {
  readonly opened = new Signal<[file: DocumentFile]>();
  private readonly files = new Map<OpenDocument, DocumentFile>();

  constructor(
    private readonly workspace: Workspace,
    private readonly prefabs: PrefabFiles,
  ) {
    workspace.hooks.attached.on(() => this.files.forEach((file) => file.publish()));
    workspace.hooks.closed.on((document) => {
      this.files.delete(document);
      workspace.setProblems(problemSource(document), []);
    });
  }

  fileOf(document: OpenDocument): DocumentFile {
    return this.files.get(document) ?? this.adopt(document, undefined);
  }

  /** A file that cannot be read still opens, as a document that says why and takes no edits. */
  open(path: string, { activate = true, evenIfMissing = false } = {}): OpenDocument {
    const normal = insideProject(path);
    const document = this.workspace.documentAt(normal) ?? this.load(normal, evenIfMissing);
    if (activate) this.workspace.activate(document);
    return document;
  }

  divergence(document: OpenDocument): Divergence {
    return this.fileOf(document).divergence();
  }

  acceptMerge(document: OpenDocument, merged: SceneDocument, theirs: SceneDocument): void {
    this.fileOf(document).acceptMerge(merged, theirs);
  }

  private load(path: string, evenIfMissing: boolean): OpenDocument {
    const kind = kindOfDocument(path);
    let bytes: Uint8Array | undefined;
    let read: ReadResult | undefined;
    let source: DocumentSource;
    this.workspace.emit('progress', { task: 'open', label: `Opening ${path}` });
    try {
      bytes = this.workspace.files.read(path);
      if (!bytes) throw noSuchFile(path);
      read = readDocument(bytes, { file: path, kind });
      source = { path, kind, world: loadWorld(read.document, this.prefabs.libraryFor(path)) };
    } catch (error) {
      const failure = toProblem(error, { file: path });
      if (failure.code === 'outside-project' || (failure.code === 'missing-file' && !evenIfMissing))
        throw error;
      source = { path, kind, world: new World(), failure };
    } finally {
      this.workspace.emit('progress', { task: 'open' });
    }
    const file = this.adopt(this.workspace.addDocument(source), bytes, read);
    if (read && !source.failure) file.noteRestated(read.document);
    return file.document;
  }

  private adopt(document: OpenDocument, bytes: Uint8Array | undefined, read?: ReadResult): DocumentFile {
    const file = new DocumentFile(this.workspace, this.prefabs, document, bytes, read);
    this.files.set(document, file);
    this.opened.emit(file);
    return file;
  }

  follow(batch: FileBatch): void {
    for (const [document, file] of [...this.files]) {
      if (!batch.paths.has(document.path)) continue;
      document.whenIdle(() => {
        if (!this.workspace.isOpen(document)) return;
        if (document.failure) this.reopen(document);
        else file.refresh(batch);
      });
    }
  }

  /** A document that never opened has no history to keep, so its mended file opens afresh. */
  private reopen(document: OpenDocument): void {
    const activate = this.workspace.active === document;
    this.workspace.removeDocument(document);
    this.open(document.path, { activate, evenIfMissing: true });
  }
}
