/** Edits of a tilemap as Kiln first saved them, by index into `tiles` and `palette`. They are read as cells. */
import { kilnTilemap, tilemap } from '../components';
import { getPath, isJsonArray, type Json, type JsonArray, type JsonObject } from '../json/value';
import { cellPatch, type CellEntry, type CellPatch } from './cells';
import { diffCells, gridOf } from './grid';
import { paletteValues, tilemapCodec, tileValue } from './tilemap';

export interface IndexedEdit {
  /** The components with the edit written into them, member by member. They need not hold a sound map. */
  readonly written: JsonObject;
  /** The entries that the edit gives, by index. Absent if it gives the whole list. */
  readonly entries?: ReadonlyMap<number, Json | undefined>;
  /** Whether the edit says how long the palette is, as one that adds to it does. */
  readonly lengthens: boolean;
}

/** The cells that such an edit painted on `base`. Of a whole list, those in which it differs. */
export function indexedCells(base: JsonObject, { written, entries, lengthens }: IndexedEdit): CellPatch {
  const grid = gridOf(base);
  const map = tilemap.of(written);
  if (!grid || !map) return {};
  const [columns, rows] = [grid.right - grid.left, grid.bottom - grid.top];
  const values = paletteValues(written);
  const read = (list: Iterable<readonly [number, Json | undefined]>, width: number): CellEntry[] =>
    Array.from(list, ([index, entry]) => [
      grid.left + (index % width),
      grid.top + Math.floor(index / width),
      tileValue(values, entry),
    ]);
  const resized = map.columns !== columns || map.rows !== rows;

  // A palette that was changed alone, and gained nothing, was changed in order to change the map.
  const swaps = entries?.size === 0 && !lengthens;
  if (entries && !resized && !swaps) return columns > 0 ? cellPatch(read(entries, columns)) : {};
  if (gridOf(written)) return diffCells(base, written)?.value ?? {};
  // The base has changed its size since, so the list fits it no longer.
  const tiles = getPath(written, [tilemap.type, 'tiles']);
  if (!isJsonArray(tiles)) return {};
  const changed = (width: number): CellEntry[] =>
    read(entries ?? tiles.entries(), width).filter(
      ([column, row, value]) => value !== (grid.at(column, row) ?? ''),
    );
  const candidates = map.columns !== columns ? [map.columns] : widthsOf(tiles);
  const [best = []] = candidates
    .filter((width) => width > 0)
    .map(changed)
    .sort((a, b) => a.length - b.length);
  return cellPatch(best);
}

function widthsOf({ length }: JsonArray): number[] {
  const widths: number[] = [];
  for (let width = 1; width * width <= length; width++)
    if (length % width === 0) widths.push(length / width, width);
  return widths;
}

/** Whether a path in an entity's components leads into a tilemap's encoding. */
export function isIndexedPath([key, member]: readonly (string | number)[]): boolean {
  return (
    (key === tilemap.type || key === kilnTilemap.type) && tilemapCodec.encoding[key].includes(String(member))
  );
}
