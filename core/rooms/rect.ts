import type { Vec2 } from '../math/transform';

/** In world units, +Y up. */
export interface Rect {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

export function rectAt([left, bottom]: Vec2, [width, height]: Vec2): Rect {
  return { left, bottom, right: left + width, top: bottom + height };
}

export function rectSize({ left, bottom, right, top }: Rect): Vec2 {
  return [right - left, top - bottom];
}

export function shiftRect({ left, bottom, right, top }: Rect, [x, y]: Vec2): Rect {
  return { left: left + x, bottom: bottom + y, right: right + x, top: top + y };
}

export function rectHolds({ left, bottom, right, top }: Rect, [x, y]: Vec2): boolean {
  return x >= left && x <= right && y >= bottom && y <= top;
}

export function rectAround(rects: Iterable<Rect>): Rect | undefined {
  let all: Rect | undefined;
  for (const { left, bottom, right, top } of rects) {
    all = {
      left: Math.min(left, all?.left ?? left),
      bottom: Math.min(bottom, all?.bottom ?? bottom),
      right: Math.max(right, all?.right ?? right),
      top: Math.max(top, all?.top ?? top),
    };
  }
  return all;
}

/** What two rectangles share. Its width or height is negative where they lie apart. */
export function sharedRect(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
    top: Math.min(a.top, b.top),
  };
}
