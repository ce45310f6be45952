/** The text of a project's files, as saved and as it stands in the editor. */
import { writeDocument } from '../../document';
import { decodeText } from '../../json/text';
import { collapseWorld } from '../../prefab';
import type { Session } from '../session';

export function savedText(session: Session, file: string): string | undefined {
  const bytes = session.files.read(file);
  return bytes && decodeText(bytes, file);
}

/** By path: the documents and scripts that have unsaved edits. */
export function unsavedTexts(session: Session): Map<string, string> {
  const texts = new Map(session.scripts.unsaved.map(({ path, text }) => [path, text]));
  for (const { path, kind, world, dirty, failure } of session.documents) {
    if (dirty && !failure) texts.set(path, writeDocument(collapseWorld(world, kind)));
  }
  return texts;
}
