/** A Tiled world becomes a world map, and each of its maps a room beside it. They share their art and their unit. */
import { checkLimit } from '../../base/limits';
import { KilnError, toProblem } from '../../base/problem';
import { mapInSteps, type Steps } from '../../base/steps';
import { DocumentWriter, type SceneDocument } from '../../document';
import { gridBox } from '../../grid';
import type { Vec2 } from '../../math';
import { loadWorld, PrefabLibrary } from '../../prefab';
import { folderOf, joinPath, stemOf, type FileWrite } from '../../project';
import { boundsOf, rectAt, roomEntity, worldMapDocument, type MapRoom } from '../../rooms';
import type { Notes } from '../notes';
import { freeStem, type Output } from '../output';
import type { MapSource } from '../source';
import { readMap } from '../tiled/read-map';
import { readWorld } from '../tiled/read-world';
import { conversionOf } from './conversion';
import { tidy } from './geometry';
import { convertMap } from './scene';

export interface ConvertedWorld {
  readonly document: SceneDocument;
  readonly scenes: readonly FileWrite[];
  /** In all the rooms. */
  readonly entities: number;
  /** The project's components file, if it gains any. */
  readonly declarations?: readonly FileWrite[];
}

interface ConvertedRoom {
  readonly document: SceneDocument;
  readonly pixelsPerUnit: number;
  /** Where the map's top left corner lies in the scene. */
  readonly corner: Vec2;
}

/** These stop the whole import. Any other fault of one map leaves a placeholder on the world map. */
const FATAL = ['outside-source', 'limit', 'internal'];

export function* convertWorld(
  source: MapSource,
  path: string,
  output: Output,
  notes: Notes,
): Steps<ConvertedWorld> {
  const { parts, cell } = readWorld(source, path, notes);
  const scenes: FileWrite[] = [];
  const stems = new Set<string>();
  let [unit, entities] = [undefined as number | undefined, 0];

  const placed = yield* mapInSteps(parts, ({ at, fileName, position }) => {
    const name = stemOf(fileName.replaceAll('\\', '/'));
    const stem = freeStem(name, stems);
    const file = joinPath(folderOf(output.scene), `${stem}.scene`);
    let corner: Vec2 = [0, 0];
    try {
      const room = convertRoom(
        source,
        at.guard(() => source.resolve(fileName, path)),
        output,
        notes,
        unit,
      );
      at.guard(() => checkLimit('entities', (entities += room.document.entities.length)));
      scenes.push({ path: file, content: new DocumentWriter().write(room.document) });
      [unit, corner] = [room.pixelsPerUnit, room.corner];
    } catch (error) {
      const { code = '', message, ...place } = toProblem(error);
      if (!(error instanceof KilnError) || FATAL.includes(code)) throw error;
      const where = place.line === undefined ? at : { place: error.place };
      notes.add(`"${fileName}" was not imported, and is a placeholder on the map. ${message}`, where);
    }
    return { id: stem, name, scene: `${stem}.scene`, position, corner };
  });

  if (unit === undefined && parts.length > 0) {
    const [first] = notes.list().filter(({ message }) => message.includes('was not imported'));
    throw new KilnError(
      'invalid-map',
      `None of the world's maps can be read. ${first?.message ?? ''}`,
      first,
    );
  }
  const units = (pixels: number): number => tidy(pixels / (unit ?? 1));
  const rooms = placed.map(({ position: [x, y], corner, ...room }): MapRoom => {
    return { ...room, position: [units(x) - corner[0], units(-y) - corner[1]], depth: 0 };
  });
  const grid = cell && unit ? ([units(cell[0]), units(cell[1])] as const) : undefined;
  return { document: worldMapDocument({ name: stemOf(path), grid, rooms }), scenes, entities };
}

function convertRoom(
  source: MapSource,
  path: string,
  output: Output,
  notes: Notes,
  unit?: number,
): ConvertedRoom {
  const { background, ...map } = readMap(source, path, notes);
  const conversion = conversionOf(map, source, output, notes, unit);
  const scene = map.at.guard(() => convertMap(stemOf(path), conversion));
  const { geometry } = conversion;
  const [x, y] = scene.entities[0].transform!.position;
  const [left, top, right, bottom] = gridBox(geometry.layout);
  const [width, height] = geometry.size([right - left, top - bottom]);
  // An infinite map's own size means nothing.
  const bounds =
    map.infinite || map.size.includes(0)
      ? boundsOf(loadWorld(scene, new PrefabLibrary()))
      : rectAt([x, y - height], [width, height]);
  const room = roomEntity(bounds, background && { color: background.map(tidy) });
  return {
    document: { ...scene, entities: [...scene.entities, room] },
    pixelsPerUnit: geometry.pixelsPerUnit,
    corner: [x, y],
  };
}
