import { collider, oneWay, polygonCollider } from '../../components';
import type { JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import { polygonFault } from '../../math/polygon';
import { shapeOutline, type TileShape } from '../../sheet';
import { tileShapes } from '../art/tile-details';
import type { Tile } from '../tiled/model';
import type { Conversion } from './conversion';
import { tidy } from './geometry';

const EVERY_LAYER = { memberships: 0xffffffff, filter: 0xffffffff };

/** The colliders of a tile object, in the space of its sprite. `pivot` and `mirror` are the sprite's own. */
export function colliderOf(tile: Tile, pivot: Vec2, mirror: Vec2, conversion: Conversion): JsonObject {
  const shapes = tileShapes({ tile }, conversion.details);
  const local = ([x, y]: Vec2): Vec2 => [tidy((x - pivot[0]) * mirror[0]), tidy((pivot[1] - y) * mirror[1])];
  const pieces: JsonObject[] = [];
  const polygons: [key: string, payload: JsonObject][] = [];
  for (const shape of shapes) {
    const [form, points] = [engineForm(shape, tile), shapeOutline(shape)];
    conversion.spend('jsonValues', 64 + points.length * 8);
    if (form && 'rect' in shape) {
      const [x, y, width, height] = shape.rect;
      const offset = local([x + width / 2, y + height / 2]);
      pieces.push({
        shape: form,
        offset,
        rotation: 0,
        sensor: false,
        friction: 0.5,
        restitution: 0,
        layers: EVERY_LAYER,
      });
    } else if (shape.shape === 'polygon' && polygonFault(points)) {
      conversion.notes.add(
        `A collision polygon in "${tile.tileset.name}" ${polygonFault(points)}, so objects do without it.`,
        tile.at,
      );
    } else {
      const key = polygonCollider.type + (polygons.length > 0 ? `#${polygons.length + 1}` : '');
      polygons.push([key, { points: points.map(local), ...(shape.shape === 'line' && { open: true }) }]);
    }
  }
  if (shapes.some(({ data }) => data))
    conversion.notes.add(
      `The properties of collision shapes in "${tile.tileset.name}" are in its sheet, not on objects.`,
      tile.at,
    );
  // An entity's colliders are one-way all together.
  const oneWays = shapes.filter(({ one_way }) => one_way).length;
  if (oneWays > 0 && oneWays < shapes.length)
    conversion.notes.add(
      `On an object, a tile of "${tile.tileset.name}" with solid and one-way shapes is all solid.`,
      tile.at,
    );
  return {
    ...(pieces.length > 0 && { [collider.type]: { pieces } }),
    ...Object.fromEntries(polygons),
    ...(oneWays > 0 && oneWays === shapes.length && { [oneWay.type]: oneWay.create() }),
  };
}

/** Boxes and circles, which the Sindri engine has too. */
function engineForm(shape: TileShape, { rect: [, , tileWidth, tileHeight] }: Tile): JsonObject | undefined {
  if (!('rect' in shape)) return undefined;
  const [, , width, height] = shape.rect;
  if (shape.shape === 'box') return { shape: 'box', half_extents: [tidy(width / 2), tidy(height / 2)] };
  if (Math.abs(width * tileWidth - height * tileHeight) >= 0.5) return undefined;
  return { shape: 'circle', radius: tidy((width * tileWidth) / 2 / Math.max(tileWidth, tileHeight)) };
}
