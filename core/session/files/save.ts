import { KilnError } from '../../base/problem';
import { finish, type Steps } from '../../base/steps';
import { imagesOfSheet, type Project } from '../../content';
import { checkLimit } from '../../base/limits';
import { documentKindOf } from '../../document';
import { concatBytes, sizeOf } from '../../json/text';
import { checkOpens } from '../../prefab/opens';
import { checkNewPaths, fileKindOf, type FileWrite, type FlowingWrite, insideProject } from '../../project';
import { readSheet } from '../../sheet';
import { prepareForFolder } from '../assets/move';
import { rewriteProject } from '../assets/rewrites';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { kindOfDocument } from './document-files';

/** Throws if one of these files lies outside the project, or gets a name that is refused, or would not open. */
export function* checkWrites(project: Project, writes: readonly FileWrite[]): Steps {
  const { index, files } = project;
  const judged = writes.filter(({ content, asIs }) => content && !asIs);
  // Reading refuses a link that leads out. A sheet has no name of its own: it takes its image's.
  const isNew = ({ path }: FileWrite): boolean =>
    !index.has(path) &&
    !files.read(path) &&
    !(fileKindOf(path) === 'sheet' && imagesOfSheet(project, path).length > 0);
  checkNewPaths(index, judged.filter(isNew));
  for (const [done, { path, content = [], document }] of judged.entries()) {
    if (done > 0) yield done / judged.length;
    checkLimit('fileBytes', sizeOf(content), { file: path });
    if (documentKindOf(path)) checkOpens(path, content, project.prefabs.libraryFor(path), document);
    else if (fileKindOf(path) === 'sheet') readSheet(concatBytes(content), path);
  }
}

export function unsavedPaths(session: Session): string[] {
  return [...session.documents.filter(({ dirty }) => dirty), ...session.scripts.unsaved].map(
    ({ path }) => path,
  );
}

/** `record` runs between the write and the news of it, so that Kiln knows its own file when it hears. */
function write(session: Session, writes: readonly FlowingWrite[], record: () => void): void {
  if (writes.length === 0) return;
  const { files } = session;
  if (files.stream) files.stream(writes);
  else files.write(writes.map((each) => ({ ...each, content: each.content && [...each.content] })));
  record();
  session.filesChanged({ present: writes.map(({ path }) => path), removed: [] }, { own: true });
}

/** Writes the edited scripts and then those of the documents that are unsaved: all, or none. */
export function save(session: Session, documents: readonly OpenDocument[], { upgrade = false } = {}): void {
  const files = documents
    .filter(({ failure }) => !failure)
    .map((document) => session.documentFiles.fileOf(document));
  for (const file of files) {
    file.refresh();
    session.builders.of(file.document).targets.writeVerifiedStamps();
  }
  const unsaved = files.filter(({ needsSave }) => needsSave);
  for (const file of unsaved) file.checkSave(upgrade);
  const scripts = session.scripts
    .pendingWrites()
    .map((script) => ({ ...script, inPlace: session.index.has(script.path) }));
  const writes = unsaved.map((file) => file.serialise());
  write(session, [...scripts, ...writes], () =>
    unsaved.forEach((file, index) => file.saved(writes[index].content)),
  );
  session.undoneRooms.clear(documents);
  session.guard(() =>
    session.movedEntities.follow((rewrite) =>
      finish(rewriteProject(session, { label: 'Follow moved entities', rewrite })),
    ),
  );
}

/** Moves a document to another file of the project, replacing what is there. The old file stays as it is. */
export function saveAs(session: Session, document: OpenDocument, destination: string): void {
  const path = insideProject(destination);
  if (kindOfDocument(path) !== document.kind) {
    throw new KilnError('not-a-document', `The name must end in .${document.kind}.`, { file: path });
  }
  if (path !== document.path) checkNewPaths(session.index, [{ path }]);
  const replaced = session.documentAt(path);
  if (replaced !== document && replaced?.dirty) {
    throw new KilnError('unsaved', 'That file is open with unsaved edits. Close it first.', { file: path });
  }
  prepareForFolder(session, document, path);
  const file = session.documentFiles.fileOf(document);
  const { content } = file.serialise(path);
  write(session, [{ path, content }], () => {
    if (replaced && replaced !== document) session.removeDocument(replaced);
    document.path = path;
    file.saved(content);
  });
}
