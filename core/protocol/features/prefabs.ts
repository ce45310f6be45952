import { z } from 'zod';
import type { Override } from '../../prefab';
import { documentId, entityId, entityIds, event, jsonPath, projectPath, request, vec3 } from '../define';
import type { DocumentId } from './documents';

const overrideField = z.union([
  z.strictObject({ kind: z.enum(['name', 'disabled']) }),
  z.strictObject({ kind: z.literal('removed') }),
  z.strictObject({
    kind: z.literal('transform'),
    part: z.enum(['position', 'rotation', 'scale', 'zLocked']).optional(),
  }),
  z.strictObject({ kind: z.literal('component'), key: z.string(), path: jsonPath }),
]);

/**
 * Which overrides of an instance are meant: those of one field, of one entity, or all.
 * Without a field, the root's placement is not among them; without a key, nor are those with no target.
 */
const overrideScope = { instance: entityId, key: z.string().optional(), field: overrideField.optional() };
export type OverrideScope = z.infer<z.ZodObject<typeof overrideScope>>;

export interface OverrideRow extends Override {
  /** The entity's name in the prefab, or its key. */
  readonly label: string;
  /** The live entity, unless it is removed or stale. */
  readonly entity?: string;
  /** Short texts for the two values. An absent one means that the field is not there. */
  readonly prefabValue?: string;
  readonly value?: string;
  /** The sources of the prefabs that it can be applied to, outermost first. */
  readonly receivers: readonly string[];
}

export interface InstanceReport {
  readonly overrides: readonly OverrideRow[];
  /** The document's own entities directly under the instance's. */
  readonly added: readonly string[];
  /** If the prefab is a variant: its base, then that one's base, and so on. */
  readonly bases: readonly string[];
}

/** A prefab that a document places, as its file now is. */
export interface PlacedPrefab {
  readonly source: string;
  /** An instance whose link has another revision is behind the file. */
  readonly revision: string;
  /** Why it, or a prefab inside it, cannot be read. */
  readonly failure?: string;
  /** How many instances are behind the file and could be updated. */
  readonly behind: number;
  readonly lastGood?: LastGood;
}

/** Instances that go on showing a prefab which can no longer be read. */
export interface LastGood {
  readonly instances: number;
  /** The source that fails: the prefab's own, or one inside it. */
  readonly culprit: string;
  /** Its file is gone, and `prefabs.restore` can write it again. */
  readonly deleted: boolean;
  readonly conflicted: boolean;
}

export interface ReplaceReport {
  readonly dropped: readonly string[];
  readonly stale: readonly string[];
}

const scopes = z.array(z.strictObject(overrideScope)).readonly();
const onDocument = { document: documentId };

export const requests = {
  /** `position` is in the world. */
  'prefabs.place': request({
    ...onDocument,
    path: projectPath,
    position: vec3.optional(),
    parent: entityId.optional(),
  }).returns<{ readonly id: string }>(),
  /** Writes a new prefab, and puts an instance of it in the entities' place. */
  'prefabs.make': request({ ...onDocument, entities: entityIds, path: projectPath }).returns<{
    readonly id: string;
  }>(),
  'prefabs.createVariant': request({ base: projectPath, path: projectPath }),
  /** Writes a variant with an instance's overrides. The instance becomes one of the variant. */
  'prefabs.variantFromInstance': request({ ...onDocument, instance: entityId, path: projectPath }),
  'prefabs.describe': request({ ...onDocument, instance: entityId }).returns<InstanceReport>(),
  'prefabs.describeEach': request({ ...onDocument, instances: entityIds }).returns<
    readonly InstanceReport[]
  >(),
  'prefabs.revert': request({ ...onDocument, scopes }),
  /** `receiver` is one of a row's `receivers`; by default, each instance's own prefab. `others` yield to the first. */
  'prefabs.apply': request({
    ...onDocument,
    ...overrideScope,
    others: scopes.optional(),
    receiver: z.string().optional(),
  }),
  /** Moves one of a report's `added` entities into the instance's prefab. Answers with its new id. */
  'prefabs.applyAdded': request({ ...onDocument, entity: entityId }).returns<{ readonly id: string }>(),
  'prefabs.unpack': request({ ...onDocument, instances: entityIds, completely: z.boolean().optional() }),
  'prefabs.replace': request({
    ...onDocument,
    instances: entityIds,
    path: projectPath,
  }).returns<ReplaceReport>(),
  /** Brings every instance that is behind its file up to date. */
  'prefabs.update': request(onDocument),
  /** Writes the deleted prefabs that the document still shows, and answers with their paths. */
  'prefabs.restore': request(onDocument).returns<readonly string[]>(),
};

export const events = {
  'prefabs.placed': event<{ readonly document: DocumentId; readonly prefabs: readonly PlacedPrefab[] }>(),
};
