import type { Vec2 } from '../../../core/math/transform';
import type { Frame } from '../assets/frame';
import type { Box, Quad } from '../model/parts';

export const UNIT_BOX: Box = [-0.5, 0.5, 0.5, -0.5];

/** Nine quads whose corners keep their size. `pixel` is the size of one pixel of border in the quad's space. */
export function slice(quad: Quad, { border, picture }: Frame, pixel: Vec2): Quad[] {
  if (!border || !picture) return [quad];
  const cuts = (axis: 0 | 1): { box: number[]; rect: number[] } => {
    const [from, to] = [quad.box[axis], quad.box[axis + 2]];
    const [before, after] = [border[axis], border[axis + 2]];
    // Borders that do not fit shrink together.
    const step = Math.sign(to - from) * Math.min(pixel[axis], Math.abs(to - from) / (before + after || 1));
    const side = axis === 0 ? picture.width : picture.height;
    const [first, last] = [quad.rect[axis], quad.rect[axis] + quad.rect[axis + 2]];
    return {
      box: [from, from + before * step, to - after * step, to],
      rect: [first, first + before / side, last - after / side, last],
    };
  };
  const [x, y] = [cuts(0), cuts(1)];
  return Array.from({ length: 9 }, (_, index) => {
    const [c, r] = [index % 3, Math.floor(index / 3)];
    return {
      ...quad,
      box: [x.box[c], y.box[r], x.box[c + 1], y.box[r + 1]],
      rect: [x.rect[c], y.rect[r], x.rect[c + 1] - x.rect[c], y.rect[r + 1] - y.rect[r]],
    };
  });
}

/** The part of an unmirrored quad inside `keep`, as a list of one or none. */
export function crop(quad: Quad, keep: Box): Quad[] {
  const { box, rect } = quad;
  const [left, top] = [Math.max(box[0], keep[0]), Math.min(box[1], keep[1])];
  const [right, bottom] = [Math.min(box[2], keep[2]), Math.max(box[3], keep[3])];
  if (!(left < right && bottom < top)) return [];
  const [perX, perY] = [rect[2] / (box[2] - box[0]), rect[3] / (box[3] - box[1])];
  return [
    {
      ...quad,
      box: [left, top, right, bottom],
      rect: [
        rect[0] + (left - box[0]) * perX,
        rect[1] + (top - box[1]) * perY,
        (right - left) * perX,
        (bottom - top) * perY,
      ],
    },
  ];
}
