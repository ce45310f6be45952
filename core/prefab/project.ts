import { readDocument } from '../document';
import type { FileIndex, ProjectFiles } from '../project';
import { PrefabLibrary } from './library';

/** The prefabs of a project as `document` sees them: a source is looked up from its folder, also inside a prefab. */
export function projectLibrary(files: ProjectFiles, index: FileIndex, document: string): PrefabLibrary {
  return new PrefabLibrary((source) => {
    const file = index.resolve(source, document)?.path;
    const bytes = file === undefined ? undefined : files.read(file);
    return bytes && readDocument(bytes, { file: file!, kind: 'prefab' }).document;
  });
}
