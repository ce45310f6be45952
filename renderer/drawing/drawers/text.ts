import { worldText } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import type { Vec2 } from '../../../core/math/transform';
import { WHOLE_IMAGE } from '../../../core/sheet';
import { anchorDirection } from '../../../core/ui';
import { CLEAR, WHITE, type Box, type Quad } from '../model/parts';
import type { DrawContext } from './context';
import { TextBlock, type TextStyle } from './text-block';

/** Text in the world has one picture for every zoom, with this many pixels to its font size. */
const WORLD_EM = 96;

export function drawText(payload: Json, context: DrawContext): void {
  const style = worldText.read(payload);
  const block = textBlock(style, context);
  const [towardsX, towardsY] = anchorDirection(style.anchor);
  const centre: Vec2 = [(-towardsX * block.size[0]) / 2, (-towardsY * block.size[1]) / 2];
  addText(context, style, block, WORLD_EM / style.font_size, centre, [1, 1]);
}

export function textBlock(style: TextStyle, context: DrawContext): TextBlock {
  if (style.rich) context.unsupported('the markup of rich text');
  return TextBlock.of(style, context.font(style.font));
}

/** `unit` is the length, in the text's units, of one unit of the entity's own space. */
export function addText(
  context: DrawContext,
  { layer }: TextStyle,
  block: TextBlock,
  density: number,
  [x, y]: Vec2,
  unit: Vec2,
): void {
  const picture = context.keep(
    'picture',
    [block, density],
    () => block.picture(density),
    (kept) => kept.dispose(),
  );
  const boxWith = (padding: number): Box => {
    const [across, up] = [block.size[0] / 2 + padding, block.size[1] / 2 + padding];
    return [(x - across) / unit[0], (y + up) / unit[1], (x + across) / unit[0], (y - up) / unit[1]];
  };
  const quad: Quad = { box: boxWith(block.padding), rect: WHOLE_IMAGE, color: WHITE, flags: 0, picture };
  // The padding is drawn, but only the block itself is picked and outlined.
  context.add({ kind: 'quads', layer, guide: true, quads: [quad] });
  context.add({
    kind: 'quads',
    layer,
    quads: [{ box: boxWith(0), rect: WHOLE_IMAGE, color: CLEAR, flags: 0 }],
  });
}
