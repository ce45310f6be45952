import { KilnError } from '../../base/problem';
import { DocumentWriter } from '../../document';
import { prefabsWithin } from '../../prefab';
import type { FileWrite } from '../../project';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** Writes again each deleted prefab whose last good version a document still shows. It replaces no file. */
export function restorePrefabs(session: Session, document: OpenDocument): string[] {
  const prefabFiles = session.prefabs;
  const placed = document.world.entities().flatMap(({ instance }) => instance?.prefab ?? []);
  const writes = new Map<string, FileWrite>();
  for (const prefab of prefabsWithin(placed)) {
    const path = prefabFiles.deletedFileOf(prefab, document.path);
    if (path === undefined || session.files.read(path)) continue;
    writes.set(path, { path, content: new DocumentWriter().write(prefab.document!), asIs: true });
  }
  if (writes.size === 0) throw new KilnError('nothing-to-restore', 'This document shows no deleted prefab.');
  session.writeFiles([...writes.values()]);
  return [...writes.keys()];
}
