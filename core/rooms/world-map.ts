/**
 * A world map is a document like a scene, with one entity for each room: its name, and a `kiln.place` that says which
 * scene lies where. So it is read, written, undone, backed up and merged by the code that does so for scenes, and a
 * merge goes room by room. How large a room is, only its scene says. This module is the typed view of that document.
 */
import { kilnPlace } from '../components';
import type { DocumentMetadata, EntityDocument, SceneDocument } from '../document';
import { float } from '../json/number';
import { EMPTY_OBJECT, isJsonArray, numberOf } from '../json/value';
import type { Vec2 } from '../math/transform';
import { stemOf } from '../project';
import type { EntityFields, World } from '../world';

export interface MapRoom {
  readonly id: string;
  readonly name: string;
  /** As written: it is looked up from the map's folder, like any path. */
  readonly scene: string;
  /** Where the scene's origin lies on the map. */
  readonly position: Vec2;
  readonly depth: number;
}

export interface WorldMap {
  readonly name?: string;
  /** The cell that rooms snap to. Without one they are placed freely. */
  readonly grid?: Vec2;
  /** The id of the room that a game starts in. */
  readonly start?: string;
  readonly rooms: readonly MapRoom[];
}

/** The keys of `grid` and `start` in `metadata.editor`. */
export const ROOM_GRID = 'roomGrid';
export const START_ROOM = 'startRoom';

export function mapRoomOf({ id, name, components }: EntityFields): MapRoom | undefined {
  const place = kilnPlace.of(components);
  if (!place || id === undefined) return undefined;
  const { scene, position, depth } = place;
  return { id, name: name || stemOf(scene) || id, scene, position, depth };
}

export function roomGridOf({ editor }: DocumentMetadata): Vec2 | undefined {
  const saved = editor[ROOM_GRID];
  const [width = 0, height = 0] = isJsonArray(saved) ? saved.map(numberOf) : [];
  return width > 0 && height > 0 ? [width, height] : undefined;
}

export function worldMapOf(world: World): WorldMap {
  return readWorldMap({ metadata: world.header.metadata, entities: world.entities() });
}

/** Of a document. Rooms come in id order. */
export function readWorldMap(source: {
  readonly metadata: DocumentMetadata;
  readonly entities: readonly EntityFields[];
}): WorldMap {
  const rooms = source.entities.flatMap((entity) => mapRoomOf(entity) ?? []);
  rooms.sort((a, b) => (a.id < b.id ? -1 : 1));
  const { metadata } = source;
  const start = rooms.find(({ id }) => id === metadata.editor[START_ROOM])?.id;
  return { name: metadata.name, grid: roomGridOf(metadata), start, rooms };
}

export function placeEntity({ id, name, scene, position, depth }: MapRoom): EntityDocument {
  const place = kilnPlace.spell({ scene, position, ...(depth !== 0 && { depth }) });
  return { id, name, components: { [kilnPlace.type]: place }, disabled: false, editor: EMPTY_OBJECT };
}

/** For `writeDocument`. */
export function worldMapDocument({ name, grid, start, rooms }: WorldMap): SceneDocument {
  const editor = {
    ...(grid && { [ROOM_GRID]: grid.map((side) => float(side)) }),
    ...(start !== undefined && { [START_ROOM]: start }),
  };
  return { kind: 'worldmap', metadata: { name, editor }, entities: rooms.map(placeEntity) };
}
