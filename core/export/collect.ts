import type { Problem } from '../base/problem';
import { Checker, imagesOfSheet, Project } from '../content';
import { readDocument, writeDocument } from '../document';
import { compareUtf8, decodeText, encodeText } from '../json/text';
import { ITEMS } from '../prefab/items';
import { withPlainOverrides } from '../prefab/plain';
import { fileKindOf, type FileIndex, type ProjectFiles } from '../project';
import { readSettings } from '../project/settings';
import { worldMapOf } from '../rooms';
import { readSheet, statedSize, writeSheet } from '../sheet';
import { shipAseprites } from './aseprite';

/** A scene with all that it needs. */
export interface GameFiles {
  readonly scene: string;
  /** By project path, in a fixed order. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** With any error among them, the files are incomplete. */
  readonly problems: readonly Problem[];
}

export interface CollectOptions {
  readonly index?: FileIndex;
  /** Takes every file that a computed path could name, even one with no fixed start. Not for what is shipped. */
  readonly generous?: boolean;
  /** For a game that is to be played: each room brings its world map, and so the other rooms on that. */
  readonly withMaps?: boolean;
}

/** Follows every reference from a scene, and answers with the files as they are. It runs no code. */
export function reachedFrom(
  project: Project,
  scene: string,
  { generous, withMaps }: CollectOptions = {},
): { files: Map<string, Uint8Array>; problems: Problem[] } {
  const files = new Map<string, Uint8Array>();
  const reached = (path: string, bytes: Uint8Array): void => void files.set(path, bytes);
  const checker = new Checker(project, { depth: 'game', generous, reached });
  const problems = checker.check(scene);
  for (let map; withMaps && (map = missingMap(project, files));) problems.push(...checker.check(map));
  if (fileKindOf(scene) === 'worldmap' && files.has(scene)) {
    const world = project.scenes.tryLoad(scene);
    if (world && worldMapOf(world).rooms.length === 0)
      problems.push({
        severity: 'error',
        code: 'empty-map',
        message: 'This world map has no rooms.',
        file: scene,
      });
  }
  return { files, problems };
}

/** The files that a scene reaches, as they are shipped. It runs no code. */
export function collectGame(
  project: ProjectFiles,
  scene: string,
  { index, generous, withMaps }: CollectOptions = {},
): GameFiles {
  const content = new Project(project, index);
  const { files, problems } = reachedFrom(content, scene, { generous, withMaps });
  if (!generous && !problems.some(({ severity }) => severity === 'error')) {
    for (const [path, bytes] of files)
      files.set(path, fittedSheet(content, path, bytes) ?? plainBytes(content, path, bytes));
    shipAseprites(content, files);
  }
  const start = fileKindOf(scene) === 'worldmap' && files.has(scene) ? firstRoom(content, scene) : scene;
  return { scene: start, files: new Map([...files].sort(([a], [b]) => compareUtf8(a, b))), problems };
}

/** For a scene among `files` that is on none of their world maps, the first map by name that has it. */
function missingMap({ scenes }: Project, files: ReadonlyMap<string, Uint8Array>): string | undefined {
  const maps = scenes.worldMaps();
  const placed = new Set(maps.filter((map) => files.has(map)).flatMap((map) => scenes.scenesOn(map)));
  return maps.find((map) => scenes.scenesOn(map).some((room) => files.has(room) && !placed.has(room)));
}

/** A world map's game starts in the room chosen for that, or else in the project's main scene, or its first room. */
function firstRoom({ files, index, scenes }: Project, map: string): string {
  const world = scenes.tryLoad(map);
  const { rooms = [], start } = world ? worldMapOf(world) : {};
  const paths = scenes.scenesOn(map, world);
  const chosen = rooms.find(({ id }) => id === start)?.scene;
  const wanted = chosen ? index.resolve(chosen, map) : index.resolve(readSettings(files).mainScene ?? '', '');
  return paths.find((path) => path === wanted?.path) ?? paths[0] ?? map;
}

/** The engine cannot follow an image that has grown, so its sheet is shipped as Kiln reads it. */
function fittedSheet(project: Project, path: string, bytes: Uint8Array): Uint8Array | undefined {
  const [image] = fileKindOf(path) === 'sheet' ? imagesOfSheet(project, path) : [];
  const sheet = image === undefined ? undefined : project.sheetOf(image);
  if (typeof sheet !== 'object' || statedSize(sheet)?.join() === statedSize(readSheet(bytes))?.join())
    return undefined;
  return encodeText(writeSheet(sheet));
}

/** What is shipped says an instance's painted cells as the engine reads them. Any other file keeps its bytes. */
function plainBytes(project: Project, path: string, bytes: Uint8Array): Uint8Array {
  const kind = fileKindOf(path);
  if ((kind !== 'scene' && kind !== 'prefab') || !decodeText(bytes).includes(ITEMS)) return bytes;
  const { document } = readDocument(bytes, { file: path, kind });
  return encodeText(writeDocument(withPlainOverrides(document, project.prefabs.libraryFor(path))));
}
