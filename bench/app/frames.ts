import { setTimeout as sleep } from 'node:timers/promises';
import { sample, type Figures } from '../figures';
import type { AppWindow } from './window';

const FRAMES = 30;

/** Chromium's own count of all script time in the window, per step, and then the rasteriser's time apart. */
export async function perFrame(
  app: AppWindow,
  step: (index: number) => Promise<unknown>,
): Promise<{ script: number; raster: number }> {
  const { page } = app;
  const devtools = await page.context().newCDPSession(page);
  // Thread time leaves out the moments in which the software rasteriser has the core.
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptTime = async (): Promise<number> =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')!
      .value * 1000;
  const run = async (from: number, count: number): Promise<void> => {
    for (let index = from; index < from + count; index++) await step(index).then(() => app.nextFrame());
  };
  await run(0, 10);
  const before = await scriptTime();
  await run(10, FRAMES);
  const script = ((await scriptTime()) - before) / FRAMES;
  await page.evaluate(() => Object.assign(window.probe, { waitsForRaster: true, raster: 0, frames: 0 }));
  await run(10 + FRAMES, 6);
  const { raster, frames } = await page.evaluate(() =>
    Object.assign(window.probe, { waitsForRaster: false }),
  );
  await devtools.detach();
  return { script, raster: raster / Math.max(frames, 1) };
}

/** The time from the last key or click of `act` to the frame that shows the change it makes. */
export async function untilDrawn(
  app: AppWindow,
  act: () => Promise<unknown>,
  pauseMs = 400,
): Promise<number> {
  await sleep(pauseMs);
  await act();
  await app.page.waitForFunction(
    () =>
      window.probe.lastChange > window.probe.lastInput &&
      window.probe.lastChangeDrawn > window.probe.lastChange,
    undefined,
    { polling: 100 },
  );
  return app.page.evaluate(() => window.probe.lastChangeDrawn - window.probe.lastInput);
}

/** Pans, zooms, drags and picks about `[x, y]`, where there is a sprite. */
export async function measureViewport(app: AppWindow, [x, y]: readonly [number, number]): Promise<Figures> {
  const { mouse, keyboard } = app.page;
  const sway = (index: number): number => 10 + (index % 8) * 3;
  const dragging = async (button: 'left' | 'middle'): ReturnType<typeof perFrame> => {
    await mouse.move(x, y);
    await mouse.down({ button });
    const figures = await perFrame(app, (index) => mouse.move(x + sway(index), y));
    await mouse.move(x, y);
    await mouse.up({ button });
    return figures;
  };
  const pan = await dragging('middle');
  const zoom = await perFrame(app, (index) => mouse.wheel(0, index % 2 === 0 ? -50 : 50));
  const drag = await dragging('left');
  const spot = (index: number): [number, number] => [x - 100 - (index % 20) * 13, y + (index % 2) * 17];
  const pick = await perFrame(app, (index) => mouse.click(...spot(index)));

  const select = await sample(5, async (index) => {
    await sleep(400);
    await mouse.click(...spot(index));
    await app.nextFrame();
    return app.page.evaluate(() => window.probe.lastInputDrawn - window.probe.lastInput);
  });
  const move = await sample(5, () => untilDrawn(app, () => keyboard.press('ArrowUp')));
  const rename = await sample(3, async (index) => {
    await keyboard.press('F2');
    await app.page.locator('input:focus').fill(`Name ${index}`);
    return untilDrawn(app, () => keyboard.press('Enter'));
  });
  const remove = await sample(3, async (index) => {
    await mouse.click(...spot(index + 7));
    return untilDrawn(app, () => keyboard.press('Delete'));
  });

  await sleep(1000);
  await app.page.evaluate(() => (window.probe.frames = 0));
  await sleep(2000);
  const idle = await app.page.evaluate(() => window.probe.frames);
  return {
    pan: pan.script,
    zoom: zoom.script,
    drag: drag.script,
    pick: pick.script,
    raster: pan.raster,
    select,
    move,
    rename,
    remove,
    idle,
  };
}
