import { z } from 'zod';
import { documentId, entityId, request } from '../define';

const name = z.string().min(1);

export const requests = {
  /** Renames a value of a grid, in its cells too. Without `to`, removes it and empties them. */
  'rules.replaceValue': request({ document: documentId, entity: entityId, from: name, to: name.optional() }),
};

export const events = {};
