/** Putting rooms on a world map. A new scene is written at once: see `UndoneRooms` for what undo makes of it. */
import { newEntityId, slugOf } from '../../base/ids';
import { KilnError } from '../../base/problem';
import { parseRoomReference, roomReference } from '../../components';
import { Relocation, rewriteText, Source, type LocatedRoom } from '../../content';
import { DocumentWriter } from '../../document';
import { encodeText } from '../../json/text';
import type { Vec2 } from '../../math';
import {
  isDeviceName,
  fileNameOf,
  fileKindOf,
  folderOf,
  insideProject,
  joinPath,
  stemOf,
  type FileWrite,
} from '../../project';
import type { ArgsOf } from '../../protocol/table';
import { DEFAULT_BOUNDS, placeEntity, rectAt, rectSize, roomEntity, roomGridOf } from '../../rooms';
import { freeShift, shiftRect, snapToCells, type MapRoom, type Rect } from '../../rooms';
import { CAMERA } from '../files/create';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { projectAsEdited } from '../unsaved';

type Spot = Pick<ArgsOf<'rooms.place'>, 'at' | 'anchor' | 'depth'>;
type NewRoom = Omit<MapRoom, 'id' | 'scene'> & { readonly path: string };

export function addRoom(session: Session, { name, size, template, ...spot }: ArgsOf<'rooms.add'>): string {
  const map = mapOf(session, spot.document);
  const rooms = session.worldMaps.roomsOf(map);
  const sibling = rooms.findLast(({ failure }) => !failure)?.path;
  const path = freePath(session, folderOf(sibling ?? map.path), name, []);
  const [width, height] = size ?? roomGridOf(map.world.header.metadata) ?? rectSize(DEFAULT_BOUNDS);
  let bounds = rectAt([-Math.floor(width / 2), -Math.floor(height / 2)], [width, height]);
  let scenes: FileWrite[];
  if (template !== undefined) {
    bounds = boundsOfScene(session, insideProject(template));
    scenes = copies(session, new Map([[insideProject(template), path]]));
  } else {
    const { pixelsPerUnit } = sibling ? session.project.scenes.load(sibling).header.metadata.editor : {};
    const metadata = {
      editor: { drawOrder: 'hierarchy', ...(pixelsPerUnit !== undefined && { pixelsPerUnit }) },
    };
    const entities = [CAMERA, roomEntity(bounds)];
    scenes = [{ path, content: new DocumentWriter().write({ kind: 'scene', metadata, entities }) }];
  }
  const position = positionFor(map, rooms, bounds, spot);
  return put(session, map, `Add ${name}`, [{ name, path, position, depth: spot.depth }], scenes)[0];
}

export function placeScene(session: Session, { path: given, ...spot }: ArgsOf<'rooms.place'>): string {
  const map = mapOf(session, spot.document);
  const path = insideProject(given);
  const rooms = session.worldMaps.roomsOf(map);
  const twin = rooms.find((room) => room.path === path);
  if (twin) throw new KilnError('room-twice', `${path} is on this map already, as "${twin.name}".`);
  const position = positionFor(map, rooms, boundsOfScene(session, path), spot);
  const name = stemOf(path);
  return put(session, map, `Add ${name}`, [{ name, path, position, depth: spot.depth }])[0];
}

/** Each copy gets a scene of its own. They keep their arrangement, on the first free ground to the right. */
export function duplicateRooms(session: Session, map: OpenDocument, ids: readonly string[]): string[] {
  const rooms = session.worldMaps.roomsOf(map);
  const chosen = ids.flatMap((id) => rooms.find((room) => room.id === id) ?? []);
  if (chosen.length === 0) return [];
  const names = new Set(rooms.map(({ name }) => name));
  const paths = new Map<string, string>();
  const planned = chosen.map((room) => {
    if (room.failure)
      throw new KilnError('broken-room', `"${room.name}" cannot be copied. ${room.failure.message}`);
    const name = freeName(room.name, names);
    if (!paths.has(room.path!))
      paths.set(room.path!, freePath(session, folderOf(room.path!), name, [...paths.values()]));
    return { ...room, name, path: paths.get(room.path!)! };
  });
  const shift = freeShift(chosen, rooms, roomGridOf(map.world.header.metadata));
  const moved = planned.map((room): NewRoom => ({
    ...room,
    position: [room.position[0] + shift, room.position[1]],
  }));
  return put(
    session,
    map,
    `Duplicate ${chosen.length === 1 ? chosen[0].name : `${chosen.length} rooms`}`,
    moved,
    copies(session, paths),
  );
}

function mapOf(session: Session, id: number): OpenDocument {
  const map = session.document(id);
  map.requireEditable();
  if (map.kind !== 'worldmap') throw new KilnError('not-a-map', 'Rooms are placed on a world map.');
  return map;
}

function boundsOfScene({ project }: Session, path: string): Rect {
  if (fileKindOf(path) !== 'scene') throw new KilnError('not-a-scene', 'A room is a scene.', { file: path });
  const { bounds, failure } = project.scenes.outline(path);
  if (failure) throw new KilnError(failure.code ?? 'broken-room', failure.message, failure);
  return bounds;
}

function positionFor(
  map: OpenDocument,
  rooms: readonly LocatedRoom[],
  bounds: Rect,
  { at, anchor, depth }: Spot,
): Vec2 {
  const grid = roomGridOf(map.world.header.metadata);
  const size = rectSize(bounds);
  const wanted: Vec2 = [at[0] - anchor[0] * size[0], at[1] - anchor[1] * size[1]];
  const corner = grid ? snapToCells(wanted, grid) : wanted;
  const area = rectAt(corner, size);
  const { left, bottom } = shiftRect(area, [freeShift([{ area, depth }], rooms, grid), 0]);
  return [left - bounds.left, bottom - bounds.bottom];
}

function put(
  session: Session,
  map: OpenDocument,
  label: string,
  rooms: readonly NewRoom[],
  scenes?: readonly FileWrite[],
): string[] {
  return map.edit({ label, ...(scenes && session.undoneRooms.write(map, scenes)) }, (tx) =>
    rooms.map(({ name, path, position, depth }) => {
      const id = newEntityId(name, (taken) => tx.world.find(taken) !== undefined);
      const scene = session.index.referenceTo(path, map.path);
      const { components } = placeEntity({ id, name, scene, position, depth });
      tx.spawn({ id, name, components });
      return id;
    }),
  );
}

/** "Cave" gives "Cave 2", and that "Cave 3". The name is then taken. */
function freeName(original: string, taken: Set<string>): string {
  const stem = original.replace(/ \d+$/, '');
  let number = 2;
  while (taken.has(`${stem} ${number}`)) number++;
  taken.add(`${stem} ${number}`);
  return `${stem} ${number}`;
}

function freePath(session: Session, folder: string, name: string, planned: readonly string[]): string {
  const stem = joinPath(folder, slugOf(name));
  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? `-${number}` : ''}.scene`;
    const isTaken = session.index.resolve(path, '') ?? session.documentAt(path) ?? session.files.read(path);
    if (
      (!isTaken || session.undoneRooms.isSpare(path)) &&
      !planned.includes(path) &&
      !isDeviceName(fileNameOf(path))
    )
      return path;
  }
}

/** `paths` has each copy by its original. Unsaved edits are copied too, and references among them lead to the copies. */
function copies(session: Session, paths: ReadonlyMap<string, string>): FileWrite[] {
  const project = projectAsEdited(session);
  return Array.from(paths, ([from, to]) => {
    const relocation = folderOf(from) === folderOf(to) ? undefined : new Relocation(project, [[from, to]]);
    const { text } = rewriteText(new Source(project, from, project.files.read(from)!), {
      names: [],
      rewrite(mention, file) {
        const named = mention.asset === 'scene' ? parseRoomReference(mention.value) : undefined;
        const original =
          mention.asset === 'scene' && project.index.resolve(named?.scene ?? mention.value, from);
        const copy = original ? paths.get(original.path) : undefined;
        if (copy === undefined) return relocation?.rewrite(mention, file);
        const scene = project.index.referenceTo(copy, to);
        return named ? roomReference({ scene, entity: named.entity }) : scene;
      },
    });
    return { path: to, content: [encodeText(text)] };
  });
}
