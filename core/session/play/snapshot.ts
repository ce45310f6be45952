import { KilnError } from '../../base/problem';
import type { Project } from '../../content';
import { writeDocument } from '../../document';
import { collectGame, type GameFiles } from '../../export';
import { collapseWorld } from '../../prefab';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** A document and what it needs to play, with unsaved edits. */
export function snapshotGame(session: Session, document: OpenDocument): GameFiles {
  requireOpened(document);
  const { files, index } = filesAsEdited(session);
  return withoutStaleLines(
    session,
    collectGame(files, document.path, { index, generous: true, withMaps: true }),
  );
}

function requireOpened({ failure, path }: OpenDocument): void {
  if (failure) throw new KilnError('broken-document', 'This file did not open.', { file: path });
}

/** A line in text that was made just now would point at the wrong place in the file. */
export function withoutStaleLines(session: Session, game: GameFiles): GameFiles {
  const problems = game.problems.map((problem) =>
    problem.entity !== undefined && session.documentAt(problem.file ?? '')?.dirty
      ? { ...problem, line: undefined, column: undefined }
      : problem,
  );
  return { ...game, problems };
}

/** By path, what makes each unsaved text. In an export, other prefabs are as saved, which is how its scenes show them. */
export function editedTexts(session: Session, exported?: OpenDocument): Map<string, () => string> {
  if (exported) requireOpened(exported);
  const texts = new Map(session.scripts.unsaved.map(({ path, text }) => [path, () => text]));
  for (const open of session.documents) {
    if (open.dirty && (!exported || open === exported || open.kind !== 'prefab'))
      texts.set(open.path, () => writeDocument(collapseWorld(open.world, open.kind)));
  }
  return texts;
}

export function filesAsEdited(session: Session, exported?: OpenDocument): Project {
  const texts = editedTexts(session, exported);
  return session.project.withTexts((path) => texts.get(path)?.());
}
