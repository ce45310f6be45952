import type { LocatedRoom } from '../../../core/content';
import type { Vec2 } from '../../../core/math';
import { shiftRect, type Rect } from '../../../core/rooms';
import type { Projection, ScreenRect } from '../../drawing/view/projection';
import { themeColor } from '../../kit';
import { LABEL_FONT } from '../../shell/tools/pen';
import { useRoomPictures } from './pictures';

type Canvas = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const FONT = `500 ${LABEL_FONT}`;
export const CAPTION_HEIGHT = 18;
/** A room that is smaller on screen gets no name. */
const [LEAST_NAMED_WIDTH, LEAST_NAMED_HEIGHT] = [44, 26];

/** A flat view's mapping between world units and a canvas. */
export class Plane {
  constructor(
    /** Where the world's origin lies. */
    readonly origin: Vec2,
    readonly zoom: number,
    readonly size: Vec2,
  ) {}

  static of(projection: Projection): Plane {
    const { width, height } = projection;
    const [x, y] = projection.toScreen([0, 0, 0])!;
    return new Plane([x, y], projection.pixelsPerUnitAt([0, 0, 0]), [width, height]);
  }

  get visible(): Rect {
    const [[left, top], [right, bottom]] = [this.toWorld([0, 0]), this.toWorld(this.size)];
    return { left, bottom, right, top };
  }

  toWorld([x, y]: Vec2): Vec2 {
    return [(x - this.origin[0]) / this.zoom, (this.origin[1] - y) / this.zoom];
  }

  /** On whole pixels, so that rooms which touch leave no seam. */
  toScreen([x, y]: Vec2): Vec2 {
    return [Math.round(this.origin[0] + x * this.zoom), Math.round(this.origin[1] - y * this.zoom)];
  }

  box({ left, bottom, right, top }: Rect): ScreenRect {
    const [[x, y], [endX, endY]] = [this.toScreen([left, top]), this.toScreen([right, bottom])];
    return { x, y, width: endX - x, height: endY - y };
  }

  shows({ left, bottom, right, top }: Rect): boolean {
    const { visible } = this;
    return left <= visible.right && right >= visible.left && bottom <= visible.top && top >= visible.bottom;
  }
}

/** Draws rooms as cards: on the world map, and round the room being edited. */
export class RoomSheet {
  readonly colours = {
    ground: themeColor('--bg-raised'),
    edge: themeColor('--border-strong'),
    waiting: themeColor('--text-muted'),
    danger: themeColor('--danger'),
    accent: themeColor('--gizmo-accent'),
  };

  constructor(
    private readonly canvas: Canvas,
    private readonly plane: Plane,
  ) {}

  /** `offset` is where the map's origin lies in the plane. */
  card(room: LocatedRoom, alpha: number, offset: Vec2 = [0, 0]): void {
    const { canvas, plane } = this;
    const area = shiftRect(room.area, offset);
    canvas.globalAlpha = alpha;
    this.fill(area, this.colours.ground);
    const picture = useRoomPictures().pictureOf(room, plane.zoom * devicePixelRatio);
    if (picture?.image) {
      const { x, y, width, height } = plane.box(shiftRect(shiftRect(picture.bounds, room.position), offset));
      canvas.imageSmoothingEnabled = picture.image.width > width * devicePixelRatio;
      canvas.imageSmoothingQuality = 'medium';
      canvas.drawImage(picture.image, x, y, width, height);
    }
    if (!picture && !room.failure) this.dots(area);
    if (room.failure) this.hatch(area, this.colours.danger);
    this.outline(area, room.failure ? this.colours.danger : this.colours.edge);
    canvas.globalAlpha = 1;
  }

  /** Stands for a picture that is still to come. */
  private dots(area: Rect): void {
    const { x, y, width, height } = this.onCanvas(area);
    const size = Math.max(1, Math.min(6, Math.round(Math.min(width, height) / 8)));
    this.canvas.fillStyle = this.colours.waiting;
    for (const step of [-2, 0, 2])
      this.canvas.fillRect(x + width / 2 + (step - 0.5) * size, y + (height - size) / 2, size, size);
  }

  fill(area: Rect, colour: string): void {
    const { x, y, width, height } = this.plane.box(area);
    this.canvas.fillStyle = colour;
    this.canvas.fillRect(x, y, width, height);
  }

  /** Inside the area. */
  outline(area: Rect, colour: string, thickness = 1): void {
    const { x, y, width, height } = this.plane.box(area);
    Object.assign(this.canvas, { strokeStyle: colour, lineWidth: thickness });
    this.canvas.strokeRect(x + thickness / 2, y + thickness / 2, width - thickness, height - thickness);
  }

  hatch(area: Rect, colour: string): void {
    const { canvas } = this;
    const { x, y, width, height } = this.onCanvas(area);
    canvas.save();
    canvas.beginPath();
    canvas.rect(x, y, width, height);
    canvas.clip();
    canvas.beginPath();
    for (let along = 0; along < width + height; along += 12) {
      canvas.moveTo(x + along, y);
      canvas.lineTo(x + along - height, y + height);
    }
    Object.assign(canvas, {
      strokeStyle: colour,
      lineWidth: 3,
      globalAlpha: canvas.globalAlpha * 0.4,
    }).stroke();
    canvas.restore();
  }

  /** In the area's top left corner, or in its middle, and cut to fit. */
  caption(area: Rect, text: string, { colour = '#fff', centred = false } = {}): void {
    const { canvas } = this;
    const { x, y, width, height } = centred ? this.onCanvas(area) : this.plane.box(area);
    if (width < LEAST_NAMED_WIDTH || height < LEAST_NAMED_HEIGHT) return;
    canvas.font = FONT;
    const whole = canvas.measureText(text).width;
    const letters = [...text];
    const fitting = Math.floor((letters.length * (width - 20)) / whole);
    const shown =
      fitting >= letters.length ? text : `${letters.slice(0, Math.max(1, fitting - 1)).join('')}…`;
    const length = (shown === text ? whole : canvas.measureText(shown).width) + 10;
    const [left, top] = centred
      ? [x + (width - length) / 2, y + (height - CAPTION_HEIGHT) / 2]
      : [x + 4, y + 4];
    canvas.beginPath();
    canvas.roundRect(left, top, length, CAPTION_HEIGHT, 4);
    canvas.fillStyle = '#000000b8';
    canvas.fill();
    canvas.fillStyle = colour;
    canvas.fillText(shown, left + 5, top + 13);
  }

  private onCanvas(area: Rect): ScreenRect {
    const { x, y, width, height } = this.plane.box(area);
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    const [right, bottom] = [
      Math.min(x + width, this.plane.size[0]),
      Math.min(y + height, this.plane.size[1]),
    ];
    return { x: left, y: top, width: right - left, height: bottom - top };
  }
}
