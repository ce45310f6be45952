import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type Tile } from '../../../core/tiles';
import type { TileSheet } from './tile-sheet';

/** Draws a tile into the unit square round the origin of the canvas's current transform. */
export function drawTile(
  canvas: CanvasRenderingContext2D,
  { image, frames }: TileSheet,
  { frame, flips }: Tile,
): void {
  const rect = frames.get(frame);
  if (!rect) return;
  canvas.save();
  canvas.imageSmoothingEnabled = false;
  canvas.scale(flips & FLIP_X ? -1 : 1, flips & FLIP_Y ? -1 : 1);
  if (flips & FLIP_DIAGONAL) canvas.transform(0, 1, 1, 0, 0, 0);
  const [x, y, width, height] = rect.map(
    (share, index) => share * (index % 2 === 0 ? image.width : image.height),
  );
  canvas.drawImage(image, x, y, width, height, -0.5, -0.5, 1, 1);
  canvas.restore();
}
