import { z } from 'zod';
import { documentId, request } from '../define';

export const requests = {
  /** The window asks for the folder itself, so no request can name one. Undefined if the user cancels. */
  'export.run': request({ document: documentId, web: z.boolean() }).returns<
    { readonly folder: string; readonly files: number } | undefined
  >(),
  /** Shows the last export in the file manager. */
  'export.reveal': request({}),
};

export const events = {};
