import type { Vec2 } from '../../../core/math';
import type { ScreenRect } from '../../drawing/view/projection';

export interface PenColours {
  readonly accent: string;
  readonly hot: string;
  readonly highlight: string;
  readonly danger: string;
  readonly grid: string;
  readonly axes: readonly string[];
}

interface LineStyle {
  readonly width?: number;
  readonly closed?: boolean;
  readonly alpha?: number;
  /** The opacity of a fill in the same colour. */
  readonly fill?: number;
  /** A dark edge, which keeps the line readable over any art. */
  readonly halo?: boolean;
}

export const LABEL_FONT = '11px "Inter Variable", system-ui, sans-serif';
const HALO = '#000000a0';

/** Of a colour written as `0xrrggbb`. */
export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** Draws over the scene, in screen pixels. */
export class Pen {
  constructor(
    readonly canvas: CanvasRenderingContext2D,
    readonly colours: PenColours,
  ) {}

  line(points: readonly Vec2[], colour: string, style?: LineStyle): void {
    this.lines([points], colour, style);
  }

  lines(
    lines: Iterable<readonly Vec2[]>,
    colour: string,
    { width = 1, closed = false, alpha = 1, fill = 0, halo = false }: LineStyle = {},
  ): void {
    const { canvas } = this;
    canvas.beginPath();
    for (const points of lines) {
      points.forEach(([x, y], index) => (index === 0 ? canvas.moveTo(x, y) : canvas.lineTo(x, y)));
      if (closed) canvas.closePath();
    }
    if (fill > 0) this.fill(colour, fill);
    if (halo) this.stroke(HALO, width + 2, alpha);
    this.stroke(colour, width, alpha);
  }

  box({ x, y, width, height }: ScreenRect, colour: string): void {
    const corners: Vec2[] = [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ];
    this.line(corners, colour, { closed: true, fill: 0.12 });
  }

  arrow(from: Vec2, to: Vec2, colour: string): void {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const corner = (turn: number, reach: number): Vec2 => [
      to[0] + Math.cos(angle + turn) * reach,
      to[1] + Math.sin(angle + turn) * reach,
    ];
    this.line([from, to], colour, { width: 2.5, halo: true });
    this.line([corner(0, 7), corner(2.3, 6), corner(-2.3, 6)], colour, { closed: true, fill: 1, halo: true });
  }

  knob([x, y]: Vec2, shape: 'square' | 'circle' | 'add', colour: string): void {
    const { canvas } = this;
    canvas.beginPath();
    if (shape === 'square') canvas.rect(x - 4.5, y - 4.5, 9, 9);
    else canvas.arc(x, y, shape === 'add' ? 3.5 : 5.5, 0, 2 * Math.PI);
    this.fill(colour, shape === 'add' ? 0.45 : 1);
    this.stroke(HALO, 3, 1);
    this.stroke('#fff', 1, 1);
  }

  /** Text beside the pointer. */
  label([x, y]: Vec2, text: string): void {
    const { canvas } = this;
    canvas.font = LABEL_FONT;
    canvas.beginPath();
    canvas.roundRect(x + 14, y + 14, canvas.measureText(text).width + 12, 20, 4);
    this.fill('#000', 0.75);
    canvas.fillStyle = '#fff';
    canvas.fillText(text, x + 20, y + 28);
  }

  private fill(colour: string, alpha: number): void {
    Object.assign(this.canvas, { fillStyle: colour, globalAlpha: alpha }).fill();
    this.canvas.globalAlpha = 1;
  }

  private stroke(colour: string, width: number, alpha: number): void {
    Object.assign(this.canvas, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha }).stroke();
    this.canvas.globalAlpha = 1;
  }
}
