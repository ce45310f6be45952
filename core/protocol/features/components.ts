import { z } from 'zod';
import { event, json, request } from '../define';
import type { RewriteReport } from './assets';

const renames = z.array(z.tuple([z.string(), z.string()]));

export const requests = {
  /**
   * Writes one entry of the project's components file, or removes it if there is no `declaration`. Every value
   * follows from the type that it `was` and from the fields in `renames`, as [old, new], or nothing changes.
   */
  'components.declare': request({
    type: z.string(),
    declaration: json.optional(),
    was: z.string().optional(),
    renames: renames.optional(),
  }).returns<RewriteReport>(),
  /** Replaces the enums of that file. Fields and their values follow `renames`. Refused if a sound component would lose one. */
  'components.declareEnums': request({
    enums: z.record(z.string(), json),
    renames: z.array(z.strictObject({ name: z.string(), newName: z.string(), values: renames })).optional(),
  }).returns<RewriteReport>(),
};

export const events = {
  /** The last text of the project's components file that could be read, if it has one. */
  'components.declared': event<{ readonly text?: string }>(),
};
