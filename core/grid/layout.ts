import { kilnTilemap, tilemap } from '../components';
import type { JsonObject } from '../json/value';
import type { GridLayout } from './cell-places';

export * from './cell-places';

/** The layout of an entity's tilemap, if it has one. */
export function tilemapLayout(components: JsonObject): GridLayout | undefined {
  const map = tilemap.of(components);
  if (!map) return undefined;
  const size = { columns: Math.max(map.columns, 0), rows: Math.max(map.rows, 0), cellSize: map.tile_size };
  const { stagger, skew } = kilnTilemap.of(components) ?? {};
  if (!stagger && skew && skew[0] * skew[1] !== 1) return { ...size, kind: 'oblique', skew };
  return stagger ? { ...size, kind: 'staggered', stagger } : { ...size, kind: map.projection };
}
