// Replaces Pixi's generated code, which a strict content security policy forbids.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, type AutoDetectOptions, type Renderer } from 'pixi.js';

/** A WebGL 2 renderer with a depth buffer, or else a canvas one. `renderer.name` tells which. */
export function createRenderer(options: Partial<AutoDetectOptions> = {}): Promise<Renderer> {
  return autoDetectRenderer({
    preference: ['webgl', 'canvas'],
    depth: true,
    // Multisampling would show seams between tiles. Shapes and text smooth their own edges.
    antialias: false,
    resolution: globalThis.devicePixelRatio,
    autoDensity: true,
    ...options,
  });
}
