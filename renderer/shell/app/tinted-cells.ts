import { gridOf } from '../../../core/fields';
import { areaShapes, renumber, type Span } from '../../../core/grid';
import { transformPoint, type Vec2 } from '../../../core/math';
import type { Handle, World } from '../../../core/world';
import type { Area } from './contributions';

/** Cells of a grid, by their lasting addresses, as the viewport tints them. */
export function tintedCells(
  world: World,
  handle: Handle,
  spans: readonly Span[],
  tone: Area['tone'],
): Area[] {
  const { components } = world.get(handle);
  const grid = gridOf(components);
  if (!grid) return [];
  const { fills, edges } = areaShapes(
    grid.codec.layout(components),
    renumber(spans, [-grid.left, -grid.top]),
  );
  const pose = world.worldTransform(handle);
  const inWorld = (shapes: Vec2[][]): Area['fills'] =>
    shapes.map((points) => points.map(([x, y]) => transformPoint(pose, [x, y, 0])));
  return [{ fills: inWorld(fills), edges: inWorld(edges), tone }];
}
