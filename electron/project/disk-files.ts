import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkLimit } from '../../core/base/limits';
import { KilnError } from '../../core/base/problem';
import { joinPath, normalisePath, type FileWrite, type ProjectFiles } from '../../core/project';
import { removeIfEmpty, writeAtomically, type PlacedWrite } from './atomic-write';
import { errorCode, fileError } from './file-errors';
import { replayJournal, stampOf } from './journal';
import { isFolder, isInside, realPath, toProjectPath } from './locate';
import { isTemporary, removeIfAbandoned } from './temporary';

const COMPARE_BYTES = 256 * 1024;

/** Whether a path from the project's folder is left out of listing and watching. */
export function isIgnored(path: string): boolean {
  return /(?:^|\/)(?:\.git|node_modules)(?:\/|$)/.test(path) || isTemporary(path);
}

/** A project's folder on disk. No path, symbolic links included, gets outside it. */
export class DiskFiles implements ProjectFiles {
  readonly root: string;
  readonly name: string;
  /** What each symbolic link that has been met leads to, both as project paths. */
  private readonly links = new Map<string, string>();
  /** How each file looked once Kiln had written it. */
  private readonly written = new Map<string, string>();

  /** With a `journal` file, a write of several files that a crash interrupted is finished now. */
  constructor(
    root: string,
    private readonly journal?: string,
  ) {
    this.root = realPath(root);
    this.name = basename(this.root) || this.root;
    if (journal !== undefined) replayJournal(journal);
  }

  /** The real place of a project path, which need not exist. */
  resolve(path: string): string {
    const normal = normalisePath(path);
    const real = normal === undefined ? undefined : realPath(join(this.root, normal));
    if (real === undefined || !isInside(this.root, real)) {
      throw new KilnError('outside-project', `"${path}" is outside the project.`);
    }
    const target = toProjectPath(this.root, real);
    if (target !== normal) this.links.set(normal!, target);
    return real;
  }

  /** The other names under which symbolic links show a file. */
  aliasesOf(path: string): string[] {
    return [...this.links]
      .filter(([, target]) => path === target || path.startsWith(`${target}/`))
      .map(([link, target]) => link + path.slice(target.length));
  }

  list(): string[] {
    const files: string[] = [];
    const folders = [{ path: '', linked: false }];
    for (const folder of folders) {
      for (const entry of this.entriesOf(folder.path)) {
        const path = joinPath(folder.path, entry.name);
        if (isTemporary(entry.name)) removeIfAbandoned(join(this.root, path));
        if (isIgnored(entry.name)) continue;
        const isLink = entry.isSymbolicLink();
        const kind = isLink ? this.stat(path) : entry;
        if (kind?.isFile()) files.push(path);
        // Following links inside linked folders could go on without end.
        else if (kind?.isDirectory() && !(isLink && (folder.linked || this.leadsUp(path)))) {
          folders.push({ path, linked: folder.linked || isLink });
        }
      }
    }
    return files;
  }

  has(path: string): boolean {
    return this.stat(path)?.isFile() ?? false;
  }

  read(path: string): Uint8Array | undefined {
    const real = this.resolve(path);
    try {
      const stats = fs.statSync(real);
      // Reading a pipe or a device might never end.
      if (!stats.isFile()) return undefined;
      checkLimit('fileBytes', stats.size, { file: path });
      return fs.readFileSync(real);
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(errorCode(error))) return undefined;
      throw fileError('read', path, error);
    }
  }

  holds(path: string, content: readonly Uint8Array[]): boolean {
    const stats = this.stat(path);
    if (!stats?.isFile() || stats.size !== content.reduce((size, piece) => size + piece.length, 0))
      return false;
    const buffer = Buffer.allocUnsafe(COMPARE_BYTES);
    const file = fs.openSync(this.resolve(path), 'r');
    try {
      for (const piece of content) {
        for (let at = 0; at < piece.length; at += COMPARE_BYTES) {
          const part = piece.subarray(at, at + COMPARE_BYTES);
          if (!buffer.subarray(0, fs.readSync(file, buffer, 0, part.length, null)).equals(part)) return false;
        }
      }
      return true;
    } finally {
      fs.closeSync(file);
    }
  }

  write(writes: readonly FileWrite[]): void {
    if (writes.length > 0 && !isFolder(this.root)) {
      const file = writes[0].path;
      throw new KilnError('folder-missing', `Cannot write ${file}: the project's folder is gone.`, { file });
    }
    const placed = writes.map((write) => this.place(write));
    writeAtomically(placed, {
      journal: this.journal,
      check: () => writes.forEach((write) => this.checkUnchanged(write)),
    });
    // A folder whose files have all moved away goes with them.
    for (const { target } of placed.filter(({ content }) => !content)) {
      for (let folder = dirname(target); folder !== this.root; folder = dirname(folder))
        removeIfEmpty(folder);
    }
    for (const { path } of writes) this.written.set(path, stampOf(join(this.root, path)));
  }

  /** Whether a file is still just as Kiln wrote it, so that news of it is only an echo. */
  isOwnWrite(path: string): boolean {
    if (!this.written.has(path)) return false;
    if (this.written.get(path) === stampOf(join(this.root, path))) return true;
    this.written.delete(path);
    return false;
  }

  private checkUnchanged({ path, replaces }: FileWrite): void {
    if (replaces && this.has(path) && !this.holds(path, replaces)) {
      throw new KilnError('file-changed', 'Another program changed the file during the save.', {
        file: path,
      });
    }
  }

  private place(write: FileWrite): PlacedWrite {
    const real = this.resolve(write.path);
    // Deleting a link removes the link, where writing to it changes what it leads to.
    const normal = normalisePath(write.path)!;
    const target = write.content ? real : join(this.resolve(dirname(normal)), basename(normal));
    if (target === this.root) throw new KilnError('not-a-file', `"${write.path}" is not a file.`);
    if (/(?:^|\/)\.git(?:\/|$)/i.test(toProjectPath(this.root, target))) {
      throw new KilnError('outside-project', `"${write.path}" belongs to git, not to the project.`);
    }
    return { ...write, target };
  }

  private leadsUp(link: string): boolean {
    return isInside(this.resolve(link), join(this.root, link));
  }

  private stat(path: string): fs.Stats | undefined {
    try {
      return fs.statSync(this.resolve(path));
    } catch {
      return undefined;
    }
  }

  private entriesOf(folder: string): fs.Dirent[] {
    try {
      return fs.readdirSync(join(this.root, folder), { withFileTypes: true });
    } catch {
      // One unreadable folder should not hide the rest.
      return [];
    }
  }
}
