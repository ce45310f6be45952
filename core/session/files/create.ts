import { KilnError } from '../../base/problem';
import { DocumentWriter, emptyDocument, type EntityDocument } from '../../document';
import { float } from '../../json/number';
import { IDENTITY } from '../../math';
import { checkNewPaths, extensionOf, fileNameOf, joinPath, insideProject } from '../../project';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { kindOfDocument } from './document-files';

export const CAMERA: EntityDocument = {
  id: 'camera',
  name: 'Camera',
  transform: { ...IDENTITY, position: [0, 0, 10] },
  components: {
    'sindri.camera': { projection: 'orthographic', vertical_size: float(12), near: 0.1, far: float(100) },
  },
  disabled: false,
  editor: { order: 0 },
};

/** A new scene has a camera, so that it can be played at once. */
export function createDocument(session: Session, wanted: string): OpenDocument {
  const path = insideProject(wanted);
  const kind = kindOfDocument(path);
  if (session.files.read(path))
    throw new KilnError('file-exists', 'That file exists already.', { file: path });
  const scene = { metadata: { editor: { drawOrder: 'hierarchy' } }, entities: [CAMERA] };
  const document = { ...emptyDocument(kind), ...(kind === 'scene' && scene) };
  session.writeFiles([{ path, content: new DocumentWriter().write(document) }]);
  return session.documentFiles.open(path);
}

/** Writes `name` into `folder`, as `name 2`, `name 3` and so on if it is taken. */
export function addFile(session: Session, folder: string, name: string, bytes: Uint8Array): string {
  const wanted = insideProject(joinPath(folder, fileNameOf(insideProject(name))));
  const split = wanted.length - extensionOf(wanted).length;
  const isTaken = (path: string): unknown => session.files.read(path) ?? session.index.resolve(path, '');
  let path = wanted;
  for (let copy = 2; isTaken(path); copy++) path = `${wanted.slice(0, split)} ${copy}${wanted.slice(split)}`;
  checkNewPaths(session.index, [{ path }]);
  session.writeFiles([{ path, content: [bytes], asIs: true }]);
  return path;
}
