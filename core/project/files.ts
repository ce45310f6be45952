import { KilnError } from '../base/problem';
import type { Steps } from '../base/steps';
import type { SceneDocument } from '../document';
import { normalisePath } from './paths';

/** New content for a file, in pieces so that a large save need not be joined first. Undefined deletes it. */
export interface FileWrite {
  readonly path: string;
  readonly content: readonly Uint8Array[] | undefined;
  /** The file has been there before, so a missing folder is a failure and is not created. */
  readonly inPlace?: boolean;
  /** The file is the user's own, perhaps with new paths in it, so neither its name nor its content is judged. */
  readonly asIs?: boolean;
  /** The content as it reads back, which spares the editor reading a prefab that it has just written. */
  readonly document?: SceneDocument;
  /** What the file held when it was checked. A disk, where others write too, checks again at the last moment. */
  readonly replaces?: Iterable<Uint8Array>;
}

/** A write whose content may be a `Flow`, and so may throw before its end. */
export interface FlowingWrite extends Omit<FileWrite, 'content'> {
  readonly content: Iterable<Uint8Array> | undefined;
}

/**
 * A project's folder. Calls are synchronous, so no edit can slip between a check and a write.
 * Failures are KilnErrors; a path that leads outside the project is one.
 */
export interface ProjectFiles {
  /** The folder's own name. */
  readonly name: string;
  /** Every file, without those under `.git` and `node_modules`. */
  list(): string[];
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** Whether a file has exactly this content, where that can be told faster than by reading it whole. */
  holds?(path: string, content: Iterable<Uint8Array>): boolean;
  /** The same bytes in less memory, for what is kept long and seldom looked at. */
  pack?(content: readonly Uint8Array[]): Iterable<Uint8Array>;
  /** The paths that reach the same file or folder through a linked folder, and so lose it when it moves. */
  otherNamesOf?(path: string): string[];
  /**
   * Makes all the changes or none, creating folders as needed. Each file is replaced whole. `moves` names the
   * files and folders that `writes` deletes in one place and makes in another. A disk renames those instead.
   */
  write(writes: readonly FileWrite[], moves?: ReadonlyMap<string, string>): void;
  /** @internal `write`, without gathering each file's content first. */
  stream?(writes: readonly FlowingWrite[]): void;
  /** `write`, where that can be long. No file changes before the last step. */
  writeInSteps?(writes: readonly FileWrite[], moves?: ReadonlyMap<string, string>): Steps;
}

export function insideProject(path: string): string {
  const normal = normalisePath(path);
  if (!normal) throw new KilnError('outside-project', `"${path}" is outside the project.`);
  return normal;
}
