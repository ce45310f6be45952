/** Stamps are saved by name in their sheet, under `editor.stamps`, so every map of that image has them. */
import { cellRuns, cellValue, readCellValue, patchOver, renameCells } from '../fields';
import { areaBlock, blockArea, spanFrom } from '../grid';
import { getKey, isJsonObject, withKey, type Json } from '../json/value';
import type { Sheet } from '../sheet';
import { withEditorKey } from '../sheet/editor-section';
import { makeStamp, type Stamp } from './stamp';

export const MAX_STAMP_CELLS = 65_536;

function savedIn(sheet: Sheet): Record<string, Json> {
  return isJsonObject(sheet.editor?.stamps) ? sheet.editor.stamps : {};
}

/** Whatever is malformed is left out, and stays in the file. */
export function stampsOf(sheet: Sheet): Map<string, Stamp> {
  const stamps = Object.entries(savedIn(sheet)).flatMap(([name, saved]): [string, Stamp][] => {
    const runs = isJsonObject(saved) ? cellRuns(saved).filter(({ value }) => value !== '') : [];
    const { column, row, columns, rows } = areaBlock(runs);
    if (!isJsonObject(saved) || runs.length === 0 || Math.min(column, row) < 0) return [];
    if ((column + columns) * (row + rows) > MAX_STAMP_CELLS) return [];
    const stamp = makeStamp(column + columns, row + rows, (cell) => {
      const run = runs[spanFrom(runs, cell)];
      const tile = run?.row === cell[1] && run.first <= cell[0] ? readCellValue(run.value) : null;
      return tile && { frame: tile.name, flips: tile.flips };
    });
    const shifted = getKey(saved, 'shifted');
    return [[name, typeof shifted === 'boolean' ? { ...stamp, shifted } : stamp]];
  });
  return new Map(stamps);
}

/** The stamps follow frames that get other names. */
export function withStampsRenamed(sheet: Sheet, rename: (frame: string) => string | undefined): Sheet {
  const stamps = Object.entries(savedIn(sheet)).map(
    ([name, saved]) =>
      [name, isJsonObject(saved) ? { ...saved, ...renameCells(saved, rename) } : saved] as const,
  );
  return stamps.length > 0 ? withEditorKey(sheet, 'stamps', Object.fromEntries(stamps)) : sheet;
}

/** No stamp removes the name. */
export function withStamp(sheet: Sheet, name: string, stamp?: Stamp): Sheet {
  const valueAt = (column: number, row: number): string | undefined => {
    const tile = stamp!.tiles[row * stamp!.columns + column];
    return tile ? cellValue(tile.frame, tile.flips) : undefined;
  };
  const saved =
    stamp &&
    withKey<Json>(patchOver(blockArea({ column: 0, row: 0, ...stamp }), valueAt), 'shifted', stamp.shifted);
  return withEditorKey(sheet, 'stamps', withKey<Json>(savedIn(sheet), name, saved));
}
