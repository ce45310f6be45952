// A recolour has the size of the art that it replaces, so that art's sheet suits it too.
import { fileNameOf, folderOf } from '../../../core/project';
import { sameNumbers, type Vec2 } from '../../../core/math/transform';
import { toast } from '../../kit';
import { showError, useProject } from '../app';
import { loadSheetOf, sheetFileOf, sizeOf } from './previews';
import { saveSheet } from './save-sheet';

const MOST_COMPARED = 64;

async function hasSize(image: string, size: Vec2 | undefined): Promise<boolean> {
  const own = await sizeOf(image);
  return !!own && !!size && sameNumbers(own, size);
}

/** The sliced images of the same size in an image's folder. */
export async function sheetDonors(image: string): Promise<string[]> {
  const size = await sizeOf(image);
  const sliced = [...useProject().index.paths]
    .filter((path) => folderOf(path) === folderOf(image) && sheetFileOf(path))
    .slice(0, MOST_COMPARED);
  const fit = await Promise.all(sliced.map((path) => hasSize(path, size)));
  return sliced.filter((_, index) => fit[index]);
}

/** For when the image `from` has been swapped for `to`. */
export async function offerSheet(from: string, to: string): Promise<void> {
  if (!sheetFileOf(from) || sheetFileOf(to) || !(await hasSize(from, await sizeOf(to)))) return;
  const reuse = async (): Promise<void> => {
    const sheet = await loadSheetOf(from);
    if (sheet) await saveSheet(to, sheet);
  };
  toast(`${fileNameOf(to)} is not sliced yet.`, {
    detail: `It has the size of ${fileNameOf(from)}, so it can have the same frames, collision and terrains.`,
    action: { label: 'Reuse the Sheet', run: () => reuse().catch(showError) },
    sticky: true,
  });
}
