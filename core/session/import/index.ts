import { KilnError } from '../../base/problem';
import type { Steps } from '../../base/steps';
import { documentKindOf } from '../../document';
import { projectSource } from '../../import';
import { fileNameOf, insideProject } from '../../project';
import type { ImportReport } from '../../protocol/features/import';
import { MAX_ATTEMPTS, unsettled } from '../jobs';
import type { Session } from '../session';
import { checkedImport, type CheckedImport, type ImportOrder } from './plan';

export function installImport(session: Session): void {
  session.handle('import.map', ({ map, ...destination }) =>
    importMap(session, { map: insideProject(map), ...destination }),
  );
}

/** Converts while the user goes on editing, and then writes all the files or none. */
export function importMap(session: Session, order: ImportOrder): Promise<ImportReport> {
  const { jobs, files, hooks, importer } = session;
  const changed = new Set<string>();
  const stopListening = hooks.filesChanged.on(({ paths }) => paths.forEach((path) => changed.add(path)));
  return jobs
    .run(`Importing ${fileNameOf(order.map.replaceAll('\\', '/'))}`, async (job) => {
      for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
        changed.clear();
        const plan = await (importer
          ? job.elsewhere(importer(order))
          : job.beside(checkedImport(files, order, projectSource)));
        const news = (): string[] => [...changed].filter((path) => plan.consulted.has(path));
        const report = await job.alone(
          () => write(session, plan, news()),
          () => news().length,
        );
        if (report) return report;
      }
      throw unsettled();
    })
    .finally(stopListening);
}

/** Undefined if the plan must be made again, since it read one of the files that have `changed`. */
function* write(session: Session, plan: CheckedImport, changed: string[]): Steps<ImportReport | undefined> {
  const { writes, scene, entities, notes } = plan;
  for (const { path: file } of writes) {
    if (session.documentAt(file)?.dirty)
      throw new KilnError('unsaved', 'This scene has unsaved changes. Save or close it first.', { file });
    if (changed.includes(file) && documentKindOf(file))
      throw new KilnError('file-changed', 'That file was written during the import, and is left as it is.', {
        file,
      });
  }
  if (changed.length > 0) return undefined;
  yield* session.putFiles(writes);
  session.announce(writes);
  return { scene, entities, notes, added: writes.slice(1).map(({ path }) => path) };
}
