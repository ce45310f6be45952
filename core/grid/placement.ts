import { tileGrid, tileVolume, type ComponentValue, type gridPlacement } from '../components';
import type { JsonObject } from '../json/value';
import { inverseTransformPoint, transformPoint, type Transform3D, type Vec2, type Vec3 } from '../math';
import { cellCentre, cellCoordinates, tilemapLayout, type GridLayout } from './layout';

export type TileGrid = ComponentValue<typeof tileGrid>;
type Volume = ComponentValue<typeof tileVolume>;

export function tileGridLayout({ columns, rows, cell_size, projection }: TileGrid): GridLayout {
  return { columns, rows, cellSize: cell_size, kind: projection };
}

/** Where a cell's floor has its centre, in the grid entity's own space. */
export function cellFloor(grid: TileGrid, [column, row, level]: Vec3): Vec3 {
  const [width, depth] = grid.cell_size;
  if (grid.space === 'solid') {
    return [(column + 0.5) * width, level * (grid.cell_height ?? width), (row + 0.5) * depth];
  }
  const [x, y] = cellCentre(tileGridLayout(grid), [column, row]);
  const steps = grid.projection === 'isometric' ? column + row : row;
  return [x + level * grid.level_step[0], y + level * grid.level_step[1], steps * grid.depth_step];
}

const heightsByVolume = new WeakMap<Volume, ReadonlyMap<string, number>>();

/** The level above the highest block of a column. */
function freeLevel(volume: Volume | undefined, [column, row]: Vec2): number | undefined {
  if (!volume) return undefined;
  let heights = heightsByVolume.get(volume);
  if (!heights) {
    const found = new Map<string, number>();
    for (const { position } of volume.cells) {
      const key = `${position[0]},${position[1]}`;
      found.set(key, Math.max(found.get(key) ?? -Infinity, position[2] + 1));
    }
    heightsByVolume.set(volume, (heights = found));
  }
  return heights.get(`${column},${row}`);
}

/**
 * The world position that a grid placement gives an entity now at `position`, or undefined if the grid entity
 * has neither a tile grid nor a tilemap. Applying it to its own answer changes nothing.
 */
export function placedPosition(
  { cell, offset, footprint }: ComponentValue<typeof gridPlacement>,
  position: Vec3,
  gridEntity: { readonly components: JsonObject; readonly transform: Transform3D },
): Vec3 | undefined {
  const { components, transform } = gridEntity;
  const grid = tileGrid.of(components);
  const own = inverseTransformPoint(transform, position);
  if (!grid) {
    const layout = tilemapLayout(components);
    if (!layout || !cell) return layout && position;
    const [x, y] = cellCentre(layout, [cell[0] + offset[0], cell[1] + offset[1]]);
    return transformPoint(transform, [x, y, own[2]]);
  }
  if (!cell && grid.space === 'solid') return position;

  const at: Vec2 = cell
    ? [cell[0] + offset[0], cell[1] + offset[1]]
    : cellCoordinates(tileGridLayout(grid), [own[0], own[1]]);
  const level = (cell && freeLevel(tileVolume.of(components), cell)) ?? 0;
  const [x, y, z] = cellFloor(grid, [at[0], at[1], level]);
  if (grid.space === 'solid') return transformPoint(transform, [x, y, z]);
  // Half a step in front of the nearest cell that it covers puts it between that block and the next row.
  const nearest = footprint.reduce(
    (most, [c, r]) => Math.max(most, grid.projection === 'isometric' ? c + r : r),
    0,
  );
  const depth = z + (nearest + 0.5) * grid.depth_step;
  return transformPoint(transform, cell ? [x, y, depth] : [own[0], own[1], depth]);
}
