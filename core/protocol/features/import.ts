import { z } from 'zod';
import type { Problem } from '../../base/problem';
import { projectPath, request } from '../define';

export interface ImportReport {
  readonly scene: string;
  readonly entities: number;
  /** The images, sheets and prefabs that were added. */
  readonly added: readonly string[];
  /** What could not be carried over. */
  readonly notes: readonly Problem[];
}

const destination = { scene: projectPath, replace: z.boolean().optional() };

export const requests = {
  /** Converts a map that lies in the project. */
  'import.map': request({ map: projectPath, ...destination }).returns<ImportReport>(),
  /** The window asks for a map itself, so no request can name a file outside the project. Answers with its name. */
  'import.pick': request({}).returns<string | undefined>(),
  /** Asks for a further folder that the picked map may read from. False if the user cancels. */
  'import.allowFolder': request({}).returns<boolean>(),
  'import.picked': request(destination).returns<ImportReport>(),
};

export const events = {};
