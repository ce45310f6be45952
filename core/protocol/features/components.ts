import { z } from 'zod';
import { event, json, request } from '../define';

export const requests = {
  /** Writes one entry of the project's components file, or removes it if there is no `declaration`. */
  'components.declare': request({ type: z.string(), declaration: json.optional() }),
};

export const events = {
  /** The last text of the project's components file that could be read, if it has one. */
  'components.declared': event<{ readonly text?: string }>(),
};
