import type { Vec2 } from '../math/transform';
import type { TileShape } from './tiles';

const ELLIPSE_POINTS = 16;

/** A shape's points in fractions of the frame, +Y down. `full` gives the frame; on a map, use the cell instead. */
export function shapeOutline(shape: TileShape): readonly Vec2[] {
  if ('points' in shape) return shape.points;
  const [x, y, width, height] = 'rect' in shape ? shape.rect : [0, 0, 1, 1];
  if (shape.shape !== 'ellipse') {
    return [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ];
  }
  // Rounded, since machines differ in the last bit of a sine.
  const part = (wave: number): number => Math.round((1 + wave) * 5e5) / 1e6;
  return Array.from({ length: ELLIPSE_POINTS }, (_, index) => {
    const angle = (index / ELLIPSE_POINTS) * 2 * Math.PI;
    return [x + width * part(Math.cos(angle)), y + height * part(Math.sin(angle))];
  });
}
