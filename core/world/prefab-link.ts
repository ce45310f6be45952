import type { Problem } from '../base/problem';
import type { EntityContent, EntityDocument, SceneDocument } from '../document/types';

/** Ties an expanded entity to the instance it belongs to. Plain JSON data, which the mirror receives too. */
export interface PrefabLink {
  /** The prefab's asset id, as the instance names it. */
  readonly source: string;
  /** The id of the instance's root. */
  readonly instance: string;
  /** The entity's id in the expanded prefab. */
  readonly key: string;
  /** On the root: which content of the prefab the instance was expanded from. */
  readonly revision?: string;
  /** On the root of an instance that the prefab itself holds: that prefab, and its root's key. */
  readonly nested?: { readonly source: string; readonly key: string };
  /** Its `editor.order` in the prefab, which holds until the instance gives it one. */
  readonly order?: number;
  /** On a placeholder: why the prefab could not be expanded. */
  readonly problem?: string;
}

/** What the root of an instance needs in order to be written back. It stays out of the mirror. */
export interface InstanceState {
  /** The instance as it was last read or recorded. Saving adds the live entities' differences to it. */
  readonly stored: InstanceDocument;
  readonly prefab: Prefab;
  /** By id, the document's own entities whose parent is not among the instance's entities. */
  readonly strays?: ReadonlyMap<string, Stray>;
}

export type InstanceDocument = EntityDocument & Required<Pick<EntityDocument, 'prefab'>>;

export interface Stray {
  /** The parent that the file names, and will name again. */
  readonly wanted: string;
  /** The parent that stands in for it. */
  readonly actual: string;
}

/** One revision of a prefab, with those of the prefabs inside it. It never changes. */
export interface Prefab {
  readonly source: string;
  /** Equal for equal content, at every depth. */
  readonly revision: string;
  /** Absent from a placeholder, which has a `failure` and a single empty entity instead. */
  readonly document?: SceneDocument;
  readonly failure?: Problem;
  /** The prefabs that it places itself, by source. */
  readonly nested: ReadonlyMap<string, Prefab>;
  /** How many entities it expands to at most, known without expanding it. */
  readonly size: number;
  /** 1 if it places no prefab. */
  readonly depth: number;
  readonly tree: PrefabTree;
}

/** A prefab with its own instances expanded. */
export interface PrefabTree {
  readonly root: PrefabEntity;
  /** By key, each after its parent. */
  readonly entities: ReadonlyMap<string, PrefabEntity>;
  /** In a variant, the other spelling that a file may use for a key. */
  readonly aliases: ReadonlyMap<string, string>;
  readonly keysByAlias: ReadonlyMap<string, string>;
}

export interface PrefabEntity extends EntityContent, Pick<PrefabLink, 'nested' | 'problem' | 'order'> {
  readonly key: string;
  readonly parent?: string;
  /** Its id while the prefab is open as a document. It differs from the key only in a variant. */
  readonly id: string;
  /** The entity of the prefab's file that gave rise to it: itself, or the instance it belongs to. */
  readonly author: EntityDocument;
  /** Its key in the prefab that `author` places. */
  readonly innerKey?: string;
}
