import { blockArea, areaCells, cellCentre, intersectAreas } from '../../../core/grid';
import type { Vec2, Vec3 } from '../../../core/math';
import type { TerrainSet } from '../../../core/sheet';
import {
  paintsSites,
  sitePoint,
  Sites,
  sitesAlong,
  terrainMisfits,
  type Cell,
  type TileReader,
} from '../../../core/tiles';
import type { MapView } from './overlay';
import { useTiles } from './store';

/** On a larger map, only a block this wide round the pointer is looked at, since a stroke redraws the marks. */
const CHECKED_SIDE = 64;

let checked: { readonly key: readonly unknown[]; readonly misfits: readonly Cell[] } | undefined;

function misfitsNear(map: TileReader, set: TerrainSet, centre: Cell): readonly Cell[] {
  const [column, row] = [map.layout.columns, map.layout.rows].map((count, axis) =>
    Math.max(0, Math.min(count - CHECKED_SIDE, Math.round(centre[axis] / 16) * 16 - CHECKED_SIDE / 2)),
  );
  const key = [map.world.get(map.handle).components, set, column, row];
  if (!checked || key.some((part, index) => part !== checked!.key[index])) {
    const area = intersectAreas(
      blockArea({ column, row, columns: CHECKED_SIDE, rows: CHECKED_SIDE }),
      map.area,
    );
    checked = { key, misfits: terrainMisfits(map, set, areaCells(area)) };
  }
  return checked.misfits;
}

let lastHovered: Cell = [0, 0];

/**
 * For a terrain brush: crosses the cells that no tile fits, and shows the corner or side that a press at `point` would
 * paint. True if that takes the place of the cell's outline.
 */
export function drawTerrainHints(
  { pen, layout, toScreen }: MapView,
  map: TileReader,
  point: Vec3 | undefined,
  freehand: boolean,
): boolean {
  const { brush, source } = useTiles();
  const set = brush && 'terrain' in brush ? source?.terrains.get(brush.terrain) : undefined;
  if (!set || !Sites.suit(layout, set)) return false;
  if (point) lastHovered = map.cellAt(point);
  const [width, height] = layout.cellSize.map((side) => side / 5);
  for (const cell of misfitsNear(map, set, lastHovered)) {
    const [x, y] = cellCentre(layout, cell);
    for (const lean of [height, -height]) {
      const ends: Vec2[] = [toScreen([x - width, y - lean]), toScreen([x + width, y + lean])];
      pen.line(ends, pen.colours.danger, { width: 1.5, halo: true });
    }
  }
  if (!point || !freehand || !paintsSites(set)) return false;
  pen.knob(toScreen(sitePoint(map, set, sitesAlong(map, set, [point])[0])), 'circle', pen.colours.accent);
  return true;
}
