import { KilnError } from '../../base/problem';
import { DocumentWriter } from '../../document';
import { readMarkers } from '../../merge';
import type { Session } from '../session';
import { type MergeJob } from './merges';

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

function markersJob(session: Session, path: string): MergeJob {
  return {
    path,
    origin: 'markers',
    sides() {
      const bytes = session.files.read(path);
      if (!bytes) throw new KilnError('missing-file', 'The file does not exist.', { file: path });
      return readMarkers(bytes, { file: path });
    },
    apply(merged) {
      session.writeFiles([{ path, content: new DocumentWriter().write(merged), inPlace: true }]);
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
    sides: () => files.divergence(document),
    apply: (merged, { theirs }) => files.acceptMerge(document, merged, theirs),
  };
}
