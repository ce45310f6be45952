import { fileNameOf, folderOf } from '../../../core/project';

export interface AssetRow {
  readonly path: string;
  readonly isFolder: boolean;
  readonly depth: number;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** A project's files by folder. A folder is sorted when first shown, so closed ones cost next to nothing. */
export class AssetTree {
  private readonly children = new Map<string, string[]>([['', []]]);
  private readonly sorted = new Set<string>();

  constructor(files: Iterable<string>, emptyFolders: Iterable<string> = []) {
    for (const folder of emptyFolders) this.entriesOf(folder);
    for (const file of files) this.entriesOf(folderOf(file)).push(file);
  }

  get folders(): string[] {
    return [...this.children.keys()].sort(byName);
  }

  isFolder(path: string): boolean {
    return this.children.has(path);
  }

  /** Folders first, then files, with numbers in their natural order. */
  childrenOf(folder: string): readonly string[] {
    const entries = this.children.get(folder) ?? [];
    if (!this.sorted.has(folder)) {
      entries.sort((a, b) => Number(this.isFolder(b)) - Number(this.isFolder(a)) || byName(a, b));
      this.sorted.add(folder);
    }
    return entries;
  }

  rows(isOpen: (folder: string) => boolean): AssetRow[] {
    const rows: AssetRow[] = [];
    const visit = (folder: string, depth: number): void => {
      for (const path of this.childrenOf(folder)) {
        const isFolder = this.isFolder(path);
        rows.push({ path, isFolder, depth });
        if (isFolder && isOpen(path)) visit(path, depth + 1);
      }
    };
    visit('', 0);
    return rows;
  }

  /** The files whose path holds every word, as a flat list. Those that match by name come first. */
  search(query: string): AssetRow[] {
    const words = fold(query).split(/\s+/).filter(Boolean);
    const holdsAll = (text: string): boolean => words.every((word) => text.includes(word));
    const byOwnName: AssetRow[] = [];
    const byFolder: AssetRow[] = [];
    for (const { path, isFolder } of this.rows(() => true)) {
      const text = fold(path);
      if (isFolder || !holdsAll(text)) continue;
      (holdsAll(fileNameOf(text)) ? byOwnName : byFolder).push({ path, isFolder, depth: 0 });
    }
    return byOwnName.concat(byFolder);
  }

  private entriesOf(folder: string): string[] {
    let entries = this.children.get(folder);
    if (!entries) {
      entries = [];
      this.children.set(folder, entries);
      this.entriesOf(folderOf(folder)).push(folder);
    }
    return entries;
  }
}
