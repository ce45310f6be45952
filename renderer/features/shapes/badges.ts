import type { Vec2 } from '../../../core/math';
import { LABEL_FONT, type Pen } from '../../shell/tools/pen';
import { iconPicture } from './icon-pictures';

export interface Badge {
  /** The entity's place on the screen, and how far below it the badge would like to be. */
  readonly at: Vec2;
  readonly drop: number;
  readonly colour: string;
  readonly icons: readonly string[];
  readonly text: string;
}

const [ICON, HEIGHT, GAP] = [14, 20, 4];
/** The screen is taken up in squares of this side. */
const CELL = 4;
/** How many rows further down a badge may go to get clear of others. */
const MOST_ROWS = 4;

/** No two overlap: a later one moves down, then drops its text, and then is left out. */
export function drawBadges(pen: Pen, badges: readonly Badge[]): void {
  const { canvas } = pen;
  canvas.font = LABEL_FONT;
  const taken = new Set<number>();
  const claim = (left: number, top: number, width: number): boolean => {
    const cells: number[] = [];
    for (let row = Math.floor(top / CELL); row * CELL < top + HEIGHT; row++) {
      for (let column = Math.floor(left / CELL); column * CELL < left + width; column++)
        if (taken.has(cells[cells.push(row * 2 ** 16 + column) - 1])) return false;
    }
    for (const cell of cells) taken.add(cell);
    return true;
  };
  const placed = badges.flatMap((badge) => {
    const pictures = badge.icons.flatMap((icon) => iconPicture(icon) ?? []);
    for (const text of new Set([badge.text, ''])) {
      const words = text ? canvas.measureText(text).width + GAP + 2 : 0;
      const width = Math.max(HEIGHT, GAP + pictures.length * (ICON + GAP) + words);
      for (let row = 0; row <= MOST_ROWS; row++) {
        const left = Math.round(badge.at[0] - width / 2);
        const top = Math.round(badge.at[1] + badge.drop) + row * (HEIGHT + CELL);
        if (claim(left, top, width)) return { ...badge, pictures, text, left, top, width, moved: row > 0 };
      }
    }
    return [];
  });
  for (const { at, top, colour, moved } of placed)
    if (moved) pen.line([at, [at[0], top]], colour, { halo: true });
  for (const { pictures, text, left, top, width, colour } of placed) {
    canvas.beginPath();
    canvas.roundRect(left, top, width, HEIGHT, 5);
    Object.assign(canvas, { fillStyle: '#14161ae0', strokeStyle: colour, lineWidth: 1.5 }).fill();
    canvas.stroke();
    pictures.forEach((picture, index) =>
      canvas.drawImage(picture, left + GAP + index * (ICON + GAP), top + 3, ICON, ICON),
    );
    canvas.fillStyle = '#fff';
    canvas.fillText(text, left + GAP + 1 + pictures.length * (ICON + GAP), top + 14);
  }
}
