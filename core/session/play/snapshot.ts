import { KilnError } from '../../base/problem';
import { collectGame, type GameFiles } from '../../export';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { projectAsEdited, unsavedTexts, type UnsavedTexts } from '../unsaved';

/** A document and what it needs to play, with unsaved edits. */
export function snapshotGame(session: Session, document: OpenDocument): GameFiles {
  requireOpened(document);
  const { files, index } = projectAsEdited(session);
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

/** The unsaved texts that go into an export. Other prefabs are as saved, which is how its scenes show them. */
export function exportedTexts(session: Session, exported: OpenDocument): UnsavedTexts {
  requireOpened(exported);
  return unsavedTexts(session, (open) => open.dirty && (open === exported || open.kind !== 'prefab'));
}
