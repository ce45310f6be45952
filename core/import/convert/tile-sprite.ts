import { kilnSprite, sprite, spriteAnimation } from '../../components';
import type { JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import { commonStep, repeatedFrames } from '../../sheet';
import type { Texture } from '../art/shelf';
import { FLIPPED_X, FLIPPED_Y, type Tile } from '../tiled/model';
import { colliderOf } from './collision';
import { lookFields, tileName, type Conversion, type Look } from './conversion';
import { tidy } from './geometry';

const CLIP = 'loop';
const MAX_CLIP_FRAMES = 256;
const packedClips = new WeakMap<Tile, Texture | undefined>();

/** The frames of a tile's animation that exist. */
export function framesOf(tile: Tile, { notes }: Conversion): { tile: Tile; milliseconds: number }[] {
  return tile.animation.flatMap(({ id, milliseconds }) => {
    const frame = tile.tileset.tiles.get(id);
    if (!frame)
      notes.add(`An animation in "${tile.tileset.name}" names tile ${id}, which is not there.`, tile.at);
    return frame ? [{ tile: frame, milliseconds }] : [];
  });
}

/** The size at which a tile is drawn in a box. */
export function fitted({ rect: [, , width, height], tileset }: Tile, box: Vec2): Vec2 {
  if (!tileset.keepsAspect) return box;
  const scale = Math.min(box[0] / width, box[1] / height);
  return [width * scale, height * scale];
}

/** A tile as a sprite in a box of `box` pixels, whose point `alignment` sits on the entity. */
export function tileSprite(
  tile: Tile,
  { gid, box, alignment }: { gid: number; box: Vec2; alignment: Vec2 },
  look: Look,
  conversion: Conversion,
): { size: Vec2; components: JsonObject } {
  const size = fitted(tile, box);
  const mirror: Vec2 = [gid & FLIPPED_X ? -1 : 1, gid & FLIPPED_Y ? -1 : 1];
  const along = (axis: 0 | 1): number => {
    const shift = tile.tileset.offset[axis] / tile.rect[2 + axis];
    // Tiled flips a tile inside its box, and Kiln about its pivot.
    return tidy(0.5 + ((alignment[axis] - 0.5) * (box[axis] / size[axis]) - shift) * mirror[axis]);
  };
  const pivot: Vec2 = [along(0), along(1)];
  const { texture, animation } = animate(tile, conversion);
  return {
    size,
    components: {
      [sprite.type]: { texture, ...lookFields(look) },
      [kilnSprite.type]: {
        pivot,
        ...(mirror[0] < 0 && { flip_x: true }),
        ...(mirror[1] < 0 && { flip_y: true }),
      },
      ...(animation && { [spriteAnimation.type]: animation }),
      ...colliderOf(tile, pivot, mirror, conversion),
    },
  };
}

function animate(tile: Tile, conversion: Conversion): { texture: string; animation?: JsonObject } {
  const { art, notes } = conversion;
  const all = framesOf(tile, conversion);
  const held = all.findIndex(({ milliseconds }) => milliseconds === 0);
  const frames = held < 0 ? all : all.slice(0, held + 1);
  conversion.spend('jsonValues', frames.length * 4);
  const first = frames[0]?.tile ?? tile;
  if (frames.length < 2) return { texture: art.spriteOf(first) };
  const texture = frames.every((frame) => frame.tile.image === first.image)
    ? art.textureOf(first)
    : packClip(
        tile,
        frames.map((frame) => frame.tile),
        conversion,
      );
  if (!texture) {
    notes.add(
      `The animation of "${tileName(tile)}" shows only its first frame: its images cannot be packed into one.`,
      tile.at,
    );
    return { texture: art.spriteOf(first) };
  }

  const timed = frames.map(({ tile: { id }, milliseconds }) => ({
    frame: texture.frames.get(String(id))!,
    milliseconds,
  }));
  const total = frames.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  let step = commonStep(timed);
  if (total / step > Math.max(MAX_CLIP_FRAMES, frames.length)) {
    step = total / MAX_CLIP_FRAMES;
    notes.add(`The frame times of "${tileName(tile)}" are rounded, since a clip has one rate.`, tile.at);
  }
  const names = repeatedFrames(timed, step);
  return {
    texture: `${texture.reference}#${names[0]}`,
    animation: {
      playing: CLIP,
      clips: {
        [CLIP]: { frames: names, seconds_per_frame: tidy(step / 1000), ...(held >= 0 && { looping: false }) },
      },
    },
  };
}

/** A clip plays frames of one image. */
function packClip(tile: Tile, frames: readonly Tile[], { art }: Conversion): Texture | undefined {
  if (!packedClips.has(tile)) {
    const [, , width, height] = frames[0].rect;
    const patches = [...new Set(frames)].map((frame) => ({
      name: String(frame.id),
      tile: frame,
      to: [0, 0, width, height] as const,
      flips: 0,
    }));
    packedClips.set(tile, art.pack(`${tileName(tile)}-frames`, patches, [width, height], tile.at));
  }
  return packedClips.get(tile);
}
