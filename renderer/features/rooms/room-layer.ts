/** While a room is edited: its bounds, whose edges can be dragged, and the rooms round it, where a click goes. */
import { roomReference } from '../../../core/components';
import type { LocatedRoom } from '../../../core/content';
import type { Vec2 } from '../../../core/math';
import { rectHolds, rectSize, roomOf, sharedRect, shiftRect, type Rect } from '../../../core/rooms';
import {
  Gesture,
  navigation,
  request,
  showError,
  useDocuments,
  useViewport,
  type Claim,
  type ViewportLayer,
} from '../../shell/app';
import { referenceTo } from '../../shell/assets/side-files';
import { useEntityPick } from '../../shell/fields';
import { candidatesAt, isLocked } from '../../shell/tools/picking';
import { fineStep, roundTo } from '../../shell/tools/snap';
import { resizeCursor, type Drag, type Pointer, type ToolContext } from '../../shell/tools/tool';
import { pointOn } from './map-tool';
import { useRoomPictures } from './pictures';
import { roomSettings } from './settings';
import { Plane, RoomSheet } from './sheet';
import { useRooms } from './store';

/** In pixels, and outside the bounds, so that an edge takes no press from what is in the room. */
const EDGE_REACH = 8;
const GRIP = { length: 28, thickness: 4 };

/** Along each axis: the low edge, the high edge, or neither. */
type Edges = readonly [x: number, y: number];

export function roomLayer(): ViewportLayer {
  const [store, pictures, pick] = [useRooms(), useRoomPictures(), useEntityPick()];
  const offset = (): Vec2 => [-store.here!.position[0], -store.here!.position[1]];

  /** Those of its depth that lie no further from it than half its size. */
  function neighbours({ world }: ToolContext): LocatedRoom[] {
    const { here, survey } = store;
    if (!here || !roomSettings.neighbours) return [];
    const bounds = roomOf(world)?.bounds;
    const area = bounds ? shiftRect(bounds, here.position) : here.area;
    const reach = Math.max(...rectSize(area)) / 2;
    const isNear = (other: Rect): boolean => Math.min(...rectSize(sharedRect(area, other))) >= -reach;
    return survey!.rooms.filter((room) => room !== here && room.depth === here.depth && isNear(room.area));
  }

  function ownArea({ world }: ToolContext): Rect | undefined {
    return roomOf(world)?.bounds ?? (store.here && shiftRect(store.here.area, offset()));
  }

  function neighbourAt(context: ToolContext, pointer: Pointer): LocatedRoom | undefined {
    const point = pointOn(context, pointer);
    const room = neighbours(context).findLast(({ area }) => rectHolds(shiftRect(area, offset()), point));
    const own = ownArea(context);
    if (room?.path === undefined || rectHolds(own!, point)) return undefined;
    if (pick.waiting && !pick.reachesRooms) return undefined;
    // A door may stick out of its room and must stay in reach. A backdrop that does must not hide the neighbours.
    const [width, height] = rectSize(own!);
    const isThing = (id: string): boolean => {
      const box = context.scene.boundsOf([context.world.require(id)]);
      return !box || (box.max[0] - box.min[0] < width && box.max[1] - box.min[1] < height);
    };
    return candidatesAt(context, pointer.screen).some(isThing) ? undefined : room;
  }

  /** The view stays where it is on the map. */
  async function goTo({ projection }: ToolContext, { path, position }: LocatedRoom): Promise<void> {
    const { centre } = useViewport();
    const [x, y] = centre.map((at, axis) => at + store.here!.position[axis] - position[axis]);
    const { zoom } = Plane.of(projection);
    await request('files.open', { path: path! });
    navigation.look.emit({ target: [x, y, 0], zoom });
  }

  /** Answers the field that waits for an entity. After a miss it goes on waiting. */
  async function pickIn(
    context: ToolContext,
    { path, position }: LocatedRoom,
    pointer: Pointer,
  ): Promise<void> {
    const { waiting } = pick;
    const [x, y] = pointOn(context, pointer).map((at, axis) => at - offset()[axis] - position[axis]);
    const scene = referenceTo(useDocuments().active, path!);
    const { zoom } = Plane.of(context.projection);
    const entity = await pictures.entityAt(path!, [x, y], zoom, pointer.alt);
    if (entity !== undefined && pick.waiting === waiting) pick.finish(roomReference({ scene, entity }));
  }

  return {
    revision: () => [store.here, store.here && pictures.revision, roomSettings.neighbours],

    claim(context, pointer): Claim | undefined {
      if (store.map || !context.projection.flat) return undefined;
      const edges = !pick.waiting && edgesAt(context, pointer);
      if (edges)
        return { cursor: resizeCursor([edges[0], -edges[1]]), drag: () => resize(context, edges, pointer) };
      const room = neighbourAt(context, pointer);
      if (!room) return undefined;
      if (pick.waiting)
        return { cursor: 'crosshair', click: () => void pickIn(context, room, pointer).catch(showError) };
      return { cursor: 'pointer', click: () => void goTo(context, room).catch(showError) };
    },

    draw(context, pen, hover) {
      const own = !store.map && context.projection.flat ? ownArea(context) : undefined;
      if (!own) return;
      const plane = Plane.of(context.projection);
      const { canvas } = pen;
      const sheet = new RoomSheet(canvas, plane);
      const edges = hover && !pick.waiting && edgesAt(context, hover);
      const hovered = hover && !edges ? neighbourAt(context, hover) : undefined;
      const { x, y, width, height } = plane.box(own);
      canvas.save();
      canvas.beginPath();
      canvas.rect(0, 0, ...plane.size);
      canvas.rect(x, y, width, height);
      canvas.clip('evenodd');
      pictures.begin();
      for (const room of neighbours(context)) {
        const area = shiftRect(room.area, offset());
        if (!plane.shows(area)) continue;
        sheet.card(room, room === hovered ? 0.7 : 0.35, offset());
        sheet.caption(area, room.name, { centred: true });
      }
      canvas.restore();
      if (!roomOf(context.world)) return;
      const [colour, { length, thickness }] = [edges ? pen.colours.hot : pen.colours.grid, GRIP];
      Object.assign(canvas, { strokeStyle: colour, fillStyle: colour, lineWidth: 1 });
      canvas.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1);
      for (const at of height > 2 * length ? [x - thickness, x + width] : [])
        canvas.fillRect(at, y + (height - length) / 2, thickness, length);
      for (const at of width > 2 * length ? [y - thickness, y + height] : [])
        canvas.fillRect(x + (width - length) / 2, at, length, thickness);
      if (edges) pen.label(hover.screen, 'Drag to resize the room');
    },
  };
}

function edgesAt({ world, projection }: ToolContext, { screen }: Pointer): Edges | undefined {
  const room = roomOf(world);
  if (!room || isLocked(world, room.entity.handle)) return undefined;
  const { x, y, width, height } = Plane.of(projection).box(room.bounds);
  const past = (at: number, from: number, length: number): number =>
    Math.min(at - from, 0) + Math.max(at - from - length, 0);
  const out = [past(screen[0], x, width), -past(screen[1], y, height)];
  const isOnEdge = out.some((by) => by !== 0) && out.every((by) => Math.abs(by) <= EDGE_REACH);
  return isOnEdge ? [Math.sign(out[0]), Math.sign(out[1])] : undefined;
}

/** By whole units, or by the cells of the room's map. With Ctrl, finely. */
function resize(context: ToolContext, edges: Edges, start: Pointer): Drag {
  const { document } = context;
  const before = roomOf(context.world)!;
  const cells = useRooms().survey?.grid ?? [1, 1];
  const from = pointOn(context, start);
  const gesture = new Gesture(document);
  let [size, at] = [before.size, start.screen];
  return {
    move(pointer) {
      const to = pointOn(context, pointer);
      const fine = fineStep(Plane.of(context.projection).zoom);
      const [width, height] = edges.map((edge, axis) => {
        const step = pointer.ctrl ? fine : cells[axis];
        const wanted = roundTo(before.size[axis] + edge * (to[axis] - from[axis]), step);
        return edge === 0 ? before.size[axis] : Math.max(step, wanted);
      });
      [size, at] = [[width, height], pointer.screen];
      const [x, y] = before.origin.map((low, axis) =>
        edges[axis] < 0 ? roundTo(low + before.size[axis] - size[axis], 1e-6) : low,
      );
      gesture.update(() => request('rooms.setBounds', { document, bounds: { origin: [x, y], size } }));
    },
    end: () => void gesture.commit(),
    cancel: () => void gesture.cancel(),
    draw: (pen) => pen.label(at, size.join(' × ')),
  };
}
