import { request } from '../define';

export const requests = {
  /** The window is listening: send it the project, the documents and the problems as they stand. */
  'shell.attach': request({}),
};

export const events = {};
