import { setTimeout as sleep } from 'node:timers/promises';
import { scriptTime, type ScriptTime } from './script-time';
import type { AppWindow } from './window';

const WARM_UP_FRAMES = 12;
const FRAMES = 24;
const RASTER_PAUSE_MS = 60;

export interface FrameCost extends ScriptTime {
  readonly raster: number;
}

/** The cost of each `step` and of the frame after it. */
export async function perFrame(
  app: AppWindow,
  step: (index: number) => Promise<unknown>,
): Promise<FrameCost> {
  const { page } = app;
  let index = 0;
  const run = async (count: number, finish: () => Promise<unknown>): Promise<void> => {
    for (const end = index + count; index < end; index++) {
      await step(index);
      await finish();
      // Each step finds the software rasteriser at rest, and the answer to the last one drawn.
      await sleep(RASTER_PAUSE_MS);
    }
  };

  await page.evaluate(() => Object.assign(window.probe, { waitsForRaster: true, raster: 0, frames: 0 }));
  await run(WARM_UP_FRAMES, () => app.nextFrame());
  const { raster, frames } = await page.evaluate(() =>
    Object.assign(window.probe, { waitsForRaster: false }),
  );

  const frameTime = raster / Math.max(frames, 1);
  // Asking the page for its next frame would be counted as script.
  const { script, viewport, messages } = await scriptTime(page, () =>
    run(FRAMES, () => sleep(2 * frameTime)),
  );
  return {
    script: script / FRAMES,
    viewport: viewport / FRAMES,
    messages: messages / FRAMES,
    raster: frameTime,
  };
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
