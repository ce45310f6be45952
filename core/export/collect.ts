import type { Problem } from '../base/problem';
import { Checker, Project } from '../content';
import { readDocument, writeDocument } from '../document';
import { compareUtf8, decodeText, encodeText } from '../json/text';
import { ITEMS } from '../prefab/items';
import { withPlainOverrides } from '../prefab/plain';
import { fileKindOf, type FileIndex, type ProjectFiles } from '../project';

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
}

/** Follows every reference from a scene. It runs no code. */
export function collectGame(
  project: ProjectFiles,
  scene: string,
  { index, generous }: CollectOptions = {},
): GameFiles {
  const files = new Map<string, Uint8Array>();
  const reached = (path: string, bytes: Uint8Array): void => void files.set(path, bytes);
  const content = new Project(project, index);
  const problems = new Checker(content, { depth: 'game', generous, reached }).check(scene);
  if (!generous && !problems.some(({ severity }) => severity === 'error'))
    for (const [path, bytes] of files) files.set(path, plainBytes(content, path, bytes));
  return { scene, files: new Map([...files].sort(([a], [b]) => compareUtf8(a, b))), problems };
}

/** What is shipped says an instance's painted cells as the engine reads them. Any other file keeps its bytes. */
function plainBytes(project: Project, path: string, bytes: Uint8Array): Uint8Array {
  const kind = fileKindOf(path);
  if ((kind !== 'scene' && kind !== 'prefab') || !decodeText(bytes).includes(ITEMS)) return bytes;
  const { document } = readDocument(bytes, { file: path, kind });
  return encodeText(writeDocument(withPlainOverrides(document, project.prefabs.libraryFor(path))));
}
