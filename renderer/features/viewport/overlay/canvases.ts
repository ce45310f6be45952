import type { Renderer } from 'pixi.js';
import type { ViewSize } from '../../../drawing/view/projection';
import { theme, themeColor } from '../../../kit';
import { contributions } from '../../../shell/app';
import { settings } from '../../../shell/tools/settings';
import type { ShownDocument } from '../shown-document';
import type { Screen, Stage } from '../stage';
import { drawOutlines, featureOutlines } from '../tools/handles';
import { drawAreas } from './areas';
import { drawGrid } from './grid';
import { Pen, type PenColours } from '../../../shell/tools/pen';
import { drawOutlinesOf } from './selection';

/** The scene's canvas, and one over it for grid, outlines, handles and the tool. Hovering redraws only that one. */
export class Canvases implements Screen {
  private readonly context: CanvasRenderingContext2D;
  private readonly pens = new Map<string, Pen>();

  constructor(
    private readonly renderer: Renderer,
    private readonly canvas: HTMLCanvasElement,
    private readonly backdrop: HTMLCanvasElement,
  ) {
    this.context = canvas.getContext('2d')!;
  }

  resize({ width, height }: ViewSize): void {
    this.renderer.resize(width, height, devicePixelRatio);
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
  }

  onNextFrame(draw: () => void): void {
    requestAnimationFrame(draw);
  }

  paint(stage: Stage, shown: ShownDocument, sceneChanged: boolean): void {
    if (sceneChanged) this.drawScene(shown);
    this.drawOverlay(stage, shown);
  }

  paintBackdrop(documents: readonly ShownDocument[]): void {
    const { backdrop, renderer } = this;
    backdrop.hidden = documents.length === 0;
    // Setting the size clears it.
    [backdrop.width, backdrop.height] = backdrop.hidden ? [0, 0] : [this.canvas.width, this.canvas.height];
    for (const { scene } of documents) {
      renderer.render(scene.container);
      backdrop.getContext('2d')!.drawImage(renderer.canvas as HTMLCanvasElement, 0, 0);
    }
  }

  dispose(): void {
    this.renderer.destroy();
  }

  private drawScene(shown: ShownDocument): void {
    const waits = shown.awaitsImages();
    // It may still hold another document's picture.
    (this.renderer.canvas as HTMLCanvasElement).hidden = waits;
    if (waits) return;
    this.renderer.render(shown.scene.container);
    shown.noteDrawn();
  }

  private drawOverlay(
    { areas, camera, drag, hover, tool, showsHandles, throughCamera, view, yieldsToLayers }: Stage,
    shown: ShownDocument,
  ): void {
    const { context } = this;
    if (!this.pens.has(theme.value)) this.pens.set(theme.value, new Pen(context, themeColours()));
    const pen = this.pens.get(theme.value)!;
    const { ids, highlighted } = shown.selection;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = 'round';

    const editing = !throughCamera.value;
    if (settings.grid && editing && !view) drawGrid(pen, shown.projection, camera.target, settings.gridSize);
    for (const layer of editing ? contributions('layers') : [])
      layer.draw(shown, pen, yieldsToLayers && !drag ? hover : undefined);
    if (editing) shown.handles.drawUnselected(shown, pen);
    if (editing) drawOutlines(shown, pen, featureOutlines(), 1);
    if (editing) drawAreas(shown, pen, areas.value);
    drawOutlinesOf(shown, pen, highlighted, pen.colours.highlight);
    drawOutlinesOf(shown, pen, ids, pen.colours.accent);
    const resting = drag ? undefined : hover;
    if (drag?.draw) drag.draw(pen);
    else tool.draw?.(shown, pen, hover);
    if (showsHandles) shown.handles.drawSelected(shown, pen, resting);
  }
}

function themeColours(): PenColours {
  return {
    accent: themeColor('--gizmo-accent'),
    hot: themeColor('--gizmo-hot'),
    highlight: themeColor('--gizmo-built'),
    danger: themeColor('--danger'),
    grid: themeColor('--text-muted'),
    axes: [themeColor('--gizmo-x'), themeColor('--gizmo-y'), themeColor('--gizmo-z')],
  };
}
