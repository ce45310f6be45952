// Replaces Pixi's generated code, which a strict content security policy forbids.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, DOMAdapter, getTestContext, Ticker, WebGLRenderer } from 'pixi.js';
import type { ICanvas, Renderer, WebGLOptions } from 'pixi.js';

/** A WebGL 2 renderer with a depth buffer, or else a canvas one. `renderer.name` tells which. */
export async function createRenderer(given: Partial<WebGLOptions> = {}): Promise<Renderer> {
  const canvas = (given.canvas ?? document.createElement('canvas')) as HTMLCanvasElement;
  const options = {
    resolution: globalThis.devicePixelRatio,
    autoDensity: true,
    depth: true,
    antialias: false,
    ...given,
    canvas,
  };
  const context = canvas.getContext('webgl2', {
    alpha: (given.backgroundAlpha ?? 1) < 1,
    stencil: true,
    // Multisampling would show seams between tiles. Shapes and text smooth their own edges.
    antialias: false,
    preserveDrawingBuffer: given.preserveDrawingBuffer,
  });
  if (!context) return autoDetectRenderer({ ...options, preference: ['canvas'] });

  lendToPixi(context);
  const renderer = new WebGLRenderer();
  await renderer.init({ ...options, context, skipExtensionImports: true });
  // Pixi's housekeeping would wake an idle window on every frame, and a SceneView frees its own textures.
  Ticker.system.stop();
  return renderer;
}

/** Pixi makes a second context only to ask it about precision, which without a GPU is slow. */
function lendToPixi(context: WebGL2RenderingContext): void {
  const adapter = DOMAdapter.get();
  DOMAdapter.set({ ...adapter, createCanvas: () => ({ getContext: () => context }) as unknown as ICanvas });
  getTestContext();
  DOMAdapter.set(adapter);
}
