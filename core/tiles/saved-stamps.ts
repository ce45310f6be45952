/** Stamps are saved by name: in their sheet, under `editor.stamps`, for every map of that image, or in their value grid. */
import { cellRuns, cellValue, readCellValue, patchOver, renameCells } from '../fields';
import { areaBlock, blockArea, spanFrom } from '../grid';
import { getKey, isEmptyObject, isJsonObject, withKey, type Json, type JsonObject } from '../json/value';
import type { Sheet } from '../sheet';
import { withEditorKey } from '../sheet/editor-section';
import { makeStamp, type Stamp } from './stamp';

export const MAX_STAMP_CELLS = 65_536;

function savedIn(sheet: Sheet): Record<string, Json> {
  return isJsonObject(sheet.editor?.stamps) ? sheet.editor.stamps : {};
}

export function stampsOf(sheet: Sheet): Map<string, Stamp> {
  return readStamps(savedIn(sheet));
}

/** Whatever is malformed, or names what `exists` denies, is left out and stays in the file. */
export function readStamps(
  all: JsonObject,
  exists: (name: string) => boolean = () => true,
): Map<string, Stamp> {
  const stamps = Object.entries(all).flatMap(([name, saved]): [string, Stamp][] => {
    const runs = isJsonObject(saved) ? cellRuns(saved).filter(({ value }) => value !== '') : [];
    const { column, row, columns, rows } = areaBlock(runs);
    if (!isJsonObject(saved) || runs.length === 0 || Math.min(column, row) < 0) return [];
    if ((column + columns) * (row + rows) > MAX_STAMP_CELLS) return [];
    const stamp = makeStamp(column + columns, row + rows, (cell) => {
      const run = runs[spanFrom(runs, cell)];
      const tile = run?.row === cell[1] && run.first <= cell[0] ? readCellValue(run.value) : null;
      return tile && exists(tile.name) ? { frame: tile.name, flips: tile.flips } : null;
    });
    const shifted = getKey(saved, 'shifted');
    return [[name, typeof shifted === 'boolean' ? { ...stamp, shifted } : stamp]];
  });
  return new Map(stamps);
}

export function renameInStamps(all: JsonObject, rename: (name: string) => string | undefined): JsonObject {
  const stamps = Object.entries(all).map(
    ([name, saved]) =>
      [name, isJsonObject(saved) ? { ...saved, ...renameCells(saved, rename) } : saved] as const,
  );
  return Object.fromEntries(stamps);
}

/** The stamps follow frames that get other names. */
export function withStampsRenamed(sheet: Sheet, rename: (frame: string) => string | undefined): Sheet {
  const saved = savedIn(sheet);
  return isEmptyObject(saved) ? sheet : withEditorKey(sheet, 'stamps', renameInStamps(saved, rename));
}

export function writeStamp(stamp: Stamp): JsonObject {
  const valueAt = (column: number, row: number): string | undefined => {
    const tile = stamp.tiles[row * stamp.columns + column];
    return tile ? cellValue(tile.frame, tile.flips) : undefined;
  };
  const rows = patchOver(blockArea({ column: 0, row: 0, ...stamp }), valueAt);
  return withKey<Json>(rows, 'shifted', stamp.shifted);
}

/** No stamp removes the name. */
export function withStamp(sheet: Sheet, name: string, stamp?: Stamp): Sheet {
  return withEditorKey(sheet, 'stamps', withKey<Json>(savedIn(sheet), name, stamp && writeStamp(stamp)));
}
