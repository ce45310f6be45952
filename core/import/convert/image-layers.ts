import { kilnSprite, sprite, tilemap } from '../../components';
import type { JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import { stemOf } from '../../project';
import type { ImageLayer } from '../tiled/model';
import { lookFields, type Conversion, type Look } from './conversion';
import type { Piece } from './tile-layers';

const MAX_REPEATS = 256;

/** A sprite, or for an image that repeats, a tilemap of it. `origin` is where the layer lies on the map. */
export function imageLayerPieces(
  layer: ImageLayer,
  origin: Vec2,
  look: Look,
  conversion: Conversion,
): Piece[] {
  const { art, geometry, notes } = conversion;
  const { image, repeat } = layer;
  if (!image) return [];
  const { size } = image;
  const name = stemOf(image.path);
  if (!repeat.includes(true)) {
    const components: JsonObject = {
      [sprite.type]: { texture: art.whole(image), ...lookFields(look) },
      [kilnSprite.type]: { pivot: [0, 0] },
    };
    return [{ name, position: [0, 0], pose: { size }, components }];
  }

  notes.add(
    `The image of "${layer.name}" repeats to one map's length past each edge, not without end.`,
    layer.at,
  );
  const [across, down] = repeat.map((repeats, axis) => {
    if (!repeats) return { first: 0, count: 1 };
    const middle = geometry.centre[axis];
    const count = Math.min(Math.ceil((6 * Math.abs(middle)) / size[axis]) + 2, MAX_REPEATS);
    return { first: Math.round((middle - origin[axis]) / size[axis] - count / 2), count };
  });
  conversion.spend('tiles', across.count * down.count);
  const { reference, frames } = art.asTile(image);
  const cells = {
    texture: reference,
    palette: [frames.get('0')!],
    columns: across.count,
    rows: down.count,
    tiles: new Array<number>(across.count * down.count).fill(0),
    tile_size: geometry.size(size),
    ...lookFields(look),
  };
  return [
    { name, position: [across.first * size[0], down.first * size[1]], components: { [tilemap.type]: cells } },
  ];
}
