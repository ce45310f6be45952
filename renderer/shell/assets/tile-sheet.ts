import { computed, shallowRef, watch, type ShallowRef } from 'vue';
import { toProblem } from '../../../core/base/problem';
import { sheetFrames, sheetPathsOf, terrainSetsOf } from '../../../core/sheet';
import type { FrameRect, Sheet, TerrainSet } from '../../../core/sheet';
import { useProject } from '../app';
import { loadImage, loadSheetOf } from './previews';

/** An image of tiles, cut into frames. */
export interface TileSheet {
  readonly path: string;
  readonly image: ImageBitmap;
  readonly sheet: Sheet;
  readonly frames: ReadonlyMap<string, FrameRect>;
  readonly terrains: ReadonlyMap<string, TerrainSet>;
}

/** Follows an image and its sheet as they change on disk. `fault` says why there is no `source`. */
export function useTileSheet(imagePath: () => string | undefined): {
  source: ShallowRef<TileSheet | undefined>;
  fault: ShallowRef<string | undefined>;
} {
  const project = useProject();
  const [source, fault] = [shallowRef<TileSheet>(), shallowRef<string>()];
  const urls = computed(() => {
    const path = imagePath();
    return path && [path, ...sheetPathsOf(path)].map(project.urlOf).join();
  });
  watch(
    urls,
    async (_now, _before, onCleanup) => {
      let current = true;
      onCleanup(() => (current = false));
      const path = imagePath();
      if (path !== source.value?.path) source.value = fault.value = undefined;
      if (!path) return;
      const loaded = await load(path).catch((error: unknown) => toProblem(error).message);
      if (current)
        [source.value, fault.value] = typeof loaded === 'string' ? [undefined, loaded] : [loaded, undefined];
    },
    { immediate: true },
  );
  return { source, fault };
}

async function load(path: string): Promise<TileSheet | string> {
  const [image, sheet] = await Promise.all([loadImage(path), loadSheetOf(path)]);
  if (!sheet) return `${path} is not sliced into tiles yet.`;
  const terrains = new Map(terrainSetsOf(sheet).map((set) => [set.name, set]));
  return { path, image, sheet, frames: sheetFrames(sheet), terrains };
}
