import { KilnError, type Problem } from '../base/problem';
import { finish, type Steps } from '../base/steps';
import { documentKindOf, DocumentWriter, type SceneDocument } from '../document';
import { normalisePath, stemOf, type FileWrite, type ProjectFiles } from '../project';
import { conversionOf } from './convert/conversion';
import { convertMap } from './convert/scene';
import { convertWorld, type ConvertedWorld } from './convert/world';
import { importedKind } from './kind';
import { convertProject } from './ldtk';
import { Notes } from './notes';
import { Output } from './output';
import type { MapSource } from './source';
import { readMap } from './tiled/read-map';

export { importedKind } from './kind';
export { projectSource, type MapSource } from './source';

export interface ImportRequest {
  readonly source: MapSource;
  /** A path in the source. */
  readonly map: string;
  readonly project: ProjectFiles;
  /** The scene or world map to make, as a path in the project. */
  readonly scene: string;
  /** Whether it, and a world's rooms, may replace files. No other file ever does. */
  readonly replace?: boolean;
}

export interface ImportPlan {
  readonly scene: string;
  readonly entities: number;
  /** The scene or world map, then its rooms, and whatever else the project does not have yet. */
  readonly writes: readonly FileWrite[];
  /** What could not be carried over. */
  readonly notes: readonly Problem[];
}

/** Works out the files that a map, a world or an LDtk project becomes, and writes none. Throws a KilnError if it is refused. */
export function planImport(request: ImportRequest): ImportPlan {
  return finish(importSteps(request));
}

export function* importSteps({
  source,
  map: path,
  project,
  scene: wanted,
  replace,
}: ImportRequest): Steps<ImportPlan> {
  const scene = normalisePath(wanted);
  if (!scene) throw new KilnError('outside-project', `"${wanted}" is outside the project.`);
  const kind = importedKind(path);
  if (documentKindOf(scene) !== kind)
    throw new KilnError('not-a-document', `The name must end in .${kind}.`, { file: scene });
  const refuseExisting = (file: string): void => {
    if (!replace && project.read(file))
      throw new KilnError('file-exists', 'That file exists already.', { file });
  };
  refuseExisting(scene);

  const notes = new Notes();
  const output = new Output(project, project.list(), scene);
  let world: ConvertedWorld | undefined;
  if (/\.ldtk$/i.test(path)) world = yield* convertProject(source, path, output, notes, replace);
  else if (kind === 'worldmap') world = yield* convertWorld(source, path, output, notes);
  for (const file of [scene, ...(world?.scenes ?? []).map((room) => room.path)]) refuseExisting(file);
  const document = world?.document ?? convert(source, path, output, notes);
  const content = new DocumentWriter().write(document);
  return {
    scene,
    entities: world?.entities ?? document.entities.length,
    writes: [
      { path: scene, content },
      ...(world?.scenes ?? []),
      ...output.writes,
      ...(world?.declarations ?? []),
    ],
    notes: notes.list(),
  };
}

/** The map is let go before the scene's text is made, since both can be large. */
function convert(source: MapSource, path: string, output: Output, notes: Notes): SceneDocument {
  const map = readMap(source, path, notes);
  const conversion = conversionOf(map, source, output, notes);
  return map.at.guard(() => convertMap(stemOf(path), conversion));
}
