import {
  folderAsSpelt,
  isDeviceName,
  joinPath,
  folderOf,
  FileIndex,
  type FileWrite,
  type ProjectFiles,
} from '../project';
import { sameBytes } from '../base/bytes';
import { encodeText } from '../json/text';

/** The files that an import will write, laid over the project's. Nothing reaches the project from here. */
export class Output {
  private readonly staged = new Map<string, Uint8Array>();
  private readonly index: FileIndex;
  private readonly nextCopy = new Map<string, number>();
  private readonly folders = new Map<string, string>();

  constructor(
    private readonly project: ProjectFiles,
    existing: Iterable<string>,
    readonly scene: string,
  ) {
    this.index = new FileIndex(existing);
  }

  get writes(): FileWrite[] {
    return [...this.staged].map(([path, bytes]) => ({ path, content: [bytes] }));
  }

  read(path: string): Uint8Array | undefined {
    return this.staged.get(path) ?? this.project.read(path);
  }

  /** Letter case does not count, since it does not on every system. */
  isFree(path: string): boolean {
    return !this.index.resolve(path, '') && !this.project.read(path);
  }

  /** Whether these bytes are at `path` already, or could go there. */
  accepts(path: string, bytes: Uint8Array): boolean {
    const present = this.read(path);
    return present ? sameBytes(present, bytes) : this.isFree(path);
  }

  /** Adds a file, unless it is there already. */
  add(path: string, bytes: Uint8Array): void {
    if (!this.isFree(path)) return;
    this.staged.set(path, bytes);
    this.index.add(path);
  }

  /** Adds a text to a folder beside the scene, or finds it there, and answers with how the scene names it. */
  addText(folder: string, name: string, extension: string, text: string): string {
    const bytes = encodeText(text);
    const places = this.candidates(folder, name, extension);
    let path = places.next().value;
    while (!this.accepts(path, bytes)) path = places.next().value;
    this.add(path, bytes);
    return this.referenceTo(path);
  }

  /** Places for a new file in a folder beside the scene: its own name, then `name-2` and so on. */
  *candidates(folder: string, name: string, extension: string): Generator<string, never> {
    if (!this.folders.has(folder))
      this.folders.set(folder, folderAsSpelt(this.index, joinPath(folderOf(this.scene), folder)));
    const stem = `${this.folders.get(folder)}/${safeName(name)}`;
    yield stem + extension;
    // Many files of one name must not each try all the earlier ones.
    for (let copy = this.nextCopy.get(stem + extension) ?? 2; ; copy++) {
      if (copy > 16) this.nextCopy.set(stem + extension, copy);
      yield `${stem}-${copy}${extension}`;
    }
  }

  referenceTo(path: string): string {
    return this.index.referenceTo(path, this.scene);
  }
}

/** The stem of a room's file: its name, then `name-2` and so on. It joins `taken`, where letter case does not count. */
export function freeStem(name: string, taken: Set<string>): string {
  let stem = safeName(name);
  for (let copy = 2; taken.has(stem.toLowerCase()); copy++) stem = `${safeName(name)}-${copy}`;
  taken.add(stem.toLowerCase());
  return stem;
}

/** A name that every file system takes, and that is valid in an asset id. */
export function safeName(name: string): string {
  const plain = name.normalize().replace(/[^\p{L}\p{M}\p{N} ._()+-]+/gu, '-');
  const short = [...plain]
    .slice(0, 48)
    .join('')
    .replace(/^[. -]+|[. ]+$/g, '');
  return short === '' || isDeviceName(short) ? `file${short && '-'}${short}` : short;
}
