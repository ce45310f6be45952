/** Finding a place for rooms on a map. */
import type { Vec2 } from '../math/transform';
import { sideOf, type Ground } from './neighbours';
import { rectAround, shiftRect, type Rect } from './rect';

export function snapToCells([x, y]: Vec2, [width, height]: Vec2): Vec2 {
  return [Math.round(x / width) * width + 0, Math.round(y / height) * height + 0];
}

/** How far to the right `moving` must go, together, to overlap none of `others`. On a grid, by whole cells. */
export function freeShift(moving: readonly Ground[], others: readonly Ground[], grid?: Vec2): number {
  for (let shift = 0; ;) {
    const gaps = moving.flatMap(({ area, depth }) => {
      const moved = { area: shiftRect(area, [shift, 0]), depth };
      return others.flatMap((other) =>
        sideOf(moved, other) === 'overlap' ? [other.area.right - area.left] : [],
      );
    });
    if (gaps.length === 0) return shift;
    const needed = Math.max(...gaps);
    const next = grid ? Math.ceil(needed / grid[0]) * grid[0] : needed;
    if (!(next > shift)) return shift;
    shift = next;
  }
}

/**
 * Where a drag of `moving` by `delta` ends. On a grid their corner goes to a cell's. Otherwise an edge that comes
 * within `reach` of another room's takes it, and failing that they move by whole units.
 */
export function snapMove(
  moving: readonly Rect[],
  delta: Vec2,
  { others, grid, reach }: { readonly others: readonly Rect[]; readonly grid?: Vec2; readonly reach: number },
): Vec2 {
  const from = rectAround(moving)!;
  const to = shiftRect(from, delta);
  if (grid) {
    const [left, bottom] = snapToCells([to.left, to.bottom], grid);
    return [left - from.left, bottom - from.bottom];
  }
  const near = others.filter(
    (other) =>
      other.left <= to.right + reach &&
      other.right >= to.left - reach &&
      other.bottom <= to.top + reach &&
      other.top >= to.bottom - reach,
  );
  const along = (wanted: number, sides: readonly (keyof Rect)[]): number => {
    const moves = near.flatMap((other) =>
      sides.flatMap((theirs) => sides.map((own) => other[theirs] - from[own])),
    );
    const [best] = moves.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    return Math.abs(best - wanted) <= reach ? best : Math.round(wanted) + 0;
  };
  return [along(delta[0], ['left', 'right']), along(delta[1], ['bottom', 'top'])];
}
