import { kilnSprite, sprite, type Rgba } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import type { Vec2 } from '../../../core/math/transform';
import { BILLBOARD, LIT, type Box, type Quad } from '../model/parts';
import { animatedFrame } from './animation';
import type { DrawContext } from './context';
import { slice, UNIT_BOX } from './quads';

export function drawSprite(payload: Json, context: DrawContext): void {
  const value = sprite.read(payload);
  const frame = context.frame(
    value.texture,
    context.key === sprite.type ? animatedFrame(context) : undefined,
  );
  const own = kilnSprite.of(context.components);

  const quad: Quad = {
    box: boxAround(own?.pivot ?? frame.anchor, own?.flip_x ? -1 : 1, own?.flip_y ? -1 : 1),
    rect: frame.rect,
    color: multiply(value.tint, value.color_transform.multiply),
    flags: (value.unlit ? 0 : LIT) | (value.billboard ? BILLBOARD : 0),
    picture: frame.picture,
    offset: value.color_transform.offset,
    normalMap: context.normalMap(value.normal_map),
  };
  const { scale } = context.pose;
  const quads =
    value.draw === 'sliced'
      ? slice(quad, frame, [value.border_scale / Math.abs(scale[0]), value.border_scale / Math.abs(scale[1])])
      : [quad];
  context.add({ kind: 'quads', layer: value.layer, quads });
  if (value.shader !== '') context.unsupported(`the shader "${value.shader}"`);
  if (value.mask !== 'none') context.unsupported('the mask of a sprite');
}

/** A flip mirrors the sprite about its pivot. */
function boxAround(pivot: Vec2, across: number, up: number): Box {
  if (pivot[0] === 0.5 && pivot[1] === 0.5 && across + up === 2) return UNIT_BOX;
  const [x, y] = pivot;
  return [-x * across, y * up, (1 - x) * across, (y - 1) * up];
}

function multiply(a: Rgba, b: Rgba): Rgba {
  if (b[0] === 1 && b[1] === 1 && b[2] === 1 && b[3] === 1) return a;
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]];
}
