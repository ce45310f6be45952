import type { HistoryListing } from '../../protocol/features/documents';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

export function installDocuments(session: Session): void {
  session.handle('document.activate', ({ document }) => session.activate(session.document(document)));
  session.handle('history.undo', ({ document }) => session.document(document).undo());
  session.handle('history.redo', ({ document }) => session.document(document).redo());
  session.handle('history.goTo', ({ document, position }) => session.document(document).goTo(position));
  session.handle('history.list', ({ document }) => listHistory(session.document(document)));
  session.handle('gesture.begin', ({ document }) => session.document(document).beginGesture());
  session.handle('gesture.end', ({ document, cancel }) => session.document(document).endGesture({ cancel }));
  session.handle('jobs.cancel', ({ task }) => session.jobs.cancel(task));
}

function listHistory({ history, savedContent }: OpenDocument): HistoryListing {
  const first = { ...history.base, label: history.base.state === 0 ? 'Open' : 'Earlier steps' };
  const rows = [first, ...history.entries].map(({ label, content }) => ({
    label,
    saved: content === savedContent,
  }));
  return { rows, position: history.position };
}
