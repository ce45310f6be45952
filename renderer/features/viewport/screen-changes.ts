import type { Stage } from './stage';

/** Sizes and fills the canvases again when the screen's density changes, or a lost WebGL context is back. */
export function followScreen(canvas: HTMLCanvasElement, stage: Stage, signal: AbortSignal): void {
  const refresh = (): void => stage.resize(stage.size);
  // A query can only tell when the density stops being what it is now.
  const awaitDensity = (): void =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      'change',
      () => {
        awaitDensity();
        refresh();
      },
      { once: true, signal },
    );
  awaitDensity();
  // The renderer listened first, so by now it has let go of what the old context held.
  canvas.addEventListener('webglcontextrestored', refresh, { signal });
}
