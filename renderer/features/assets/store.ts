import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue';
import { folderOf, foldersUpFrom, isInside } from '../../../core/project';
import type { FrameRect } from '../../../core/sheet';
import { on, useProject, useViewport, type DraggedAsset } from '../../shell/app';
import { isPlaceable } from '../../shell/assets/place';
import { sheetFileOf } from '../../shell/assets/previews';
import { search } from '../../kit/search';
import { frameNamesOf, framesOf } from '../../shell/assets/side-files';
import { AssetTree, isGivenName, listedFrames, type AssetRow } from './tree';

/** A file, a folder, or one frame of a sliced image. */
export interface Row extends AssetRow, DraggedAsset {
  readonly rect?: FrameRect;
}

/** In a project this small, every folder starts open. */
const FEW_FILES = 12;
const MOST_FOUND_FRAMES = 100;

/** What the Assets panel shows. */
export const useAssets = defineStore('assets', () => {
  const [project, viewport] = [useProject(), useViewport()];
  const query = ref('');
  const selected = shallowRef<DraggedAsset>();
  /** Several files and folders, while `selected` is the one last clicked. */
  const several = shallowRef<{ paths: readonly string[]; anchor: string; lead: DraggedAsset }>();
  const revealed = ref<string>();
  /** Folders and sliced images that show their contents. */
  const expanded = shallowReactive(new Set<string>());
  /** The project lists only files, so a folder made here is remembered until it has some. */
  const newFolders = shallowReactive(new Set<string>());

  const tree = computed(() => new AssetTree(project.index.paths, newFolders));
  const searching = computed(() => query.value.trim() !== '');
  const files = computed(() =>
    searching.value
      ? tree.value.search(query.value)
      : withoutSheets(tree.value.rows((folder) => expanded.has(folder))),
  );
  const namedFrames = computed(() =>
    [...project.index.paths].flatMap((path) =>
      frameNamesOf(path)
        .filter(isGivenName)
        .map((frame) => ({ path, frame })),
    ),
  );
  const rows = computed((): Row[] => {
    if (searching.value) return [...files.value, ...framesFound()];
    return files.value.flatMap((row): Row | Row[] =>
      expanded.has(row.path) && !row.isFolder ? [row, ...framesUnder(row)] : row,
    );
  });

  /** Where new files go: the selected folder, or that of the selected file. */
  const folder = computed(() => {
    const path = selected.value?.path ?? '';
    return tree.value.isFolder(path) ? path : folderOf(path);
  });

  const group = computed(() => (several.value?.lead === selected.value ? several.value : undefined));

  /** The selected files and folders. Those out of sight are left out, so that nothing unseen is moved or deleted. */
  const chosen = computed((): readonly string[] => {
    if (!group.value)
      return selected.value && selected.value.frame === undefined ? [selected.value.path] : [];
    const paths = new Set(group.value.paths);
    return files.value.map(({ path }) => path).filter((path) => paths.has(path));
  });

  function chooseSeveral(paths: readonly string[], anchor: string, path: string): void {
    selected.value = { path };
    several.value = { paths, anchor, lead: selected.value };
  }

  /** Adds a file to the selection, or takes it out. */
  function toggleChosen(path: string): void {
    const others = chosen.value.filter((other) => other !== path);
    chooseSeveral(others.length < chosen.value.length ? others : [...others, path], path, path);
  }

  /** Selects the rows from where the selection began to this one. */
  function extendTo(path: string): void {
    const shown = files.value.map((row) => row.path);
    const began = group.value?.anchor ?? selected.value?.path ?? path;
    const anchor = shown.includes(began) ? began : path;
    const [from, to] = [shown.indexOf(anchor), shown.indexOf(path)].sort((a, b) => a - b);
    chooseSeveral(shown.slice(from, to + 1), anchor, path);
  }

  function revealAll(paths: readonly string[]): void {
    for (const path of paths) reveal(path);
    if (paths.length > 1) chooseSeveral(paths, paths[0], paths.at(-1)!);
  }

  /** An image stands for its sheet, unless the sheet itself has been asked for. */
  function withoutSheets(all: readonly AssetRow[]): AssetRow[] {
    const sheetFiles = new Set(all.map(({ path }) => sheetFileOf(path)));
    return all.filter(({ path }) => !sheetFiles.has(path) || path === revealed.value);
  }

  function frameRow(path: string, frame: string, depth: number): Row {
    return { path, frame, rect: framesOf(path)?.get(frame), isFolder: false, depth };
  }

  function framesUnder({ path, depth }: AssetRow): Row[] {
    return listedFrames([...(framesOf(path)?.keys() ?? [])]).map((frame) => frameRow(path, frame, depth + 1));
  }

  function framesFound(): Row[] {
    return search(namedFrames.value, query.value, ({ frame }) => [frame])
      .slice(0, MOST_FOUND_FRAMES)
      .map(({ path, frame }) => frameRow(path, frame, 0));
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

  // The stamp holds the last image or prefab that was selected, for as long as its file is there.
  watch(selected, (asset) => {
    if (asset && isPlaceable(asset.path) && !tree.value.isFolder(asset.path)) viewport.stamp = asset;
  });
  on('project.files', () => {
    if (viewport.stamp && !project.index.has(viewport.stamp.path)) viewport.stamp = undefined;
  });

  on('project.opened', (opened) => {
    query.value = '';
    selected.value = viewport.stamp = undefined;
    for (const collection of [expanded, newFolders]) collection.clear();
    if (opened && opened.files.length <= FEW_FILES) for (const path of tree.value.folders) expanded.add(path);
  });

  return {
    query,
    searching,
    selected,
    expanded,
    newFolders,
    tree,
    rows,
    folder,
    chosen,
    toggleChosen,
    extendTo,
    reveal,
    revealAll,
    noteMoved,
  };
});
