import type { Rect } from '../../../shell/assets/frames';

/** The bounds of each island of visible pixels in RGBA data, in reading order. */
export function detectSprites(rgba: ArrayLike<number>, width: number, height: number): Rect[] {
  const seen = new Uint8Array(width * height);
  const islands: Rect[] = [];
  const pending: number[] = [];
  const reach = (pixel: number): void => {
    if (seen[pixel] || rgba[pixel * 4 + 3] === 0) return;
    seen[pixel] = 1;
    pending.push(pixel);
  };

  for (let start = 0; start < seen.length; start++) {
    reach(start);
    if (pending.length === 0) continue;
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let pixel = pending.pop(); pixel !== undefined; pixel = pending.pop()) {
      const x = pixel % width;
      const y = (pixel - x) / width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++)
          reach(row * width + column);
      }
    }
    islands.push({ x: left, y: top, width: right - left + 1, height: bottom - top + 1 });
  }
  return inReadingOrder(islands);
}

/** Islands arrive from top to bottom. Those that overlap in height form a line, read from the left. */
function inReadingOrder(islands: readonly Rect[]): Rect[] {
  const lines: Rect[][] = [];
  let lineBottom = 0;
  for (const island of islands) {
    if (island.y >= lineBottom) lines.push([]);
    lines[lines.length - 1].push(island);
    lineBottom = Math.max(lineBottom, island.y + island.height);
  }
  return lines.flatMap((line) => line.sort((a, b) => a.x - b.x));
}
