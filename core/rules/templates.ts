/** Rules that nobody has to click together: a whole group from a layout of tiles, or one rule from an example. */
import { readCellValue } from '../fields';
import { TERRAIN_LAYOUTS, type TerrainLayout } from '../sheet';
import { squareOf } from './edits';
import type { Cells } from './evaluate';
import type { Rule } from './format';
import { writeTerm, type Term } from './terms';

export type NewRule = Omit<Rule, 'id'>;

/** Tiles that lie on the corners between cells do not suit rules, which draw for a cell. */
export const RULE_LAYOUTS: readonly TerrainLayout[] = Object.values<TerrainLayout>(TERRAIN_LAYOUTS).filter(
  (layout) => layout !== TERRAIN_LAYOUTS.corners,
);

/** The bit of a layout's masks for each cell of a 3 × 3 pattern. The middle has none. */
const PLACES = [7, 0, 1, 6, undefined, 2, 5, 4, 3];

/**
 * Rules that draw `subject` with the tiles of a layout. `frameAt` counts from the layout's top left. What lies off the
 * grid counts as `outside`, so ground that reaches the edge goes on past it.
 */
export function rulesFromLayout(
  layout: TerrainLayout,
  subject: Omit<Term, 'forbids'>,
  outside: string,
  frameAt: (column: number, row: number) => string | undefined,
): NewRule[] {
  const [is, isNot] = [false, true].map((forbids) => writeTerm({ ...subject, forbids }));
  const hasCorners = layout.kinds[0] !== 'edge';
  // A block has no tiles for thin shapes, so its rules ask only for the gaps, and the nearest one stands in.
  const isLenient = layout === TERRAIN_LAYOUTS.block;
  const rules = layout.masks.flatMap((mask, slot): NewRule[] => {
    const frame = frameAt(slot % layout.columns, Math.floor(slot / layout.columns));
    if (mask === null || frame === undefined) return [];
    const has = (place: number): boolean => (mask & (1 << (place & 7))) !== 0;
    const pattern = squareOf(3, (column, row) => {
      const place = PLACES[row * 3 + column];
      if (place === undefined) return is;
      if (place % 2 === 1 && !(hasCorners && has(place - 1) && has(place + 1))) return '';
      if (!has(place)) return isNot;
      return isLenient || (layout === TERRAIN_LAYOUTS.inner && place % 2 === 1) ? '' : is;
    });
    return [{ pattern, outside, tiles: [frame] }];
  });
  const gaps = ({ pattern }: NewRule): number => pattern.flat().filter((term) => term === isNot).length;
  return rules.sort((a, b) => gaps(b) - gaps(a));
}

/** A rule that draws a tile wherever the cells round about are as they are round this one. */
export function ruleFromExample(
  cells: Cells,
  column: number,
  row: number,
  tile: { name: string; flips: number },
): NewRule {
  // The rule has the tile as it is drawn, and so the pattern as it would be unflipped.
  const [across, down] = [tile.flips & 1 ? -1 : 1, tile.flips & 2 ? -1 : 1];
  const pattern = squareOf(3, (x, y) => {
    const cell = cells.at(column + (x - 1) * across, row + (y - 1) * down);
    if (cell === undefined) return '';
    const name = readCellValue(cell)?.name;
    return writeTerm(
      name === undefined ? { kind: 'any', name: '', forbids: true } : { kind: 'value', name, forbids: false },
    );
  });
  return { pattern, tiles: [tile.name], flip_x: across < 0 || undefined, flip_y: down < 0 || undefined };
}
