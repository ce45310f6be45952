import { Signal } from '../base/signal';
import type { FileWrite } from '../project';
import type { EntityChange } from '../world';
import type { ChangeCause, OpenDocument } from './open-document';

export interface FileBatch {
  /** Files that were created, changed or deleted. */
  readonly paths: ReadonlySet<string>;
  /** Whether Kiln wrote them itself. */
  readonly own: boolean;
  /** What it wrote, where the writer has kept that. */
  readonly writes?: readonly FileWrite[];
  /** Edits made in answer to one batch use this key, and so become one undo step. */
  readonly mergeKey: string;
}

/** News for services. No listener may count on being heard before another: what has an order is in `Session`. */
export class SessionHooks {
  readonly opened = new Signal<[document: OpenDocument]>();
  readonly closed = new Signal<[document: OpenDocument]>();
  readonly activated = new Signal<[document: OpenDocument]>();
  /** After an edit, an undo or a redo. */
  readonly changed = new Signal<
    [document: OpenDocument, changes: readonly EntityChange[], cause: ChangeCause]
  >();
  /** After the session has followed them. */
  readonly filesChanged = new Signal<[batch: FileBatch]>();
  /** Kiln has moved these files, and every reference has followed. The new path is by the old. */
  readonly moved = new Signal<[moves: ReadonlyMap<string, string>]>();
  /** A window has just been sent the documents, and needs whatever else it shows. */
  readonly attached = new Signal();
  /** Soon after that, when slow work no longer holds up the window's first picture. */
  readonly settled = new Signal();
  readonly disposed = new Signal();
}
