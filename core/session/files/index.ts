import { insideProject } from '../../project';
import { fromBase64 } from '@exodus/bytes/base64.js';
import { KilnError } from '../../base/problem';
import { encodeText } from '../../json/text';
import type { Session } from '../session';
import { addFile, createDocument } from './create';
import { save, unsavedPaths } from './save';

export function installFiles(session: Session): void {
  const files = session.documentFiles;

  session.handle('files.open', ({ path }) => files.open(path).id);
  session.handle('files.create', ({ path }) => createDocument(session, path).id);
  session.handle('files.save', async ({ document, upgrade }) => {
    await session.builders.beforeSave();
    save(session, document === undefined ? [] : [session.document(document)], { upgrade });
  });
  session.handle('files.saveAll', async ({ upgrade }) => {
    await session.builders.beforeSave();
    save(session, session.documents, { upgrade });
  });
  session.handle('files.close', ({ document: id, discard }) => {
    const document = session.document(id);
    if (document.dirty && !discard)
      throw new KilnError('unsaved', 'There are unsaved edits.', { file: document.path });
    session.removeDocument(document);
  });
  session.handle('files.keepMine', ({ document }) => files.fileOf(session.document(document)).keepMine());
  session.handle('files.revert', ({ document }) => files.fileOf(session.document(document)).revert());
  session.handle('files.unsaved', () => unsavedPaths(session));
  session.handle('files.recover', ({ restore }) => session.recovery.recover(restore));
  session.handle('files.write', ({ path, text }) => {
    session.writeFiles([{ path: insideProject(path), content: [encodeText(text)] }]);
  });
  session.handle('files.add', ({ folder, name, base64 }) =>
    addFile(session, folder, name, fromBase64(base64)),
  );
}
