import type { PrefabReference } from '../document/types';
import type { Transaction } from '../history';
import type { Json, JsonObject, JsonPath } from '../json/value';
import type { Transform3D } from '../math';
import type { Handle } from '../world';
import type { BuildState } from './state';

export interface Placement extends PrefabReference {
  /** Like `transform`, for the prefab's other entities, by key. */
  readonly innerTransforms?: Readonly<Record<string, Partial<Transform3D>>>;
  /** The parts that are left out come from the prefab's root. */
  readonly transform?: Partial<Transform3D>;
}

/** Among a placement's overrides, stands for the first entity of the prefab that has a builder. */
export const FIRST_BUILDER = '';

/** Hand work that lies under a target's own: that of the prefab which it is part of. */
export type Inherited = Pick<BuildState, 'pins' | 'suppressed'>;

/** A place in a record's components that takes the id of another record's entity. */
export interface RecordReference {
  /** Starts with the component's key. */
  readonly path: JsonPath;
  /** Undefined stands for the target. */
  readonly key?: string;
  /** An entity inside the prefab that `key` places. */
  readonly inner?: string;
  /** The key of the placement's override that `path` lies in, if not in the record's components. */
  readonly override?: string;
}

/** One entity of a build, as data. */
export interface BuildRecord {
  /** Its identity: the names from the build's root down to it, such as `base/crate#2`. */
  readonly key: string;
  /** The key of an earlier record. A record without one lands directly under the target. */
  readonly parent?: string;
  /** Where `parent` places a prefab: the entity in it that this one lands under. */
  readonly parentInner?: string;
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
