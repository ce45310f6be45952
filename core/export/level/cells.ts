import { cellCentre, gridBox } from '../../grid';
import { transformPoint, type Vec2 } from '../../math';
import { rectAround, rectAt, type Rect } from '../../rooms';
import { artPoint, artReach, tileProperties } from '../../sheet';
import type { Box, Corners, Drawn, LevelEntity, Sprite, Tiles } from './model';

/** From an entity's own space to the world's. */
export function placed({ pose }: Pick<LevelEntity, 'pose'>, [x, y]: Vec2): Vec2 {
  const point = transformPoint(pose, [x, y, 0]);
  return [point[0], point[1]];
}

/** A picture in a box, which `centre` moves. `flips` are a tile's. */
export function cornersOf(
  entity: Pick<LevelEntity, 'pose'>,
  box: Box,
  flips = 0,
  centre: Vec2 = [0, 0],
): Corners {
  const corner = (across: number, down: number): Vec2 => {
    const [x, y] = artPoint(box, flips, [across, down]);
    return placed(entity, [centre[0] + x, centre[1] + y]);
  };
  return [corner(0, 0), corner(1, 0), corner(0, 1)];
}

export function cellOfIndex({ layout: { columns } }: Pick<Tiles, 'layout'>, index: number): Vec2 {
  return [index % columns, Math.floor(index / columns)];
}

/** One filled cell, as a picture of its own. */
export function cellSprite(tiles: Tiles, index: number): Sprite {
  const { entity, layer, tint, hidden, art, layout, options } = tiles;
  const { frame, flips } = tiles.palette[tiles.cells[index]];
  const corners = cornersOf(entity, tiles.box, flips, cellCentre(layout, cellOfIndex(tiles, index)));
  const { animation } = tileProperties(art.sheet, frame, options);
  return { kind: 'sprite', entity, layer, tint, hidden, art, frame, corners, animation, cellOf: tiles };
}

export function filledCount({ cells }: Pick<Tiles, 'cells'>): number {
  return cells.reduce((count, cell) => count + Number(cell >= 0), 0);
}

export function rectOfCorners([origin, across, down]: Corners): Rect {
  const far: Vec2 = [across[0] + down[0] - origin[0], across[1] + down[1] - origin[1]];
  return rectAround([origin, across, down, far].map((point) => rectAt(point, [0, 0])))!;
}

/** The ground that something drawn covers. Text has no size without its font, so it counts as its anchor. */
export function rectOfDrawn(drawn: Drawn): Rect {
  if (drawn.kind === 'sprite') return rectOfCorners(drawn.corners);
  if (drawn.kind === 'text') return rectAt(placed(drawn.entity, [0, 0]), [0, 0]);
  const [width, height] = drawn.layout.cellSize;
  const reach = artReach(drawn.box, new Set([0, ...drawn.palette.map(({ flips }) => flips)]));
  const overhang = [reach[0] + width / 2, reach[1] - height / 2, reach[2] - width / 2, reach[3] + height / 2];
  const [left, top, right, bottom] = gridBox(drawn.layout).map(
    (edge, side) => edge + Math[side === 1 || side === 2 ? 'max' : 'min'](0, overhang[side]),
  );
  return rectOfCorners(cornersOf(drawn.entity, [left, top, right, bottom]));
}
