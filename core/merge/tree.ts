// A document's parts as plain JSON in the file's own keys, so that one recursive merge serves every field.
import type { EntityDocument, EntityOverride, PrefabReference, SceneDocument } from '../document';
import { DocumentDecoder } from '../document/decode';
import { EMPTY_OBJECT, jsonEqual, type JsonObject } from '../json/value';
import { transformsEqual, type Transform3D } from '../math';
import type { Maybe } from './types';

export function entityTree(entity: EntityDocument): JsonObject {
  const { id, name, parent, components, disabled, editor, prefab, extra } = entity;
  const transform_3d = transformTree(entity.transform);
  return members(
    { id, name, parent, transform_3d, components, disabled, editor, prefab: prefabTree(prefab) },
    extra,
  );
}

export function entityFromTree(tree: JsonObject): EntityDocument {
  const decoder = new DocumentDecoder();
  decoder.addEntity(tree);
  return decoder.entities[0];
}

/** Everything but the entities. */
export function headerTree({ metadata, extra }: SceneDocument): JsonObject {
  return members(
    { metadata: members({ name: metadata.name, editor: metadata.editor }, metadata.extra) },
    extra,
  );
}

export function byId({ entities }: SceneDocument): Map<string, EntityDocument> {
  return new Map(entities.map((entity) => [entity.id, entity]));
}

export function sameEntity(a: EntityDocument | undefined, b: EntityDocument | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  return (
    a.name === b.name &&
    a.parent === b.parent &&
    a.disabled === b.disabled &&
    jsonEqual(a.components, b.components) &&
    jsonEqual(a.editor, b.editor) &&
    jsonEqual(a.extra, b.extra) &&
    transformsEqual(a.transform, b.transform) &&
    jsonEqual(prefabTree(a.prefab), prefabTree(b.prefab))
  );
}

function transformTree(transform: Transform3D | undefined): Maybe {
  if (!transform) return undefined;
  const { position, rotation, scale, zLocked, extra } = transform;
  return members({ position, rotation, scale, z_locked: zLocked || undefined }, extra);
}

function prefabTree(prefab: PrefabReference | undefined): Maybe {
  if (!prefab) return undefined;
  const { source, removed, extra } = prefab;
  const overrides = Object.entries(prefab.overrides).map(
    ([key, override]) => [key, overrideTree(override)] as const,
  );
  return members({ source, overrides: Object.fromEntries(overrides), removed }, extra);
}

function overrideTree({ name, transform, disabled, components, editor, extra }: EntityOverride): JsonObject {
  const maps = { components: components ?? EMPTY_OBJECT, editor: editor ?? EMPTY_OBJECT };
  return members({ name, transform_3d: transformTree(transform), disabled, ...maps }, extra);
}

function members(known: Readonly<Record<string, Maybe>>, extra: JsonObject | undefined): JsonObject {
  const object = { ...extra };
  for (const key in known) {
    const value = known[key];
    if (value !== undefined) object[key] = value;
  }
  return object;
}
