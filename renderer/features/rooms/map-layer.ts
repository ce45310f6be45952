/**
 * The world map's picture. It is drawn once into a canvas somewhat larger than the view, which a pan or a hover only
 * copies from. So they cost the same however many rooms there are.
 */
import { computed } from 'vue';
import { sameItems } from '../../../core/base/same';
import type { Vec2 } from '../../../core/math';
import { rectHolds, sharedRect } from '../../../core/rooms';
import { theme, themeColor } from '../../kit';
import { navigation, useDocuments, type ViewportLayer } from '../../shell/app';
import type { Pen } from '../../shell/tools/pen';
import { settings } from '../../shell/tools/settings';
import { useRoomPictures } from './pictures';
import { CAPTION_HEIGHT, Plane, RoomSheet } from './sheet';
import { useRooms } from './store';

/** How far a pan can go, as a share of the view, before the rooms are drawn again. */
const MARGIN = 0.4;
const LEAST_CELL_PIXELS = 8;

export function mapLayer(): ViewportLayer {
  const [store, pictures, documents] = [useRooms(), useRoomPictures(), useDocuments()];
  const unsaved = computed(() => new Set(documents.all.flatMap(({ path, dirty }) => (dirty ? [path] : []))));
  const revision = (): unknown[] =>
    store.map
      ? [
          store.rooms,
          store.depth,
          store.selected,
          store.grid,
          store.start,
          unsaved.value,
          pictures.revision,
          theme.value,
          settings.grid,
        ]
      : [];
  let canvas: OffscreenCanvas | undefined;
  let drawn: { readonly plane: Plane; readonly inputs: readonly unknown[] } | undefined;

  function drawAll(plane: Plane): void {
    const [width, height] = plane.size.map((side) => Math.ceil(side * devicePixelRatio));
    if (canvas?.width !== width || canvas.height !== height) canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext('2d')!;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    if (store.grid && settings.grid) drawCells(context, plane, store.grid);
    const sheet = new RoomSheet(context, plane);
    const { danger, accent } = sheet.colours;
    const inView = store.rooms.filter(({ area }) => plane.shows(area));
    const floor = inView.filter(({ depth }) => depth === store.depth);
    pictures.begin();
    for (const room of inView) if (room.depth !== store.depth) sheet.card(room, 0.16);
    for (const room of floor) sheet.card(room, 1);
    for (const [a, b] of store.overlaps) {
      const shared = sharedRect(a.area, b.area);
      if (!plane.shows(shared)) continue;
      sheet.hatch(shared, danger);
      sheet.outline(shared, danger, 2);
    }
    for (const { id, area, name, path, scene, failure } of floor) {
      sheet.caption(
        area,
        `${name}${id === store.start?.id ? ' (start)' : ''}${unsaved.value.has(path ?? '') ? ' •' : ''}`,
      );
      const fault = path === undefined ? `Missing: ${scene}` : `Cannot be read: ${path}`;
      if (failure && plane.box(area).height > 4 * CAPTION_HEIGHT)
        sheet.caption(area, fault, { colour: '#ff9a96', centred: true });
    }
    for (const { area } of store.selected) sheet.outline(area, accent, 2);
  }

  function draw(pen: Pen, view: Plane): void {
    const inputs = [...revision(), view.zoom.toPrecision(9), devicePixelRatio];
    const unchanged = drawn !== undefined && sameItems(drawn.inputs, inputs);
    const cornerIn = ({ origin }: Plane): number[] =>
      origin.map((at, axis) => Math.round(view.origin[axis] - at));
    const covers = (plane: Plane): boolean =>
      cornerIn(plane).every((at, axis) => at <= 0 && at + plane.size[axis] >= view.size[axis]);
    if (!unchanged || !covers(drawn!.plane)) {
      // While zooming or dragging, a margin would be drawn for nothing.
      const [x, y] = view.size.map((side) => (unchanged ? Math.round(side * MARGIN) : 0));
      const size: Vec2 = [view.size[0] + 2 * x, view.size[1] + 2 * y];
      drawn = { plane: new Plane([view.origin[0] + x, view.origin[1] + y], view.zoom, size), inputs };
      drawAll(drawn.plane);
    }
    const [x, y] = cornerIn(drawn!.plane);
    pen.canvas.imageSmoothingEnabled = false;
    pen.canvas.drawImage(canvas!, x, y, canvas!.width / devicePixelRatio, canvas!.height / devicePixelRatio);
  }

  function seek(view: Plane): void {
    const room = store.rooms.find(({ id }) => id === store.sought);
    if (!room) return;
    store.sought = undefined;
    const { left, bottom, right, top } = room.area;
    const [x, y] = [(left + right) / 2, (bottom + top) / 2];
    if (!rectHolds(view.visible, [x, y])) navigation.look.emit({ target: [x, y, 0], zoom: view.zoom });
  }

  return {
    revision: () => [revision(), store.sought],
    draw({ projection }, pen) {
      if (!store.map) return void (canvas = drawn = undefined);
      draw(pen, Plane.of(projection));
      seek(Plane.of(projection));
    },
  };
}

function drawCells(context: OffscreenCanvasRenderingContext2D, plane: Plane, [width, height]: Vec2): void {
  if (Math.min(width, height) * plane.zoom < LEAST_CELL_PIXELS) return;
  const { left, bottom, right, top } = plane.visible;
  context.fillStyle = themeColor('--bg-active');
  for (let column = Math.ceil(left / width); column * width <= right; column++)
    context.fillRect(plane.toScreen([column * width, 0])[0], 0, 1, plane.size[1]);
  for (let row = Math.ceil(bottom / height); row * height <= top; row++)
    context.fillRect(0, plane.toScreen([0, row * height])[1], plane.size[0], 1);
}
