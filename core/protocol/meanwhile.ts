/** What becomes of a request that is made while a job runs alone. */
import { z } from 'zod';
import { entityId, projectPath } from './define';
import type { RequestName } from './table';

/** These change no document and no file, so they need not wait. Leaving a project waits by itself. */
const AT_ONCE: ReadonlySet<RequestName> = new Set([
  'jobs.cancel',
  'history.list',
  'search.find',
  'rooms.survey',
  'rooms.content',
  'prefabs.describe',
  'prefabs.describeEach',
  'builders.inView',
  'builders.lastRun',
  'builders.stop',
  'scripts.imports',
  'scripts.packageTypes',
  'scripts.typings',
  'play.control',
  'play.stop',
] as const);

export function mustWait(name: RequestName): boolean {
  return name.startsWith('shell.') ? name === 'shell.saveAs' : !AT_ONCE.has(name);
}

/** The new names that a job has given to files, or to the entities of one document. */
export interface Renaming {
  readonly document?: number;
  nameOf(old: string): string;
}

/** The arguments of a request that has waited, with the new names. */
export function renameArgs<Args>(schema: z.ZodType<Args>, args: Args, { document, nameOf }: Renaming): Args {
  if (document !== undefined && (args as { document?: number }).document !== document) return args;
  const named = document === undefined ? projectPath : entityId;
  const walk = (type: z.core.$ZodType, value: unknown): unknown => {
    if (value === undefined || value === null) return value;
    if (type === named) return nameOf(value as string);
    if (type instanceof z.ZodOptional || type instanceof z.ZodNullable || type instanceof z.ZodReadonly)
      return walk(type.unwrap(), value);
    if (type instanceof z.ZodArray) return (value as unknown[]).map((item) => walk(type.element, item));
    if (type instanceof z.ZodTuple)
      return (value as unknown[]).map((item, at) => walk(type.def.items[at], item));
    if (!(type instanceof z.ZodObject)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [key, walk(type.shape[key], member)]),
    );
  };
  return walk(schema, args) as Args;
}
