import { Signal } from '../base/signal';
import type { Transaction } from '../history';
import type { EntityChange } from '../world';
import type { ChangeCause, OpenDocument } from './open-document';

export interface FileBatch {
  /** Files that were created, changed or deleted. */
  readonly paths: ReadonlySet<string>;
  /** Whether Kiln wrote them itself. */
  readonly own: boolean;
  /** Edits made in answer to one batch use this key, and so become one undo step. */
  readonly mergeKey: string;
}

/** The moments at which features take part in one another's work. */
export class SessionHooks {
  readonly opened = new Signal<[document: OpenDocument]>();
  readonly closed = new Signal<[document: OpenDocument]>();
  readonly activated = new Signal<[document: OpenDocument]>();
  /** Inside every hand edit, after its commands. A listener may add commands, or throw to refuse it all. */
  readonly beforeCommit = new Signal<[document: OpenDocument, tx: Transaction]>();
  /** After an edit, an undo or a redo. */
  readonly changed = new Signal<
    [document: OpenDocument, changes: readonly EntityChange[], cause: ChangeCause]
  >();
  /** A listener that throws stops the save. */
  readonly beforeSave = new Signal<[document: OpenDocument]>();
  /** The index is up to date by the time this is heard. */
  readonly filesChanged = new Signal<[batch: FileBatch]>();
  /** A window has just been sent the documents, and needs whatever else it shows. */
  readonly attached = new Signal();
  readonly disposed = new Signal();
}
