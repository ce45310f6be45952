/** The project as it would be with everything saved. */
import type { Project } from '../content';
import { writeDocument } from '../document';
import { collapseWorld } from '../prefab';
import type { OpenDocument } from './open-document';
import type { Session } from './session';

/** By path, what makes a text. A large scene's is slow to make, and few are read. */
export type UnsavedTexts = ReadonlyMap<string, () => string>;

/** Of the edited scripts, and of the documents that `counts` picks. */
export function unsavedTexts(
  session: Session,
  counts = ({ dirty }: OpenDocument): boolean => dirty,
): UnsavedTexts {
  const texts = new Map(session.scripts.unsaved.map(({ path, text }) => [path, () => text]));
  for (const open of session.documents)
    if (counts(open) && !open.failure)
      texts.set(open.path, () => writeDocument(collapseWorld(open.world, open.kind)));
  return texts;
}

export function projectAsEdited(session: Session, texts = unsavedTexts(session)): Project {
  return session.project.withTexts((path) => texts.get(path)?.());
}

/** The texts themselves, as they are now. */
export function madeTexts(texts: UnsavedTexts): Map<string, string> {
  return new Map(Array.from(texts, ([path, text]) => [path, text()]));
}
