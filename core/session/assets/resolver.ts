import { findImport } from '../../build/compile';
import { fileKindOf, folderOf, type FileIndex, type ResolvedAsset } from '../../project';
import { textKindOf } from './mentions';

export interface Target extends ResolvedAsset {
  /** The file from whose folder the string was looked up. Absent for a script's import. */
  readonly viewer?: string;
}

/** Says which file a string means, remembering each answer. */
export class Resolver {
  /** One scene for each folder that has any. */
  private readonly scenes: readonly string[];
  private readonly answers = new Map<string, Target | undefined>();

  constructor(private readonly index: FileIndex) {
    const scenes = [...index.paths].filter((path) => fileKindOf(path) === 'scene').sort();
    this.scenes = [...new Map(scenes.map((scene) => [folderOf(scene), scene])).values()];
  }

  targetOf(value: string, file: string): Target | undefined {
    const key = `${file}\0${value}`;
    if (!this.answers.has(key)) this.answers.set(key, this.find(value, file));
    return this.answers.get(key);
  }

  private find(value: string, file: string): Target | undefined {
    if (textKindOf(file) === 'script' && /^\.\.?(\/|$)/.test(value)) {
      const path = findImport(value, file, (other) => this.index.has(other));
      if (path !== undefined) return { path };
    }
    // A word such as "player" is no path, even if some file has that name.
    if (!value.includes('.') && !value.includes('/')) return undefined;
    // What a prefab or a script names is looked up from the scene that uses it.
    for (const viewer of fileKindOf(file) === 'scene' ? [file] : [file, ...this.scenes]) {
      const found = this.index.resolveTexture(value, viewer);
      if (found) return { ...found, viewer };
    }
    return undefined;
  }
}
