import type { Rgba } from '../../../../core/components';
import { cssColor } from '../../drawers/text-block';
import type { ShapeStyle } from '../../model/parts';

const TURN = Math.PI * 2;

/** Paints a shape into the unit square of the context. */
export function paintShape(context: CanvasRenderingContext2D, style: ShapeStyle, fill: Rgba): void {
  const [width, height] = style.aspect > 1 ? [style.aspect, 1] : [1, 1 / style.aspect];
  context.translate(0.5, 0.5);
  const limitTo = (wedges: readonly (readonly [start: number, turns: number])[]): void => {
    const path = new Path2D();
    for (const [start, turns] of wedges) {
      path.moveTo(0, 0);
      path.ellipse(0, 0, width, height, 0, (start - 0.25) * TURN, (start + turns - 0.25) * TURN, turns < 0);
    }
    context.clip(path);
  };
  context.scale(1 / width, 1 / height);
  if (Math.abs(style.sweepTurns) < 1) limitTo([[style.sweepStart, style.sweepTurns]]);
  const edge = edgeOf(style, width, height);
  context.fillStyle = cssColor(fill);
  context.fill(edge);
  if (style.strokeWidth <= 0) return;

  const dashes = Math.min(style.dashes, 360);
  if (dashes > 0)
    limitTo(
      Array.from({ length: dashes }, (_, dash) => [
        style.sweepStart + dash / dashes,
        style.dashDuty / dashes,
      ]),
    );
  context.clip(edge);
  context.strokeStyle = cssColor(style.stroke);
  context.lineWidth = style.strokeWidth * 2;
  context.stroke(edge);
  context.lineWidth = style.strokeWidth;
  context.beginPath();
  for (let line = 1; style.kind === 'grid' && line < Math.min(style.count, 255); line++) {
    const at = line / style.count - 0.5;
    context.moveTo(at * width, -height);
    context.lineTo(at * width, height);
    context.moveTo(-width, at * height);
    context.lineTo(width, at * height);
  }
  context.stroke();
}

function edgeOf({ kind, count, cornerRadius }: ShapeStyle, width: number, height: number): Path2D {
  const path = new Path2D();
  const sides = Math.min(Math.max(Math.round(count), 3), 255);
  if (kind === 'ellipse') path.ellipse(0, 0, width / 2, height / 2, 0, 0, TURN);
  else if (kind !== 'polygon')
    path.roundRect(-width / 2, -height / 2, width, height, Math.max(cornerRadius, 0));
  for (let corner = 0; kind === 'polygon' && corner < sides; corner++) {
    path.lineTo(
      (Math.sin((corner / sides) * TURN) * width) / 2,
      (-Math.cos((corner / sides) * TURN) * height) / 2,
    );
  }
  path.closePath();
  return path;
}
