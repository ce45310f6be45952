import type { Vec2, Vec3 } from '../../../../core/math';
import type { Projection } from '../../../drawing/view/projection';
import type { Pen } from '../../../shell/tools/pen';

const MIN_PIXELS_APART = 12;
const LINES_PER_MAJOR = 4;
const LINES_EACH_WAY_IN_3D = 12;

/** Draws the grid round `target`, leaving out lines until they are far enough apart to read. */
export function drawGrid(pen: Pen, projection: Projection, target: Vec3, cellSize: number): void {
  const spacing = (projection.flat ? 1 : 3) * MIN_PIXELS_APART;
  let step = cellSize;
  while (step * projection.pixelsPerUnitAt(target) < spacing) step *= LINES_PER_MAJOR;
  const [min, max] = projection.flat ? visibleCorners(projection) : groundPatch(target, step);
  // In 2D the grid stands upright in the XY plane; in 3D it is the ground.
  const toScreen = (a: number, b: number): Vec2 | undefined =>
    projection.toScreen(projection.flat ? [a, b] : [a, 0, b]);
  const crisp = ([x, y]: Vec2): Vec2 => [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
  const minor: Vec2[][] = [];
  const major: Vec2[][] = [];
  for (const across of [0, 1]) {
    for (let index = Math.ceil(min[across] / step); index * step <= max[across]; index++) {
      const at = index * step;
      const ends = [min, max].map((end) => (across === 0 ? toScreen(at, end[1]) : toScreen(end[0], at)));
      if (!ends[0] || !ends[1]) continue;
      const line = [crisp(ends[0]), crisp(ends[1])];
      if (index !== 0) (index % LINES_PER_MAJOR === 0 ? major : minor).push(line);
      else pen.line(line, pen.colours.axes[across === 1 ? 0 : projection.flat ? 1 : 2], { alpha: 0.45 });
    }
  }
  pen.lines(minor, pen.colours.grid, { alpha: 0.1 });
  pen.lines(major, pen.colours.grid, { alpha: 0.22 });
}

function visibleCorners(projection: Projection): Vec2[] {
  const corners = projection.corners.map((corner) => projection.toWorld(corner) ?? [0, 0, 0]);
  return [Math.min, Math.max].map((pick) => [
    pick(...corners.map(([x]) => x)),
    pick(...corners.map(([, y]) => y)),
  ]);
}

function groundPatch([x, , z]: Vec3, step: number): Vec2[] {
  const edge = (centre: number, side: number): number =>
    (Math.round(centre / step) + side * LINES_EACH_WAY_IN_3D) * step;
  return [-1, 1].map((side) => [edge(x, side), edge(z, side)]);
}
