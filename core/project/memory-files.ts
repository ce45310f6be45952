import { concatBytes, decodeText, encodeText } from '../json/text';
import { insideProject, type FileWrite, type ProjectFiles } from './files';

/** A project that lives in memory. */
export class MemoryFiles implements ProjectFiles {
  private readonly files = new Map<string, Uint8Array>();

  constructor(
    files: Readonly<Record<string, string | Uint8Array>> = {},
    readonly name = 'project',
  ) {
    for (const [path, content] of Object.entries(files)) this.set(path, content);
  }

  list(): string[] {
    return [...this.files.keys()];
  }

  read(path: string): Uint8Array | undefined {
    return this.files.get(insideProject(path));
  }

  write(writes: readonly FileWrite[]): void {
    for (const { path } of writes) insideProject(path);
    for (const { path, content } of writes) this.set(path, content && concatBytes(content));
  }

  /** Undefined deletes the file. */
  set(path: string, content: string | Uint8Array | undefined): void {
    if (content === undefined) this.files.delete(insideProject(path));
    else this.files.set(insideProject(path), typeof content === 'string' ? encodeText(content) : content);
  }

  text(path: string): string | undefined {
    const bytes = this.read(path);
    return bytes && decodeText(bytes, path);
  }
}
