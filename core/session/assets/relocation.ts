import { KilnError } from '../../base/problem';
import { findImport } from '../../build/compile';
import { extensionOf, FileIndex, fileKindOf, folderOf, foldersUpFrom, isInside } from '../../project';
import { sheetPathsOf } from '../../sheet';
import { Resolver, type Target } from './resolver';

/** Where every file goes when one file or folder is moved, and how references must then be spelt. */
export class Relocation {
  /** New path by old. */
  readonly moves = new Map<string, string>();
  private readonly resolver: Resolver;
  private readonly after: FileIndex;
  private readonly spellings = new Map<string, string | undefined>();

  constructor(
    private readonly before: FileIndex,
    private readonly from: string,
    private readonly to: string,
  ) {
    if (before.has(from)) this.addFile();
    else
      for (const path of before.paths) if (isInside(path, from)) this.moves.set(path, this.movedFolder(path));
    this.check();
    this.resolver = new Resolver(before);
    this.after = new FileIndex([...before.paths].map((path) => this.moved(path)));
  }

  moved(path: string): string {
    return this.moves.get(path) ?? path;
  }

  /** What `file` must say after the move to mean what `value` means now. Undefined if `value` will still do. */
  respell(value: string, file: string): string | undefined {
    const target = this.resolver.targetOf(value, file);
    if (!target) return undefined;
    const key = `${file}\0${value}`;
    if (!this.spellings.has(key)) {
      const spelling =
        target.viewer === undefined ? this.importOf(value, file, target) : this.assetOf(value, target);
      this.spellings.set(key, spelling === value ? undefined : spelling);
    }
    return this.spellings.get(key);
  }

  /** Whether code that holds this piece of a path may be working out the path of a moved file. */
  mayConcern(piece: string): boolean {
    if (!/\w\/|\/\w|\.[a-z]\w*$/i.test(piece) && piece !== this.from) return false;
    return [...this.moves.keys()].some((path) => path.includes(piece));
  }

  private assetOf(value: string, { path, frame, viewer }: Target): string {
    const [file, from] = [this.moved(path), this.moved(viewer!)];
    const suffix = frame === undefined ? '' : `#${frame}`;
    const leadsThere = (spelling: string): boolean =>
      this.after.resolveTexture(spelling, from)?.path === file;
    // A rename that only changes letter case would still be found, but not on every system.
    const exact = file === path || !this.after.resolveTexture(value, from)?.wrongCase;
    if (exact && leadsThere(value)) return value;
    // Stay with the folder that the reference was written from, where that still works.
    const written = value.slice(0, value.length - suffix.length);
    const oldBase = path.split('/').slice(0, -written.split(/[\\/]/).length).join('/');
    const base = this.before.has(this.from) ? oldBase : this.movedFolder(oldBase);
    const alike = isInside(file, base) ? [file.slice(base === '' ? 0 : base.length + 1)] : [];
    const spelling = [...alike, this.after.referenceTo(file, from)].find((other) =>
      leadsThere(other + suffix),
    );
    if (spelling !== undefined) return spelling + suffix;
    const message = `After the move, "${from}" could not name "${file}": a nearer file of the same path would hide it.`;
    throw new KilnError('shadowed', message);
  }

  private importOf(value: string, file: string, { path }: Target): string {
    const [importer, imported] = [this.moved(file), this.moved(path)];
    const folders = foldersUpFrom(folderOf(importer));
    const up = folders.findIndex((folder) => isInside(imported, folder));
    const relative =
      (up === 0 ? './' : '../'.repeat(up)) + imported.slice(folders[up] === '' ? 0 : folders[up].length + 1);
    const stem = relative.slice(0, relative.length - extensionOf(relative).length);
    // The import keeps its habit of writing the extension, or of leaving it out.
    const habit = /\.(js|ts|json)$/.exec(value)?.[0] ?? '';
    const exists = (other: string): boolean => this.after.has(other);
    return (
      [value, stem + habit].find((other) => findImport(other, importer, exists) === imported) ?? relative
    );
  }

  private movedFolder(path: string): string {
    return path === this.from || isInside(path, this.from) ? this.to + path.slice(this.from.length) : path;
  }

  private addFile(): void {
    const { from, to } = this;
    const kind = fileKindOf(from);
    if (kind !== 'other' && fileKindOf(to) !== kind) {
      throw new KilnError('kind-changed', `"${to}" would no longer be a ${kind} file. Keep its extension.`);
    }
    this.moves.set(from, to);
    if (kind !== 'image') return;
    // A sheet is found by its image's name, so it goes along.
    const targets = sheetPathsOf(to);
    sheetPathsOf(from).forEach((sheet, index) => {
      if (this.before.has(sheet) && sheet !== targets[index]) this.moves.set(sheet, targets[index]);
    });
  }

  private check(): void {
    const { from, to, before } = this;
    if (this.moves.size === 0) throw new KilnError('missing-file', `There is no file or folder "${from}".`);
    if (isInside(to, from)) throw new KilnError('move-into-itself', `"${from}" cannot be moved into itself.`);
    const folders = new Set([...before.paths].flatMap((path) => foldersUpFrom(folderOf(path))));
    for (const path of this.moves.values()) {
      const obstacle = folders.has(path) ? path : foldersUpFrom(path).find((other) => before.has(other));
      if (obstacle !== undefined) throw new KilnError('file-exists', `"${obstacle}" already exists.`);
    }
  }
}
