import { z } from 'zod';
import { exportFormat, listedExport, type ListedExport } from '../../export/listed';
import { documentId, request } from '../define';

/** The code of the refusal that `force` overcomes. */
export const FOREIGN_FOLDER = 'export-foreign-folder';

export const requests = {
  /**
   * The window asks for the folder itself, so no request can name one; `force` takes the one just refused.
   * Undefined if the user cancels.
   */
  'export.run': request({
    document: documentId,
    format: exportFormat,
    force: z.boolean().optional(),
  }).returns<
    | { readonly folder: string; readonly files: number; readonly losses: number; readonly putAside?: string }
    | undefined
  >(),
  /** Asks for a file, and draws the document into it. Undefined if the user cancels. */
  'export.picture': request({ document: documentId, scale: z.number().positive() }).returns<
    string | undefined
  >(),
  /** Shows the last export in the file manager. */
  'export.reveal': request({}),
  /** The exports that each save refreshes. `refusal` says why one of them may not be written where it asks. */
  'export.listed': request({}).returns<readonly (ListedExport & { readonly refusal?: string })[]>(),
  /** Replaces that list, and runs it. */
  'export.list': request({ exports: z.array(listedExport).readonly() }),
  /** Asks for the folder of a listed export, which allows it for this user. Undefined if the user cancels. */
  'export.pickFolder': request({ near: z.string().optional() }).returns<string | undefined>(),
};

export const events = {};
