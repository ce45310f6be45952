/** Shows what the selected target's builder drew with `debug`. */
import type { Drawing } from '../../../core/build/drawings';
import { transformPoint, type Vec2 } from '../../../core/math';
import type { ViewportLayer } from '../../shell/app';
import { LABEL_FONT, type Pen } from '../../shell/tools/pen';
import { useBuilders } from './store';

type ToScreen = (point: Vec2) => Vec2 | undefined;

/** Cells this many pixels wide show their values. */
const READABLE_CELL = 22;
const EMPTY = /^(null|undefined|false|Infinity|NaN| |)$/;
const NAME_COLOURS = [0x4e9bff, 0xff9f43, 0x3ddc84, 0xff5c8a, 0xb388ff, 0xffe14d, 0x2ed9d0, 0xc0c0c0];

export const debugLayer: ViewportLayer = {
  revision: () => useBuilders().lastRun,
  draw({ world, projection }, pen) {
    const run = useBuilders().lastRun;
    const handle = run && world.find(run.target);
    if (!run || handle === undefined) return;
    const pose = world.worldTransform(handle);
    const toScreen: ToScreen = ([x, y]) => projection.toScreen(transformPoint(pose, [x, y, 0]));
    // Grids lie under the rest.
    for (const drawing of run.drawings) if (drawing.cells) drawGrid(pen, drawing, toScreen, projection);
    for (const drawing of run.drawings) if (!drawing.cells) drawMark(pen, drawing, toScreen);
  },
};

function drawMark(pen: Pen, { kind, points, size, text, color }: Drawing, toScreen: ToScreen): void {
  const colour = color !== undefined && CSS.supports('color', color) ? color : pen.colours.highlight;
  const [[x, y], [dx, dy]] = [points[0], [size[0] / 2, size[1] / 2]];
  // prettier-ignore
  const corners: readonly Vec2[] = kind === 'box' ? [[x - dx, y - dy], [x + dx, y - dy], [x + dx, y + dy], [x - dx, y + dy]] : points;
  const shown = corners.map(toScreen);
  if (!shown.every((point) => point !== undefined)) return;
  if (kind === 'label') write(pen, shown[0], text, color === undefined ? '#fff' : colour);
  else if (kind === 'point') pen.knob(shown[0], 'add', colour);
  else
    pen.line(shown, colour, { width: 1.5, halo: true, ...(kind === 'box' && { closed: true, fill: 0.12 }) });
}

function write({ canvas }: Pen, [x, y]: Vec2, text: string, colour: string): void {
  canvas.save();
  const style = {
    font: LABEL_FONT,
    textAlign: 'center',
    textBaseline: 'middle',
    lineJoin: 'round',
    lineWidth: 3,
  };
  Object.assign(canvas, style, { fillStyle: colour, strokeStyle: '#000c' });
  canvas.strokeText(text, x, y);
  canvas.fillText(text, x, y);
  canvas.restore();
}

const pictures = new WeakMap<Drawing, OffscreenCanvas>();

/** One pixel a cell. Numbers run from blue to red, and each name has a colour. */
function pictureOf({ cells, columns, names }: Drawing): OffscreenCanvas {
  let [low, high] = [Infinity, -Infinity];
  const colours = new Map<number, number | undefined>();
  for (const [code, name] of Object.entries(names))
    colours.set(
      Number(code),
      EMPTY.test(name) ? undefined : NAME_COLOURS[colours.size % NAME_COLOURS.length],
    );
  for (const value of cells!)
    if (!colours.has(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const image = new ImageData(columns, cells!.length / columns);
  cells!.forEach((value, at) => {
    const [share, named] = [(value - low) / (high - low || 1), colours.get(value)];
    if (named !== undefined) image.data.set([named >> 16, (named >> 8) & 255, named & 255, 140], at * 4);
    else if (!colours.has(value))
      image.data.set([40 + 430 * share, 210 - 280 * Math.abs(share - 0.5), 255 - 330 * share, 140], at * 4);
  });
  const picture = new OffscreenCanvas(image.width, image.height);
  picture.getContext('2d')!.putImageData(image, 0, 0);
  return picture;
}

function drawGrid(
  pen: Pen,
  grid: Drawing,
  toScreen: ToScreen,
  view: { width: number; height: number },
): void {
  const { points, size, columns, names, cells = [] } = grid;
  const at = (column: number, row: number): Vec2 | undefined =>
    toScreen([points[0][0] + column * size[0], points[0][1] - row * size[1]]);
  const [origin, right, down] = [at(0, 0), at(1, 0), at(0, 1)];
  if (!origin || !right || !down || cells.length < columns) return;
  if (!pictures.has(grid)) pictures.set(grid, pictureOf(grid));
  const [a, b, c, d] = [right, down].flatMap(([x, y]) => [x - origin[0], y - origin[1]]);
  const { canvas } = pen;
  canvas.save();
  canvas.transform(a, b, c, d, ...origin);
  canvas.imageSmoothingEnabled = false;
  canvas.drawImage(pictures.get(grid)!, 0, 0);
  canvas.restore();

  const room = Math.min(Math.hypot(a, b), Math.hypot(c, d));
  for (let cell = 0; room >= READABLE_CELL && cell < cells.length; cell++) {
    const [column, row] = [(cell % columns) + 0.5, Math.floor(cell / columns) + 0.5];
    const [x, y] = [origin[0] + a * column + c * row, origin[1] + b * column + d * row];
    if (x < 0 || y < 0 || x > view.width || y > view.height) continue;
    const text = names[cells[cell]] ?? String(Math.round(cells[cell] * 100) / 100);
    if (!EMPTY.test(text)) write(pen, [x, y], text.slice(0, Math.floor(room / 6)), '#fff');
  }
}
