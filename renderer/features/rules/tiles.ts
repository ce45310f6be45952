import type { Rule, TileChoice } from '../../../core/rules';
import { makeStamp, type Stamp } from '../../../core/tiles';
import type { TileSheet } from '../../shell/assets/tile-sheet';

const TILE_PIXELS = 32;

export function stampOfChoice(choice: TileChoice): Stamp {
  const rows = typeof choice === 'string' ? [[choice]] : choice;
  return makeStamp(rows[0].length, rows.length, ([column, row]) => {
    const frame = rows[row][column];
    return frame === null ? null : { frame, flips: 0 };
  });
}

/** A block of the palette as one stamp, or as so many tiles to choose from. */
export function choicesOf(block: Stamp, asStamp: boolean): TileChoice[] {
  if (!asStamp || block.tiles.length === 1) return block.tiles.flatMap((tile) => tile?.frame ?? []);
  const frameAt = (column: number, row: number): string | null =>
    block.tiles[row * block.columns + column]?.frame ?? null;
  return [
    Array.from({ length: block.rows }, (_, row) =>
      Array.from({ length: block.columns }, (_, column) => frameAt(column, row)),
    ),
  ];
}

export function framesOf({ tiles }: Rule): Set<string> {
  return new Set(tiles.flat(2).filter((frame) => frame !== null));
}

/** The whole magnification at which a sheet's tiles are easy to hit. */
export function comfortableScale({ frames, image }: TileSheet, pixels = TILE_PIXELS): number {
  const [rect = [0, 0, 1, 1]] = frames.values();
  const fit = pixels / (rect[2] * image.width);
  return fit >= 1 ? Math.floor(fit + 0.01) : fit;
}
