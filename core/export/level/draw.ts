/** What an entity's components show, by the rules of the viewport's drawers. */
import { KilnError } from '../../base/problem';
import { kilnRoom, kilnTilemap, shape, sprite, spriteAnimation } from '../../components';
import { componentType, spriteBox, tilemap, worldText, type Rgba } from '../../components';
import { tilemapLayout } from '../../grid';
import { EMPTY_OBJECT, getKey, type Json } from '../../json/value';
import { IDENTITY, type Vec2 } from '../../math';
import { artBoxOf, sheetAnchor } from '../../sheet';
import { pixelsOf, WHITE_TEXTURE, type ExportFiles } from './assets';
import { cornersOf } from './cells';
import { WHITE, type Art, type Drawn, type LevelEntity, type Sprite } from './model';
import { slicedArt } from './sliced';

export interface Drawing {
  readonly file: string;
  readonly entity: LevelEntity;
  readonly files: ExportFiles;
  lose(what: string): void;
}

/** Below every layer that a scene can name. */
export const BACKGROUND_LAYER = -(2 ** 31);

function textureOf(reference: string, drawing: Drawing): { art: Art; frame: string } | undefined {
  const found = drawing.files.texture(reference, drawing.file);
  if (!found && reference !== '') drawing.lose(`The built-in texture "${reference}" is left out`);
  return found;
}

function checkFrames(art: Art, frames: readonly string[], { file, entity }: Drawing): void {
  const missing = frames.find((frame) => !pixelsOf(art, frame));
  if (missing === undefined) return;
  const message = `"${entity.id}" shows the frame "${missing}", which the sheet of "${art.path}" does not have.`;
  throw new KilnError('missing-frame', message, { file, entity: entity.id });
}

function clipOf({ source }: LevelEntity): Sprite['animation'] {
  const animation = spriteAnimation.of(source.components);
  const clip = animation?.playing ? getKey(animation.clips, animation.playing) : undefined;
  if (!animation || !clip) return [];
  const seconds = animation.speed > 0 ? clip.seconds_per_frame / animation.speed : 0;
  const last = clip.looping ? -1 : clip.frames.length - 1;
  return clip.frames.map((frame, index) => ({ frame, seconds: index === last ? 0 : seconds }));
}

function drawSprite(payload: Json, drawing: Drawing, key: string): Drawn[] {
  const { entity } = drawing;
  const value = sprite.read(payload);
  const found = textureOf(value.texture, drawing);
  if (!found) return [];
  let { art } = found;
  const animation = key === sprite.type ? clipOf(entity) : [];
  const frame = animation[0]?.frame ?? found.frame;
  const frames = [frame, ...animation.map((step) => step.frame)];
  checkFrames(art, frames, drawing);
  const corners = cornersOf(entity, spriteBox(value, entity.source.components, sheetAnchor(art.sheet)));
  const { multiply, offset } = value.color_transform;
  const [red, green, blue, alpha] = value.tint.map((part, channel) => part * multiply[channel]);
  if (value.draw === 'sliced') {
    const [origin, across, down] = corners;
    const pixelsTo = ([x, y]: Vec2): number => Math.hypot(x - origin[0], y - origin[1]) / value.border_scale;
    const sliced = slicedArt(art, frames, [pixelsTo(across), pixelsTo(down)], drawing.files);
    if (sliced) art = sliced;
    else drawing.lose('A sliced sprite that is very large, or not a PNG, is stretched whole');
  }
  if (offset.some((part) => part !== 0)) drawing.lose("A sprite's colour offset is left out");
  if (value.shader !== '' || value.mask !== 'none' || value.normal_map !== '')
    drawing.lose("A sprite's shader, mask and normal map are left out");
  const tint: Rgba = [red, green, blue, alpha];
  return [{ kind: 'sprite', entity, layer: value.layer, tint, art, frame, corners, animation }];
}

function drawTilemap(payload: Json, drawing: Drawing): Drawn[] {
  const { entity } = drawing;
  const map = tilemap.read(payload);
  const art = textureOf(map.texture, drawing)?.art;
  if (!art) return [];
  const extra = kilnTilemap.of(entity.source.components) ?? kilnTilemap.read(EMPTY_OBJECT);
  const layout = tilemapLayout({ ...entity.source.components, [tilemap.type]: payload })!;
  const cells = Int32Array.from(map.tiles, (tile) => tile ?? -1);
  const used = new Set(cells);
  checkFrames(
    art,
    map.palette.filter((_, index) => used.has(index)),
    drawing,
  );
  const palette = map.palette.map((frame, index) => ({ frame, flips: extra.flips[index] ?? 0 }));
  const box = artBoxOf(map, extra, art.sheet?.tileOverhangRatio);
  const options = { solid: extra.solid, animations: extra.animations };
  return [
    { kind: 'tiles', entity, layer: map.layer, tint: map.tint, art, layout, box, palette, cells, options },
  ];
}

function filled(drawing: Drawing, corners: Sprite['corners'], tint: Rgba, layer: number): Sprite {
  const white = textureOf(WHITE_TEXTURE, drawing)!;
  return { kind: 'sprite', entity: drawing.entity, layer, tint, ...white, corners, animation: [] };
}

function drawRoom(payload: Json, drawing: Drawing): Drawn[] {
  const { origin, size, color, image, fit } = kilnRoom.read(payload);
  const grown = (x: number, y: number): Sprite['corners'] =>
    cornersOf({ pose: IDENTITY }, [
      origin[0] - x,
      origin[1] + size[1] + y,
      origin[0] + size[0] + x,
      origin[1] - y,
    ]);
  const parts = color[3] > 0 ? [filled(drawing, grown(0, 0), color, BACKGROUND_LAYER)] : [];
  const picture = textureOf(image, drawing);
  if (!picture) return parts;
  checkFrames(picture.art, [picture.frame], drawing);
  const pixels = pixelsOf(picture.art, picture.frame)!.slice(2);
  const scale = Math[fit === 'cover' ? 'max' : 'min'](size[0] / pixels[0], size[1] / pixels[1]);
  const [x, y] = size.map((side, axis) => (fit === 'stretch' ? 0 : (pixels[axis] * scale - side) / 2));
  if (Math.max(x, y) > 1e-6) drawing.lose("The room's image is not cut off at the bounds");
  return [...parts, { ...filled(drawing, grown(x, y), WHITE, BACKGROUND_LAYER), ...picture }];
}

function drawShape(payload: Json, drawing: Drawing): Drawn[] {
  const { kind, fill, stroke, stroke_width, corner_radius, sweep_turns, blend, layer } = shape.read(payload);
  const plain = kind === 'rect' && sweep_turns === 1 && blend === 'over';
  if (!plain || corner_radius > 0 || (stroke_width > 0 && stroke[3] > 0))
    drawing.lose('A shape shows only as a filled rectangle; the rest of it is exported as fields');
  return plain && fill[3] > 0
    ? [filled(drawing, cornersOf(drawing.entity, [-0.5, 0.5, 0.5, -0.5]), fill, layer)]
    : [];
}

function drawText(payload: Json, { entity }: Drawing): Drawn[] {
  const style = worldText.read(payload);
  return [{ kind: 'text', entity, layer: style.layer, tint: WHITE, style }];
}

/** Within one entity and layer, later ones are in front. */
const DRAWERS = new Map<string, (payload: Json, drawing: Drawing, key: string) => Drawn[]>([
  [kilnRoom.type, drawRoom],
  [tilemap.type, drawTilemap],
  [shape.type, drawShape],
  [sprite.type, drawSprite],
  [worldText.type, drawText],
]);

export function drawEntity(drawing: Drawing): Drawn[] {
  const own = drawing.entity.source.components;
  const keys = Object.keys(own).sort();
  return [...DRAWERS].flatMap(([type, draw]) =>
    keys.filter((key) => componentType(key) === type).flatMap((key) => draw(own[key], drawing, key)),
  );
}
