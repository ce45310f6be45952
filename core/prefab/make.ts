/** Making a prefab out of entities, which then become its first instance. */
import { stage, type Steps } from '../base/steps';
import type { ComponentRegistry } from '../components';
import type { EntityDocument, SceneDocument } from '../document/types';
import type { Transaction } from '../history';
import { EMPTY_OBJECT, withKey, type JsonObject } from '../json/value';
import { IDENTITY, keepPose, type Transform3D, type Vec3 } from '../math';
import { orderOf, type Handle, type InstanceDocument, type Prefab, type World } from '../world';
import { withCorners } from './corners';
import { expandInstance } from './expand';
import { followRenamedIds } from './references';
import { collapseSubtrees } from './subtrees';
import { replaceInSteps } from './sync';

export interface PrefabDraft {
  readonly document: SceneDocument;
  /** What takes the entities' place, once it is given a `prefab`. */
  readonly instance: EntityDocument;
  readonly roots: readonly Handle[];
}

/** What the hierarchy keeps about an entity's place in its document, which a prefab's root does not take along. */
const PLACE_KEYS = ['order', 'hidden', 'locked'];

function splitEditor(editor: JsonObject): { place: JsonObject; rest: JsonObject } {
  const pick = (isPlace: boolean): JsonObject =>
    Object.fromEntries(Object.entries(editor).filter(([key]) => PLACE_KEYS.includes(key) === isPlace));
  return { place: pick(true), rest: pick(false) };
}

/**
 * The entities keep their ids as the prefab's, so references among them need no change.
 * One root becomes the prefab's root. Several go under a new one, `group`, at their centre.
 */
export function draftPrefab(
  world: World,
  roots: readonly Handle[],
  group: { id: string; name: string },
): PrefabDraft {
  const entities = collapseSubtrees(world, roots);
  const first = world.get(roots[0]);
  const parent = first.parent === undefined ? undefined : world.get(first.parent).id;
  const blank = { components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT };
  // Opened alone, the prefab draws as its entities did here.
  const editor = withKey(EMPTY_OBJECT, 'drawOrder', world.header.metadata.editor.drawOrder);
  const draft = (inner: EntityDocument[], instance: EntityDocument): PrefabDraft => ({
    document: { kind: 'prefab', metadata: { name: group.name, editor }, entities: inner },
    instance,
    roots,
  });

  if (roots.length === 1) {
    const { transform } = first;
    const { place, rest } = splitEditor(first.instance ? entities[0].editor : first.editor);
    const atOrigin = transform && { ...transform, position: [0, 0, transform.position[2]] as const };
    entities[0] = { ...entities[0], parent: undefined, transform: atOrigin, editor: rest };
    return draft(entities, { ...blank, id: first.id!, parent, transform, editor: place });
  }

  const poses = new Map(roots.map((root) => [world.get(root).id, world.worldTransform(root)]));
  const pose: Transform3D = { ...IDENTITY, position: centreOf([...poses.values()]) };
  const grouped = entities.map((entity) => {
    const own = poses.get(entity.id);
    return own ? { ...entity, parent: group.id, transform: keepPose(pose, own, entity.transform) } : entity;
  });
  const transform = keepPose(world.worldTransform(first.parent), pose);
  return draft([{ ...blank, ...group, transform: IDENTITY }, ...grouped], {
    ...blank,
    id: group.id,
    parent,
    transform,
    editor: withKey(EMPTY_OBJECT, 'order', orderOf(first)),
  });
}

/** Rounded to a half unit, so that the entities keep round offsets. */
function centreOf(poses: readonly Transform3D[]): Vec3 {
  const mean = (axis: number): number =>
    poses.reduce((sum, { position }) => sum + position[axis], 0) / poses.length;
  return [Math.round(2 * mean(0)) / 2 + 0, Math.round(2 * mean(1)) / 2 + 0, 0];
}

/** Puts an instance of the saved draft in its entities' place. References from the rest of the World follow. Gives the new ids by the old. */
export function* instantiateDraft(
  tx: Transaction,
  draft: PrefabDraft,
  prefab: Prefab,
  registry: ComponentRegistry,
): Steps<Map<string, string>> {
  const { world } = tx;
  const stored: InstanceDocument = {
    ...draft.instance,
    prefab: { source: prefab.source, overrides: {}, removed: [] },
  };
  const renamed = new Map<string, string>();
  for (const { id, key, parent } of prefab.tree.entities.values()) {
    if (parent !== undefined && id !== `${stored.id}/${key}`) renamed.set(id, `${stored.id}/${key}`);
  }
  const current = draft.roots.flatMap((root) => world.subtree(root)).map((handle) => world.get(handle));
  yield 0.1;
  const wanted = expandInstance(stored, prefab);
  yield 0.3;
  yield* stage(0.3, 0.8, replaceInSteps(tx, current, wanted));
  yield* stage(0.8, 1, followRenamedIds(tx, registry, renamed));
  return renamed;
}

/** A prefab that is nothing but an instance of `base`. Its root has the base's id, so that all their keys agree. */
export function draftVariant(base: Prefab, name: string): SceneDocument {
  const prefab = { source: base.source, overrides: {}, removed: [] };
  const root = {
    id: base.tree.root.key,
    name,
    components: EMPTY_OBJECT,
    disabled: false,
    editor: EMPTY_OBJECT,
    prefab,
  };
  return {
    kind: 'prefab',
    metadata: { name, editor: EMPTY_OBJECT },
    entities: [withCorners(root, base.tree)],
  };
}
