/**
 * A room is an ordinary scene with one entity more, whose id is `ROOM_ID`. Its `kiln.room` gives the bounds and the
 * background, and its other components are the room's typed fields. Being an entity, it is edited, merged, checked,
 * exported and read by scripts like any other. The bounds ignore its transform, so resizing moves no content.
 */
import { kilnRoom, type ComponentValue } from '../components';
import type { EntityDocument } from '../document';
import { gridOf } from '../fields';
import { gridBox } from '../grid';
import { EMPTY_OBJECT, type JsonObject } from '../json/value';
import { transformPoint, type Vec2 } from '../math';
import type { Entity, World } from '../world';
import { rectAround, rectAt, rectSize, type Rect } from './rect';

/** Fixed, so that finding it walks nothing, and two branches that each add one add the same. */
export const ROOM_ID = 'kiln-room';
export const DEFAULT_BOUNDS: Rect = rectAt([-10, -6], [20, 12]);
const MOST_NEW_CELLS = 512 * 512;

export interface Room extends ComponentValue<typeof kilnRoom> {
  readonly entity: Entity;
  readonly bounds: Rect;
}

/** Undefined for a scene that has not been given bounds. */
export function roomOf(world: World): Room | undefined {
  const handle = world.find(ROOM_ID);
  const entity = handle === undefined ? undefined : world.get(handle);
  const room = entity && kilnRoom.of(entity.components);
  return room && room.size.every((side) => side > 0)
    ? { ...room, entity, bounds: rectAt(room.origin, room.size) }
    : undefined;
}

/** The entity that makes a scene a room. `look` adds to its `kiln.room`, and `fields` are further components. */
export function roomEntity(
  bounds: Rect,
  look: JsonObject = EMPTY_OBJECT,
  fields: JsonObject = EMPTY_OBJECT,
): EntityDocument {
  const room = kilnRoom.spell({ ...look, origin: [bounds.left, bounds.bottom], size: rectSize(bounds) });
  const components = { ...fields, [kilnRoom.type]: room };
  return { id: ROOM_ID, name: 'Room', components, disabled: false, editor: EMPTY_OBJECT };
}

/** A room's own bounds. Any other scene is as large as its tilemaps and value grids, or else as a new room round its entities. */
export function boundsOf(world: World): Rect {
  const room = roomOf(world);
  if (room) return room.bounds;
  const entities = world.entities();
  const covered = rectAround(entities.flatMap((map) => cornersOf(world, map)));
  if (covered && rectSize(covered).every((side) => side > 0)) return covered;
  const spots = entities.flatMap(({ handle, transform }) => {
    const [x, y] = world.worldTransform(handle).position;
    return transform ? [rectAt([Math.floor(x) - 1, Math.floor(y) - 1], [3, 3])] : [];
  });
  return rectAround([DEFAULT_BOUNDS, ...spots])!;
}

function cornersOf(world: World, { handle, components }: Entity): Rect[] {
  const layout = gridOf(components)?.codec.layout(components);
  if (!layout) return [];
  const [left, top, right, bottom] = gridBox(layout);
  const pose = world.worldTransform(handle);
  return [left, right].flatMap((x) =>
    [top, bottom].map((y) => {
      const [worldX, worldY] = transformPoint(pose, [x, y, 0]);
      return rectAt([worldX, worldY], [0, 0]);
    }),
  );
}

/** The cells of a new tilemap or value grid, and its top left corner. It fills a room, or else lies round `centre`. */
export function newGridArea(
  world: World,
  centre: Vec2,
  cell: Vec2,
): { columns: number; rows: number; position: Vec2 } {
  const room = roomOf(world);
  const fitting = room?.size.map((side, axis) => Math.ceil(side / cell[axis] - 1e-6));
  if (room && fitting && fitting[0] * fitting[1] <= MOST_NEW_CELLS)
    return { columns: fitting[0], rows: fitting[1], position: [room.bounds.left, room.bounds.top] };
  const [columns, rows] = [24, 14];
  const corner = (axis: number, cells: number): number =>
    (Math.round(centre[axis] / cell[axis]) + cells) * cell[axis];
  return { columns, rows, position: [corner(0, -columns / 2), corner(1, rows / 2)] };
}
