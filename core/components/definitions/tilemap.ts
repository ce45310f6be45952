import { checkLimit, limitError, LIMITS } from '../../base/limits';
import { isCount, isJsonArray, type Json } from '../../json/value';
import { defineComponent } from '../definition';
import { f } from '../schema';
import { layer, normalMap, projection, texture, tint } from './common';

export const tilemap = defineComponent({
  type: 'sindri.tilemap',
  label: 'Tilemap',
  category: 'Tiles and voxels',
  icon: 'grid',
  order: 30,
  doc: 'A grid of tiles from one sheet. The entity is at its top left corner.',
  schema: f.object({
    texture,
    columns: f.int({ required: true, initial: 16, min: 0 }),
    rows: f.int({ required: true, initial: 9, min: 0 }),
    tile_size: f.vector(2, {
      default: [1, 1],
      above: 0,
      axes: ['W', 'H'],
      doc: 'The size of a cell, in world units.',
    }),
    projection,
    tint,
    layer,
    tiles: f.list(f.nullable(f.int({ min: 0 })), {
      required: true,
      initial: new Array<null>(16 * 9).fill(null),
      bulk: true,
      verbatim: true,
      doc: 'Row by row from the top left: an index into the palette, or null.',
    }),
    palette: f.list(f.text({ suggest: 'frames' }), {
      required: true,
      indexed: true,
      advanced: true,
      doc: 'The frames that the tiles use.',
    }),
    tile_overhang: f.float({ step: 0.05, advanced: true, doc: 'How far the art reaches below its cell.' }),
    normal_map: normalMap,
  }),
  check({ columns, rows, tiles, palette }) {
    if (columns * rows > LIMITS.tiles)
      return [
        { path: [], message: `is too large. ${limitError('tiles', columns * rows).message.slice(0, -1)}` },
      ];
    if (tiles.length !== columns * rows)
      return [{ path: ['tiles'], message: `must have ${columns} × ${rows} entries, not ${tiles.length}` }];
    // `findIndex` takes several times as long, which on the largest map is a stall.
    for (let index = 0; index < tiles.length; index++) {
      if ((tiles[index] ?? -1) >= palette.length)
        return [{ path: ['tiles', index], message: `is past the end of the palette of ${palette.length}` }];
    }
    return [];
  },
  /** A new size keeps each tile in its cell. */
  adjust(after, before, path) {
    const { columns, rows } = after;
    const { columns: oldColumns, tiles: oldTiles } = before;
    if (path[0] !== 'columns' && path[0] !== 'rows') return after;
    if (!isCount(columns) || !isCount(rows) || !isCount(oldColumns) || !isJsonArray(oldTiles)) return after;
    checkLimit('tiles', Math.max(columns * rows, rows));
    const tiles = new Array<Json>(columns * rows).fill(null);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < Math.min(columns, oldColumns); column++) {
        tiles[row * columns + column] = oldTiles[row * oldColumns + column] ?? null;
      }
    }
    return { ...after, tiles };
  },
});
