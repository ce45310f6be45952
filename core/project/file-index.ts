import {
  fileKindOf,
  fileNameOf,
  foldCase,
  folderOf,
  foldersUpFrom,
  isInside,
  joinPath,
  normalisePath,
  SINDRI_FILE,
} from './paths';

export interface ResolvedAsset {
  /** The file, spelt as it is on disk. */
  readonly path: string;
  /** The sprite named after `#`, for a texture. */
  readonly frame?: string;
  /** The reference differs from the file in letter case, so it would fail on other systems. */
  readonly wrongCase?: boolean;
}

/** References such as `procedural:checkerboard` name no file. */
export function isBuiltInAsset(reference: string): boolean {
  return /^(?:procedural|builtin):/.test(reference);
}

/** The names of a project's files, and the rule by which a reference finds one. */
export class FileIndex {
  private readonly files = new Set<string>();
  /** Files by their name with accents composed and case folded. */
  private readonly folded = new Map<string, string[]>();

  constructor(paths: Iterable<string> = []) {
    for (const path of paths) this.add(path);
  }

  get paths(): ReadonlySet<string> {
    return this.files;
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  add(path: string): void {
    if (this.files.has(path)) return;
    this.files.add(path);
    this.folded.set(foldCase(path), [...(this.folded.get(foldCase(path)) ?? []), path]);
  }

  delete(path: string): void {
    if (!this.files.delete(path)) return;
    const others = this.folded.get(foldCase(path))!.filter((other) => other !== path);
    if (others.length > 0) this.folded.set(foldCase(path), others);
    else this.folded.delete(foldCase(path));
  }

  /** Looks from the folder of `document`, then from each folder above it. */
  resolve(reference: string, document: string): ResolvedAsset | undefined {
    if (reference === '' || isBuiltInAsset(reference) || /^[\\/]/.test(reference)) return undefined;
    let nearMiss: ResolvedAsset | undefined;
    for (const folder of foldersUpFrom(folderOf(document))) {
      const wanted = normalisePath(joinPath(folder, reference));
      if (wanted === undefined) continue;
      if (this.files.has(wanted)) return { path: wanted };
      for (const path of this.folded.get(foldCase(wanted)) ?? []) {
        if (path.normalize() === wanted.normalize()) return { path };
        nearMiss ??= { path, wrongCase: true };
      }
    }
    return nearMiss;
  }

  /** Like `resolve`; if the whole reference is no file, what follows its last `#` names a sprite. */
  resolveTexture(reference: string, document: string): ResolvedAsset | undefined {
    const whole = this.resolve(reference, document);
    const hash = reference.lastIndexOf('#');
    if (whole || hash <= 0) return whole;
    const file = this.resolve(reference.slice(0, hash), document);
    return file && { ...file, frame: reference.slice(hash + 1) };
  }

  /** How `document` should name a file: from the project's folder, or from the scene's in a Sindri project. */
  referenceTo(path: string, document: string): string {
    const folders = foldersUpFrom(folderOf(document));
    const sindri = folders.some((folder) => this.files.has(joinPath(folder, SINDRI_FILE)));
    const spellings = (sindri ? foldersUpFrom(this.sceneFolderOf(document)) : folders.reverse())
      .filter((folder) => isInside(path, folder))
      .map((folder) => (folder === '' ? path : path.slice(folder.length + 1)));
    // A nearer file of the same name would shadow the usual spelling.
    const found = spellings.find((spelling) => this.resolve(spelling, document)?.path === path);
    return found ?? spellings[0];
  }

  /** The engine reads a prefab's references from the folder of the scene that places it: the nearest, we guess. */
  private sceneFolderOf(document: string): string {
    if (fileKindOf(document) === 'scene') return folderOf(document);
    const anchors = [...this.files].filter(
      (path) => fileKindOf(path) === 'scene' || fileNameOf(path) === SINDRI_FILE,
    );
    const folders = new Set(anchors.map(folderOf));
    return foldersUpFrom(folderOf(document)).find((folder) => folders.has(folder)) ?? '';
  }
}
