import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkLimit } from '../../core/base/limits';
import { KilnError, type Problem } from '../../core/base/problem';
import { finish, stage, type Steps } from '../../core/base/steps';
import {
  foldersUpFrom,
  isPackagePath,
  joinPath,
  normalisePath,
  type FlowingWrite,
  type ProjectFiles,
} from '../../core/project';
import { replaceFile, type PlacedWrite } from './atomic-write';
import { checksums, exactly, PIECE_BYTES, type Expected } from './checksums';
import { changedMeanwhile, errorCode, fileError } from './file-errors';
import { changeFiles, settleInterrupted } from './journal';
import {
  differInCaseOnly,
  entryAt,
  isFolder,
  isInside,
  realPath,
  removeIfEmpty,
  stampFrom,
  stampOf,
  toProjectPath,
} from './locate';
import { movedPath, relink, renamesFor } from './moves';
import { PackedContent } from './packed-content';
import { isTemporary, removeIfAbandoned } from './temporary';

const compared = Buffer.allocUnsafeSlow(PIECE_BYTES);

/** Whether a path from the project's folder is left out of listing and watching. */
export function isIgnored(path: string): boolean {
  return /(?:^|\/)(?:\.git|node_modules)(?:\/|$)/.test(path) || isTemporary(path);
}

/**
 * A project's folder on disk. No path, symbolic links included, gets outside it. On any disk, a file is found only
 * by the letter case that it has there, so that it never has two names.
 */
export class DiskFiles implements ProjectFiles {
  readonly root: string;
  readonly name: string;
  /** What each symbolic link that has been met leads to, both as project paths. */
  private readonly links = new Map<string, string>();
  /** How each file looked once Kiln had written it. */
  private readonly written = new Map<string, string>();
  /** By content, how its file looked as it was read or written. */
  private readonly stamps = new WeakMap<object, string>();
  /** How each file under `node_modules` looked when it was first asked for. */
  private readonly packageFiles = new Map<string, string>();
  /** What became of changes that a killed Kiln had left half done. */
  readonly interrupted: readonly Problem[];

  constructor(root: string) {
    this.root = realPath(root);
    this.name = basename(this.root) || this.root;
    this.interrupted = settleInterrupted(this.root, (path) => this.writable(path, this.entry(path)));
  }

  /** The real place of a project path, which need not exist. */
  resolve(path: string): string {
    const normal = normalisePath(path);
    const real = normal === undefined ? undefined : realPath(join(this.root, normal));
    if (real === undefined || !isInside(this.root, real)) {
      throw new KilnError('outside-project', `"${path}" is outside the project.`);
    }
    const target = toProjectPath(this.root, real);
    if (target !== normal && !this.isMisspelt(normal!, real)) this.links.set(normal!, target);
    return real;
  }

  /** Refuses a path that this disk would take for another. */
  checkSpelling(path: string): void {
    const real = this.resolve(path);
    if (!this.isMisspelt(path, real)) return;
    const message = `This disk takes "${path}" for "${toProjectPath(this.root, real)}". Spell it that way.`;
    throw new KilnError('file-exists', message, { file: path });
  }

  private isMisspelt(path: string, real: string): boolean {
    const normal = normalisePath(path)!;
    if (!differInCaseOnly(join(this.root, normal), real)) return false;
    return !foldersUpFrom(normal).some((part) => entryAt(join(this.root, part))?.isSymbolicLink());
  }

  /** The other names under which symbolic links show a file. */
  aliasesOf(path: string): string[] {
    return [...this.links]
      .filter(([, target]) => path === target || path.startsWith(`${target}/`))
      .map(([link, target]) => link + path.slice(target.length));
  }

  otherNamesOf(path: string): string[] {
    const entry = this.entry(path);
    const real = toProjectPath(this.root, entry);
    const names = [...new Set([real, ...this.aliasesOf(real)])];
    return names.filter((name) => name !== path && this.entry(name) === entry);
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

  /** The files of packages that have come, gone or changed since they were asked for. No watcher covers them. */
  changedPackageFiles(): string[] {
    const changed = [...this.packageFiles].filter(
      ([path, stamp]) => stampOf(join(this.root, path)) !== stamp,
    );
    for (const [path] of changed) this.packageFiles.delete(path);
    return changed.map(([path]) => path);
  }

  read(path: string): Uint8Array | undefined {
    if (isPackagePath(path) && !this.packageFiles.has(path))
      this.packageFiles.set(path, stampOf(join(this.root, path)));
    const real = this.resolve(path);
    if (this.isMisspelt(path, real)) return undefined;
    try {
      const stats = fs.statSync(real, { bigint: true });
      // Reading a pipe or a device might never end.
      if (!stats.isFile()) return undefined;
      checkLimit('fileBytes', Number(stats.size), { file: path });
      const bytes = fs.readFileSync(real);
      this.stamps.set(bytes, stampFrom(stats));
      return bytes;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(errorCode(error))) return undefined;
      throw fileError('read', path, error);
    }
  }

  pack(content: readonly Uint8Array[]): Iterable<Uint8Array> {
    const packed = new PackedContent(content);
    const stamp = this.stamps.get(content) ?? this.stamps.get(content[0]);
    if (stamp) this.stamps.set(packed, stamp);
    return packed;
  }

  /** A large file is taken to be as it was while it looks so. `checkUnchanged` reads it before it is replaced. */
  holds(path: string, content: Iterable<Uint8Array>): boolean {
    return this.has(path) && (this.looksLike(path, content) || this.readsAs(path, exactly(content)));
  }

  private looksLike(path: string, content: Iterable<Uint8Array>): boolean {
    return checksums.has(content) && this.stamps.get(content) === stampOf(this.resolve(path));
  }

  private readsAs(path: string, parts: Iterable<Expected>): boolean {
    const file = fs.openSync(this.resolve(path), 'r');
    const read = (size: number): Buffer => compared.subarray(0, fs.readSync(file, compared, 0, size, null));
    try {
      for (const part of parts) if (!part.resembles(read(part.size))) return false;
      return read(1).length === 0;
    } finally {
      fs.closeSync(file);
    }
  }

  stream(writes: readonly FlowingWrite[]): void {
    this.write(writes);
  }

  write(writes: readonly FlowingWrite[], moves?: ReadonlyMap<string, string>): void {
    finish(this.writeInSteps(writes, moves));
  }

  *writeInSteps(writes: readonly FlowingWrite[], moves: ReadonlyMap<string, string> = new Map()): Steps {
    if (writes.length + moves.size === 0) return;
    const { root } = this;
    if (!isFolder(root)) {
      const file = writes[0]?.path ?? this.name;
      throw new KilnError('folder-missing', `Cannot write ${file}: the project's folder is gone.`, { file });
    }
    for (const to of moves.values()) this.checkSpelling(dirname(to));
    const renames = new Map(
      [...moves].flatMap(([from, to]) =>
        renamesFor(root, this.writable(from, this.entry(from)), this.writable(to, this.entry(to))),
      ),
    );
    const placed = yield* stage(0, 0.15, this.place(writes, moves, renames));
    if (renames.size + placed.length === 0) return;
    if (renames.size > 0) placed.push(...relink(root, this.linksUnder(''), renames));
    const check = (write: PlacedWrite): void => this.checkUnchanged(write);
    const [first] = placed;
    if (renames.size === 0 && placed.length === 1 && first.content && isFolder(dirname(first.target)))
      replaceFile(first, () => check(first));
    else yield* stage(0.15, 1, changeFiles(root, renames, placed, check));

    // A folder whose files have all moved away goes with them.
    const deleted = placed.filter(({ content }) => !content).map(({ target }) => target);
    for (const left of new Set([...renames.keys(), ...deleted].map(dirname))) {
      for (let folder = left; folder !== root; folder = dirname(folder)) removeIfEmpty(folder);
    }
    for (const { path, content } of writes) {
      const stamp = stampOf(join(this.root, path));
      this.written.set(path, stamp);
      if (content) this.stamps.set(content, stamp);
    }
  }

  /** Whether a file is still just as Kiln wrote it, so that news of it is only an echo. */
  isOwnWrite(path: string): boolean {
    if (!this.written.has(path)) return false;
    if (this.written.get(path) === stampOf(join(this.root, path))) return true;
    this.written.delete(path);
    return false;
  }

  private checkUnchanged({ path: file, target, source = target, replaces }: PlacedWrite): void {
    const path = toProjectPath(this.root, source);
    if (!replaces || !this.has(path)) return;
    // Checksums spare making the bytes, and are trusted only where nothing else speaks of a change.
    if (this.readsAs(path, this.looksLike(path, replaces) ? checksums.get(replaces)! : exactly(replaces)))
      return;
    this.stamps.delete(replaces);
    throw changedMeanwhile(file);
  }

  /** The writes that are left to do beside the renames: one for each real file. */
  private *place(
    writes: readonly FlowingWrite[],
    moves: ReadonlyMap<string, string>,
    renames: ReadonlyMap<string, string>,
  ): Steps<PlacedWrite[]> {
    const placed = new Map<string, PlacedWrite>();
    const inRoot = (path: string): string => join(this.root, path);
    const back = new Map([...moves].map(([from, to]) => [inRoot(to), inRoot(from)]));
    for (const [done, write] of writes.entries()) {
      if (done > 0) yield done / writes.length;
      const { path, content } = write;
      const origin = back.size > 0 && toProjectPath(this.root, movedPath(back, inRoot(path)));
      const before = origin && content && this.has(origin) && !this.has(path) ? origin : path;
      if (content) this.checkSpelling(before);
      // Deleting a link removes the link, where writing to it changes what it leads to.
      const source = this.writable(path, content ? this.resolve(before) : this.entry(path));
      const target = movedPath(renames, source);
      const carried = content
        ? before !== path && this.holds(before, content)
        : target !== source || [...moves.keys()].some((from) => isInside(inRoot(from), inRoot(path)));
      if (carried || (placed.has(target) && target !== inRoot(path))) continue;
      placed.set(target, { ...write, target, source: target === source ? undefined : source });
    }
    return [...placed.values()];
  }

  /** Like `resolve`, but a link at the end of the path is the link itself. */
  private entry(path: string): string {
    const normal = normalisePath(path);
    return normal ? join(this.resolve(dirname(normal)), basename(normal)) : this.resolve(path);
  }

  private writable(path: string, real: string): string {
    if (real === this.root) throw new KilnError('not-a-file', `"${path}" is not a file.`);
    if (/(?:^|\/)\.git(?:\/|$)/i.test(toProjectPath(this.root, real)))
      throw new KilnError('outside-project', `"${path}" belongs to git, not to the project.`);
    return real;
  }

  private linksUnder(folder: string): string[] {
    return this.entriesOf(folder).flatMap((entry) => {
      const path = joinPath(folder, entry.name);
      if (entry.isSymbolicLink()) return [join(this.root, path)];
      return entry.isDirectory() && !isIgnored(entry.name) ? this.linksUnder(path) : [];
    });
  }

  private leadsUp(link: string): boolean {
    return isInside(this.resolve(link), join(this.root, link));
  }

  private stat(path: string): fs.Stats | undefined {
    try {
      const real = this.resolve(path);
      return this.isMisspelt(path, real) ? undefined : fs.statSync(real);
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
