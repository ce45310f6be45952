/**
 * How references must be spelt once files lie elsewhere. A string must go on meaning the same file from everywhere that
 * it is looked up from, and a spelling that still does is kept.
 */
import { KilnError } from '../base/problem';
import { findImport } from '../build/compile';
import {
  extensionOf,
  FileIndex,
  fileNameOf,
  folderOf,
  foldersUpFrom,
  isInside,
  type ResolvedAsset,
} from '../project';
import { mayNameFile, type Mention } from './mentions';
import type { Project } from './project';
import { Resolver } from './resolver';
import type { Rewrite } from './rewrite';
import { roleOf } from './roles';

/** Documents that look paths up from one folder now, and from one folder afterwards. */
interface View {
  readonly before: string;
  readonly after: string;
  readonly documents: string[];
}

interface Meaning {
  readonly view: View;
  readonly target: ResolvedAsset;
}

export class Relocation implements Rewrite {
  readonly names: readonly string[];
  /** The document that is copied, if that is what happens. */
  private readonly copy?: readonly [from: string, to: string];
  private readonly resolver: Resolver;
  private readonly after: FileIndex;
  private readonly views: readonly View[];
  private readonly spellings = new Map<string, string>();

  /** `asked` comes to `moves`, the new path by the old. Without any, it names one document that is to be copied. */
  constructor(
    project: Project,
    private readonly asked: readonly (readonly [from: string, to: string])[],
    private readonly moves: ReadonlyMap<string, string> = new Map(),
  ) {
    if (moves.size === 0) this.copy = asked[0];
    this.names = [...moves.keys()].map(fileNameOf);
    this.resolver = new Resolver(project);
    this.after = new FileIndex([...project.index.paths].map((path) => this.moved(path)));
    const views = new Map<string, View>();
    // The project's own folder stands for the scenes that are yet to be made.
    for (const view of [...this.resolver.viewers, ...(this.copy ? [this.copy[0]] : []), ''].flatMap(
      (viewer) => this.viewsOf(viewer),
    )) {
      const key = `${folderOf(view.before)}\0${folderOf(view.after)}`;
      if (views.has(key)) views.get(key)!.documents.push(view.before);
      else views.set(key, view);
    }
    this.views = [...views.values()];
  }

  private moved(path: string): string {
    return this.moves.get(path) ?? path;
  }

  concerns(file: string): boolean {
    return !this.copy || this.resolver.uses(this.copy[0], file);
  }

  readonly rewrite = (mention: Mention, file: string): string | undefined => {
    const { value, partial } = mention;
    // A piece that ends in a sprite's name, or the start of one, holds a whole path.
    if (!mayNameFile(mention) || !/[./]/.test(value) || (partial && !value.includes('#'))) return undefined;
    const key = `${file}\0${value}`;
    if (!this.spellings.has(key)) {
      const imported = this.resolver.importOf(value, file);
      this.spellings.set(key, imported ? this.importOf(value, file, imported) : this.assetOf(value, file));
    }
    return this.spellings.get(key);
  };

  /** Code that holds a piece of a path may be working out the path of a moved file. */
  readonly doubts = ({ value, partial }: Mention): boolean => {
    if (!partial && /\.\w+(#.*)?$/.test(value)) return false;
    if (!/\w\/|\/\w|\.[a-z]\w*$/i.test(value) && !this.asked.some(([from]) => from === value)) return false;
    return [...this.moves.keys()].some((path) => path.includes(value));
  };

  private viewsOf(document: string): View[] {
    const places = document === this.copy?.[0] ? [this.copy[1], document] : [this.moved(document)];
    return places.map((after) => ({ before: document, after, documents: [document] }));
  }

  private assetOf(value: string, file: string): string {
    const meaningsIn = (views: readonly View[]): Meaning[] =>
      views.flatMap((view) => {
        const target = this.resolver.find(value, file, view.before);
        return target ? [{ view, target }] : [];
      });
    const own = meaningsIn(this.viewsOf(file));
    const others = roleOf(file)?.viewer ? [] : meaningsIn(this.views);
    const all = [...own, ...others];
    const suiting = (meanings: readonly Meaning[]): string | undefined =>
      [value, ...meanings.flatMap((meaning) => this.spellingsOf(value, meaning))].find((spelling) =>
        meanings.every((meaning) => this.keeps(spelling, meaning)),
      );
    if (all.every((meaning) => this.keeps(value, meaning))) return value;
    // A path to a moved file is respelt for every scene. Failing that, and otherwise, only those that use it count.
    const forAll = all.some(({ target }) => this.moves.has(target.path)) ? suiting(all) : undefined;
    if (forAll !== undefined) return forAll;
    const users = others.filter(({ view }) => view.documents.some((user) => this.resolver.uses(user, file)));
    const needed =
      users.length > 0
        ? users
        : own.length > 0
          ? own
          : all.filter(({ target }) => this.moves.has(target.path)).slice(0, 1);
    const spelling = suiting([...own, ...needed]) ?? suiting(needed);
    if (spelling !== undefined) return spelling;
    const { view, target } = needed.find((meaning) => !this.keeps(value, meaning))!;
    const message = `"${view.after}" could no longer name "${this.moved(target.path)}": a nearer file of the same path would hide it.`;
    throw new KilnError('shadowed', message, { file });
  }

  private keeps(spelling: string, { view, target }: Meaning): boolean {
    const found = this.after.resolveTexture(spelling, view.after);
    // A rename that only changes letter case would still be found, but not on every system.
    return found?.path === this.moved(target.path) && !(found.wrongCase && this.moves.has(target.path));
  }

  /** The one that stays with the folder that the reference was written from comes first. */
  private spellingsOf(value: string, { view, target: { path, frame } }: Meaning): string[] {
    const file = this.moved(path);
    const suffix = frame === undefined ? '' : `#${frame}`;
    const written = value.slice(0, value.length - suffix.length);
    const oldBase = path.split('/').slice(0, -written.split(/[\\/]/).length).join('/');
    const [from = '', to = ''] =
      this.asked.find(([root]) => oldBase === root || isInside(oldBase, root)) ?? [];
    const base = to + oldBase.slice(from.length);
    const alike = isInside(file, base) ? [file.slice(base === '' ? 0 : base.length + 1)] : [];
    return [...alike, this.after.referenceTo(file, view.after), file].map((spelling) => spelling + suffix);
  }

  private importOf(value: string, file: string, path: string): string {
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
}
