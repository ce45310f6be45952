import type { JsonObject } from '../json/value';
import type { Transform3D } from '../math/transform';

/** All share one format. A prefab has a single root, and a world map's entities are its rooms. */
export type DocumentKind = 'scene' | 'prefab' | 'worldmap';

/** Wherever it appears, `extra` holds keys that this version does not know, kept for the next save. */
interface Extensible {
  readonly extra?: JsonObject;
}

/** What an entity carries, in a file and in a World alike. */
export interface EntityContent extends Extensible {
  readonly name?: string;
  readonly transform?: Transform3D;
  readonly components: JsonObject;
  readonly disabled: boolean;
  readonly editor: JsonObject;
}

/** An entity as a file holds it. With `prefab`, it stands for a whole instance. */
export interface EntityDocument extends EntityContent {
  readonly id: string;
  readonly parent?: string;
  readonly prefab?: PrefabReference;
}

export interface PrefabReference extends Extensible {
  readonly source: string;
  /** By key: the id of an entity in the expanded prefab. */
  readonly overrides: Readonly<Record<string, EntityOverride>>;
  readonly removed: readonly string[];
}

export interface EntityOverride extends Extensible {
  readonly name?: string;
  readonly transform?: Transform3D;
  readonly disabled?: boolean;
  /** A merge patch for each component. */
  readonly components?: JsonObject;
  readonly editor?: JsonObject;
}

export interface DocumentMetadata extends Extensible {
  readonly name?: string;
  readonly editor: JsonObject;
}

/** A scene or a prefab at the newest format version. The order of `entities` means nothing. */
export interface SceneDocument extends Extensible {
  readonly kind: DocumentKind;
  readonly metadata: DocumentMetadata;
  readonly entities: readonly EntityDocument[];
}
