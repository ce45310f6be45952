import { artPoint, type ArtBox } from '../../../core/sheet';
import type { Tile } from '../../../core/tiles';
import type { TileSheet } from './tile-sheet';

const UNIT_SQUARE: ArtBox = [-0.5, 0.5, 0.5, -0.5];

/** Draws a tile round the origin of the canvas's current transform. The canvas has +Y down, and `box` up. */
export function drawTile(
  canvas: CanvasRenderingContext2D,
  { image, frames }: TileSheet,
  { frame, flips }: Tile,
  box = UNIT_SQUARE,
): void {
  const rect = frames.get(frame);
  if (!rect) return;
  canvas.save();
  canvas.imageSmoothingEnabled = false;
  const [origin, across, down] = [
    artPoint(box, flips, [0, 0]),
    artPoint(box, flips, [1, 0]),
    artPoint(box, flips, [0, 1]),
  ];
  canvas.transform(
    across[0] - origin[0],
    origin[1] - across[1],
    down[0] - origin[0],
    origin[1] - down[1],
    origin[0],
    -origin[1],
  );
  const [x, y, width, height] = rect.map(
    (share, index) => share * (index % 2 === 0 ? image.width : image.height),
  );
  canvas.drawImage(image, x, y, width, height, 0, 0, 1, 1);
  canvas.restore();
}
