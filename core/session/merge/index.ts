import { KilnError } from '../../base/problem';
import { DocumentWriter, validateDocument, type SceneDocument } from '../../document';
import { encodeText } from '../../json/text';
import { mergeOfferingBoth, mergeRules, readMarked, readMarkers } from '../../merge';
import type { Choice, Conflict, MergeSides } from '../../merge';
import { loadWorld } from '../../prefab';
import { fileKindOf, type FileWrite } from '../../project';
import { readRules } from '../../rules';
import type { Session } from '../session';
import type { MergeAttempt, MergeJob } from './merges';

export function installMerge(session: Session): void {
  const { merges } = session;
  session.handle('merge.markers', ({ path }) => merges.begin(markersJob(session, path)));
  session.handle('merge.outside', ({ path }) => merges.begin(outsideJob(session, path)));
  session.handle('merge.resolve', ({ choices }) => merges.resolve(new Map(choices)));
  session.handle('merge.cancel', () => merges.cancel());
  session.hooks.attached.on(() => session.emit('merge.pending', merges.pending));
  session.hooks.closed.on(({ path }) => {
    if (merges.pending?.path === path) merges.cancel();
  });
}

function mergeDocument(
  session: Session,
  path: string,
  sides: MergeSides,
  choose: (conflict: Conflict) => Choice,
  apply: (merged: SceneDocument) => void,
): MergeAttempt {
  const prefabs = session.prefabs.libraryFor(path);
  const { document, conflicts } = mergeOfferingBoth({ ...sides, prefabs }, choose);
  const involved = new Set(conflicts.map(({ entity }) => entity));
  return {
    conflicts,
    names: [...sides.theirs.entities, ...sides.ours.entities].flatMap(({ id, name }) =>
      name && involved.has(id) ? [[id, name] as const] : [],
    ),
    apply() {
      const [fault] = validateDocument(document);
      if (fault) throw new KilnError('invalid-merge', fault.message, { file: path });
      // Throws for what only the prefabs can tell, while the file still holds both sides.
      loadWorld(document, prefabs);
      apply(document);
    },
  };
}

function markersJob(session: Session, path: string): MergeJob {
  const write = (content: FileWrite['content']): void =>
    session.writeFiles([{ path, content, inPlace: true }]);
  return {
    path,
    origin: 'markers',
    merge(choose) {
      const bytes = session.files.read(path);
      if (!bytes) throw new KilnError('missing-file', 'The file does not exist.', { file: path });
      if (fileKindOf(path) !== 'rules') {
        const sides = readMarkers(bytes, { file: path });
        return mergeDocument(session, path, sides, choose, (merged) =>
          write(new DocumentWriter().write(merged)),
        );
      }
      const sets = readMarked(bytes, path, (text) => readRules(text, path));
      const { text, conflicts } = mergeRules(sets, (conflict) =>
        choose(conflict) === 'theirs' ? 'theirs' : 'ours',
      );
      return {
        conflicts,
        names: [],
        apply() {
          readRules(text, path);
          write([encodeText(text)]);
        },
      };
    },
  };
}

function outsideJob(session: Session, path: string): MergeJob {
  const document = session.documentAt(path);
  if (!document) throw new KilnError('no-document', 'That document is no longer open.', { file: path });
  const files = session.documentFiles;
  return {
    path,
    origin: 'disk',
    merge(choose) {
      const sides = files.divergence(document);
      return mergeDocument(session, path, sides, choose, (merged) =>
        files.acceptMerge(document, merged, sides.theirs),
      );
    },
  };
}
