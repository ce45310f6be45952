import type { Problem } from '../base/problem';
import { Checker, Project } from '../content';
import { compareUtf8 } from '../json/text';
import type { FileIndex, ProjectFiles } from '../project';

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
  const problems = new Checker(new Project(project, index), { depth: 'game', generous, reached }).check(
    scene,
  );
  return { scene, files: new Map([...files].sort(([a], [b]) => compareUtf8(a, b))), problems };
}
