import { cellCentre, gridBox } from '../../grid';
import { transformPoint, type Vec2 } from '../../math';
import { rectAround, rectAt, type Rect } from '../../rooms';
import { flipPoint, tileProperties } from '../../sheet';
import type { Box, Corners, Drawn, LevelEntity, Sprite, Tiles } from './model';

export const FLIP_DIAGONAL = 4;

/** From an entity's own space to the world's. */
export function placed({ pose }: Pick<LevelEntity, 'pose'>, [x, y]: Vec2): Vec2 {
  const point = transformPoint(pose, [x, y, 0]);
  return [point[0], point[1]];
}

export function cornersOf(
  entity: Pick<LevelEntity, 'pose'>,
  [left, top, right, bottom]: Box,
  flips = 0,
): Corners {
  const corner = (x: number, y: number): Vec2 => {
    const [across, down] = flipPoint([x, y], flips);
    return placed(entity, [left + (right - left) * across, top + (bottom - top) * down]);
  };
  return [corner(0, 0), corner(1, 0), corner(0, 1)];
}

/** Art that a diagonal flip turns keeps its bottom left corner. */
export function turnedBox(box: Box, flips: number): Box {
  const [left, top, right, bottom] = box;
  return flips & FLIP_DIAGONAL ? [left, bottom + right - left, left + top - bottom, bottom] : box;
}

export function cellOfIndex({ layout: { columns } }: Pick<Tiles, 'layout'>, index: number): Vec2 {
  return [index % columns, Math.floor(index / columns)];
}

/** One filled cell, as a picture of its own. */
export function cellSprite(tiles: Tiles, index: number): Sprite {
  const { entity, layer, tint, hidden, art, layout, options } = tiles;
  const { frame, flips } = tiles.palette[tiles.cells[index]];
  const [x, y] = cellCentre(layout, cellOfIndex(tiles, index));
  const [left, top, right, bottom] = turnedBox(tiles.box, flips);
  const corners = cornersOf(entity, [x + left, y + top, x + right, y + bottom], flips);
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
  const overhang = [
    drawn.box[0] + width / 2,
    drawn.box[1] - height / 2,
    drawn.box[2] - width / 2,
    drawn.box[3] + height / 2,
  ];
  const [left, top, right, bottom] = gridBox(drawn.layout).map(
    (edge, side) => edge + Math[side === 1 || side === 2 ? 'max' : 'min'](0, overhang[side]),
  );
  return rectOfCorners(cornersOf(drawn.entity, [left, top, right, bottom]));
}
