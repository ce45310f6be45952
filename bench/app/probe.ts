import type { Bridge } from '../../core/protocol/wire';

/** What the benchmarks watch in a window, from outside the product's code. Times are `performance.now()`. */
export interface Probe {
  /** Frames in which anything was drawn. */
  frames: number;
  /** Milliseconds spent waiting for the rasteriser, while `waitsForRaster` is set. */
  raster: number;
  waitsForRaster: boolean;
  lastInput: number;
  lastChange: number;
  /** When the first frame after `lastChange` had been submitted. */
  lastChangeDrawn: number;
  /** When the first frame after `lastInput` had been submitted. */
  lastInputDrawn: number;
  /** The same, for the first frame in which the scene was drawn. */
  lastInputPainted: number;
}

declare global {
  interface Window {
    probe: Probe;
  }
}

/** Runs in the window, so it can use nothing from outside itself. */
export function installProbe(): void {
  const probe: Probe = {
    frames: 0,
    raster: 0,
    waitsForRaster: false,
    lastInput: 0,
    lastChange: 0,
    lastChangeDrawn: 0,
    lastInputDrawn: 0,
    lastInputPainted: 0,
  };
  window.probe = probe;
  const drawnWith = new Set<WebGL2RenderingContext>();
  const prototype = WebGL2RenderingContext.prototype;
  const clear = prototype.clear;
  prototype.clear = function (mask): void {
    drawnWith.add(this);
    clear.call(this, mask);
  };

  const schedule = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    schedule((time) => {
      callback(time);
      const end = performance.now();
      if (probe.lastInputDrawn < probe.lastInput) probe.lastInputDrawn = end;
      for (const gl of drawnWith) {
        probe.frames++;
        if (probe.lastInputPainted < probe.lastInput) probe.lastInputPainted = end;
        if (probe.lastChangeDrawn < probe.lastChange) probe.lastChangeDrawn = end;
        // Reading a pixel back cannot return before the picture is finished.
        if (probe.waitsForRaster) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        probe.raster += performance.now() - end;
      }
      drawnWith.clear();
    });

  for (const type of ['keydown', 'pointermove', 'pointerup'])
    addEventListener(type, (event) => (probe.lastInput = event.timeStamp), true);
  (window as { kiln?: Bridge }).kiln?.listen((name) => {
    if (name === 'document.changed') probe.lastChange = performance.now();
  });
}
