/**
 * Where a tile's art lies in its cell, for whatever draws it or collides with it. A tile's `flips` are a sum: 4 swaps
 * the axes, then 1 mirrors X and 2 mirrors Y, and last, for hexagons, 8 turns it by a sixth and 16 by two, clockwise.
 */
import type { Vec2 } from '../math/transform';

export const FLIP_X = 1;
export const FLIP_Y = 2;
export const FLIP_DIAGONAL = 4;
export const SIXTH_TURN = 8;
export const MOST_FLIPS = 23;

/** From the cell's centre, +Y up. */
export type ArtBox = readonly [left: number, top: number, right: number, bottom: number];

/** The cosine and sine of no, one and two sixths of a turn. Written out, since machines differ in a sine's last bit. */
const TURNS: readonly Vec2[] = [
  [1, 0],
  [0.5, Math.sqrt(0.75)],
  [-0.5, Math.sqrt(0.75)],
];

export function sixthsOf(flips: number): number {
  return Math.floor(flips / SIXTH_TURN) % 3;
}

/** The same tile, turned on by some sixths. Three of them are both mirrors. */
export function turnedBySixths(flips: number, sixths: number): number {
  const total = (((sixthsOf(flips) + sixths) % 6) + 6) % 6;
  return ((flips % SIXTH_TURN) ^ (total < 3 ? 0 : FLIP_X | FLIP_Y)) + (total % 3) * SIXTH_TURN;
}

/** Where a point of a frame, in fractions from its top left, lies once the tile is mirrored. */
export function flipPoint(point: Vec2, flips: number): Vec2 {
  const [x, y] = flips & FLIP_DIAGONAL ? [point[1], point[0]] : point;
  return [flips & FLIP_X ? 1 - x : x, flips & FLIP_Y ? 1 - y : y];
}

/** Takes the values of `sindri.tilemap` and `kiln.tilemap`, and the sheet's overhang. */
export function artBoxOf(
  { tile_size: [width, height], tile_overhang }: { readonly tile_size: Vec2; readonly tile_overhang: number },
  { art_size, art_offset }: { readonly art_size?: Vec2; readonly art_offset: Vec2 },
  overhangRatio = 0,
): ArtBox {
  const overhang = tile_overhang || overhangRatio * height;
  const [across, up] = art_size ?? [width, height + overhang];
  const [left, bottom] = [art_offset[0] - width / 2, art_offset[1] - height / 2 - overhang];
  return [left, bottom + up, left + across, bottom];
}

/**
 * Where a point of a frame lies from the centre of its cell. Art whose axes are swapped keeps its bottom left
 * corner, and a turn is about its middle.
 */
export function artPoint([left, top, right, bottom]: ArtBox, flips: number, point: Vec2): Vec2 {
  const [width, height] = flips & FLIP_DIAGONAL ? [top - bottom, right - left] : [right - left, top - bottom];
  const [across, down] = flipPoint(point, flips);
  if (sixthsOf(flips) === 0) return [left + across * width, bottom + (1 - down) * height];
  const [[cos, sin], x, y] = [TURNS[sixthsOf(flips)], (across - 0.5) * width, (0.5 - down) * height];
  return [left + width / 2 + x * cos + y * sin, bottom + height / 2 + y * cos - x * sin];
}

/** The box round the art, in any of these flips. */
export function artReach(box: ArtBox, flips: Iterable<number>): ArtBox {
  const corners = [...flips].flatMap((each) =>
    [0, 1, 2, 3].map((at) => artPoint(box, each, [at & 1, at >> 1])),
  );
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return [Math.min(...xs), Math.max(...ys), Math.max(...xs), Math.min(...ys)];
}
