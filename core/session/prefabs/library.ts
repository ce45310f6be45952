import { readDocument, type SceneDocument } from '../../document';
import { PrefabLibrary } from '../../prefab';
import { fileKindOf, folderOf } from '../../project';
import type { Prefab } from '../../world';
import { sameContent } from '../files/bytes';
import type { Workspace } from '../workspace';

/** The prefabs of the project as they are on disk. Each file is parsed once, whoever places it. */
export class PrefabFiles {
  private readonly documents = new Map<string, { bytes: Uint8Array; document: SceneDocument }>();
  /** Documents in one folder resolve every source alike, so they share a library. */
  private readonly libraries = new Map<string, PrefabLibrary>();
  private readonly origins = new WeakMap<SceneDocument, string>();
  /** Goes up whenever a prefab may have changed. */
  version = 0;

  constructor(private readonly workspace: Workspace) {}

  /** Undefined if there is no such file. Throws if it cannot be read. */
  read(file: string): SceneDocument | undefined {
    const known = this.documents.get(file);
    const bytes = known ? undefined : this.workspace.files.read(file);
    if (!bytes) return known?.document;
    const { document } = readDocument(bytes, { file, kind: 'prefab' });
    this.documents.set(file, { bytes, document });
    this.origins.set(document, file);
    return document;
  }

  /** The file that a prefab was read from, if its source now leads `viewer` to none. */
  deletedFileOf({ source, document }: Prefab, viewer: string): string | undefined {
    return document && !this.workspace.index.resolve(source, viewer) ? this.origins.get(document) : undefined;
  }

  /** Whether the libraries were built from these very bytes. */
  isCurrent(file: string, bytes: Uint8Array): boolean {
    const known = this.documents.get(file);
    return known !== undefined && sameContent(bytes, [known.bytes]);
  }

  /** The prefabs that the document at this path can place, always as their files now are. */
  libraryFor(documentPath: string): PrefabLibrary {
    const folder = folderOf(documentPath);
    let library = this.libraries.get(folder);
    if (!library) {
      library = new PrefabLibrary((source) => {
        const file = this.workspace.index.resolve(source, documentPath)?.path;
        return file === undefined ? undefined : this.read(file);
      });
      this.libraries.set(folder, library);
    }
    return library;
  }

  forget(paths: ReadonlySet<string>): void {
    const changed = [...paths].filter((path) => this.documents.delete(path) || fileKindOf(path) === 'prefab');
    if (changed.length === 0) return;
    this.version++;
    for (const library of this.libraries.values()) library.clear();
  }
}
