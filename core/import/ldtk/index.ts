/** An LDtk project becomes a world map for each world, with a room beside it for each level. */
import { checkLimit } from '../../base/limits';
import type { Steps } from '../../base/steps';
import { DocumentWriter, type SceneDocument } from '../../document';
import type { Vec2 } from '../../math';
import { folderOf, joinPath, stemOf, type FileWrite } from '../../project';
import { worldMapDocument, type MapRoom } from '../../rooms';
import type { ConvertedWorld } from '../convert/world';
import type { Notes } from '../notes';
import { safeName, type Output } from '../output';
import type { MapSource } from '../source';
import { Context } from './context';
import { EntityKinds } from './entities';
import { Declarations } from './fields';
import { LevelConversion } from './level';
import { readProject, type ReadProject } from './read';

/** `replace` lets it replace declarations of the same name. */
export function* convertProject(
  source: MapSource,
  path: string,
  output: Output,
  notes: Notes,
  replace = false,
): Steps<ConvertedWorld> {
  const read = readProject(source, path);
  const context = new Context(read, source, output, notes);
  const declarations = new Declarations(context);
  const { levelFields, entities: entityDefs } = read.project.defs;
  const definitions = {
    declarations,
    kinds: new EntityKinds(context, declarations),
    levelFields:
      levelFields.length > 0
        ? declarations.declare(
            entityDefs.some(({ identifier }) => identifier === 'level') ? 'ldtk.level_fields' : 'ldtk.level',
            { label: 'Level' },
            levelFields,
            read.spot.at('defs', 'levelFields'),
          )
        : undefined,
  };
  const fileOf = (name: string, document: SceneDocument): FileWrite => ({
    path: joinPath(folderOf(output.scene), name),
    content: new DocumentWriter().write(document),
  });

  const scenes: FileWrite[] = [];
  const levels = read.worlds.flatMap((world) => world.levels);
  let entities = 0;
  for (const placed of levels) {
    yield scenes.length / levels.length;
    const scene = new LevelConversion(placed, context, definitions).convert();
    placed.spot.guard(() => checkLimit('entities', (entities += scene.entities.length)));
    scenes.push(fileOf(context.sceneOf(placed.level), scene));
  }
  const [document, ...others] = read.worlds.map((world) => mapOf(world, context, stemOf(path)));
  for (const [index, other] of others.entries())
    scenes.push(
      fileOf(`${stemOf(output.scene)}-${index + 2}-${safeName(other.metadata.name!)}.worldmap`, other),
    );
  return { document, scenes, entities, declarations: declarations.write(replace) };
}

function mapOf(
  { world, levels }: ReadProject['worlds'][number],
  context: Context,
  name: string,
): SceneDocument {
  const { worldLayout: layout, worldGridWidth: width, worldGridHeight: height } = world;
  let along = 0;
  const rooms = levels.map(({ level }): MapRoom => {
    let corner: Vec2 = [level.worldX, level.worldY];
    if (layout === 'LinearHorizontal') [corner, along] = [[along, 0], along + level.pxWid];
    if (layout === 'LinearVertical') [corner, along] = [[0, along], along + level.pxHei];
    const [[x, y], [left, top]] = [context.point(corner), context.inRoom(level, [0, 0])];
    return {
      id: level.iid,
      name: level.identifier,
      scene: context.sceneOf(level),
      position: [x - left, y - top],
      depth: level.worldDepth,
    };
  });
  const grid = layout === 'GridVania' && width && height ? context.size([width, height]) : undefined;
  return worldMapDocument({ name: world.identifier ?? name, grid, rooms });
}
