import { z } from 'zod';
import { documentId, request } from '../define';

/** The code of the refusal that `force` overcomes. */
export const FOREIGN_FOLDER = 'export-foreign-folder';

export const requests = {
  /**
   * The window asks for the folder itself, so no request can name one; `force` takes the one just refused.
   * Undefined if the user cancels.
   */
  'export.run': request({ document: documentId, web: z.boolean(), force: z.boolean().optional() }).returns<
    { readonly folder: string; readonly files: number; readonly putAside?: string } | undefined
  >(),
  /** Shows the last export in the file manager. */
  'export.reveal': request({}),
};

export const events = {};
