import { distance2d, type Vec2 } from '../../../core/math';
import { rectAround, rectAt, rectHolds, rectSize, sharedRect, snapMove } from '../../../core/rooms';
import { Gesture, request, showError } from '../../shell/app';
import type { Pen } from '../../shell/tools/pen';
import { fineStep, roundTo } from '../../shell/tools/snap';
import { clickOrDrag, type Drag, type Pointer, type Tool, type ToolContext } from '../../shell/tools/tool';
import { addRoom, moveRooms, type Spot } from './commands';
import { Plane, RoomSheet } from './sheet';
import { sizeOf, useRooms, type ShownRoom } from './store';

/** In pixels. */
const [SNAP_REACH, BUTTON_RADIUS, BUTTON_GAP] = [10, 10, 18];
/** In a narrower room the name may be cut short, so the pointer tells it. */
const READABLE_WIDTH = 140;
/** Each side's direction, and which point of a new room there meets which of the selected one. */
const SIDES: readonly (readonly [out: Vec2, theirs: Vec2, own: Vec2])[] = [
  [
    [1, 0],
    [0, 0],
    [1, 0],
  ],
  [
    [-1, 0],
    [1, 0],
    [0, 0],
  ],
  [
    [0, 1],
    [0, 0],
    [0, 1],
  ],
  [
    [0, -1],
    [0, 1],
    [0, 0],
  ],
];

export function pointOn({ projection }: ToolContext, { screen }: Pointer): Vec2 {
  return Plane.of(projection).toWorld(screen);
}

/** The one drawn last, at the depth on show. */
export function roomAt(context: ToolContext, pointer: Pointer): ShownRoom | undefined {
  const point = pointOn(context, pointer);
  return useRooms().floor.findLast(({ area }) => rectHolds(area, point));
}

/** The + beside each free side of the one selected room. */
function addButtons({ projection }: ToolContext): { screen: Vec2; spot: Spot }[] {
  const { selected, floor, depth } = useRooms();
  if (selected.length !== 1 || selected[0].depth !== depth) return [];
  const plane = Plane.of(projection);
  const { area } = selected[0];
  const [width, height] = rectSize(area);
  const along = ([x, y]: Vec2): Vec2 => [area.left + x * width, area.bottom + y * height];
  return SIDES.flatMap(([[outX, outY], anchor, own]) => {
    const [x, y] = plane.toScreen(along([(1 + outX) / 2, (1 + outY) / 2]));
    const screen: Vec2 = [x + outX * BUTTON_GAP, y - outY * BUTTON_GAP];
    const isTaken = floor.some((room) => rectHolds(room.area, plane.toWorld(screen)));
    return isTaken ? [] : [{ screen, spot: { at: along(own), anchor } }];
  });
}

function buttonAt(context: ToolContext, { screen }: Pointer): Spot | undefined {
  return addButtons(context).find((button) => distance2d(button.screen, screen) <= BUTTON_RADIUS + 2)?.spot;
}

export const mapTool: Tool = {
  press(context, start) {
    const { selection } = context;
    const [spot, room] = [buttonAt(context, start), roomAt(context, start)];
    return clickOrDrag(start, {
      click() {
        if (spot) return void addRoom(spot).catch(showError);
        selection.select(room ? [room.id] : [], start.shift || start.ctrl ? 'toggle' : 'replace');
      },
      drag() {
        if (!room || room.locked || (start.shift && !selection.idSet.has(room.id)))
          return boxSelect(context, start);
        if (!selection.idSet.has(room.id)) selection.select([room.id]);
        return dragRooms(context, start);
      },
    });
  },

  cursor: (context, pointer) => (buttonAt(context, pointer) ? 'pointer' : undefined),

  draw(context, pen, hover) {
    const hovered = hover && roomAt(context, hover);
    if (hovered && !context.selection.idSet.has(hovered.id))
      new RoomSheet(pen.canvas, Plane.of(context.projection)).outline(hovered.area, pen.colours.hot);
    for (const { screen } of addButtons(context))
      drawButton(pen, screen, hover !== undefined && distance2d(screen, hover.screen) <= BUTTON_RADIUS + 2);
    if (hover && buttonAt(context, hover)) pen.label(hover.screen, 'Add a room here');
    else if (
      hovered &&
      (hovered.failure || Plane.of(context.projection).box(hovered.area).width < READABLE_WIDTH)
    )
      pen.label(hover.screen, hovered.failure?.message ?? `${hovered.name} · ${sizeOf(hovered)}`);
  },
};

function drawButton({ canvas, colours }: Pen, [x, y]: Vec2, hot: boolean): void {
  canvas.beginPath();
  canvas.arc(x, y, BUTTON_RADIUS, 0, 2 * Math.PI);
  Object.assign(canvas, { fillStyle: hot ? colours.hot : colours.accent }).fill();
  canvas.fillStyle = '#000000c8';
  canvas.fillRect(x - 5, y - 1, 10, 2);
  canvas.fillRect(x - 1, y - 5, 2, 10);
}

/** With Alt, copies of the rooms are dragged. With Ctrl nothing snaps, and Shift keeps to one axis. */
function dragRooms(context: ToolContext, start: Pointer): Drag {
  const { document, selection } = context;
  const { selected, floor, grid } = useRooms();
  const moving = selected.filter(({ locked }) => !locked);
  const others = floor.filter((room) => start.alt || !moving.includes(room)).map(({ area }) => area);
  const from = pointOn(context, start);
  const gesture = new Gesture(document);
  const originals = moving.map(({ id }) => id);
  let ids = start.alt ? undefined : originals;
  let delta: Vec2 = [0, 0];
  const send = (): void => void (ids && gesture.update(() => moveRooms(document, moving, delta, ids)));
  const copied =
    start.alt &&
    request('edit.duplicate', { document, entities: originals }).then((copies) => {
      selection.select((ids = copies));
      send();
    }, showError);
  return {
    move(pointer) {
      const { zoom } = Plane.of(context.projection);
      const [x, y] = pointOn(context, pointer).map((at, axis) => at - from[axis]);
      const wanted: Vec2 = !pointer.shift ? [x, y] : Math.abs(x) > Math.abs(y) ? [x, 0] : [0, y];
      const step = fineStep(zoom);
      const areas = moving.map(({ area }) => area);
      delta = pointer.ctrl
        ? [roundTo(wanted[0], step), roundTo(wanted[1], step)]
        : snapMove(areas, wanted, { others, grid, reach: SNAP_REACH / zoom });
      send();
    },
    end: () => void (copied ? copied.then(() => gesture.commit()) : gesture.commit()),
    cancel: () => void gesture.cancel(),
  };
}

/** Takes the rooms that the box touches. */
function boxSelect(context: ToolContext, start: Pointer): Drag {
  const corner = rectAt(pointOn(context, start), [0, 0]);
  let box = corner;
  return {
    move: (pointer) => (box = rectAround([corner, rectAt(pointOn(context, pointer), [0, 0])])!),
    end() {
      const touched = useRooms().floor.filter(
        ({ area }) => Math.min(...rectSize(sharedRect(area, box))) >= 0,
      );
      const ids = touched.flatMap(({ id, locked }) => (locked ? [] : [id]));
      context.selection.select(ids, start.shift || start.ctrl ? 'add' : 'replace');
    },
    cancel: () => undefined,
    draw: (pen) => pen.box(Plane.of(context.projection).box(box), pen.colours.accent),
  };
}
