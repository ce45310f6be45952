/** No engine reads Aseprite's files, so what is shipped has `hero.aseprite.png` in place of `hero.aseprite`. */
import { mayNameFile, rewriteText, roleOf, Source, type Mention, type Project } from '../content';
import { encodeText } from '../json/text';
import { isAsepritePath, sheetPathsOf, writeSheet } from '../sheet';
import { flattenedOnce } from '../sheet/aseprite/flatten';
import { encodePng } from '../sheet/png';

/** The path and bytes under which an image is shipped. Throws if it is a damaged Aseprite file. */
export function shippedImage(path: string, bytes: Uint8Array): [path: string, bytes: Uint8Array] {
  return isAsepritePath(path) ? [`${path}.png`, encodePng(flattenedOnce(bytes, path))] : [path, bytes];
}

/** Replaces each Aseprite file of a game by a PNG with a sheet, and makes every reference follow. */
export function shipAseprites(project: Project, files: Map<string, Uint8Array>): void {
  const images = [...files.keys()].filter(isAsepritePath);
  if (images.length === 0) return;
  const rewrite = (mention: Mention): string | undefined =>
    mayNameFile(mention) ? mention.value.replace(/\.(ase|aseprite)(?=#[^#]*$|$)/i, '$&.png') : undefined;
  for (const [path, bytes] of files) {
    if (!roleOf(path)?.mentions) continue;
    const { text, changed } = rewriteText(new Source(project, path, bytes), { rewrite, names: [] });
    if (changed) files.set(path, encodeText(text));
  }
  for (const image of images) {
    const [path, png] = shippedImage(image, files.get(image)!);
    const sheet = project.sheetOf(image);
    files.delete(image);
    files.set(path, png);
    if (typeof sheet === 'object') files.set(sheetPathsOf(path)[0], encodeText(writeSheet(sheet)));
  }
}
