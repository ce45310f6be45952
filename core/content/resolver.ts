/**
 * Which file a string means. What a scene says is looked up from its folder. What a prefab, a script or a tile set says
 * is looked up from the scene that uses it, so one string has a meaning for each folder that holds scenes.
 */
import { findImport } from '../build/compile';
import { fileKindOf, folderOf, type ResolvedAsset } from '../project';
import { mayNameFile } from './mentions';
import type { Project } from './project';
import { mentionsIn, roleOf } from './roles';
import { Source } from './source';

export class Resolver {
  /** The files that others are looked up from, such as scenes. */
  readonly viewers: readonly string[];
  private readonly onePerFolder: readonly string[];
  private readonly answers = new Map<string, ResolvedAsset | undefined>();
  private readonly named = new Map<string, ReadonlySet<string>>();
  private readonly reached = new Map<string, ReadonlySet<string>>();

  constructor(private readonly project: Project) {
    this.viewers = [...project.index.paths].filter((path) => roleOf(path)?.viewer).sort();
    this.onePerFolder = [...new Map(this.viewers.map((path) => [folderOf(path), path])).values()];
  }

  /** The likeliest meaning: as an import, from the file's own folder, or else from a scene's. */
  targetOf(value: string, file: string): ResolvedAsset | undefined {
    const key = `${file}\0${value}`;
    if (!this.answers.has(key)) {
      const viewers = roleOf(file)?.viewer ? [file] : [file, ...this.onePerFolder];
      this.answers.set(key, viewers.map((viewer) => this.find(value, file, viewer)).find(Boolean));
    }
    return this.answers.get(key);
  }

  /** The file that a string of a script imports, if it is an import. */
  importOf(value: string, file: string): string | undefined {
    if (fileKindOf(file) !== 'script' || !/^\.\.?(\/|$)/.test(value)) return undefined;
    return findImport(value, file, (other) => this.project.index.has(other));
  }

  find(value: string, file: string, viewer: string): ResolvedAsset | undefined {
    const path = this.importOf(value, file);
    if (path !== undefined) return { path };
    // A word such as "player" is no path, even if some file has that name.
    return /[./]/.test(value) ? this.project.index.resolveTexture(value, viewer) : undefined;
  }

  /** Whether the strings of `file` are looked up from `viewer`: it is named there, however indirectly. */
  uses(viewer: string, file: string): boolean {
    if (!this.reached.has(viewer)) {
      const reached = new Set([viewer]);
      for (const holder of reached) {
        for (const value of this.namedIn(holder)) {
          const path = this.find(value, holder, viewer)?.path;
          if (path !== undefined && !roleOf(path)?.viewer) reached.add(path);
        }
      }
      this.reached.set(viewer, reached);
    }
    return this.reached.get(viewer)!.has(file);
  }

  private namedIn(file: string): ReadonlySet<string> {
    if (!this.named.has(file)) {
      const values = new Set<string>();
      this.named.set(file, values);
      try {
        const bytes = roleOf(file)?.mentions && this.project.files.read(file);
        for (const mention of bytes ? mentionsIn(new Source(this.project, file, bytes)) : [])
          if (mayNameFile(mention)) values.add(mention.value);
      } catch {
        // A file that does not parse uses nothing.
      }
    }
    return this.named.get(file)!;
  }
}
