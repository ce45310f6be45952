import type { PrefabReference } from '../document/types';

/** Ties an expanded entity to the instance it belongs to. Plain JSON data, which the mirror receives too. */
export interface PrefabLink {
  /** The prefab's asset id, as the instance names it. */
  readonly source: string;
  /** The id of the instance's root. */
  readonly instance: string;
  /** The entity's id in the expanded prefab. */
  readonly key: string;
}

/** What the root of an instance needs in order to be written back. It stays out of the mirror. */
export interface InstanceState {
  readonly reference: PrefabReference;
}
