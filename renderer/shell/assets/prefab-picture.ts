import { readDocument } from '../../../core/document';
import { getPath } from '../../../core/json/value';
import { sheetFrames, WHOLE_IMAGE, type FrameRect } from '../../../core/sheet';
import { useProject } from '../app';
import { bytesOf, loadSheetOf } from './previews';

export interface Picture {
  readonly path: string;
  readonly rect: FrameRect;
}

const LARGEST_READ = 256_000;
const MOST_FILES = 8;

/** The sprite that stands for a prefab: its root's, or else the first it has, looking into nested prefabs too. */
export async function pictureOfPrefab(file: string, seen = new Set<string>()): Promise<Picture | undefined> {
  if (seen.has(file) || seen.size === MOST_FILES) return undefined;
  seen.add(file);
  const { index } = useProject();
  const bytes = await bytesOf(file);
  if (bytes.length > LARGEST_READ) return undefined;
  const { entities } = readDocument(bytes, { file }).document;
  const rootFirst = entities.toSorted(
    (a, b) => Number(a.parent !== undefined) - Number(b.parent !== undefined),
  );

  for (const { components, prefab } of rootFirst) {
    const texture = getPath(components, ['sindri.sprite', 'texture']);
    const image = typeof texture === 'string' ? index.resolveTexture(texture, file) : undefined;
    if (image) {
      const sheet = await loadSheetOf(image.path);
      const rect =
        image.frame === undefined || sheet === undefined ? undefined : sheetFrames(sheet).get(image.frame);
      return { path: image.path, rect: rect ?? WHOLE_IMAGE };
    }
    const inner = prefab && index.resolve(prefab.source, file);
    const nested = inner && (await pictureOfPrefab(inner.path, seen));
    if (nested) return nested;
  }
  return undefined;
}
