import { sprite, spriteBox, type Rgba } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { sameNumbers } from '../../../core/math/transform';
import { BILLBOARD, LIT, type Quad } from '../model/parts';
import { animatedFrame } from './animation';
import type { DrawContext } from './context';
import { slice, UNIT_BOX } from './quads';

export function drawSprite(payload: Json, context: DrawContext): void {
  const value = sprite.read(payload);
  const frame = context.frame(
    value.texture,
    context.key === sprite.type ? animatedFrame(context) : undefined,
  );
  const box = spriteBox(value, context.components, frame.anchor);

  const quad: Quad = {
    box: sameNumbers(box, UNIT_BOX) ? UNIT_BOX : box,
    rect: frame.rect,
    color: multiply(value.tint, value.color_transform.multiply),
    flags: (value.unlit ? 0 : LIT) | (value.billboard ? BILLBOARD : 0),
    picture: frame.picture,
    offset: value.color_transform.offset,
    normalMap: context.normalMap(value.normal_map),
  };
  const border = (axis: number): number => value.border_scale / Math.abs(context.pose.scale[axis]);
  const quads = value.draw === 'sliced' ? slice(quad, frame, [border(0), border(1)]) : [quad];
  context.add({ kind: 'quads', layer: value.layer, quads });
  if (value.shader !== '') context.unsupported(`the shader "${value.shader}"`);
  if (value.mask !== 'none') context.unsupported('the mask of a sprite');
}

function multiply(a: Rgba, b: Rgba): Rgba {
  if (b[0] === 1 && b[1] === 1 && b[2] === 1 && b[3] === 1) return a;
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]];
}
