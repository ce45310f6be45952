/** What a Tiled tileset says of a tile, as a sheet says it of a frame. */
import { isEmptyObject, type JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import { flipPoint, WHOLE_IMAGE, type FrameRect, type TileProperties, type TileShape } from '../../sheet';
import { cornersOf, isometricPoint, plus, tidy, turned } from '../convert/geometry';
import type { Notes } from '../notes';
import type { Described, MapObject, Tile } from '../tiled/model';

const MOST_POINTS = 256;

/** A tile as a frame shows it: flipped, and in a part of the frame. */
export interface FramedTile {
  readonly name: string;
  readonly tile: Tile;
  readonly flips?: number;
  readonly box?: FrameRect;
}

export interface DetailContext {
  readonly notes: Notes;
  dataOf(described: Described): JsonObject;
}

/** `frameOf` names the frame of the same sheet that shows another tile in the same way. */
export function tileDetails(
  framed: FramedTile,
  frameOf: (tile: Tile) => string | undefined,
  context: DetailContext,
): TileProperties {
  const { tile } = framed;
  const steps = tile.animation.flatMap(({ id, milliseconds }) => {
    const shown = tile.tileset.tiles.get(id);
    return shown ? [{ frame: frameOf(shown) ?? '', seconds: milliseconds / 1000 }] : [];
  });
  return {
    collision: tileShapes(framed, context),
    animation: steps.some(({ frame }) => frame === '') ? [] : steps,
    weight: Math.max(0, tile.probability),
    tags: tile.className === '' ? [] : [tile.className],
    data: context.dataOf(tile),
  };
}

export function tileShapes(
  { tile, flips = 0, box = WHOLE_IMAGE }: Omit<FramedTile, 'name'>,
  context: DetailContext,
): TileShape[] {
  const inFrame = ([x, y]: Vec2): Vec2 => {
    const [across, down] = flipPoint([x / tile.rect[2], y / tile.rect[3]], flips);
    return [tidy(box[0] + across * box[2]), tidy(box[1] + down * box[3])];
  };
  return tile.collision.flatMap((object) => {
    const shape = shapeOf(object, tile, inFrame);
    if (!shape) {
      const what = 'has no area, or more than 256 points';
      context.notes.add(`A collision shape in "${tile.tileset.name}" ${what}, and is left out.`, object.at);
      return [];
    }
    const { className, name } = object;
    const data = { ...(name && { name }), ...(className && { class: className }), ...context.dataOf(object) };
    const isOneWay = Object.entries(data).some(
      ([key, value]) => /^one[-_ ]?way$/i.test(key) && (value as unknown) === true,
    );
    return [{ ...shape, ...(isOneWay && { one_way: true }), ...(!isEmptyObject(data) && { data }) }];
  });
}

function shapeOf(
  { shape, position, size, rotation }: MapObject,
  tile: Tile,
  inFrame: (point: Vec2) => Vec2,
): TileShape | undefined {
  const grid = tile.tileset.isometricGrid;
  // On an isometric grid, shapes are drawn along the axes of one diamond at the foot of the art.
  const shown = (point: Vec2): Vec2 =>
    grid ? plus(isometricPoint(point, grid, 1), [0, tile.rect[3] - grid[1]]) : point;
  const origin = shown(position);
  const placed = (corner: Vec2): Vec2 =>
    inFrame(plus(origin, turned(plus(shown(plus(position, corner)), [-origin[0], -origin[1]]), rotation)));
  if ('points' in shape) {
    const isClosed = shape.kind === 'polygon';
    const fits = shape.points.length >= (isClosed ? 3 : 2) && shape.points.length <= MOST_POINTS;
    return fits ? { shape: isClosed ? 'polygon' : 'line', points: shape.points.map(placed) } : undefined;
  }
  if (!['rect', 'ellipse', 'capsule'].includes(shape.kind) || !(size[0] > 0 && size[1] > 0)) return undefined;
  if (grid || rotation % 90 !== 0 || shape.kind === 'capsule')
    return { shape: 'polygon', points: cornersOf(shape.kind, size).map(placed) };
  const [[x, y], [otherX, otherY]] = [placed([0, 0]), placed(size)];
  const rect = [
    Math.min(x, otherX),
    Math.min(y, otherY),
    tidy(Math.abs(x - otherX)),
    tidy(Math.abs(y - otherY)),
  ] as const;
  return Math.min(rect[2], rect[3]) > 1e-6
    ? { shape: shape.kind === 'rect' ? 'box' : 'ellipse', rect }
    : undefined;
}
