import { fileNameOf } from '../project';
import { texturesReadBy } from './layer-check';
import { mayNameFile, type Mention } from './mentions';
import type { Project } from './project';
import { Resolver } from './resolver';
import type { Rewrite } from './rewrite';
import { imagesOfSheet } from './sheet-check';

/** Makes every reference to the frames of one sheet follow `renames`, which has the new name by the old. */
export function frameRename(project: Project, sheet: string, renames: ReadonlyMap<string, string>): Rewrite {
  const resolver = new Resolver(project);
  const images = imagesOfSheet(project, sheet);
  /** Undefined unless the texture is an image of this sheet. */
  const frameOf = (texture: string, file: string): string | undefined => {
    const target = resolver.targetOf(texture, file);
    return target && images.includes(target.path) ? (target.frame ?? '') : undefined;
  };
  const reading = new Map<string, boolean>();
  const readsFrames = (rules: string): boolean => {
    if (!reading.has(rules))
      reading.set(
        rules,
        texturesReadBy(project, rules).some(([texture, file]) => frameOf(texture, file) !== undefined),
      );
    return reading.get(rules)!;
  };
  return {
    names: images.map(fileNameOf),
    rewrite(mention: Mention, file: string) {
      const { kind, value, image = '', partial } = mention;
      if (kind === 'frame') return frameOf(image, file) === undefined ? undefined : renames.get(value);
      if (kind === 'value') return renames.has(value) && readsFrames(file) ? renames.get(value) : undefined;
      const frame =
        mayNameFile(mention) && !partial && value.includes('#') ? frameOf(value, file) : undefined;
      return frame && renames.has(frame) ? value.slice(0, -frame.length) + renames.get(frame) : undefined;
    },
    // In code, a bare name may be anything, and the start of one may be completed to any frame.
    doubts({ value, partial }: Mention, file: string) {
      const start = partial && value.includes('#') ? frameOf(value, file) : undefined;
      return (
        renames.has(value) ||
        (start !== undefined && [...renames.keys()].some((name) => name.startsWith(start)))
      );
    },
  };
}
