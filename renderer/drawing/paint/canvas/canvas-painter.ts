import type { CanvasRenderer, Matrix } from 'pixi.js';
import type { Rgba } from '../../../../core/components';
import { cellCentre } from '../../../../core/grid';
import { artPoint, WHOLE_IMAGE, type FrameRect } from '../../../../core/sheet';
import { PLACEHOLDER } from '../../assets/generated';
import { Picture } from '../../assets/picture';
import { cssColor } from '../../drawers/text-block';
import { placePoint } from '../../model/bounds';
import { lineOf, type Lines } from '../../model/order';
import { ADDITIVE, type Box, type Quad } from '../../model/parts';
import type { TileLayer } from '../../model/tile-layer';
import { matrixInView, visibleBox } from '../../view/placing';
import type { Projection } from '../../view/projection';
import type { Pass } from '../pass';
import { paintShape } from './canvas-shapes';

const TINTS_PER_PICTURE = 32;
/** A wider view of a tilemap draws only every so many rows and columns. */
const MAX_TILES = 60_000;

/** The fallback without WebGL 2: sprites, shapes, text and tilemaps, unlit. */
export class CanvasPainter {
  private readonly tinted = new WeakMap<Picture, Map<string, Picture>>();

  constructor(readonly renderer: CanvasRenderer) {}

  paint({ list, projection, section = 0 }: Pass, transform: Matrix): void {
    const { canvasContext } = this.renderer;
    canvasContext.activeContext.save();
    canvasContext.setContextTransform(transform);
    for (const { figure, part, lines } of list.items) {
      if (list.sectionOf(part.layer) !== section) continue;
      const matrix = matrixInView(figure, part, projection);
      if (part.kind === 'tiles') this.paintTiles(part.tiles, matrix, projection, lines);
      else if (part.kind === 'quads') for (const quad of part.quads) this.paintQuad(quad, matrix, projection);
    }
    list.patched = [];
    canvasContext.activeContext.restore();
  }

  dispose(): void {}

  private paintTiles(
    tiles: TileLayer,
    matrix: readonly number[],
    projection: Projection,
    lines?: Lines,
  ): void {
    const { layout, picture, tint: color } = tiles.style;
    const [firstColumn, firstRow, endColumn, endRow] = tiles.window(
      visibleBox(matrix, projection) ?? tiles.box,
      lines,
    );
    const step = Math.max(
      1,
      Math.ceil(Math.sqrt(((endColumn - firstColumn) * (endRow - firstRow)) / MAX_TILES)),
    );
    const [left, top, right, bottom] = tiles.style.art;
    const box: Box = [left, top, left + (right - left) * step, top + (bottom - top) * step];
    for (let row = firstRow; picture && row < endRow; row += step) {
      for (let column = firstColumn; column < endColumn; column += step) {
        const entry = tiles.entryAt(column, row);
        const line = lineOf(layout, [column, row]);
        if (!entry || (lines && (line < lines[0] || line >= lines[1]))) continue;
        const [x, y] = cellCentre(layout, [column, row]);
        // On whole pixels, so that no seam shows.
        const corner = (across: number, down: number): number[] | undefined => {
          const [right, up] = artPoint(box, entry.flips, [across, down]);
          return projection.toScreen(placePoint(matrix, x + right, y + up, 0))?.map(Math.round);
        };
        const art = entry.rect ? { picture, rect: entry.rect } : { picture: PLACEHOLDER, rect: WHOLE_IMAGE };
        this.paintBetween({ ...art, box, color, flags: 0 }, [corner(0, 0), corner(1, 0), corner(0, 1)]);
      }
    }
  }

  private paintQuad(quad: Quad, matrix: readonly number[], projection: Projection): void {
    const { box, color, shape } = quad;
    const context = this.renderer.canvasContext.activeContext as unknown as CanvasRenderingContext2D;
    const points = quad.corners?.map(([x, y]) => projection.toScreen(placePoint(matrix, x, y, 0)));
    if (points && shape?.cornerRadius === 0) {
      context.beginPath();
      for (const point of points) if (point) context.lineTo(...point);
      context.fillStyle = cssColor(color);
      return context.fill();
    }
    const corner = (x: keyof Box & number, y: keyof Box & number): readonly number[] | undefined =>
      projection.toScreen(placePoint(matrix, box[x], box[y], 0));
    const [origin, across, , down] = points ?? [corner(0, 1), corner(2, 1), undefined, corner(0, 3)];
    this.paintBetween(quad, [origin, across, down]);
  }

  /** Takes the top left, top right and bottom left corners, on the screen. */
  private paintBetween(
    { rect, color, picture, shape, flags }: Quad,
    [origin, across, down]: readonly (readonly number[] | undefined)[],
  ): void {
    const context = this.renderer.canvasContext.activeContext as unknown as CanvasRenderingContext2D;
    if (!origin || !across || !down) return;
    context.save();
    context.transform(
      across[0] - origin[0],
      across[1] - origin[1],
      down[0] - origin[0],
      down[1] - origin[1],
      origin[0],
      origin[1],
    );
    context.globalCompositeOperation = flags & ADDITIVE ? 'lighter' : 'source-over';
    if (picture) this.paintPicture(context, picture, rect, color);
    else if (shape) {
      context.beginPath();
      context.rect(0, 0, 1, 1);
      context.clip();
      context.transform(1 / rect[2], 0, 0, 1 / rect[3], -rect[0] / rect[2], -rect[1] / rect[3]);
      paintShape(context, shape, color);
    }
    context.restore();
  }

  private paintPicture(
    context: CanvasRenderingContext2D,
    picture: Picture,
    [x, y, width, height]: FrameRect,
    color: Rgba,
  ): void {
    const { pixels } = this.tint(picture, color);
    context.globalAlpha = Math.min(Math.max(color[3], 0), 1);
    context.imageSmoothingEnabled = picture.smooth;
    context.drawImage(
      pixels,
      x * pixels.width,
      y * pixels.height,
      width * pixels.width,
      height * pixels.height,
      0,
      0,
      1,
      1,
    );
  }

  private tint(picture: Picture, [red, green, blue]: Rgba): Picture {
    if (red === 1 && green === 1 && blue === 1) return picture;
    const color = cssColor([red, green, blue, 1]);
    let tints = this.tinted.get(picture);
    if (!tints || tints.size > TINTS_PER_PICTURE)
      this.tinted.set(picture, (tints = new Map<string, Picture>()));
    let result = tints.get(color);
    if (!result) {
      const { pixels } = picture;
      result = Picture.paint(pixels.width, pixels.height, (context) => {
        context.fillStyle = color;
        context.fillRect(0, 0, pixels.width, pixels.height);
        for (const operation of ['multiply', 'destination-in'] as const) {
          context.globalCompositeOperation = operation;
          context.drawImage(pixels, 0, 0);
        }
      });
      tints.set(color, result);
    }
    return result;
  }
}
