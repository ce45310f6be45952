/** The components of an empty tilemap, on any kind of grid. */
import { kilnTilemap, tilemap } from '../components';
import { isEmptyObject, type JsonObject } from '../json/value';
import { sameNumbers, type Vec2 } from '../math';

export const GRID_CHOICES = ['square', 'isometric', 'staggered', 'pointy hexagons', 'flat hexagons'] as const;
export type GridChoice = (typeof GRID_CHOICES)[number];

export interface NewMap {
  readonly texture: string;
  readonly grid: GridChoice;
  readonly columns: number;
  readonly rows: number;
  /** In world units, as are the rest. */
  readonly cell: Vec2;
  readonly art: Vec2;
  /** Of a hexagon's two straight sides. */
  readonly side: number;
}

/** Art that is larger than its cell stands on the middle of the cell's foot. */
export function newMap({ texture, grid, columns, rows, cell, art, side }: NewMap): JsonObject {
  const stagger = {
    axis: grid === 'flat hexagons' ? 'x' : 'y',
    index: 'odd',
    side: grid === 'staggered' ? 0 : side,
  };
  const options = {
    ...(grid !== 'square' && grid !== 'isometric' && { stagger }),
    ...(!sameNumbers(art, cell) && { art_size: art }),
    ...(art[0] !== cell[0] && { art_offset: [(cell[0] - art[0]) / 2, 0] }),
  };
  return {
    [tilemap.type]: {
      ...{ texture, columns, rows, tile_size: cell, palette: [] },
      tiles: new Array<null>(columns * rows).fill(null),
      ...(grid === 'isometric' && { projection: grid }),
    },
    ...(!isEmptyObject(options) && { [kilnTilemap.type]: options }),
  };
}
