import { kilnRoom } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { WHITE, type Box, type Quad } from '../model/parts';
import type { DrawContext } from './context';
import { crop } from './quads';

/** Below every layer that a scene can name. */
const BACKGROUND_LAYER = -Number.MAX_VALUE;

/** A room's background. It is a guide, so that a click on it selects nothing. */
export function drawRoom(payload: Json, context: DrawContext): void {
  const { origin, size, color, image, fit } = kilnRoom.read(payload);
  const box: Box = [origin[0], origin[1] + size[1], origin[0] + size[0], origin[1]];
  const quads: Quad[] = [];
  if (color[3] > 0) {
    const { picture, rect } = context.frame('procedural:white');
    quads.push({ box, rect, color, flags: 0, picture });
  }
  const { picture, rect } = image === '' ? {} : context.frame(image);
  if (picture && rect) {
    const pixels = [rect[2] * picture.width, rect[3] * picture.height];
    const scale = Math[fit === 'cover' ? 'max' : 'min'](size[0] / pixels[0], size[1] / pixels[1]);
    const [x, y] = size.map((side, axis) => (fit === 'stretch' ? 0 : (pixels[axis] * scale - side) / 2));
    const fitted: Box = [box[0] - x, box[1] + y, box[2] + x, box[3] - y];
    quads.push(...crop({ box: fitted, rect, color: WHITE, flags: 0, picture }, box));
  }
  if (quads.length > 0) context.add({ kind: 'quads', layer: BACKGROUND_LAYER, quads, guide: true });
}
