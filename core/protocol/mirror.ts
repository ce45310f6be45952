import type { DocumentMetadata } from '../document/types';
import type { Json, JsonObject } from '../json/value';
import { IDENTITY, type Transform3D, type Vec3 } from '../math/transform';
import type { EntityFields, Handle, PathPatch, PrefabLink, World } from '../world';
import { applyPatches } from '../world/patcher';
import { END, Field, TransformBit, type ChangeSet, type ComponentCell } from './change-set';
import { WordReader } from './words';

type Writable<T> = { -readonly [K in keyof T]?: T[K] };

/** Brings a mirror, which is a World that nothing else writes to, in step with the World it follows. */
export function applyChangeSet(mirror: World, changes: ChangeSet): void {
  const reader = new WordReader(changes);
  const next = (): unknown => reader.value() ?? undefined;
  const nextTransform = transformReader(reader);
  const unplaced: [Handle, string][] = [];

  for (let mask = reader.word(); mask !== END; mask = reader.word()) {
    const id = reader.string();
    let handle = mirror.find(id);
    if (handle !== undefined && mask === Field.transform) {
      mirror.setTransform(handle, nextTransform());
      continue;
    }
    const fields: Writable<EntityFields> = { id };
    if (mask & Field.name) fields.name = next() as string | undefined;
    const parentId = mask & Field.parent ? (next() as string | undefined) : undefined;
    if (mask & Field.transform) fields.transform = nextTransform();
    if (mask & Field.components) fields.components = next() as JsonObject;
    const components = mask & Field.someComponents ? (next() as ComponentCell[]) : undefined;
    if (mask & Field.disabled) fields.disabled = next() as boolean;
    if (mask & Field.editor) fields.editor = next() as JsonObject;
    if (mask & Field.link) fields.link = next() as PrefabLink | undefined;
    if (mask & Field.someEditor)
      fields.editor = applyPatches(mirror.get(handle!).editor, next() as PathPatch[]).result as JsonObject;

    let parent: Handle | undefined;
    if (handle === undefined) {
      parent = parentId === undefined ? undefined : mirror.find(parentId);
      handle = mirror.spawn(fields, parent);
    } else {
      mirror.update(handle, fields);
      // Detached first: half-way through a set of moves there could be a cycle.
      if (mask & Field.parent) mirror.setParent(handle, undefined);
    }
    if (parentId !== undefined && parent === undefined) unplaced.push([handle, parentId]);
    if (components) applyComponents(mirror, handle, components);
  }

  for (const [handle, parentId] of unplaced) mirror.setParent(handle, mirror.require(parentId));
  for (const id of next() as string[]) {
    const handle = mirror.find(id);
    if (handle !== undefined) mirror.despawn(handle);
  }
  const metadata = next() as DocumentMetadata | undefined;
  if (metadata) mirror.header = { metadata };
}

function applyComponents(mirror: World, handle: Handle, cells: readonly ComponentCell[]): void {
  for (const [key, value, isPatches] of cells) {
    if (isPatches) mirror.patchComponent(handle, key, value as PathPatch[]);
    else mirror.setComponent(handle, key, value as Json | undefined);
  }
}

function transformReader(reader: WordReader): () => Transform3D | undefined {
  let { rotation, scale } = IDENTITY;
  const vector = (): Vec3 => [reader.float32(), reader.float32(), reader.float32()];
  return () => {
    const bits = reader.word();
    if (bits === 0) return undefined;
    const position = vector();
    if (bits & TransformBit.rotation)
      rotation = [reader.float32(), reader.float32(), reader.float32(), reader.float32()];
    if (bits & TransformBit.scale) scale = vector();
    return bits & TransformBit.zLocked
      ? { position, rotation, scale, zLocked: true }
      : { position, rotation, scale };
  };
}
