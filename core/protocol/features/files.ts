import { documentId, projectPath, request } from '../define';
import type { DocumentId } from './documents';

export const requests = {
  /** Opens a scene or prefab if it is not open yet, and makes it the active document. */
  'files.open': request({ path: projectPath }).returns<DocumentId>(),
  'files.save': request({ document: documentId }),
};

export const events = {};
