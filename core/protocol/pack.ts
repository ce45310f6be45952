import { eachInSteps, finish, type Steps } from '../base/steps';
import {
  EMPTY_OBJECT,
  getKey,
  isEmptyObject,
  isJsonObject,
  jsonEqual,
  type Json,
  type JsonPath,
} from '../json/value';
import { IDENTITY, sameNumbers, transformsEqual, type Transform3D } from '../math/transform';
import type { Entity, EntityChange, Handle, PathPatch, World } from '../world';
import { END, Field, TransformBit, type ChangeSet, type ComponentCell } from './change-set';
import { Site, WordWriter } from './words';

/** What an entity with a few small components takes. */
const USUAL_WORDS = 20;

/** The change set that fills an empty mirror. */
export function packWorld(document: number, world: World): ChangeSet {
  const packer = new Packer(world, world.size * USUAL_WORDS);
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
  return finish(packInSteps(document, world, changes, withMetadata));
}

export function* packInSteps(
  document: number,
  world: World,
  changes: readonly EntityChange[],
  withMetadata: boolean,
): Steps<ChangeSet | undefined> {
  const packer = new Packer(world);
  /** Those that have lost their id, which another may now have. */
  const earlier = new Map<string, EntityChange>();
  const earlierIds = new Map<Handle, string>();
  for (const change of changes) {
    if (change.before?.id === undefined || change.before.id === change.after?.id) continue;
    earlier.set(change.before.id, change);
    earlierIds.set(change.handle, change.before.id);
  }
  yield* eachInSteps(changes, (change) => {
    const { before, after } = change;
    if (after?.id === undefined) return;
    const was = before?.id === after.id ? change : earlier.get(after.id);
    if (was !== change) earlier.delete(after.id);
    if (was) {
      const { parent } = was.before!;
      const parentId = parent === undefined ? undefined : (earlierIds.get(parent) ?? world.get(parent).id);
      packer.changed(was, parentId, after);
    } else packer.added(after);
    if (!before || before.id === after.id) return;
    // The children's records are as they were, but they now hang from another id.
    for (const child of world.childrenOf(after.handle)) packer.reparented(world.get(child));
  });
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
  private readonly out: WordWriter;
  private readonly sites = {
    name: new Site(),
    parent: new Site(),
    components: new Site(),
    editor: new Site(),
    other: new Site(),
  };
  private rotation = IDENTITY.rotation;
  private scale = IDENTITY.scale;

  constructor(
    private readonly world: World,
    room?: number,
  ) {
    this.out = new WordWriter(room);
  }

  get isEmpty(): boolean {
    return this.out.length === 0 && this.removed.length === 0;
  }

  added(entity: Entity): void {
    let mask = 0;
    if (entity.name !== undefined) mask |= Field.name;
    if (entity.parent !== undefined) mask |= Field.parent;
    if (entity.transform) mask |= Field.transform;
    if (!isEmptyObject(entity.components)) mask |= Field.components;
    if (entity.disabled) mask |= Field.disabled;
    if (entity.editor !== EMPTY_OBJECT && !isEmptyObject(entity.editor)) mask |= Field.editor;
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
    const { out, sites } = this;
    out.word(END);
    out.value(this.removed, sites.other);
    out.value(withMetadata ? this.world.header.metadata : null, sites.other);
    return { document, ...out.finish() };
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
      if (run) cells.push([key, run, true]);
      else if (patched ? previous !== payload : !jsonEqual(previous, payload)) cells.push([key, payload]);
    }
    return cells;
  }

  private row(
    entity: Entity,
    mask: number,
    components?: readonly ComponentCell[],
    editor?: readonly PathPatch[],
  ): void {
    const { out, sites } = this;
    out.word(mask);
    out.string(entity.id ?? '');
    if (mask & Field.name) out.value(entity.name, sites.name);
    if (mask & Field.parent) out.value(this.parentId(entity), sites.parent);
    if (mask & Field.transform) this.transform(entity.transform);
    if (mask & Field.components) out.value(entity.components, sites.components);
    if (mask & Field.someComponents) out.value(components, sites.other);
    if (mask & Field.disabled) out.value(entity.disabled, sites.other);
    if (mask & Field.editor) out.value(entity.editor, sites.editor);
    if (mask & Field.link) out.value(entity.link, sites.other);
    if (mask & Field.someEditor) out.value(editor, sites.other);
  }

  private transform(transform: Transform3D | undefined): void {
    const { out } = this;
    if (!transform) return out.word(0);
    let bits: number = TransformBit.position;
    if (!sameNumbers(transform.rotation, this.rotation)) bits |= TransformBit.rotation;
    if (!sameNumbers(transform.scale, this.scale)) bits |= TransformBit.scale;
    out.word(transform.zLocked ? bits | TransformBit.zLocked : bits);
    out.float32s(transform.position);
    if (bits & TransformBit.rotation) out.float32s((this.rotation = transform.rotation));
    if (bits & TransformBit.scale) out.float32s((this.scale = transform.scale));
  }

  private parentId({ parent }: Entity): string | undefined {
    return parent === undefined ? undefined : this.world.get(parent).id;
  }
}
