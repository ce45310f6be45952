import { z } from 'zod';
import type { Problem } from '../../base/problem';
import { documentId, event, projectPath, request } from '../define';
import type { DocumentId } from './documents';

/** How an open document's file has come to differ from what Kiln last read or wrote. */
export type OutsideChange =
  { readonly kind: 'changed' | 'deleted' } | { readonly kind: 'broken'; readonly problem: Problem };

export interface RecoveryOffer {
  readonly path: string;
  /** When the backup was made, in milliseconds since 1970. */
  readonly time: number;
}

const onDocument = { document: documentId };
/** Consent to rewrite a file of an older format version in the newest. */
const upgrade = z.boolean().optional();

export const requests = {
  /** Opens a scene, prefab or world map if it is not open yet, and makes it the active document. */
  'files.open': request({ path: projectPath }).returns<DocumentId>(),
  /** Makes a new document and opens it. */
  'files.create': request({ path: projectPath }).returns<DocumentId>(),
  /** Saves the document and the edited scripts, all or none. */
  'files.save': request({ document: documentId.optional(), upgrade }),
  'files.saveAll': request({ upgrade }),
  /** Refused while the document is unsaved, unless `discard` is set. */
  'files.close': request({ ...onDocument, discard: z.boolean().optional() }),
  /** Accepts that the next save replaces what is on disk now. */
  'files.keepMine': request(onDocument),
  /** Loads the file as one undo step, over any unsaved edits. */
  'files.revert': request(onDocument),
  /** The paths of the documents and scripts with unsaved edits. */
  'files.unsaved': request({}).returns<readonly string[]>(),
  /** Restores or discards what `files.recovery` offered. */
  'files.recover': request({ restore: z.boolean() }),
  'files.write': request({ path: projectPath, text: z.string() }),
  /** Adds a file under a free name, and answers with its path. */
  'files.add': request({ folder: z.string(), name: z.string().min(1), base64: z.string() }).returns<string>(),
  'files.createFolder': request({ path: projectPath }),
  /** Moves a file or a folder to the trash. */
  'files.trash': request({ path: projectPath }),
};

export const events = {
  /** No `change` means that the file is again as Kiln knows it. */
  'files.outside': event<{ readonly document: DocumentId; readonly change?: OutsideChange }>(),
  /** Unsaved work that an earlier run left behind. */
  'files.recovery': event<{ readonly offers: readonly RecoveryOffer[] }>(),
};
