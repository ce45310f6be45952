import type { Locator } from '@playwright/test';
import { expect, type Kiln } from './support';

type Point = readonly [number, number];

/** Drives the viewport in world units. The scene's bounds must be centred on the origin. */
export async function driveViewport(
  kiln: Kiln,
  file: string,
  pixelsPerUnit: number,
  magnification: 1 | 2 = 1,
) {
  const { page } = kiln;
  const surface = page.getByRole('application', { name: 'Scene' });
  await expect(surface).toHaveAttribute('data-renderer', 'webgl');
  await expect(page.getByRole('button', { name: 'Move', exact: true })).toBeVisible();
  const drawn = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await drawn();
  await surface.press('0');
  if (magnification === 2) await surface.press('=');
  await expect(page.getByRole('button', { name: `Zoom ${magnification}00%` })).toBeVisible();
  await drawn();
  let box = await surface.boundingBox();
  const screen = ([x, y]: Point): [number, number] => [
    box.x + box.width / 2 + x * pixelsPerUnit,
    box.y + box.height / 2 - y * pixelsPerUnit,
  ];

  async function holding(keys: string[], work: () => Promise<unknown>) {
    // A panel may have opened since.
    box = await surface.boundingBox();
    for (const key of keys) await page.keyboard.down(key);
    await work();
    for (const key of keys) await page.keyboard.up(key);
    await drawn();
  }

  return {
    surface,
    screen,
    drawn,
    click: (point: Point, ...keys: string[]) => holding(keys, () => page.mouse.click(...screen(point))),
    drag: (from: Point, to: Point, { keys = [], beforeRelease = async () => {} } = {}) =>
      holding(keys, async () => {
        await page.mouse.move(...screen(from));
        await page.mouse.down();
        await page.mouse.move(...screen(to), { steps: 3 });
        await beforeRelease();
        await page.mouse.up();
      }),
    /** Drags a row of Assets into the scene. */
    async dragIn(row: Locator, to: Point) {
      box = await surface.boundingBox();
      await row.hover();
      await page.mouse.down();
      await page.mouse.move(...screen(to), { steps: 3 });
      await page.mouse.up();
    },
    /** Saves, and gives the file's entities by id. */
    async saved() {
      await kiln.save(file);
      return Object.fromEntries(JSON.parse(kiln.read(file)).entities.map((entity) => [entity.id, entity]));
    },
  };
}

/** Drags from one cell to another of a sheet that is so many columns and rows. */
export async function dragOverCells(sheet: Locator, [columns, rows]: Point, from: number[], to = from) {
  const { mouse } = sheet.page();
  await sheet.hover();
  const { x, y, width, height } = await sheet.boundingBox();
  const centre = ([column, row]: number[]): Point => [
    x + ((column + 0.5) * width) / columns,
    y + ((row + 0.5) * height) / rows,
  ];
  await mouse.move(...centre(from));
  await mouse.down();
  await mouse.move(...centre(to));
  await mouse.up();
}

export async function dropFromDesktop(target: Locator, files: string[]) {
  const page = target.page();
  const { x, y, width, height } = await target.boundingBox();
  const browser = await page.context().newCDPSession(page);
  const drag = { x: x + width / 2, y: y + height * 0.8, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, ...drag });
}
