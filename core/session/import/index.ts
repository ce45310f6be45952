import { insideProject } from '../../project';
import { KilnError } from '../../base/problem';
import { importSteps, projectSource, type ImportRequest } from '../../import';
import type { ImportReport } from '../../protocol/features/import';
import type { Session } from '../session';

export function installImport(session: Session): void {
  session.handle('import.map', ({ map, ...destination }) =>
    importMap(session, {
      source: projectSource(session.files, session.index),
      map: insideProject(map),
      ...destination,
    }),
  );
}

/** Writes all the files of an import, or none. */
export async function importMap(
  session: Session,
  request: Omit<ImportRequest, 'project'>,
): Promise<ImportReport> {
  try {
    const steps = importSteps({ ...request, project: session.files });
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      session.emit('progress', { task: 'import', label: step.value });
      await new Promise((resolve) => setTimeout(resolve));
    }
    const { writes, ...report } = step.value;
    const file = writes.find(({ path }) => session.documentAt(path)?.dirty)?.path;
    if (file !== undefined)
      throw new KilnError('unsaved', 'This scene has unsaved changes. Save or close it first.', { file });
    session.writeFiles(writes);
    return { ...report, added: writes.slice(1).map(({ path }) => path) };
  } finally {
    session.emit('progress', { task: 'import' });
  }
}
