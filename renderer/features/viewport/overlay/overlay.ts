import { contributions, useSelection, type Outline } from '../../../shell/app';
import type { ViewSize } from '../../../drawing/view/projection';
import { theme, themeColor } from '../../../kit';
import { settings } from '../../../shell/tools/settings';
import type { ShownDocument } from '../shown-document';
import type { Stage } from '../stage';
import { drawOutlines } from '../tools/handles';
import { drawGrid } from './grid';
import { Pen, type PenColours } from '../../../shell/tools/pen';
import { drawOutlinesOf } from './selection';

/** The canvas over the scene: grid, outlines, handles and the tool. Hovering redraws only this. */
export class Overlay {
  private readonly context: CanvasRenderingContext2D;
  private readonly pens = new Map<string, Pen>();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d')!;
  }

  resize({ width, height }: ViewSize): void {
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
  }

  draw({ camera, drag, hover, tool, showsHandles, throughCamera }: Stage, shown: ShownDocument): void {
    const { context } = this;
    if (!this.pens.has(theme.value)) this.pens.set(theme.value, new Pen(context, themeColours()));
    const pen = this.pens.get(theme.value)!;
    const { ids, highlighted } = useSelection();
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = 'round';

    const editing = !throughCamera.value;
    if (settings.grid && editing) drawGrid(pen, shown.projection, camera.target, settings.gridSize);
    if (editing) shown.handles.drawUnselected(shown, pen);
    if (editing) drawOutlines(shown, pen, featureOutlines(), 1);
    drawOutlinesOf(shown, pen, highlighted, pen.colours.highlight);
    drawOutlinesOf(shown, pen, ids, pen.colours.accent);
    const resting = drag ? undefined : hover;
    if (drag?.draw) drag.draw(pen);
    else tool.draw?.(shown, pen, hover);
    if (showsHandles) shown.handles.drawSelected(shown, pen, resting);
  }
}

/** Reactive. */
export function featureOutlines(): Outline[] {
  return contributions('outlines').flatMap((outlines) => outlines());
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
