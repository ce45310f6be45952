import { z } from 'zod';
import { documentId, entityId, projectPath, request } from '../define';

const name = z.string().min(1);

export const requests = {
  /** Writes a new `.rules` file, and answers with its path. */
  'rules.create': request({ document: documentId, name, text: z.string() }).returns<string>(),
  /** Adds a rule layer under `grid`, and answers with its id. */
  'rules.addLayer': request({ document: documentId, path: projectPath, grid: entityId }).returns<string>(),
  /** Replaces the buffer of a `.rules` file and rebuilds its layers, as one step. `scripts.open` reads it. */
  'rules.edit': request({
    document: documentId,
    path: projectPath,
    text: z.string(),
    label: name,
    /** A pinned cell that the new rules take over. */
    unpin: z.strictObject({ layer: entityId, column: z.int(), row: z.int() }).optional(),
  }),
  /** Renames a value of a grid, in its cells too. Without `to`, removes it and empties them. */
  'rules.replaceValue': request({ document: documentId, entity: entityId, from: name, to: name.optional() }),
};

export const events = {};
