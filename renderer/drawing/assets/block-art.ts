import type { Sheet } from '../../../core/sheet';
import { BLOCK_SPRITES, type BlockSprite } from '../../../core/voxel/builtin-blocks';
import { hash } from '../../../core/voxel/noise';
import { Picture } from './picture';

const SIDE = 16;

/** A pixel as red, green, blue and alpha from 0 to 255. `grain` is its own random number. */
type Pattern = (x: number, y: number, grain: number) => readonly number[];

const shade = (hex: number, light: number, alpha = 255): number[] => [
  (hex >> 16) * light,
  ((hex >> 8) & 255) * light,
  (hex & 255) * light,
  alpha,
];
const speckled =
  (hex: number, contrast: number, alpha?: number): Pattern =>
  (_x, _y, grain) =>
    shade(hex, 1 + (Math.floor(grain * 4) / 3 - 0.5) * contrast, alpha);
const capped =
  (cap: Pattern, body: Pattern): Pattern =>
  (x, y, grain) =>
    (y < 3 + hash(1, x, 0, 0) * 3 ? cap : body)(x, y, grain);
const coursed =
  (hex: number, joint: number, length: number): Pattern =>
  (x, y, grain) =>
    y % 4 === 3 || (x + (y >> 2) * (length / 2)) % length === 0
      ? shade(joint, 1)
      : shade(hex, 0.94 + grain * 0.12);

const grass = speckled(0x69b04b, 0.18);
const dirt = speckled(0x8a6240, 0.22);

const PATTERNS: Record<BlockSprite, Pattern> = {
  grass,
  grass_side: capped(grass, dirt),
  dirt,
  stone: (x, y, grain) => shade(0x8b8e96, 0.86 + hash(2, x >> 2, y >> 1, 0) * 0.18 + grain * 0.06),
  sand: speckled(0xe2d29a, 0.1),
  water: (x, y) => shade(0x3c82d6, (x + (y >> 2) * 5) % 16 < 4 && y % 4 === 1 ? 1.18 : 1, 190),
  snow: speckled(0xf1f5fa, 0.05),
  ice: (x, y) => shade(0xa9d6f2, (x + y) % 11 < 2 ? 1.08 : 1),
  bark: (x, y, grain) => shade(0x6b4c2e, 0.8 + hash(3, x, y >> 3, 0) * 0.3 + grain * 0.06),
  rings: (x, y) => shade(0xb8925a, Math.round(Math.hypot(x - 7.5, y - 7.5)) % 3 === 0 ? 0.8 : 1),
  leaves: speckled(0x3f8a3c, 0.42),
  gravel: (x, y) => shade(0x8d8580, 0.75 + hash(4, x >> 1, y >> 1, 0) * 0.45),
  clay: speckled(0xb9744f, 0.1),
  planks: coursed(0xb98d55, 0x7d5c34, 16),
  brick: coursed(0xb0563f, 0xd6cbbd, 8),
  lamp: (x, y, grain) =>
    x % 15 === 0 || y % 15 === 0 ? shade(0x7d5c34, 1) : shade(0xffdf8a, 0.9 + grain * 0.1),
};

function paint(context: OffscreenCanvasRenderingContext2D): void {
  BLOCK_SPRITES.forEach((name, index) => {
    const image = context.createImageData(SIDE, SIDE);
    for (let at = 0; at < SIDE * SIDE; at++) {
      const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
      image.data.set(PATTERNS[name](x, y, hash(0, x, y, index)), at * 4);
    }
    context.putImageData(image, index * SIDE, 0);
  });
}

const sheet: Sheet = { grid: { columns: BLOCK_SPRITES.length, rows: 1, names: BLOCK_SPRITES } };

/** The faces of the built-in blocks, in one strip. */
export const BLOCK_ART = { picture: Picture.paint(BLOCK_SPRITES.length * SIDE, SIDE, paint), sheet };
