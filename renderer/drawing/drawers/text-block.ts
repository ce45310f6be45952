import type { ComponentValue, Rgba, uiText } from '../../../core/components';
import type { Vec2 } from '../../../core/math/transform';
import { anchorDirection, textContent } from '../../../core/ui';
import { context2d, Picture } from '../assets/picture';

export type TextStyle = ComponentValue<typeof uiText>;

/** Text is measured at this size in pixels, and scaled. */
const EM = 100;
const MAX_SIDE = 4096;

interface Line {
  readonly text: string;
  readonly width: number;
  /** It ends where the author broke it, so it is not stretched when justified. */
  readonly last: boolean;
}

const blocks = new WeakMap<TextStyle, TextBlock>();
let measurer: OffscreenCanvasRenderingContext2D | undefined;

/** Never 0, since it is divided by. */
const largestSize = ({ font_size }: TextStyle): number => Math.max(font_size, 1e-6);

export function cssColor([red, green, blue, alpha]: Rgba): string {
  return `rgb(${red * 255} ${green * 255} ${blue * 255} / ${alpha})`;
}

/** Text broken into lines and measured, in the units of its style. */
export class TextBlock {
  readonly size: Vec2;
  /** How far outlines, shadows and tall glyphs may reach beyond `size`. */
  readonly padding: number;
  private readonly lines: readonly Line[];
  private readonly fontSize: number;

  /** The same block for the same style and font. */
  static of(style: TextStyle, family: string): TextBlock {
    let block = blocks.get(style);
    if (block?.family !== family) blocks.set(style, (block = new TextBlock(style, family)));
    return block;
  }

  private constructor(
    private readonly style: TextStyle,
    private readonly family: string,
  ) {
    const { bounds, auto_size, outline, shadow } = style;
    const largest = largestSize(style);
    for (let fontSize = largest; ; fontSize = Math.max(fontSize * 0.94, auto_size.min)) {
      this.fontSize = fontSize;
      this.lines = this.breakLines();
      const widest = this.lines.reduce((most, { width }) => Math.max(most, width), 0);
      const height = this.lines.length * this.lineHeight;
      this.size = [bounds[0] || widest, bounds[1] || height];
      const fits = widest <= this.size[0] + 1e-6 && height <= this.size[1] + 1e-6;
      if (fits || !auto_size.enabled || fontSize <= Math.max(auto_size.min, largest / 50)) break;
    }
    this.padding = this.fontSize / 3 + outline.width + Math.hypot(...shadow.offset) + shadow.softness * 2;
  }

  /** The block and its padding, at about `density` pixels to a unit. */
  picture(density: number): Picture {
    const [width, height] = this.size.map((side) => side + 2 * this.padding);
    const scale = Math.min(density, MAX_SIDE / Math.max(width, height));
    const [columns, rows] = [width, height].map((side) => Math.max(1, Math.ceil(side * scale)));
    const paint = (context: OffscreenCanvasRenderingContext2D): void => {
      const unit = this.fontSize / EM;
      context.scale((columns / width) * unit, (rows / height) * unit);
      context.translate(this.padding / unit, this.padding / unit);
      this.paint(context, unit, scale);
    };
    return Picture.paint(columns, rows, paint, true);
  }

  private get lineHeight(): number {
    return (this.style.line_height * this.fontSize) / largestSize(this.style) || this.fontSize * 1.25;
  }

  private setFont(context: OffscreenCanvasRenderingContext2D): void {
    const { italic, bold, letter_spacing } = this.style;
    context.font = `${italic ? 'italic ' : ''}${bold ? 'bold ' : ''}${EM}px ${this.family}`;
    context.letterSpacing = `${(letter_spacing / this.fontSize) * EM}px`;
  }

  private breakLines(): Line[] {
    const context = (measurer ??= context2d(new OffscreenCanvas(1, 1)));
    this.setFont(context);
    const { wrap, bounds } = this.style;
    const widthOf = (text: string): number => (context.measureText(text).width * this.fontSize) / EM;
    const lines: Line[] = [];
    const end = (text: string, last: boolean): number => lines.push({ text, width: widthOf(text), last });
    for (const paragraph of textContent(this.style).split(/\r?\n/)) {
      const wraps = wrap !== 'none' && bounds[0] > 0;
      let line = '';
      for (const piece of !wraps ? [paragraph] : wrap === 'word' ? paragraph.split(/(?<= )/) : paragraph) {
        if (line !== '' && widthOf((line + piece).trimEnd()) > bounds[0]) {
          end(line.trimEnd(), false);
          line = '';
        }
        line += piece;
      }
      end(line, true);
    }
    return lines;
  }

  private paint(context: OffscreenCanvasRenderingContext2D, unit: number, pixelsPerUnit: number): void {
    const { line_align, anchor, outline, shadow, color, visible } = this.style;
    const [towardsX, towardsY] = anchorDirection(anchor);
    const side = { follow: (towardsX + 1) / 2, left: 0, justify: 0, center: 0.5, right: 1 }[line_align];
    const top = ((this.size[1] - this.lines.length * this.lineHeight) * (1 - towardsY)) / 2;
    this.setFont(context);
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText('');
    context.lineJoin = 'round';
    context.lineWidth = (outline.width * 2) / unit;
    context.strokeStyle = cssColor(outline.color);
    context.fillStyle = cssColor(color);
    if (shadow.softness > 0 || shadow.offset.some((shift) => shift !== 0)) {
      context.shadowColor = cssColor(shadow.color);
      context.shadowOffsetX = shadow.offset[0] * pixelsPerUnit;
      context.shadowOffsetY = -shadow.offset[1] * pixelsPerUnit;
      context.shadowBlur = shadow.softness * pixelsPerUnit;
    }
    for (const pass of outline.width > 0 ? (['strokeText', 'fillText'] as const) : (['fillText'] as const)) {
      let remaining = visible < 0 ? Infinity : Math.floor(visible);
      this.lines.forEach(({ text, width, last }, index) => {
        const spare = this.size[0] - width;
        const gaps = line_align === 'justify' && !last ? text.split(' ').length - 1 : 0;
        context.wordSpacing = `${gaps > 0 ? spare / gaps / unit : 0}px`;
        const shown = [...text].slice(0, remaining);
        remaining -= shown.length;
        const baseline = (top + (index + 0.5) * this.lineHeight) / unit + (ascent - descent) / 2;
        context[pass](shown.join(''), (spare * side) / unit, baseline);
      });
      context.shadowColor = 'transparent';
    }
  }
}
