/** The record that an export leaves in its folder, by which an export inside the project is told from its own files. */
import { z } from 'zod';
import { parseJson } from '../json/parse';
import { fileNameOf, folderOf, isInside, joinPath, type ProjectFiles } from '../project';
import type { Project } from './project';

export const EXPORT_RECORD = '.kiln-export.json';

const record = z.object({
  format_version: z.literal(1),
  files: z.array(z.object({ export: z.string(), path: z.string(), sha256: z.string() })),
});
export type ExportedFile = z.infer<typeof record>['files'][number];

/** One that cannot be read proves nothing. */
export function readExportRecord(files: ProjectFiles, path = EXPORT_RECORD): ExportedFile[] | undefined {
  try {
    return record.parse(parseJson(files.read(path) ?? '')).files;
  } catch {
    return undefined;
  }
}

/** What exports wrote into folders below `folder`. A change to one of these would pass for the user's, and stop the next export. */
export function exportedPaths({ files, index }: Pick<Project, 'files' | 'index'>, folder = ''): Set<string> {
  const exported = new Set<string>();
  for (const path of index.paths) {
    if (fileNameOf(path) !== EXPORT_RECORD || folderOf(path) === folder || !isInside(path, folder)) continue;
    exported.add(path);
    for (const file of readExportRecord(files, path) ?? []) exported.add(joinPath(folderOf(path), file.path));
  }
  return exported;
}

/** The files in a folder, less the exports below it. */
export function authoredPaths(project: Pick<Project, 'files' | 'index'>, folder = ''): string[] {
  const exported = exportedPaths(project, folder);
  return [...project.index.paths].filter((path) => isInside(path, folder) && !exported.has(path));
}
