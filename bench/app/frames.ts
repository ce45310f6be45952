import { setTimeout as sleep } from 'node:timers/promises';
import { sample, type Figures } from '../figures';
import type { AppWindow } from './window';

const WARM_UP_FRAMES = 12;
const FRAMES = 24;
const RASTER_PAUSE_MS = 60;

export interface FrameCost {
  /** Every script in the window: input, messages, drawing, and the panels that follow. */
  readonly script: number;
  /** Input handlers and animation frames alone, which is the viewport's share. */
  readonly viewport: number;
  readonly raster: number;
}

/** The cost of each `step` and of the frame after it. */
export async function perFrame(
  app: AppWindow,
  step: (index: number) => Promise<unknown>,
): Promise<FrameCost> {
  const { page } = app;
  const devtools = await page.context().newCDPSession(page);
  let index = 0;
  const run = async (count: number): Promise<void> => {
    for (const end = index + count; index < end; index++) {
      await step(index);
      await app.nextFrame();
      // The software rasteriser takes every core, and would be counted as script if they overlapped.
      await sleep(RASTER_PAUSE_MS);
    }
  };
  const handlerTime = async (): Promise<number> =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')!
      .value * 1000;

  await page.evaluate(() => Object.assign(window.probe, { waitsForRaster: true, raster: 0, frames: 0 }));
  await run(WARM_UP_FRAMES);
  const { raster, frames } = await page.evaluate(() =>
    Object.assign(window.probe, { waitsForRaster: false }),
  );

  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await devtools.send('Profiler.enable');
  await devtools.send('Profiler.setSamplingInterval', { interval: 500 });
  await devtools.send('Profiler.start');
  const before = await handlerTime();
  await run(FRAMES);
  const viewport = ((await handlerTime()) - before) / FRAMES;
  const { nodes, samples = [], timeDeltas = [] } = (await devtools.send('Profiler.stop')).profile;
  await devtools.detach();
  const outside = new Set(
    nodes
      .filter(({ callFrame }) => /^\((idle|program|root)\)$/.test(callFrame.functionName))
      .map(({ id }) => id),
  );
  const micros = samples.reduce((sum, id, at) => sum + (outside.has(id) ? 0 : (timeDeltas[at + 1] ?? 0)), 0);
  return { script: micros / 1000 / FRAMES, viewport, raster: raster / Math.max(frames, 1) };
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
    drag: drag.viewport,
    dragAndPanels: drag.script,
    pick: pick.viewport,
    pickAndPanels: pick.script,
    raster: pan.raster,
    select,
    move,
    rename,
    remove,
    idle,
  };
}
