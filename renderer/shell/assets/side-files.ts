/** The frames of sheets and the tiles of tile sets. These functions are reactive: they answer undefined until a file has loaded. */
import { shallowReactive } from 'vue';
import type { ResolvedAsset } from '../../../core/project';
import { sheetFrames, type FrameRect } from '../../../core/sheet';
import { readTileSet, type TileSet } from '../../../core/voxel';
import { useProject, type EditorDocument } from '../app';
import { bytesOf, framesFileOf, loadSheet, loadSheetOf, sheetFileOf } from './previews';

type Frames = ReadonlyMap<string, FrameRect>;

interface Loading<T> {
  readonly url: string;
  readonly done: Promise<void>;
  value?: T;
}

/** The parsed content of each file of one kind, read again when the file changes. */
class ParsedFiles<T> {
  private readonly byPath = new Map<string, Loading<T>>();

  constructor(private readonly load: (path: string) => Promise<T | undefined>) {}

  get(path: string, ...companions: string[]): Loading<T> {
    const url = [path, ...companions].map(useProject().urlOf).join();
    const known = this.byPath.get(path);
    if (known?.url === url) return known;
    const done = this.load(path)
      .then((value) => void (loading.value = value))
      // A broken file offers no names. Whatever draws it reports why.
      .catch(() => (loading.value = undefined));
    const loading: Loading<T> = shallowReactive({ url, done, value: known?.value });
    this.byPath.set(path, loading);
    return loading;
  }
}

const sheets = new ParsedFiles((image) => loadSheetOf(image).then((sheet) => sheet && sheetFrames(sheet)));
const savedNames = new ParsedFiles(async (file) => [...sheetFrames(await loadSheet(file)).keys()]);
const tileSets = new ParsedFiles(async (path) => readTileSet(await bytesOf(path)));

function sheetOf(image: string): Loading<Frames> | undefined {
  const path = framesFileOf(image);
  return path === undefined ? undefined : sheets.get(image, path);
}

export function framesOf(image: string): Frames | undefined {
  return sheetOf(image)?.value;
}

/** Reads no image, so a search can ask it of every sheet. */
export function frameNamesOf(image: string): readonly string[] {
  const file = sheetFileOf(image);
  return (file !== undefined && savedNames.get(file).value) || [];
}

export async function loadFrames(image: string): Promise<Frames | undefined> {
  await sheetOf(image)?.done;
  return framesOf(image);
}

export function tileSetAt(path: string): TileSet | undefined {
  return tileSets.get(path).value;
}

/** The file, and perhaps the frame, that a reference in a document means. */
export function resolveAsset(from: EditorDocument | undefined, reference: string): ResolvedAsset | undefined {
  return useProject().index.resolveTexture(reference, from?.path ?? '');
}

export function referenceTo(from: EditorDocument | undefined, path: string, frame?: string): string {
  const file = useProject().index.referenceTo(path, from?.path ?? '');
  return frame === undefined ? file : `${file}#${frame}`;
}
