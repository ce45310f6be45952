/** The formats of an export, and the file in which a project lists the exports that each save refreshes. */
import { z } from 'zod';
import { KilnError } from '../base/problem';
import { parseJson } from '../json/parse';

export const ENGINE_FORMATS = ['tmj', 'tmx', 'json'] as const;
export type EngineFormat = (typeof ENGINE_FORMATS)[number];

/** `kiln` is the project's own files, and `web` adds a page that plays them. */
export const exportFormat = z.enum(['kiln', 'web', ...ENGINE_FORMATS]);
export type ExportFormat = z.infer<typeof exportFormat>;

export const EXPORTS_FILE = 'kiln.exports.json';

export const listedExport = z.object({
  source: z.string().min(1).describe("A scene, a prefab or a world map, from the project's folder."),
  format: exportFormat,
  out: z.string().min(1).describe("A folder, from the project's."),
});
export type ListedExport = z.infer<typeof listedExport>;

export const exportsFile = z.object({ format_version: z.literal(1), exports: z.array(listedExport) });

export function isEngineFormat(format: string): format is EngineFormat {
  return ENGINE_FORMATS.some((known) => known === format);
}

export function readListedExports(bytes: Uint8Array | undefined): ListedExport[] {
  if (!bytes) return [];
  const { data, error } = exportsFile.safeParse(parseJson(bytes, EXPORTS_FILE));
  if (data) return data.exports;
  const [{ path, message }] = error.issues;
  throw new KilnError('invalid-exports', `${path.join('.') || 'The file'}: ${message}.`, {
    file: EXPORTS_FILE,
  });
}

export function writeListedExports(exports: readonly ListedExport[]): string {
  return `${JSON.stringify({ format_version: 1, exports }, null, 2)}\n`;
}
