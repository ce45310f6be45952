import { PNG } from 'pngjs';

/** One letter for each colour, so that a sprite can be written as text. */
const PALETTE: Readonly<Record<string, string>> = {
  k: '#33223f',
  w: '#fff8ea',
  c: '#ffdfae',
  o: '#f5913e',
  O: '#cc5c30',
  y: '#ffd94d',
  Y: '#e9a12e',
  e: '#c9ec6e',
  g: '#8ed04f',
  G: '#55ab4c',
  d: '#35804f',
  D: '#245a4a',
  t: '#48c9bb',
  T: '#2b8a92',
  r: '#ea5a52',
  R: '#ad3550',
  p: '#ffa3c2',
  v: '#a688ec',
  V: '#7059bd',
  l: '#8fdcf7',
  L: '#4fa9e0',
  a: '#dca266',
  b: '#ad6f47',
  B: '#85503c',
  n: '#5a3638',
  s: '#d0d0de',
  S: '#9a9ab8',
  u: '#696a90',
};

/** A palette letter, `#rrggbb` or `#rrggbbaa`. */
export type Ink = string;

/** A repeatable number in [0, 1) for a pixel. */
export function grain(x: number, y: number, salt = 0): number {
  let hash = Math.imul(x + 101, 374761393) ^ Math.imul(y + 57, 668265263) ^ Math.imul(salt + 13, 1274126177);
  hash = Math.imul(hash ^ (hash >>> 13), 1274126177);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export class Picture {
  private readonly inks: (Ink | undefined)[];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.inks = new Array<Ink | undefined>(width * height).fill(undefined);
  }

  /** Rows of palette letters, with `.` for clear, standing on the bottom of a square cell. */
  static fromText(text: string, size = 16): Picture {
    const rows = text.trim().split(/\s+/);
    const left = Math.floor((size - rows[0].length) / 2);
    const top = size - rows.length;
    return new Picture(size, size).paint((x, y) => rows[y - top]?.[x - left]?.replace('.', '') || undefined);
  }

  static grid(columns: number, cells: readonly Picture[]): Picture {
    const { width, height } = cells[0];
    const sheet = new Picture(columns * width, Math.ceil(cells.length / columns) * height);
    cells.forEach((cell, index) =>
      sheet.stamp(cell, (index % columns) * width, Math.floor(index / columns) * height),
    );
    return sheet;
  }

  at(x: number, y: number): Ink | undefined {
    return this.holds(x, y) ? this.inks[y * this.width + x] : undefined;
  }

  set(x: number, y: number, ink: Ink | undefined): this {
    if (this.holds(x, y)) this.inks[y * this.width + x] = ink;
    return this;
  }

  /** Sets each pixel for which `brush` gives an ink. The brush sees the picture as it was before. */
  paint(brush: (x: number, y: number) => Ink | undefined): this {
    const painted = this.inks.map(
      (ink, index) => brush(index % this.width, Math.floor(index / this.width)) ?? ink,
    );
    painted.forEach((ink, index) => (this.inks[index] = ink));
    return this;
  }

  fill(left: number, top: number, width: number, height: number, ink: Ink): this {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.set(x, y, ink);
    return this;
  }

  /** A disc lit from the upper left, with `inks` running from light to dark. */
  ball(centreX: number, centreY: number, radius: number, inks: readonly Ink[], roughness = 0): this {
    for (let y = Math.floor(centreY - radius - 2); y <= centreY + radius + 2; y++) {
      for (let x = Math.floor(centreX - radius - 2); x <= centreX + radius + 2; x++) {
        const [dx, dy] = [x + 0.5 - centreX, y + 0.5 - centreY];
        const jitter = (grain(x >> 1, y >> 1) - 0.5) * roughness;
        if (Math.hypot(dx, dy) > radius + jitter) continue;
        const shade = (Math.hypot(dx + radius * 0.35, dy + radius * 0.55) + jitter * 1.5) / (radius * 1.6);
        this.set(x, y, inks[Math.max(0, Math.min(inks.length - 1, Math.floor(shade * inks.length)))]);
      }
    }
    return this;
  }

  stamp(other: Picture, left = 0, top = 0): this {
    for (let y = 0; y < other.height; y++) {
      for (let x = 0; x < other.width; x++) if (other.at(x, y)) this.set(left + x, top + y, other.at(x, y));
    }
    return this;
  }

  outline(ink: Ink = 'k'): this {
    return this.paint((x, y) =>
      !this.at(x, y) && (this.at(x - 1, y) || this.at(x + 1, y) || this.at(x, y - 1) || this.at(x, y + 1))
        ? ink
        : undefined,
    );
  }

  toPng(): Buffer {
    const png = new PNG({ width: this.width, height: this.height });
    this.inks.forEach((ink, index) => {
      if (ink) png.data.write((PALETTE[ink] ?? ink).slice(1).padEnd(8, 'f'), index * 4, 'hex');
    });
    return PNG.sync.write(png);
  }

  private holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}

/** An image file, with the contents of its `.sheet` if it has frames. */
export interface Artwork {
  readonly picture: Picture;
  readonly sheet?: object;
}

export function sheetOf(
  columns: number,
  frames: Readonly<Record<string, Picture>>,
  more: object = {},
): Artwork {
  const names = Object.keys(frames);
  return {
    picture: Picture.grid(columns, Object.values(frames)),
    sheet: { format_version: 1, grid: { columns, rows: Math.ceil(names.length / columns), names }, ...more },
  };
}
