import { z } from 'zod';
import type { Conflict } from '../../merge';
import { event, projectPath, request } from '../define';

/** A merge that waits for the user's choices. */
export interface PendingMerge {
  readonly path: string;
  /** Git's markers in the file, or a file that changed under unsaved edits. */
  readonly origin: 'markers' | 'disk';
  readonly conflicts: readonly Conflict[];
  /** The names of the entities in conflict, by id. */
  readonly names: readonly (readonly [id: string, name: string])[];
}

const choice = z.tuple([z.string(), z.enum(['ours', 'theirs', 'both'])]).readonly();

export const requests = {
  /** Starts resolving a file that has git's conflict markers. The result replaces the file. */
  'merge.markers': request({ path: projectPath }),
  /** Starts merging an open document's unsaved edits with what its file now holds. */
  'merge.outside': request({ path: projectPath }),
  /** Finishes the pending merge. If a conflict has no choice, by its id, the merge stays pending and is sent again. */
  'merge.resolve': request({ choices: z.array(choice).readonly() }),
  'merge.cancel': request({}),
};

export const events = {
  /** No payload means that no merge is waiting. */
  'merge.pending': event<PendingMerge | undefined>(),
};
