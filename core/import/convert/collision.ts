import { collider } from '../../components';
import type { JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import type { MapObject, Tile } from '../tiled/model';
import type { Conversion } from './conversion';
import { tidy } from './geometry';

const EVERY_LAYER = { memberships: 0xffffffff, filter: 0xffffffff };

/** A solid tile blocks its whole cell, so a tile is made one if its shapes cover at least half of that. */
export function isSolid({ collision, rect, tileset }: Tile, { map }: Conversion): boolean {
  return (
    collision.length > 0 &&
    coverage(collision, tileset.fitsCell ? [rect[2], rect[3]] : map.tileSize) >=
      0.5 * (map.orientation === 'orthogonal' ? 1 : 0.5)
  );
}

export function noteCollision(tile: Tile, conversion: Conversion): void {
  const { collision, tileset, at } = tile;
  if (collision.length === 0 || Math.abs(coverage(collision, conversion.map.tileSize) - 1) < 0.02) return;
  const outcome = isSolid(tile, conversion)
    ? 'blocks its whole cell'
    : 'covers under half of its cell, so it does not collide';
  conversion.notes.add(`A tile of "${tileset.name}" with its own collision shape ${outcome}.`, at);
}

function coverage(shapes: readonly MapObject[], [width, height]: Vec2): number {
  return shapes.reduce((sum, shape) => sum + areaOf(shape), 0) / (width * height);
}

function areaOf({ shape, size }: MapObject): number {
  if (shape.kind === 'rect' || shape.kind === 'capsule') return size[0] * size[1];
  if (shape.kind === 'ellipse') return (size[0] * size[1] * Math.PI) / 4;
  if (shape.kind !== 'polygon') return 0;
  const twice = shape.points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = shape.points[(index + 1) % shape.points.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return Math.abs(twice) / 2;
}

/** The collider of a tile object, in the space of its sprite. `pivot` and `mirror` are the sprite's own. */
export function colliderOf(tile: Tile, pivot: Vec2, mirror: Vec2, conversion: Conversion): JsonObject {
  const [, , tileWidth, tileHeight] = tile.rect;
  conversion.spend('jsonValues', tile.collision.length * 64);
  const pieces = tile.collision.flatMap(
    ({ shape, position, size: [width, height], rotation, at }): JsonObject[] => {
      const round = shape.kind === 'ellipse' && Math.abs(width - height) < 0.5;
      if ((shape.kind !== 'rect' && !round) || rotation !== 0 || !(width > 0 && height > 0)) {
        conversion.notes.add(
          `Of the collision shapes in "${tile.tileset.name}", objects get only upright rectangles and circles.`,
          at,
        );
        return [];
      }
      const offset = [
        ((position[0] + width / 2) / tileWidth - pivot[0]) * mirror[0],
        (pivot[1] - (position[1] + height / 2) / tileHeight) * mirror[1],
      ].map(tidy);
      const form: JsonObject = round
        ? { shape: 'circle', radius: tidy(width / 2 / Math.max(tileWidth, tileHeight)) }
        : { shape: 'box', half_extents: [tidy(width / 2 / tileWidth), tidy(height / 2 / tileHeight)] };
      return [
        {
          shape: form,
          offset,
          rotation: 0,
          sensor: false,
          friction: 0.5,
          restitution: 0,
          layers: EVERY_LAYER,
        },
      ];
    },
  );
  return pieces.length > 0 ? { [collider.type]: { pieces } } : {};
}
