import { join, relative } from 'node:path';
import { toProblem } from '../../../core/base/problem';
import { authoredPaths } from '../../../core/content';
import { fileKindOf } from '../../../core/project';
import { isFolder } from '../../project/locate';
import type { Invocation } from '../command';
import { openProject } from './read';

/** The paths, with each folder replaced by its documents: prefabs, each after those that it places, and then the rest. */
export function withoutFolders(
  call: Invocation,
  paths: readonly string[],
  kinds: readonly string[],
): string[] {
  return paths.flatMap((path) => {
    if (!isFolder(path)) return path;
    try {
      const { root, file: folder } = call.locate(path);
      const project = openProject(root);
      const { index, prefabs } = project;
      const files = authoredPaths(project, folder).filter((file) => kinds.includes(fileKindOf(file)));
      if (files.length === 0)
        call.report({ severity: 'warning', message: `${path} holds no scenes or prefabs.` });
      const depthOf = (file: string): number =>
        fileKindOf(file) === 'prefab'
          ? prefabs.libraryFor(file).get(index.referenceTo(file, file)).depth
          : Number.MAX_SAFE_INTEGER;
      const depths = new Map(files.map((file) => [file, depthOf(file)]));
      files.sort().sort((a, b) => depths.get(a)! - depths.get(b)!);
      return files.map((file) => relative('', join(root, file)));
    } catch (error) {
      call.report(toProblem(error));
      return [];
    }
  });
}
