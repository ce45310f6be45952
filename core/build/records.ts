import type { PrefabReference } from '../document/types';
import type { Transaction } from '../history';
import type { Json, JsonObject, JsonPath } from '../json/value';
import type { Transform3D } from '../math';
import type { Handle } from '../world';

export interface Placement extends PrefabReference {
  /** The parts that are left out come from the prefab's root. */
  readonly transform?: Partial<Transform3D>;
}

/** A place in a record's components that takes the id of another record's entity. */
export interface RecordReference {
  /** Starts with the component's key. */
  readonly path: JsonPath;
  /** Undefined stands for the target. */
  readonly key?: string;
}

/** One entity of a build, as data. */
export interface BuildRecord {
  /** Its identity: the names from the build's root down to it, such as `base/crate#2`. */
  readonly key: string;
  /** The key of an earlier record. A record without one lands directly under the target. */
  readonly parent?: string;
  readonly name?: string;
  readonly transform?: Transform3D;
  /** For a placement, patches for the components of the prefab's root. */
  readonly components: JsonObject;
  readonly disabled: boolean;
  readonly placement?: Placement;
  readonly references?: readonly RecordReference[];
}

/**
 * What a component does wherever it lands, and again with no payload when it is taken away.
 * What it creates is its own: to find it again, it reconciles under `entity`, with that entity as the owner.
 */
export type Lifecycle = (tx: Transaction, entity: Handle, payload: Json | undefined) => void;

/** By component key. */
export type Lifecycles = ReadonlyMap<string, Lifecycle>;

export const NO_LIFECYCLES: Lifecycles = new Map();
