/** New content for a file, in pieces so that a large save need not be joined first. Undefined deletes it. */
export interface FileWrite {
  readonly path: string;
  readonly content: readonly Uint8Array[] | undefined;
  /** The file has been there before, so a missing folder is a failure and is not created. */
  readonly inPlace?: boolean;
  /** What the file held when it was checked. A disk, where others write too, checks again at the last moment. */
  readonly replaces?: readonly Uint8Array[];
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
  holds?(path: string, content: readonly Uint8Array[]): boolean;
  /** Makes all the changes or none, creating folders as needed. Each file is replaced whole. */
  write(writes: readonly FileWrite[]): void;
}
