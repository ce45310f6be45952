import { readDocument, type SceneDocument } from '../document';
import { concatBytes } from '../json/text';
import { FileIndex, fileKindOf, folderOf, type FileWrite, type ProjectFiles } from '../project';
import type { Prefab } from '../world';
import { PrefabLibrary } from './library';

/** The prefabs of the project as they are on disk. Each file is parsed once, whoever places it. */
export class PrefabFiles {
  private readonly documents = new Map<string, { bytes: Uint8Array; document: SceneDocument }>();
  /** Documents in one folder resolve every source alike, so they share a library. */
  private readonly libraries = new Map<string, PrefabLibrary>();
  private readonly origins = new WeakMap<SceneDocument, string>();
  /** Goes up whenever a prefab may have changed. */
  version = 0;

  constructor(
    private readonly files: Pick<ProjectFiles, 'read'>,
    readonly index: FileIndex,
  ) {}

  /** Undefined if there is no such file. Throws if it cannot be read. */
  read(file: string): SceneDocument | undefined {
    const known = this.documents.get(file);
    const bytes = known ? undefined : this.files.read(file);
    if (!bytes) return known?.document;
    const { document } = readDocument(bytes, { file, kind: 'prefab' });
    this.keep(file, bytes, document);
    return document;
  }

  /** Call after `forget`, with what Kiln has just written. */
  learn(writes: readonly FileWrite[]): void {
    for (const { path, content, document } of writes)
      if (content && document?.kind === 'prefab')
        this.keep(path, content.length === 1 ? content[0] : concatBytes(content), document);
  }

  private keep(file: string, bytes: Uint8Array, document: SceneDocument): void {
    this.documents.set(file, { bytes, document });
    this.origins.set(document, file);
  }

  /** The file that a prefab was read from, if its source now leads `viewer` to none. */
  deletedFileOf({ source, document }: Prefab, viewer: string): string | undefined {
    return document && !this.index.resolve(source, viewer) ? this.origins.get(document) : undefined;
  }

  /** The bytes that the libraries were built from. */
  bytesOf(file: string): Uint8Array | undefined {
    return this.documents.get(file)?.bytes;
  }

  /** The prefabs that a document can place. A source is looked up from its folder, also inside a prefab. */
  libraryFor(documentPath: string): PrefabLibrary {
    const folder = folderOf(documentPath);
    let library = this.libraries.get(folder);
    if (!library) {
      library = new PrefabLibrary((source) => {
        const file = this.index.resolve(source, documentPath)?.path;
        return file === undefined ? undefined : this.read(file);
      });
      this.libraries.set(folder, library);
    }
    return library;
  }

  /** The prefabs as they will be after `writes`, for a job that changes documents to match before it writes. */
  after(writes: readonly FileWrite[]): PrefabFiles {
    const written = new Map(writes.map(({ path, content }) => [path, content]));
    const remains = (path: string): boolean => !written.has(path) || written.get(path) !== undefined;
    const read = (path: string): Uint8Array | undefined =>
      written.has(path) ? written.get(path) && concatBytes(written.get(path)!) : this.files.read(path);
    const later = new PrefabFiles(
      { read },
      new FileIndex([...this.index.paths, ...written.keys()].filter(remains)),
    );
    for (const [file, known] of this.documents) if (!written.has(file)) later.documents.set(file, known);
    later.learn(writes);
    return later;
  }

  forget(paths: ReadonlySet<string>): void {
    const changed = [...paths].filter((path) => this.documents.delete(path) || fileKindOf(path) === 'prefab');
    if (changed.length === 0) return;
    this.version++;
    for (const library of this.libraries.values()) library.clear();
  }
}

/** The prefabs of a project as `document` sees them. */
export function projectLibrary(files: ProjectFiles, index: FileIndex, document: string): PrefabLibrary {
  return new PrefabFiles(files, index).libraryFor(document);
}

/** A `FileWrite`'s `document`, so that a job need not read its prefabs in the last step. Undefined if it does not open. */
export function readAhead(file: string, content: readonly Uint8Array[]): SceneDocument | undefined {
  try {
    return readDocument(concatBytes(content), { file, kind: 'prefab' }).document;
  } catch {
    return undefined;
  }
}
