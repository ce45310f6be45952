/**
 * What changed in one document, by entity id. Text and a typed array cross IPC about ten times
 * quicker than objects would.
 */
export interface ChangeSet {
  readonly document: number;
  /** JSON of a `ChangeRows`. */
  readonly rows: string;
  /** Lossless JSON of the payloads that rows refer to by index; one that entities share is sent once. */
  readonly values: string;
  /** Position, rotation and scale for each row that has a transform, in order. */
  readonly transforms: Float32Array;
}

export interface ChangeRows {
  readonly removed: readonly string[];
  /** For each entity: its id, a mask of `Field`s, then one cell for each field in the mask, lowest first. */
  readonly cells: readonly unknown[];
  /** The index of the new metadata among the values. */
  readonly metadata?: number;
}

export const Field = {
  /** A string, or null. */
  name: 1,
  /** An id, or null. */
  parent: 2,
  /** A `TransformCell`. */
  transform: 4,
  /** The index of the whole map. */
  components: 8,
  /** A list of `ComponentCell`s. */
  someComponents: 16,
  disabled: 32,
  /** An index. */
  editor: 64,
  /** The link, or null. */
  link: 128,
  /** The index of the patches to its `editor`, where notes and pins may be large. */
  someEditor: 256,
} as const;

export const TransformCell = { none: 0, free: 1, zLocked: 2 } as const;

/** A component's key with the index of its payload or of its patches, or alone if it was removed. */
export type ComponentCell = readonly [key: string, index?: number, isPatches?: true];

export const FLOATS_PER_TRANSFORM = 10;
