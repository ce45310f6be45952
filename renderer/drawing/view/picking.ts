import { itemOrder } from '../../../core/edit/draw-order';
import { cellAt, type Cell } from '../../../core/grid';
import type { Vec2 } from '../../../core/math/transform';
import { GROUP_MARKER } from '../drawers/markers';
import type { Bounds } from '../model/bounds';
import { Item } from '../model/draw-list';
import { lineOf } from '../model/order';
import type { Figure } from '../model/figure';
import type { Box, Corners, Part } from '../model/parts';
import { VERTEX_FLOATS, type Solid } from '../model/solid';

import type { TileLayer } from '../model/tile-layer';
import { matrixInView, pointOnPlane, rayInside, screenCorners } from './placing';
import { convexHull } from './polygon';
import type { Projection, Ray } from './projection';

/** Those of `figures` that show at a pixel, front first. */
export function figuresAt(
  figures: Iterable<Figure>,
  projection: Projection,
  pixel: Vec2,
  byHierarchy: boolean,
): Figure[] {
  const compareItems = itemOrder(byHierarchy);
  const hits: Item[] = [];
  for (const figure of figures) {
    figure.parts.forEach((part, rank) => {
      const distance = part.guide ? undefined : distanceTo(figure, part, projection, pixel);
      if (distance === undefined) return;
      let item = new Item(figure, rank).read(projection);
      if (item.sortsByLine && part.kind === 'tiles') {
        const [x, y] = pointOnPlane(matrixInView(figure, part, projection), projection, pixel)!;
        item = item.line(lineOf(part.tiles.style.layout, tileAt(part.tiles, x, y)!));
      }
      // A group's marker must not take the click from a child that lies on it.
      const yields = part === GROUP_MARKER;
      // Rounding keeps things in one plane tied, so that they fall into draw order.
      const depth =
        projection.flat && part.kind !== 'solid'
          ? item.depth + projection.eye[2]
          : Math.round(distance * 1e6) / 1e6;
      hits.push(Object.assign(item, { depth, layer: yields ? -Infinity : item.layer }));
    });
  }
  return [...new Set(hits.sort((a, b) => compareItems(b, a)).map(({ figure }) => figure))];
}

/** The convex outline of what a figure shows, in pixels. */
export function outlineOf(figure: Figure, projection: Projection): Vec2[] {
  return convexHull(
    figure.parts.flatMap((part) => (part.guide ? [] : screenCorners(figure, part, projection))),
  );
}

function distanceTo(figure: Figure, part: Part, projection: Projection, pixel: Vec2): number | undefined {
  const matrix = matrixInView(figure, part, projection);
  if (part.kind === 'solid') {
    const ray = rayInside(matrix, projection.ray(pixel));
    const from = projection.clips ? 0 : -Infinity;
    const nearest = part.solids.reduce(
      (least, solid) => Math.min(least, ray ? castAt(solid, ray, from) : Infinity),
      Infinity,
    );
    return nearest < Infinity ? nearest : undefined;
  }
  const point = pointOnPlane(matrix, projection, pixel);
  if (!point) return undefined;
  const [x, y, distance] = point;
  const hit =
    part.kind === 'tiles'
      ? tileAt(part.tiles, x, y)
      : part.quads.some(({ box, corners }) => holds(box, x, y) && (!corners || encircle(corners, x, y)));
  return hit ? distance : undefined;
}

function holds([left, top, right, bottom]: Box, x: number, y: number): boolean {
  return (x - left) * (x - right) <= 0 && (y - top) * (y - bottom) <= 0;
}

function encircle(corners: Corners, x: number, y: number): boolean {
  const sides = corners.map(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
  });
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/** The cell of the foremost tile at a point. */
function tileAt(tiles: TileLayer, x: number, y: number): Cell | undefined {
  const { layout } = tiles.style;
  if (tiles.fillsCells) return [cellAt(layout, [x, y])].find((cell) => tiles.entryAt(...cell));
  const [firstColumn, firstRow, endColumn, endRow] = tiles.window([x, y, x, y]);
  for (let row = endRow - 1; row >= firstRow; row--) {
    for (let column = endColumn - 1; column >= firstColumn; column--) {
      const entry = tiles.entryAt(column, row);
      if (entry && holds(tiles.artBox(column, row, entry.flips), x, y)) return [column, row];
    }
  }
  return undefined;
}

function crosses(bounds: Bounds, { origin, direction }: Ray): boolean {
  let [enter, leave] = [-Infinity, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const a = (bounds[axis] - 1e-6 - origin[axis]) / direction[axis];
    const b = (bounds[axis + 3] + 1e-6 - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter <= leave;
}

/** The distance to the nearest triangle past `from`, or Infinity. */
function castAt({ bounds, vertices: v, indices }: Solid, ray: Ray, from: number): number {
  if (!crosses(bounds, ray)) return Infinity;
  const [ox, oy, oz] = ray.origin;
  const [dx, dy, dz] = ray.direction;
  let nearest = Infinity;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [
      indices[at] * VERTEX_FLOATS,
      indices[at + 1] * VERTEX_FLOATS,
      indices[at + 2] * VERTEX_FLOATS,
    ];
    const [ux, uy, uz] = [v[b] - v[a], v[b + 1] - v[a + 1], v[b + 2] - v[a + 2]];
    const [wx, wy, wz] = [v[c] - v[a], v[c + 1] - v[a + 1], v[c + 2] - v[a + 2]];
    const [sx, sy, sz] = [ox - v[a], oy - v[a + 1], oz - v[a + 2]];
    // Cramer's rule for origin + t × direction = a + s × u + r × w.
    const [px, py, pz] = [dy * wz - dz * wy, dz * wx - dx * wz, dx * wy - dy * wx];
    const [qx, qy, qz] = [sy * uz - sz * uy, sz * ux - sx * uz, sx * uy - sy * ux];
    const determinant = ux * px + uy * py + uz * pz;
    const s = (sx * px + sy * py + sz * pz) / determinant;
    const r = (dx * qx + dy * qy + dz * qz) / determinant;
    const t = (wx * qx + wy * qy + wz * qz) / determinant;
    if (s >= -1e-9 && r >= -1e-9 && s + r <= 1 + 1e-9 && t >= from && t < nearest) nearest = t;
  }
  return nearest;
}
