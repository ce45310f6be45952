import { uiImage, uiShape, uiText } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { CLEAR, type Box, type Quad } from '../model/parts';
import { animatedFrame } from './animation';
import type { DrawContext } from './context';
import { crop, slice, UNIT_BOX } from './quads';
import { shapeQuad } from './shape';
import { addText, textBlock } from './text';

export function drawUiImage(payload: Json, context: DrawContext): void {
  const { texture, tint, layer, fill, draw, border_scale } = uiImage.read(payload);
  const frame = context.frame(texture, context.key === uiImage.type ? animatedFrame(context) : undefined);
  const [width, height] = context.pose.scale;
  const quad: Quad = { box: UNIT_BOX, rect: frame.rect, color: tint, flags: 0, picture: frame.picture };
  const quads =
    draw === 'sliced' ? slice(quad, frame, [border_scale / width, border_scale / height]) : [quad];
  const edge = fill.amount - 0.5;
  const filled: Record<typeof fill.from, Box> = {
    left: [-0.5, 0.5, edge, -0.5],
    right: [-edge, 0.5, 0.5, -0.5],
    bottom: [-0.5, edge, 0.5, -0.5],
    top: [-0.5, 0.5, 0.5, -edge],
  };
  context.add({ kind: 'quads', layer, quads: quads.flatMap((each) => crop(each, filled[fill.from])) });
}

export function drawUiShape(payload: Json, context: DrawContext): void {
  const value = uiShape.read(payload);
  const { layer, shadow } = value;
  const quad = shapeQuad(value, context.pose.scale);
  if (shadow.color[3] > 0) {
    const [width, height] = context.pose.scale;
    const [wide, tall] = [width + 2 * shadow.spread, height + 2 * shadow.spread];
    const [x, y] = shadow.offset;
    const [across, up] = [wide / 2 + shadow.blur, tall / 2 + shadow.blur];
    const cast: Quad = {
      box: [(x - across) / width, (y + up) / height, (x + across) / width, (y - up) / height],
      rect: [-shadow.blur / wide, -shadow.blur / tall, (2 * across) / wide, (2 * up) / tall],
      color: shadow.color,
      flags: 0,
      shape: { ...quad.shape, stroke: CLEAR, blur: shadow.blur / Math.min(wide, tall), aspect: wide / tall },
    };
    context.add({ kind: 'quads', layer, guide: true, quads: [cast] });
  }
  context.add({ kind: 'quads', layer, quads: [quad] });
}

export function drawUiText(payload: Json, context: DrawContext): void {
  const style = uiText.read(payload);
  const [width, height] = context.pose.scale;
  addText(context, style, textBlock(style, context), context.uiDensity, [0, 0], [width, height]);
}
