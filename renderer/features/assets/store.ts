import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue';
import { folderOf, foldersUpFrom, isInside } from '../../../core/project';
import { sheetFrames, type FrameRect, type Sheet } from '../../../core/sheet';
import { on, useProject, type DraggedAsset } from '../../shell/app';
import { loadSheet, sheetFileOf } from '../../shell/assets/previews';
import { AssetTree, type AssetRow } from './tree';

/** A file, a folder, or one frame of a sliced image. */
export interface Row extends AssetRow, DraggedAsset {
  readonly rect?: FrameRect;
}

/** In a project this small, every folder starts open. */
const FEW_FILES = 12;

/** What the Assets panel shows. */
export const useAssets = defineStore('assets', () => {
  const project = useProject();
  const query = ref('');
  const selected = shallowRef<DraggedAsset>();
  const revealed = ref<string>();
  /** Folders and sliced images that show their contents. */
  const expanded = shallowReactive(new Set<string>());
  /** The project lists only files, so a folder made here is remembered until it has some. */
  const newFolders = shallowReactive(new Set<string>());
  /** By image, for those that are expanded or selected. */
  const sheets = shallowReactive(new Map<string, Sheet>());

  const tree = computed(() => new AssetTree(project.index.paths, newFolders));
  const searching = computed(() => query.value.trim() !== '');
  const files = computed(() =>
    searching.value
      ? tree.value.search(query.value)
      : withoutSheets(tree.value.rows((folder) => expanded.has(folder))),
  );
  const rows = computed(() =>
    files.value.flatMap((row): Row | Row[] =>
      expanded.has(row.path) && !row.isFolder ? [row, ...framesUnder(row)] : row,
    ),
  );

  /** Where new files go: the selected folder, or that of the selected file. */
  const folder = computed(() => {
    const path = selected.value?.path ?? '';
    return tree.value.isFolder(path) ? path : folderOf(path);
  });

  /** An image stands for its sheet, unless the sheet itself has been asked for. */
  function withoutSheets(all: readonly AssetRow[]): AssetRow[] {
    const sheetFiles = new Set(all.map(({ path }) => sheetFileOf(path)));
    return all.filter(({ path }) => !sheetFiles.has(path) || path === revealed.value);
  }

  function framesUnder({ path, depth }: AssetRow): Row[] {
    const sheet = sheets.get(path);
    return Array.from(sheet ? sheetFrames(sheet) : [], ([frame, rect]) => ({
      path,
      frame,
      rect,
      isFolder: false,
      depth: depth + 1,
    }));
  }

  function reveal(path: string): void {
    query.value = '';
    for (const above of foldersUpFrom(folderOf(path))) expanded.add(above);
    selected.value = { path };
    revealed.value = path;
  }

  /** Follows a folder that has moved, or with no `to`, one that has gone. */
  function noteMoved(from: string, to?: string): void {
    for (const paths of [expanded, newFolders]) {
      for (const path of [...paths].filter((other) => other === from || isInside(other, from))) {
        paths.delete(path);
        if (to !== undefined) paths.add(to + path.slice(from.length));
      }
    }
  }

  const sheetUrls = new Map<string, string | undefined>();
  watch([() => [...expanded, selected.value?.path ?? ''], () => project.version], ([paths]) => {
    for (const path of paths) {
      const file = sheetFileOf(path);
      const url = file === undefined ? undefined : project.urlOf(file);
      if (sheetUrls.get(path) === url) continue;
      sheetUrls.set(path, url);
      if (file === undefined) sheets.delete(path);
      else {
        // A broken sheet shows no frames here; the slicer and the scene say what is wrong with it.
        loadSheet(file).then(
          (sheet) => sheetUrls.get(path) === url && sheets.set(path, sheet),
          () => sheetUrls.get(path) === url && sheets.delete(path),
        );
      }
    }
  });

  on('project.opened', (opened) => {
    query.value = '';
    selected.value = undefined;
    for (const collection of [expanded, newFolders, sheets, sheetUrls]) collection.clear();
    if (opened && opened.files.length <= FEW_FILES) for (const path of tree.value.folders) expanded.add(path);
  });

  return { query, searching, selected, expanded, newFolders, sheets, tree, rows, folder, reveal, noteMoved };
});
