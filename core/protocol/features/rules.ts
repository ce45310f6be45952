import { z } from 'zod';
import type { Problem } from '../../base/problem';
import { documentId, entityId, projectPath, request } from '../define';
import type { RewriteReport } from './assets';

export interface UpdateReport {
  /** Those that are open are left unsaved. */
  readonly updated: readonly string[];
  readonly problems: readonly Problem[];
}

const name = z.string().min(1);
const onValue = { document: documentId, entity: entityId, name };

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
  /** Renames a value of a grid: in its cells, its rules, and the other grids that those rules read. */
  'rules.renameValue': request({ ...onValue, to: name }).returns<RewriteReport>(),
  /** Removes a value, and empties its cells. */
  'rules.deleteValue': request(onValue),
  /** Gives a value, as it is here, to every grid that is read by the same rules. */
  'rules.shareValue': request(onValue).returns<UpdateReport>(),
  /** Saves a layer's rules, and rebuilds their layers everywhere. Their grids gain the values that they lack. */
  'rules.updateUsers': request({ document: documentId, layer: entityId }).returns<UpdateReport>(),
};

export const events = {};
