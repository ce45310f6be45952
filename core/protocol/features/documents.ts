import { z } from 'zod';
import type { Problem } from '../../base/problem';
import type { DocumentKind } from '../../document/types';
import type { ChangeSet } from '../change-set';
import { documentId, event, request } from '../define';

/** Stays the same while a document is open, also when its file is renamed. */
export type DocumentId = number;

export interface DocumentStatus {
  readonly id: DocumentId;
  readonly path: string;
  readonly kind: DocumentKind;
  readonly dirty: boolean;
  /** The history's number for the state that the document is in. */
  readonly state: number;
  readonly undoLabel?: string;
  readonly redoLabel?: string;
  /** Why the file could not be opened. Such a document is empty, and refuses edits and saves. */
  readonly failure?: Problem;
}

export interface HistoryListing {
  /** The first row is the state before any step that is still held. */
  readonly rows: readonly { readonly label: string; readonly saved: boolean }[];
  /** The index of the row that the document is at. */
  readonly position: number;
}

export interface ProjectInfo {
  readonly name: string;
  readonly files: readonly string[];
}

export interface FileChanges {
  /** Files that are new or have new content. */
  readonly present: readonly string[];
  readonly removed: readonly string[];
}

const onDocument = { document: documentId };

export const requests = {
  'document.activate': request(onDocument),
  'history.undo': request(onDocument),
  'history.redo': request(onDocument),
  'history.goTo': request({ ...onDocument, position: z.int().nonnegative() }),
  'history.list': request(onDocument).returns<HistoryListing>(),
  /** Until `gesture.end`, hand edits merge into one step, and rebuilds and outside changes wait. */
  'gesture.begin': request(onDocument),
  'gesture.end': request({ ...onDocument, cancel: z.boolean().optional() }),
  /** The request that began the task then fails with the code `cancelled`, and has changed nothing. */
  'jobs.cancel': request({ task: z.string() }),
};

export const events = {
  /** Everything known about an earlier project is void. No payload means that none is open. */
  'project.opened': event<ProjectInfo | undefined>(),
  'project.files': event<FileChanges>(),
  /** Sent when a document opens, before its first change set, and whenever its status changes. */
  'document.status': event<DocumentStatus>(),
  'document.changed': event<ChangeSet>(),
  'document.closed': event<{ readonly document: DocumentId }>(),
  'document.activated': event<{ readonly document?: DocumentId }>(),
  /** Replaces the problems that were last sent under this source. */
  'problems.changed': event<{ readonly source: string; readonly problems: readonly Problem[] }>(),
  /** Long work. No label means that the task is over; no fraction, that its length is unknown. */
  progress: event<{
    readonly task: string;
    readonly label?: string;
    readonly fraction?: number;
    readonly cancellable?: boolean;
  }>(),
  notice: event<{ readonly severity: 'info' | 'warning' | 'error'; readonly message: string }>(),
};
