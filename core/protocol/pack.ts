import { stringifyJson } from '../json/stringify';
import { getKey, isEmptyObject, isJsonObject, jsonEqual, type Json, type JsonPath } from '../json/value';
import { transformsEqual, type Transform3D } from '../math/transform';
import type { Entity, EntityChange, Handle, PathPatch, World } from '../world';
import { Field, FLOATS_PER_TRANSFORM, TransformCell } from './change-set';
import type { ChangeRows, ChangeSet, ComponentCell } from './change-set';

/** The change set that fills an empty mirror. */
export function packWorld(document: number, world: World): ChangeSet {
  const packer = new Packer(world);
  for (const entity of world.entities()) packer.added(entity);
  return packer.finish(document, true);
}

/**
 * The net effect of `changes`, or undefined if there is none. Entities are matched by id,
 * so one that was despawned and spawned again stays in the mirror, and stays selected.
 */
export function packChanges(
  document: number,
  world: World,
  changes: readonly EntityChange[],
  withMetadata: boolean,
): ChangeSet | undefined {
  const packer = new Packer(world);
  /** Those that have lost their id, which another may now have. */
  const earlier = new Map<string, EntityChange>();
  const earlierIds = new Map<Handle, string>();
  for (const change of changes) {
    if (change.before?.id === undefined || change.before.id === change.after?.id) continue;
    earlier.set(change.before.id, change);
    earlierIds.set(change.handle, change.before.id);
  }
  for (const change of changes) {
    const { before, after } = change;
    if (after?.id === undefined) continue;
    const was = before?.id === after.id ? change : earlier.get(after.id);
    if (was !== change) earlier.delete(after.id);
    if (was) {
      const { parent } = was.before!;
      const parentId = parent === undefined ? undefined : (earlierIds.get(parent) ?? world.get(parent).id);
      packer.changed(was, parentId, after);
    } else packer.added(after);
    if (!before || before.id === after.id) continue;
    // The children's records are as they were, but they now hang from another id.
    for (const child of world.childrenOf(after.handle)) packer.reparented(world.get(child));
  }
  packer.removed = [...earlier.keys()];
  return withMetadata || !packer.isEmpty ? packer.finish(document, withMetadata) : undefined;
}

function patchesBetween(was: Json | undefined, value: Json | undefined, path: JsonPath = []): PathPatch[] {
  if (was === value) return [];
  if (!isJsonObject(was) || !isJsonObject(value)) return jsonEqual(was, value) ? [] : [{ path, value }];
  return [...new Set([...Object.keys(was), ...Object.keys(value)])].flatMap((key) =>
    patchesBetween(getKey(was, key), getKey(value, key), [...path, key]),
  );
}

class Packer {
  removed: string[] = [];
  private readonly cells: unknown[] = [];
  private readonly values = new Map<unknown, number>();
  private readonly transforms: Transform3D[] = [];

  constructor(private readonly world: World) {}

  get isEmpty(): boolean {
    return this.cells.length === 0 && this.removed.length === 0;
  }

  added(entity: Entity): void {
    let mask = 0;
    if (entity.name !== undefined) mask |= Field.name;
    if (entity.parent !== undefined) mask |= Field.parent;
    if (entity.transform) mask |= Field.transform;
    if (!isEmptyObject(entity.components)) mask |= Field.components;
    if (entity.disabled) mask |= Field.disabled;
    if (!isEmptyObject(entity.editor)) mask |= Field.editor;
    if (entity.link) mask |= Field.link;
    this.row(entity, mask);
  }

  changed(was: EntityChange, parentId: string | undefined, entity: Entity): void {
    const before = was.before!;
    const components = this.componentCells(was, entity);
    let mask = 0;
    if (before.name !== entity.name) mask |= Field.name;
    if (parentId !== this.parentId(entity)) mask |= Field.parent;
    if (!transformsEqual(before.transform, entity.transform)) mask |= Field.transform;
    if (components.length > 0) mask |= Field.someComponents;
    if (before.disabled !== entity.disabled) mask |= Field.disabled;
    const editor = patchesBetween(before.editor, entity.editor);
    if (editor.length > 0) mask |= Field.someEditor;
    if (!jsonEqual(before.link as Json | undefined, entity.link as Json | undefined)) mask |= Field.link;
    if (mask !== 0) this.row(entity, mask, components, editor);
  }

  reparented(entity: Entity): void {
    this.row(entity, Field.parent);
  }

  finish(document: number, withMetadata: boolean): ChangeSet {
    const metadata = withMetadata ? this.index(this.world.header.metadata) : undefined;
    const rows: ChangeRows = { removed: this.removed, cells: this.cells, metadata };
    const transforms = new Float32Array(this.transforms.length * FLOATS_PER_TRANSFORM);
    let at = 0;
    for (const { position, rotation, scale } of this.transforms) {
      for (let i = 0; i < 3; i++) transforms[at++] = position[i];
      for (let i = 0; i < 4; i++) transforms[at++] = rotation[i];
      for (let i = 0; i < 3; i++) transforms[at++] = scale[i];
    }
    return {
      document,
      rows: JSON.stringify(rows),
      values: stringifyJson([...this.values.keys()]),
      transforms,
    };
  }

  private componentCells(
    { handle, before, patches, patched }: EntityChange,
    entity: Entity,
  ): ComponentCell[] {
    const old = before!.components;
    if (old === entity.components && !patched) return [];
    const cells: ComponentCell[] = [];
    for (const key of Object.keys(old)) if (!Object.hasOwn(entity.components, key)) cells.push([key]);
    for (const [key, payload] of Object.entries(entity.components)) {
      const previous = getKey(old, key);
      const run = handle === entity.handle ? patches?.get(key) : undefined;
      if (run) cells.push([key, this.index(run), true]);
      else if (patched ? previous !== payload : !jsonEqual(previous, payload))
        cells.push([key, this.index(payload)]);
    }
    return cells;
  }

  private row(
    entity: Entity,
    mask: number,
    components?: readonly ComponentCell[],
    editor?: readonly PathPatch[],
  ): void {
    const { cells } = this;
    cells.push(entity.id, mask);
    if (mask & Field.name) cells.push(entity.name ?? null);
    if (mask & Field.parent) cells.push(this.parentId(entity) ?? null);
    if (mask & Field.transform) cells.push(this.transformCell(entity.transform));
    if (mask & Field.components) cells.push(this.index(entity.components));
    if (mask & Field.someComponents) cells.push(components);
    if (mask & Field.disabled) cells.push(entity.disabled);
    if (mask & Field.editor) cells.push(this.index(entity.editor));
    if (mask & Field.link) cells.push(entity.link ?? null);
    if (mask & Field.someEditor) cells.push(this.index(editor));
  }

  private transformCell(transform: Transform3D | undefined): number {
    if (!transform) return TransformCell.none;
    this.transforms.push(transform);
    return transform.zLocked ? TransformCell.zLocked : TransformCell.free;
  }

  private parentId({ parent }: Entity): string | undefined {
    return parent === undefined ? undefined : this.world.get(parent).id;
  }

  private index(value: unknown): number {
    let index = this.values.get(value);
    if (index === undefined) this.values.set(value, (index = this.values.size));
    return index;
  }
}
