// The entry of the bundle that draws a scene or a world map into a PNG, with the viewport's own SceneView.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { KilnError, toProblem, type Problem } from '../../core/base/problem';
import { readDocument } from '../../core/document';
import { checkPictureSize, type Mark, type PageAnswer, type PagePlan } from '../../core/export/picture-plan';
import type { Vec2 } from '../../core/math';
import { loadWorld, PrefabFiles } from '../../core/prefab';
import { FileIndex, MemoryFiles } from '../../core/project';
import { rectAround, rectAt, roomOf, shiftRect, type Rect } from '../../core/rooms';
import { createRenderer, SceneView } from '../drawing';
import { context2d } from '../drawing/assets/picture';

/** A larger picture is drawn in squares of this side, which every GPU takes. */
const PATCH = 2048;
const MARK_COLORS: Record<Mark['change'], string> = {
  added: '#1fd65f',
  removed: '#ff3b4e',
  changed: '#ffb81f',
};
/** Less of a pixel than this is the noise of 32-bit transforms. */
const SLIVER = 0.02;

/** The software rasterizer moves corners to sixteenths of a pixel. Half a step makes art land on its nearest pixel. */
const HALF_STEP = 1 / 32;

interface Shown {
  readonly scene: string;
  readonly view: SceneView;
  readonly position: Vec2;
  /** On the map. Undefined if nothing shows. */
  readonly area?: Rect;
}

async function show({ files, rooms }: PagePlan): Promise<Shown[]> {
  const project = new MemoryFiles();
  for (const [path, content] of files) project.set(path, fromBase64(content));
  const index = new FileIndex(project.list());
  const prefabs = new PrefabFiles(project, index);
  const shown: Shown[] = [];
  for (const { scene, position } of rooms) {
    const world = loadWorld(
      readDocument(project.read(scene)!, { file: scene }).document,
      prefabs.libraryFor(scene),
    );
    const assets = {
      url: (path: string) => index.resolve(path, scene)?.path,
      read: (path: string) => project.read(path),
    };
    const view = new SceneView({ world, assets, mode: 'play' });
    view.showUi = false;
    await view.ready();
    const box = view.boundsOf();
    const area =
      roomOf(world)?.bounds ??
      (box && { left: box.min[0], bottom: box.min[1], right: box.max[0], top: box.max[1] });
    shown.push({ scene, view, position, area: area && shiftRect(area, position) });
  }
  return shown;
}

async function draw(plan: PagePlan): Promise<PageAnswer> {
  const { pixelsPerUnit, marks, file } = plan;
  const shown = await show(plan);
  const problemsNow = (): Problem[] =>
    shown.flatMap(({ view, scene }) => view.problems.map((problem) => ({ file: scene, ...problem })));
  const unreadable = problemsNow().filter(
    ({ code }) => code === 'unreadable-asset' || code === 'missing-asset',
  );
  if (unreadable.length > 0)
    return { problems: unreadable.map((problem) => ({ ...problem, severity: 'error' })) };

  const marked = marks.flatMap(({ points }) => points.map((point) => rectAt(point, [0, 0])));
  const whole = rectAround([...shown.flatMap(({ area }) => area ?? []), ...marked]);
  if (!whole)
    throw new KilnError('empty-picture', 'Nothing shows, and there are no bounds to draw.', { file });
  // Whole pixels of the world, so that art on them stays sharp.
  const pixelsOf = ({ left, top, right, bottom }: Rect): number[] => [
    ...[left, -top].map((edge) => Math.floor(edge * pixelsPerUnit + SLIVER)),
    ...[right, -bottom].map((edge) => Math.ceil(edge * pixelsPerUnit - SLIVER)),
  ];
  const [originX, originY, endX, endY] = pixelsOf(whole);
  const size: Vec2 = [Math.max(endX - originX, 1), Math.max(endY - originY, 1)];
  checkPictureSize(size, plan);

  const canvas = new OffscreenCanvas(...size);
  const context = context2d(canvas);
  context.translate(-originX, -originY);
  const renderer = await createRenderer({ backgroundAlpha: 0, resolution: 1 });
  for (const { view, position, area } of shown) {
    const [left, top, right, bottom] = area ? pixelsOf(area) : [0, 0, 0, 0];
    for (let y = top; y < bottom; y += PATCH) {
      for (let x = left; x < right; x += PATCH) {
        const [width, height] = [Math.min(PATCH, right - x), Math.min(PATCH, bottom - y)];
        const centre: Vec2 = [
          (x + width / 2 - HALF_STEP) / pixelsPerUnit - position[0],
          -(y + height / 2 - HALF_STEP) / pixelsPerUnit - position[1],
        ];
        view.update({ centre, pixelsPerUnit, width, height, parallax: false });
        await view.ready();
        renderer.resize(width, height);
        renderer.render({ container: view.container, clearColor: [0, 0, 0, 0] });
        context.drawImage(renderer.canvas as HTMLCanvasElement, x, y);
      }
    }
  }
  for (const { change, points } of marks) {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x * pixelsPerUnit, -y * pixelsPerUnit);
    context.closePath();
    Object.assign(context, {
      fillStyle: `${MARK_COLORS[change]}55`,
      strokeStyle: MARK_COLORS[change],
      lineWidth: 2,
    });
    context.fill();
    context.stroke();
  }
  const png = await (await canvas.convertToBlob()).arrayBuffer();
  return { png: toBase64(new Uint8Array(png)), problems: problemsNow() };
}

Object.assign(globalThis, {
  kilnPicture: (plan: PagePlan): Promise<PageAnswer> =>
    draw(plan).catch((error: unknown) => ({ problems: [toProblem(error, { file: plan.file })] })),
});
