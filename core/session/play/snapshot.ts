import { KilnError } from '../../base/problem';
import { writeDocument } from '../../document';
import { collectGame, type GameFiles } from '../../export';
import { encodeText } from '../../json/text';
import { collapseWorld } from '../../prefab';
import type { ProjectFiles } from '../../project';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** A document and what it needs as they stand: scenes and scripts with their unsaved edits, prefabs as saved. */
export function snapshotGame(
  session: Session,
  document: OpenDocument,
  purpose: 'play' | 'export' = 'play',
): GameFiles {
  if (document.failure)
    throw new KilnError('broken-document', 'This file did not open.', { file: document.path });
  const { files, index } = session;
  const scripts = new Map(session.scripts.unsaved.map(({ path, text }) => [path, text]));
  const read = (path: string): Uint8Array | undefined => {
    const open = session.documentAt(path);
    if (open?.dirty && (open === document || open.kind === 'scene')) {
      return encodeText(writeDocument(collapseWorld(open.world, open.kind)));
    }
    const text = scripts.get(path);
    return text === undefined ? files.read(path) : encodeText(text);
  };
  const edited: ProjectFiles = {
    name: files.name,
    list: () => files.list(),
    read,
    write: (writes) => files.write(writes),
  };
  const game = collectGame(edited, document.path, { index, generous: purpose === 'play' });
  // A line in text that was made just now would point at the wrong place in the file.
  const problems = game.problems.map((problem) =>
    problem.entity !== undefined && session.documentAt(problem.file ?? '')?.dirty
      ? { ...problem, line: undefined, column: undefined }
      : problem,
  );
  return { ...game, problems };
}
