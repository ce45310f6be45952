/**
 * The engine's grid always fills its image, and Kiln's, which knows its cell size, may leave a strip over. Such a
 * grid is saved as free sprites, with `editor.grid` to put it together again.
 */
import { z } from 'zod';
import { plainJson, getKey, type Json } from '../json/value';
import { sameNumbers } from '../math/transform';
import { withEditorKey } from './editor-section';
import { filledCell, sheetFrames } from './frames';
import type { Sheet, SheetGrid } from './types';

const pair = z.tuple([z.number().nonnegative(), z.number().nonnegative()]);
const cellSchema = z.tuple([z.int().positive(), z.int().positive()]);
const gridSchema = z.object({
  columns: z.int().positive(),
  rows: z.int().positive(),
  margin: pair.optional(),
  spacing: pair.optional(),
  names: z.array(z.string()).optional(),
});

function fills(grid: SheetGrid, { size }: Sheet): boolean {
  const image = grid.size ?? size;
  return (
    !!image && ([0, 1] as const).every((axis) => grid.cell?.[axis] === filledCell(grid, axis, image[axis]))
  );
}

export function toEngineForm(sheet: Sheet): Sheet {
  const { grid } = sheet;
  const size = grid?.size ?? sheet.size;
  if (!grid?.cell || !size) return sheet;
  const withCell = withEditorKey(sheet, 'cell', grid.cell);
  if (fills(grid, sheet)) return withCell;
  const { columns, rows, margin, spacing, names } = grid;
  return withEditorKey(
    { ...withCell, size, grid: undefined, sprites: Object.fromEntries(sheetFrames(sheet)) },
    'grid',
    plainJson({ columns, rows, margin, spacing, names } as Json),
  );
}

/** What another tool has changed since is believed, rather than what Kiln noted. */
export function fromEngineForm(saved: Sheet): Sheet {
  const cell = cellSchema.safeParse(plainJson(saved.editor?.cell)).data;
  if (!cell) return saved;
  const sheet = withEditorKey(withEditorKey(saved, 'cell', undefined), 'grid', undefined);
  if (sheet.grid)
    return fills({ ...sheet.grid, cell }, sheet) ? { ...sheet, grid: { ...sheet.grid, cell } } : sheet;

  const { size, sprites = {} } = sheet;
  const noted = gridSchema.safeParse(plainJson(saved.editor?.grid)).data;
  if (!noted || !size || noted.columns * noted.rows > Object.keys(sprites).length) return sheet;
  const grid = { ...noted, size, cell };
  const cells = sheetFrames({ grid });
  const intact = [...cells].every(([name, rect]) => sameNumbers(rect, getKey(sprites, name) ?? []));
  if (!intact || cells.size < grid.columns * grid.rows) return sheet;
  const free = Object.entries(sprites).filter(([name]) => !cells.has(name));
  return { ...sheet, grid, sprites: free.length > 0 ? Object.fromEntries(free) : undefined };
}
