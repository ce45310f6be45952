import type { Vec2 } from '../../../core/math';
import { shapeOutline, type TileShape } from '../../../core/sheet';
import type { Rect } from '../../shell/assets/frames';

/** An SVG path through points that are fractions of `box`. */
export function pathIn({ x, y, width, height }: Rect, points: readonly Vec2[], closed = true): string {
  return `M${points.map(([u, v]) => `${x + u * width} ${y + v * height}`).join('L')}${closed ? 'z' : ''}`;
}

export function shapePath(box: Rect, shape: TileShape): string {
  return pathIn(box, shapeOutline(shape), shape.shape !== 'line');
}

/** Where a pointer is, in the units of the SVG that holds the element which listens. */
export function pointIn({ currentTarget, clientX, clientY }: MouseEvent): Vec2 {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    (currentTarget as SVGGraphicsElement).getScreenCTM()!.inverse(),
  );
  return [x, y];
}

export function capture(event: PointerEvent): void {
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
}
