import { gridPlacement, tileGrid } from '../../../../core/components';
import { cellAt, cellCentre, tileGridLayout, tilemapLayout } from '../../../../core/grid';
import {
  add,
  inverseTransformPoint,
  subtract,
  transformPoint,
  type Vec2,
  type Vec3,
} from '../../../../core/math';
import type { Handle, World } from '../../../../core/world';

/** How an entity moves whose position comes from a cell of a grid. */
export interface OnGrid {
  /** Its cell once it has been moved this far in the world. */
  cellAfter(shift: Vec3): Vec2;
  /** The move to the next cell rightwards (0) or upwards (1). On a solid grid, up is away. */
  stride(axis: 0 | 1): Vec3;
}

export function onGrid(world: World, handle: Handle): OnGrid | undefined {
  const { cell, grid: gridId } = gridPlacement.of(world.get(handle).components) ?? {};
  const gridHandle = cell && gridId ? world.find(gridId) : undefined;
  if (!cell || gridHandle === undefined) return undefined;
  const { components } = world.get(gridHandle);
  const grid = tileGrid.of(components);
  const layout = grid ? tileGridLayout(grid) : tilemapLayout(components);
  if (!layout) return undefined;
  const pose = world.worldTransform(gridHandle);
  const [width, height] = layout.cellSize;
  const solid = grid?.space === 'solid';
  const strides: Vec3[] = [[width, 0, 0], solid ? [0, 0, -height] : [0, height, 0]];
  return {
    cellAfter(shift) {
      const [x, y, z] = inverseTransformPoint(pose, add(pose.position, shift));
      if (solid) return [cell[0] + Math.round(x / width), cell[1] + Math.round(z / height)];
      const centre = cellCentre(layout, cell);
      return cellAt(layout, [centre[0] + x, centre[1] + y]);
    },
    stride: (axis) => subtract(transformPoint(pose, strides[axis]), pose.position),
  };
}
