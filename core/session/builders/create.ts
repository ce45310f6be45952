import { KilnError } from '../../base/problem';
import { BUILDER } from '../../build';
import { addEntity, listLast } from '../../edit';
import { encodeText } from '../../json/text';
import { isJsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import {
  folderAsSpelt,
  isDeviceName,
  fileKindOf,
  fileNameOf,
  folderOf,
  joinPath,
  SINDRI_FILE,
} from '../../project';
import type { Session } from '../session';
import type { LiveBuilds } from './live-builds';

/** A target that is there already, or the place for a new one. */
interface Destination {
  readonly target?: string;
  readonly position?: Vec2;
}

export function createBuilder(
  session: Session,
  builds: LiveBuilds,
  name: string,
  text: string,
  to: Destination,
): Promise<string> {
  if (to.target !== undefined) builds.targets.require(to.target);
  const path = freePath(session, builds.document.path, name, 'builders', '.ts');
  session.writeFiles([{ path, content: [encodeText(text)] }]);
  return attachBuilder(session, builds, path, name, to);
}

/** Answers with the target's id once it is built. */
export async function attachBuilder(
  session: Session,
  builds: LiveBuilds,
  path: string,
  name: string,
  { target, position }: Destination,
): Promise<string> {
  const { index } = session;
  if (!index.has(path) || fileKindOf(path) !== 'script') {
    throw new KilnError('missing-script', 'The project has no such .ts or .js file.', { file: path });
  }
  const { kind, world, path: document } = builds.document;
  const source = index.referenceTo(path, document);
  let id = target;
  await builds.amend(`Add ${name}`, (tx) => {
    const handle = target === undefined ? addEntity(tx, kind, { name, position }) : world.require(target);
    if (target === undefined) listLast(tx, [handle]);
    const before = world.component(handle, BUILDER);
    tx.setComponent(handle, BUILDER, { seed: 1, ...(isJsonObject(before) && before), source });
    session.guardEdit(builds.document, tx);
    id = world.get(handle).id!;
    return [id];
  });
  return id!;
}

/** In the folder `home`, which in a Sindri project must lie beside the document. */
export function freePath(
  { index }: Session,
  document: string,
  name: string,
  home: string,
  extension: string,
): string {
  const paths = [...index.paths];
  const folder = paths.some((path) => fileNameOf(path) === SINDRI_FILE) ? folderOf(document) : '';
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['builder'];
  const stem = `${folderAsSpelt(index, joinPath(folder, home))}/${words.join('-').slice(0, 40)}`;
  const taken = new Set(paths.map((path) => path.toLowerCase()));
  let path = stem + extension;
  for (let n = 2; taken.has(path.toLowerCase()) || isDeviceName(fileNameOf(path)); n++)
    path = `${stem}-${n}${extension}`;
  return path;
}
