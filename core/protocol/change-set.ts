import type { Words } from './words';

/**
 * What changed in one document, by entity id. Each entity has a mask of `Field`s, its id, and then one cell for each
 * field in the mask, lowest first. After the mask `END` come the removed ids as a list, and the new metadata or null.
 */
export interface ChangeSet extends Words {
  readonly document: number;
}

export const END = -1;

export const Field = {
  /** A string, or null. */
  name: 1,
  /** An id, or null. */
  parent: 2,
  /** A mask of `TransformBit`s, then the floats. */
  transform: 4,
  /** The whole map. */
  components: 8,
  /** A list of `ComponentCell`s. */
  someComponents: 16,
  disabled: 32,
  editor: 64,
  /** The link, or null. */
  link: 128,
  /** The patches to its `editor`, where notes and pins may be large. */
  someEditor: 256,
} as const;

/** Neighbours mostly have one rotation and scale, so those are sent only where they differ from the last. */
export const TransformBit = { position: 1, rotation: 2, scale: 4, zLocked: 8 } as const;

/** A component's key with its payload or its patches, or alone if it was removed. */
export type ComponentCell = readonly [key: string, value?: unknown, isPatches?: true];
