import { KilnError, type Problem } from '../base/problem';
import { documentKindOf, DocumentWriter, type SceneDocument } from '../document';
import { normalisePath, stemOf, type FileWrite, type ProjectFiles } from '../project';
import { Art } from './art/art';
import { Conversion } from './convert/conversion';
import { convertMap } from './convert/scene';
import { Notes } from './notes';
import { Output } from './output';
import type { MapSource } from './source';
import { readMap } from './tiled/read-map';

export { projectSource, type MapSource } from './source';

export interface ImportRequest {
  readonly source: MapSource;
  /** A path in the source. */
  readonly map: string;
  readonly project: ProjectFiles;
  /** The scene to make, as a path in the project. */
  readonly scene: string;
  /** Whether the scene may replace a file. No other file ever does. */
  readonly replace?: boolean;
}

export interface ImportPlan {
  readonly scene: string;
  readonly entities: number;
  /** The scene, then the images, sheets and prefabs that the project does not have yet. */
  readonly writes: readonly FileWrite[];
  /** What could not be carried over. */
  readonly notes: readonly Problem[];
}

/** Works out the files that a Tiled map becomes, and writes none. Throws a KilnError if the map is refused. */
export function planImport({
  source,
  map: path,
  project,
  scene: wanted,
  replace,
}: ImportRequest): ImportPlan {
  const scene = normalisePath(wanted);
  if (!scene) throw new KilnError('outside-project', `"${wanted}" is outside the project.`);
  if (documentKindOf(scene) !== 'scene')
    throw new KilnError('not-a-document', 'The name must end in .scene.', { file: scene });
  if (!replace && project.read(scene))
    throw new KilnError('file-exists', 'That file exists already.', { file: scene });

  const notes = new Notes();
  const output = new Output(project, project.list(), scene);
  const document = convert(source, path, output, notes);
  const content = new DocumentWriter().write(document);
  return {
    scene,
    entities: document.entities.length,
    writes: [{ path: scene, content }, ...output.writes],
    notes: notes.list(),
  };
}

/** The map is let go before the scene's text is made, since both can be large. */
function convert(source: MapSource, path: string, output: Output, notes: Notes): SceneDocument {
  const map = readMap(source, path, notes);
  const shape = map.orientation === 'orthogonal' ? 'square' : 'diamond';
  const conversion = new Conversion(map, new Art(source, output, notes, shape), output, notes);
  return map.at.guard(() => convertMap(stemOf(path), conversion));
}
