import { z } from 'zod';
import type { Place, Problem } from '../../base/problem';
import type { Drawing } from '../../build/drawings';
import type { Progress } from '../../build/sandbox';
import type { BuildLog, ParamSpec } from '../../build/output';
import { documentId, entityId, entityIds, event, json, projectPath, request, vec2 } from '../define';
import type { DocumentId } from './documents';

export interface TargetStatus {
  readonly id: string;
  /** The builder's file, if it exists. */
  readonly script?: string;
  readonly state: 'current' | 'outdated' | 'failed';
  readonly problem?: Problem;
  /** For a builder in an instance that shows its prefab's output: the file that holds it, and that `state` is about. */
  readonly bakedIn?: string;
  /** Known once the builder has run or been inspected. */
  readonly params?: readonly ParamSpec[];
  /** What its output was built from, of the scene: lines such as `House: position, shape`. */
  readonly reads?: readonly string[];
}

/** The latest run of a target's builder, whether or not it failed. */
export interface RunReport {
  readonly seconds: number;
  /** Of the work limit, from 0 to 1. */
  readonly share: number;
  readonly entities: number;
  /** The script, and then all that it imports. */
  readonly files: readonly string[];
  readonly drawings: readonly Drawing[];
}

/** One field of one built entity. */
const fieldOfKey = z.object({ key: z.string(), field: z.string() });
export type FieldOfKey = z.infer<typeof fieldOfKey>;

/** A note that could not be written into the code, and why. */
export interface Declined extends FieldOfKey {
  readonly reason: string;
}

const onDocument = { document: documentId };
const onTarget = { ...onDocument, target: entityId };
const notes = z.array(fieldOfKey).readonly();

export const requests = {
  /** Runs one target's builder, or all those of the document. Resolves when the result has landed or failed. */
  'builders.rebuild': request({ ...onDocument, target: entityId.optional() }),
  /** Learns a target's params and console output by a run that changes nothing. */
  'builders.inspect': request(onTarget),
  /** Ends the runs in progress. Their targets keep their output, and show as out of date. */
  'builders.stop': request(onDocument),
  'builders.lastRun': request(onTarget).returns<RunReport | undefined>(),
  /** The targets that are to show typing first, foremost first. */
  'builders.inView': request({ ...onDocument, targets: entityIds }),
  'builders.pause': request({ paused: z.boolean() }),
  /** Sets or removes a member of `kiln.builder` or of its params and rebuilds, as one step, also in a gesture. */
  'builders.configure': request({
    ...onTarget,
    path: z.array(z.string()).min(1).max(2).readonly(),
    value: json.optional(),
    /** More targets that change in the same step, each to its own value. */
    others: z
      .array(z.strictObject({ target: entityId, value: json.optional() }))
      .readonly()
      .optional(),
  }),
  /** Writes a new builder into the `builders` folder and gives it to `target` or a new entity, whose id is the answer. */
  'builders.create': request({
    ...onDocument,
    name: z.string().min(1),
    text: z.string(),
    target: entityId.optional(),
    position: vec2.optional(),
  }).returns<string>(),
  /** Attaches a builder that exists to a new entity. */
  'builders.attach': request({
    ...onDocument,
    path: projectPath,
    position: vec2.optional(),
  }).returns<string>(),
  'builders.decide': request({ ...onTarget, notes, decision: z.enum(['keep', 'discard', 'detach']) }),
  /** Whether a target keeps hand edits without asking. Turning it on keeps those that wait. */
  'builders.keepEdits': request({ ...onTarget, on: z.boolean() }),
  /** Answers with the notes that stay undecided. */
  'builders.writeToCode': request({ ...onTarget, notes }).returns<readonly Declined[]>(),
  /** Removes pins. One without a field is a suppressed key, which comes back. */
  'builders.unpin': request({ ...onTarget, pins: z.array(fieldOfKey.partial({ field: true })).readonly() }),
  /** Makes built entities authored ones. */
  'builders.detach': request({ ...onDocument, ids: entityIds }),
  /** A target gives up its builder and keeps what it built, as authored entities. */
  'builders.release': request(onTarget),
  /** The ids of the entities that a line of a script made. */
  'builders.madeAt': request({ ...onDocument, path: projectPath, line: z.int().positive() }).returns<
    readonly string[]
  >(),
  /** Where a built entity was spawned. There is no line if the builder no longer makes it. */
  'builders.spawnedAt': request({ ...onDocument, id: entityId }).returns<Place>(),
};

export const events = {
  /** The targets of a document, less those that show a prefab's output, are up to date and have not been inspected. */
  'builders.status': event<{ readonly document: DocumentId; readonly targets: readonly TargetStatus[] }>(),
  /** Whether a rebuild is in progress. */
  'builders.busy': event<{ readonly document: DocumentId; readonly busy: boolean }>(),
  'builders.paused': event<{ readonly paused: boolean }>(),
  /** Sent a few times a second during a long run, and without `progress` at its end. */
  'builders.progress': event<{
    readonly document: DocumentId;
    readonly progress?: Progress & { readonly script: string };
  }>(),
  /** The console output of a run, which replaces what was sent before for its targets. */
  'builders.log': event<{
    readonly document: DocumentId;
    readonly targets: readonly string[];
    readonly script: string;
    readonly lines: readonly BuildLog[];
  }>(),
};
