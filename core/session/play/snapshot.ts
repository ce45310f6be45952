import { KilnError } from '../../base/problem';
import { writeDocument } from '../../document';
import { collectGame, gatherExport, type GameFiles } from '../../export';
import type { ExportFormat } from '../../export/listed';
import { collapseWorld } from '../../prefab';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** A document and what it needs as they stand, with unsaved edits. An export takes the prefabs as saved. */
export function snapshotGame(
  session: Session,
  document: OpenDocument,
  purpose: 'play' | ExportFormat = 'play',
): GameFiles {
  if (document.failure)
    throw new KilnError('broken-document', 'This file did not open.', { file: document.path });
  const { files, index } = filesAsEdited(session, purpose === 'play' ? undefined : document);
  const game =
    purpose === 'play'
      ? collectGame(files, document.path, { index, generous: true, withMaps: true })
      : gatherExport(purpose, files, document.path, index);
  // A line in text that was made just now would point at the wrong place in the file.
  const problems = game.problems.map((problem) =>
    problem.entity !== undefined && session.documentAt(problem.file ?? '')?.dirty
      ? { ...problem, line: undefined, column: undefined }
      : problem,
  );
  return { ...game, problems };
}

/** In an export of `exported`, other prefabs are as saved, which is how its scenes show them. */
export function filesAsEdited(
  session: Session,
  exported?: OpenDocument,
): ReturnType<Session['project']['withTexts']> {
  const scripts = new Map(session.scripts.unsaved.map(({ path, text }) => [path, text]));
  return session.project.withTexts((path) => {
    const open = session.documentAt(path);
    const edited = open?.dirty && (!exported || open === exported || open.kind !== 'prefab');
    return edited ? writeDocument(collapseWorld(open.world, open.kind)) : scripts.get(path);
  });
}
