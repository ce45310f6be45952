import type { DocumentMetadata } from '../document/types';
import { parseJson } from '../json/parse';
import type { Json, JsonObject } from '../json/value';
import { IDENTITY, type Quat, type Transform3D, type Vec3 } from '../math/transform';
import type { EntityFields, Handle, PathPatch, PrefabLink, World } from '../world';
import { applyPatches } from '../world/patcher';
import { Field, FLOATS_PER_TRANSFORM, TransformCell } from './change-set';
import type { ChangeRows, ChangeSet, ComponentCell } from './change-set';

type Writable<T> = { -readonly [K in keyof T]?: T[K] };

/** Brings a mirror, which is a World that nothing else writes to, in step with the World it follows. */
export function applyChangeSet(mirror: World, changes: ChangeSet): void {
  const { removed, cells, metadata } = JSON.parse(changes.rows) as ChangeRows;
  const values = parseJson(changes.values) as readonly unknown[];
  const nextTransform = transformReader(changes.transforms);
  const unplaced: [Handle, string][] = [];

  for (let at = 0; at < cells.length;) {
    const id = cells[at++] as string;
    const mask = cells[at++] as number;
    const moved = mask === Field.transform ? mirror.find(id) : undefined;
    if (moved !== undefined) {
      mirror.setTransform(moved, nextTransform(cells[at++] as number));
      continue;
    }
    const fields: Writable<EntityFields> = { id };
    if (mask & Field.name) fields.name = (cells[at++] as string | null) ?? undefined;
    const parentId = mask & Field.parent ? (cells[at++] as string | null) : null;
    if (mask & Field.transform) fields.transform = nextTransform(cells[at++] as number);
    if (mask & Field.components) fields.components = values[cells[at++] as number] as JsonObject;
    const components = mask & Field.someComponents ? (cells[at++] as ComponentCell[]) : undefined;
    if (mask & Field.disabled) fields.disabled = cells[at++] as boolean;
    if (mask & Field.editor) fields.editor = values[cells[at++] as number] as JsonObject;
    if (mask & Field.link) fields.link = (cells[at++] as PrefabLink | null) ?? undefined;

    let handle = mirror.find(id);
    if (mask & Field.someEditor) {
      const patches = values[cells[at++] as number] as PathPatch[];
      fields.editor = applyPatches(mirror.get(handle!).editor, patches).result as JsonObject;
    }
    let parent: Handle | undefined;
    if (handle === undefined) {
      parent = parentId === null ? undefined : mirror.find(parentId);
      handle = mirror.spawn(fields, parent);
    } else {
      mirror.update(handle, fields);
      // Detached first: half-way through a set of moves there could be a cycle.
      if (mask & Field.parent) mirror.setParent(handle, undefined);
    }
    if (parentId !== null && parent === undefined) unplaced.push([handle, parentId]);
    if (components) applyComponents(mirror, handle, components, values);
  }

  for (const [handle, parentId] of unplaced) mirror.setParent(handle, mirror.require(parentId));
  for (const id of removed) {
    const handle = mirror.find(id);
    if (handle !== undefined) mirror.despawn(handle);
  }
  if (metadata !== undefined) mirror.header = { metadata: values[metadata] as DocumentMetadata };
}

function applyComponents(
  mirror: World,
  handle: Handle,
  cells: readonly ComponentCell[],
  values: readonly unknown[],
): void {
  for (const [key, index, isPatches] of cells) {
    const value = index === undefined ? undefined : values[index];
    if (isPatches) mirror.patchComponent(handle, key, value as PathPatch[]);
    else mirror.setComponent(handle, key, value as Json | undefined);
  }
}

/** Reads transforms in order. Neighbours mostly have one rotation and scale, and then share them. */
function transformReader(floats: Float32Array): (cell: number) => Transform3D | undefined {
  let offset = 0;
  let rotation: Quat = IDENTITY.rotation;
  let scale: Vec3 = IDENTITY.scale;
  const matches = (numbers: readonly number[], start: number): boolean => {
    for (let i = 0; i < numbers.length; i++) if (!Object.is(numbers[i], floats[start + i])) return false;
    return true;
  };
  return (cell) => {
    if (cell === TransformCell.none) return undefined;
    const at = offset;
    offset += FLOATS_PER_TRANSFORM;
    if (!matches(rotation, at + 3))
      rotation = [floats[at + 3], floats[at + 4], floats[at + 5], floats[at + 6]];
    if (!matches(scale, at + 7)) scale = [floats[at + 7], floats[at + 8], floats[at + 9]];
    const position: Vec3 = [floats[at], floats[at + 1], floats[at + 2]];
    return cell === TransformCell.zLocked
      ? { position, rotation, scale, zLocked: true }
      : { position, rotation, scale };
  };
}
