import { KilnError } from '../base/problem';
import { concatBytes, decodeText, encodeText } from '../json/text';
import type { FileWrite, ProjectFiles } from './files';
import { normalisePath } from './paths';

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
    return this.files.get(contained(path));
  }

  write(writes: readonly FileWrite[]): void {
    for (const { path } of writes) contained(path);
    for (const { path, content } of writes) this.set(path, content && concatBytes(content));
  }

  /** Undefined deletes the file. */
  set(path: string, content: string | Uint8Array | undefined): void {
    if (content === undefined) this.files.delete(contained(path));
    else this.files.set(contained(path), typeof content === 'string' ? encodeText(content) : content);
  }

  text(path: string): string | undefined {
    const bytes = this.read(path);
    return bytes && decodeText(bytes, path);
  }
}

function contained(path: string): string {
  const normal = normalisePath(path);
  if (!normal) throw new KilnError('outside-project', `"${path}" is outside the project.`);
  return normal;
}
