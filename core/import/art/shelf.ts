import { KilnError, type Place } from '../../base/problem';
import { encodeText } from '../../json/text';
import { jsonEqual, type Json } from '../../json/value';
import type { Vec2 } from '../../math';
import { extensionOf, stemOf } from '../../project';
import {
  fitSheet,
  readSheet,
  savedTerrainSets,
  sheetFrames,
  sheetPathsOf,
  sheetTiles,
  writeSheet,
  type FrameRect,
  type Sheet,
} from '../../sheet';
import type { Notes } from '../notes';
import type { Output } from '../output';

/** An image in the project, as a scene names it. */
export interface Texture {
  readonly reference: string;
  /** From the names asked for to the frames of its sheet, which may have been there before. */
  readonly frames: ReadonlyMap<string, string>;
  /** Set if its sheet was there before and says other things of the tiles. A map then says what it can itself. */
  readonly lacksDetails?: boolean;
}

export interface ImageFile {
  readonly at: { readonly place: Place };
  readonly name: string;
  readonly size: Vec2;
  readonly bytes?: Uint8Array;
  /** Where it lies in the project already. */
  readonly home?: string;
}

const FOLDER = 'art';

/** Puts images into the project with their sheets. A file that is there already is used, never changed. */
export class Shelf {
  constructor(
    private readonly output: Output,
    private readonly notes: Notes,
  ) {}

  /** The first place where the image is or can go, and whose sheet has the frames or can be written. */
  place(file: ImageFile, sheet?: Sheet, { sameNames = false } = {}): Texture {
    const { output } = this;
    const copies = output.candidates(
      FOLDER,
      stemOf(file.name),
      extensionOf(file.name).replace(/[^.\w]/g, ''),
    );
    for (let path = file.home ?? copies.next().value; ; path = copies.next().value) {
      // A missing image keeps its name, so that putting the file there mends the scene.
      const fits = file.bytes ? output.accepts(path, file.bytes) : output.isFree(path);
      const frames =
        fits && (sheet ? this.framesAt(path, file, sheet, sameNames) : { frames: new Map<string, string>() });
      if (!frames) continue;
      if (file.bytes) output.add(path, file.bytes);
      return { reference: output.referenceTo(path), ...frames };
    }
  }

  private framesAt(
    path: string,
    { at, size }: ImageFile,
    sheet: Sheet,
    sameNames: boolean,
  ): Omit<Texture, 'reference'> | undefined {
    const { output } = this;
    const paths = sheetPathsOf(path);
    if (paths.every((each) => output.isFree(each))) {
      output.add(paths[0], encodeText(writeSheet(sheet)));
      return { frames: new Map([...sheetFrames(sheet).keys()].map((name) => [name, name])) };
    }
    const present = tryReadSheet(output.read(paths[0]) ?? output.read(paths[1]));
    const frames = present && matchFrames(sheet, fitSheet(present, size), size);
    if (!frames || (sameNames && [...frames].some(([wanted, found]) => wanted !== found))) return undefined;
    for (const { name } of savedTerrainSets(sheet))
      if (!savedTerrainSets(present).some((set) => set.name === name))
        this.notes.add(
          `The terrain set "${name}" is left out, since ${paths[0]} exists and is not changed.`,
          at,
        );
    const lacksDetails = [...sheetTiles(sheet)].some(
      ([name, tile]) =>
        !jsonEqual({ ...tile } as Json, sheetTiles(present).get(frames.get(name)!) as Json | undefined),
    );
    if (lacksDetails)
      this.notes.add(
        `${paths[0]} exists and is not changed, so it lacks the tileset's shapes, weights and data. Any tile with a shape blocks its whole cell.`,
        at,
      );
    return { frames, lacksDetails };
  }
}

function tryReadSheet(bytes: Uint8Array | undefined): Sheet | undefined {
  try {
    return bytes && readSheet(bytes);
  } catch (error) {
    if (error instanceof KilnError) return undefined;
    throw error;
  }
}

/** For each frame of `wanted`, the frame of `present` that shows the same pixels. Undefined if one has none. */
function matchFrames(wanted: Sheet, present: Sheet, size: Vec2): Map<string, string> | undefined {
  const keyOf = (rect: FrameRect): string =>
    rect.map((value, index) => Math.round(value * size[index % 2] * 8)).join();
  const frames = sheetFrames(present);
  const byRect = new Map([...frames].map(([name, rect]) => [keyOf(rect), name]));
  const matches = new Map<string, string>();
  for (const [name, rect] of sheetFrames(wanted)) {
    const namesake = frames.get(name);
    const match = namesake && keyOf(namesake) === keyOf(rect) ? name : byRect.get(keyOf(rect));
    if (match === undefined) return undefined;
    matches.set(name, match);
  }
  return matches;
}
