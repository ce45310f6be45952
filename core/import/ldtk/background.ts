/** A level's background: a sprite of the part that shows, or a tilemap of it if it repeats. */
import { kilnSprite, sprite, tilemap } from '../../components';
import type { EntityDocument } from '../../document';
import type { Vec2 } from '../../math';
import type { FrameRect } from '../../sheet';
import type { Context } from './context';
import { entityOf, placedAt } from './entities';
import type { Level } from './model';
import type { PlacedLevel } from './read';

/** The frame that a level needs, in pixels. Undefined if the whole image does. */
function frameOf({ bgPos, __bgPos }: Level, size: Vec2): [string, FrameRect] | undefined {
  if (!__bgPos) return undefined;
  const [x, y, width, height] = __bgPos.cropRect;
  if (bgPos !== 'Repeat' && width > size[0] - 0.5 && height > size[1] - 0.5) return undefined;
  const [left, top] = [x / size[0], y / size[1]].map((share) => Math.min(Math.max(share, 0), 1));
  const name = `${Math.round(x)},${Math.round(y)} ${Math.round(width)}x${Math.round(height)}`;
  return [name, [left, top, Math.min(width / size[0], 1 - left), Math.min(height / size[1], 1 - top)]];
}

export function backgroundOf({ level, spot }: PlacedLevel, context: Context): EntityDocument | undefined {
  const { bgRelPath: path, __bgPos: placing } = level;
  if (!path) return undefined;
  const at = spot.at('bgRelPath');
  const image = context.tilesets.picture(path, at, (size) =>
    context.read.worlds
      .flatMap(({ levels }) => levels)
      .flatMap(({ level: other }) => (other.bgRelPath === path ? [frameOf(other, size)] : []))
      .filter((frame) => frame !== undefined),
  );
  if (!image || !placing) return void context.notes.add(`The background "${path}" is missing.`, at);
  const frame = image.frames.get(frameOf(level, image.size)?.[0] ?? '');
  const shown = [0, 1].map((axis) => placing.cropRect[axis + 2] * placing.scale[axis]);
  const made = (
    [x, y]: readonly number[],
    scale: Vec2,
    components: EntityDocument['components'],
  ): EntityDocument =>
    entityOf('background', 'Background', {
      transform: placedAt(context.inRoom(level, [x, y]), scale),
      components,
      editor: { order: -1 },
    });
  const size = context.size([shown[0], shown[1]]);
  if (level.bgPos !== 'Repeat') {
    const texture = frame === undefined ? image.reference : `${image.reference}#${frame}`;
    return made(placing.topLeftPx, size, {
      [sprite.type]: { texture, layer: -1 },
      [kilnSprite.type]: { pivot: [0, 0] },
    });
  }

  const sides = [level.pxWid, level.pxHei];
  const first = placing.topLeftPx.map((from, axis) => from - Math.ceil(from / shown[axis]) * shown[axis]);
  const [columns, rows] = sides.map((side, axis) => Math.ceil((side - first[axis]) / shown[axis]));
  at.guard(() => context.spendCells(columns * rows));
  if (columns * shown[0] > sides[0] || rows * shown[1] > sides[1])
    context.notes.add(`The background "${path}" repeats in whole copies, which reach past its level.`, at);
  const tiles = new Array<number>(columns * rows).fill(0);
  return made(first, [1, 1], {
    [tilemap.type]: {
      texture: image.reference,
      palette: [frame!],
      columns,
      rows,
      tiles,
      tile_size: size,
      layer: -1,
    },
  });
}
