import { WebGLRenderer, type Renderer } from 'pixi.js';
import { GlPainter } from '../../drawing/paint/gl/gl-painter';
import { programsAsked, type Program } from '../../drawing/paint/gl/programs';
import { recall, remember } from '../../kit/storage';

const STORAGE_KEY = 'kiln.shaders';
let remembered = false;

/** A start mostly shows the scene of last time, so the shaders of that first picture are compiled ahead. */
export function compileLastShaders(renderer: Renderer): void {
  if (!(renderer instanceof WebGLRenderer)) return;
  // Showing the canvas would wait for the compiler.
  renderer.canvas.hidden = true;
  const painter = new GlPainter(renderer);
  painter.rehearse(recall<Program[]>(STORAGE_KEY) ?? []);
  painter.dispose();
  programsAsked.clear();
}

/** To be called when a picture is complete. */
export function rememberShaders(): void {
  if (!remembered) remember(STORAGE_KEY, [...programsAsked.values()]);
  remembered = true;
}
