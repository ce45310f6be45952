import { KilnError } from '../base/problem';
import { fileNameOf, folderOf, joinPath, normalisePath, type FileIndex, type ProjectFiles } from '../project';

/** Where a map and the files that it names are read from. Paths are the source's own, separated by `/`. */
export interface MapSource {
  /** Where a reference in the file `from` leads. Throws a KilnError if that place may not be read. */
  resolve(reference: string, from: string): string;
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** The same file's path in the project, if it lies there. */
  inProject(path: string): string | undefined;
  /** The names of the files in the same folder. Without it, a world's patterns find nothing. */
  namesBeside?(path: string): string[];
}

/** For a map inside the project, which can name nothing outside it. */
export function projectSource(files: ProjectFiles, index: FileIndex): MapSource {
  return {
    resolve(reference, from) {
      const absolute = /^(?:[\\/]|[A-Za-z]:)/.test(reference);
      const path = absolute ? undefined : normalisePath(joinPath(folderOf(from), reference));
      if (!path) throw new KilnError('outside-source', `"${reference}" is outside the project.`);
      return index.resolve(path, '')?.path ?? path;
    },
    read: (path) => files.read(path),
    inProject: (path) => path,
    namesBeside: (path) =>
      [...index.paths].filter((other) => folderOf(other) === folderOf(path)).map(fileNameOf),
  };
}
