import { fileNameOf, folderOf } from '../../../core/project';
import { search } from '../../kit/search';

export interface AssetRow {
  readonly path: string;
  readonly isFolder: boolean;
  readonly depth: number;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

const MOST_FRAME_ROWS = 64;

/** Whether someone named a frame, or it only has the number or place of its cell. */
export function isGivenName(frame: string): boolean {
  return !/^(\d+|c\d+r\d+|empty \d+)$/.test(frame);
}

/** The frames that get a row. A large sheet's are picked from its picture, or found by name. */
export function listedFrames(frames: readonly string[]): readonly string[] {
  return [frames, frames.filter(isGivenName)].find(({ length }) => length <= MOST_FRAME_ROWS) ?? [];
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

  /** The files that match, as a flat list. */
  search(query: string): readonly AssetRow[] {
    const files = this.rows(() => true).flatMap((row) => (row.isFolder ? [] : { ...row, depth: 0 }));
    return search(files, query, ({ path }) => [fileNameOf(path), path]);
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
