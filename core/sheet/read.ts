import { z } from 'zod';
import { KilnError } from '../base/problem';
import { getPath, isJsonObject, type JsonObject } from '../json/value';
import { fromEngineForm } from './engine-form';
import { cellName, cellSpan } from './frames';
import { readSideFile } from './side-file';
import { MAX_SHEET_CELLS, SHEET_VERSION, type Sheet, type Terrain } from './types';

const pixels = z.number().nonnegative();
const size = z.tuple([z.number().positive(), z.number().positive()]);
export const sheetSchema = z.object({
  anchor: z.union([z.enum(['center', 'bottom']), z.tuple([z.number(), z.number()])]).nullish(),
  tile_overhang_ratio: z.number().nullish(),
  size: size.nullish(),
  grid: z
    .object({
      columns: z.int().positive(),
      rows: z.int().positive(),
      size: size.nullish(),
      margin: z.tuple([pixels, pixels]).optional(),
      spacing: z.tuple([pixels, pixels]).optional(),
      names: z.array(z.string()).optional(),
    })
    .nullish(),
  sprites: z.record(z.string(), z.tuple([z.number(), z.number(), pixels, pixels])).optional(),
  borders: z.record(z.string(), z.tuple([pixels, pixels, pixels, pixels])).optional(),
  terrains: z.record(z.string(), z.object({ kind: z.string() })).optional(),
});

/** Reads a `.sheet` or a legacy `.sheet.json`. Throws a KilnError that names the cause. */
export function readSheet(source: Uint8Array | string, file?: string): Sheet {
  const { original, data } = readSideFile(source, {
    file,
    kind: 'sheet',
    version: SHEET_VERSION,
    schema: sheetSchema,
  });
  const terrainOf = ([name, { kind }]: [string, { kind: string }]): [string, Terrain] => [
    name,
    { kind, sprites: getPath(original, ['terrains', name, 'sprites']) ?? [] },
  ];
  const editor: JsonObject | undefined = isJsonObject(original.editor) ? original.editor : undefined;
  const sheet: Sheet = {
    anchor: data.anchor ?? undefined,
    tileOverhangRatio: data.tile_overhang_ratio ?? undefined,
    size: data.size ?? undefined,
    grid: data.grid ? { ...data.grid, size: data.grid.size ?? undefined } : undefined,
    sprites: data.sprites,
    borders: data.borders,
    terrains: data.terrains && Object.fromEntries(Object.entries(data.terrains).map(terrainOf)),
    editor,
    original,
  };
  const fault = sheetFault(sheet);
  if (fault) throw new KilnError('invalid-side-file', fault, { file });
  return fromEngineForm(sheet);
}

/** Why a sheet cannot be used, or undefined if it can. */
export function sheetFault({ grid, size, sprites = {}, borders = {} }: Sheet): string | undefined {
  const names = new Set(Object.keys(sprites));
  if (!grid) {
    const hasContent = names.size > 0 || Object.keys(borders).length > 0;
    return hasContent ? undefined : 'A sheet needs a grid or at least one sprite.';
  }
  const cells = grid.columns * grid.rows;
  if (cells > MAX_SHEET_CELLS) return `The grid has ${cells} cells; the limit is ${MAX_SHEET_CELLS}.`;
  const hasGaps = [...(grid.margin ?? []), ...(grid.spacing ?? [])].some((gap) => gap > 0);
  if (hasGaps && !grid.size && !size) return 'A grid with a margin or spacing needs the size of its image.';
  if (cellSpan(grid, 0, 0, size)[1] <= 0 || cellSpan(grid, 1, 0, size)[1] <= 0) {
    return 'The cells of the grid are smaller than a pixel.';
  }
  for (let index = 0; index < cells; index++) {
    const name = cellName(grid, index);
    if (names.has(name)) return `Two frames are named "${name}".`;
    names.add(name);
  }
  return undefined;
}
