/**
 * A sheet that does not record its cell size cannot tell an image with more rows or columns from the same art scaled.
 * While a project is open, Kiln still has the image as it was, and so can: if the old pixels are where they were, the
 * sheet is given the new rows and columns, and its cell size for the next time.
 */
import type { Project } from '../../content';
import { encodeText } from '../../json/text';
import type { FileWrite } from '../../project';
import {
  checkImageSize,
  declaredSize,
  readSheet,
  resizeSheet,
  sheetPathsOf,
  statedSize,
  withPixelSizes,
  writeSheet,
} from '../../sheet';
import { decodePng, type Pixels } from '../../sheet/png';

/** An artist may also retouch, or draw in cells that were empty. */
const LEAST_KEPT = 0.8;

/** Call before the project forgets the files that have changed. */
export function sheetsOfGrownImages(project: Project, changed: ReadonlySet<string>): FileWrite[] {
  return [...changed].flatMap((image) => {
    const before = project.imagesWithoutCellSize.get(image);
    const path = sheetPathsOf(image).find((each) => project.index.has(each));
    if (!before || path === undefined || changed.has(path)) return [];
    const [now, saved] = [project.files.read(image), project.files.read(path)];
    try {
      const sheet = now && saved && grownSheet(saved, before, now);
      return sheet === undefined ? [] : [{ path, content: [encodeText(sheet)], replaces: [saved!] }];
    } catch {
      // Whatever draws them reports a broken sheet or an image that is too large.
      return [];
    }
  });
}

function grownSheet(saved: Uint8Array, before: Uint8Array, now: Uint8Array): string | undefined {
  const [from, to] = [declaredSize(before), declaredSize(now)];
  if (!from || !to || to[0] < from[0] || to[1] < from[1] || to.join() === from.join()) return undefined;
  checkImageSize(now);
  const sheet = withPixelSizes(readSheet(saved), from);
  if (statedSize(sheet)?.join() !== from.join()) return undefined;
  const [old, grown] = [decodePng(before), decodePng(now)];
  return old && grown && keepsPixels(old, grown) ? writeSheet(resizeSheet(sheet, to)) : undefined;
}

function keepsPixels(old: Pixels, grown: Pixels): boolean {
  let [drawn, kept] = [0, 0];
  for (let row = 0; row < old.height; row++) {
    for (let column = 0; column < old.width; column++) {
      const [from, to] = [(row * old.width + column) * 4, (row * grown.width + column) * 4];
      if (old.data[from + 3] === 0) continue;
      drawn++;
      if ([0, 1, 2, 3].every((channel) => old.data[from + channel] === grown.data[to + channel])) kept++;
    }
  }
  return kept >= drawn * LEAST_KEPT;
}
