/** What a picture of a scene or a world map shows. The drawing is the viewport's, in `renderer/player/picture.ts`. */
import type { Problem } from '../base/problem';
import { Project } from '../content';
import { documentKindOf } from '../document';
import type { Vec2 } from '../math';
import { MemoryFiles, type FileIndex, type ProjectFiles } from '../project';
import { worldMapOf } from '../rooms';
import { collectGame } from './collect';
import { ExportFiles } from './level/assets';
import { commonDensity, flatten } from './level/flatten';
import { Losses } from './level/model';
import type { Mark, PicturePlan } from './picture-plan';

export interface PictureOptions {
  readonly scale?: number;
  readonly marks?: readonly Mark[];
  readonly index?: FileIndex;
}

/** With any error, there is no plan. */
export function planPicture(
  project: ProjectFiles,
  file: string,
  { scale = 1, marks = [], index }: PictureOptions = {},
): { plan?: PicturePlan; problems: readonly Problem[] } {
  const { files, problems } = collectGame(project, file, { index });
  if (problems.some(({ severity }) => severity === 'error')) return { problems };
  const content = new Project(new MemoryFiles(Object.fromEntries(files)));
  const rooms =
    documentKindOf(file) === 'worldmap'
      ? worldMapOf(content.scenes.load(file))
          .rooms.toSorted((a, b) => a.depth - b.depth)
          .map(({ scene, position }) => ({ scene: content.index.resolve(scene, file)!.path, position }))
      : [{ scene: file, position: [0, 0] as Vec2 }];
  const art = new ExportFiles(content, '');
  const levels = [...new Set(rooms.map(({ scene }) => scene))].map((scene) =>
    flatten(scene, art, new Losses()),
  );
  return {
    plan: { file, files, rooms, marks, scale, pixelsPerUnit: commonDensity(levels) * scale },
    problems,
  };
}
