/** An instance's overrides, one for each field that an author would recognise. */
import type { EntityContent, EntityOverride } from '../document/types';
import {
  identityOf,
  isCellsField,
  readField,
  TRANSFORM_PARTS,
  type CellPatch,
  type FieldPath,
} from '../fields';
import { getKey, isJsonArray, isJsonObject, jsonEqual, type Json, type JsonPath } from '../json/value';
import type { InstanceDocument, Prefab, PrefabEntity } from '../world';
import { absentKeys, looksBuilt, replacedKeys } from './builds';
import { liveTransform, reframingOf, type Reframing } from './framing';
import { enginePatch, itemisedFields, paintedCells, upgradePatch } from './items';
import { overrideOf, staleKeys } from './keys';
import { diffPatch, isListPatch, listItems, patchMembers } from './merge-patch';
import { NO_OVERRIDE, overridden, overriddenRoot, patchedComponents } from './overrides';

export interface Override {
  readonly key: string;
  readonly field: FieldPath;
  /** The root's name, position and rotation. Every instance has its own, so reverting or applying all leaves them. */
  readonly placement: boolean;
  /** The prefab has no entity of this key. */
  readonly stale: boolean;
}

const NOTHING: EntityContent = { components: {}, disabled: false, editor: {} };

/** What an instance makes of one key, whether or not it has removed that entity. */
export function contentOf(instance: InstanceDocument, { tree }: Prefab, key: string): EntityContent {
  const base = tree.entities.get(key);
  const override = overrideOf(instance.prefab, tree, key);
  if (!base) return overridden(NOTHING, override);
  const reframing = (entity: PrefabEntity | undefined): Reframing | undefined => {
    const own = entity && overrideOf(instance.prefab, tree, entity.key);
    return entity && reframingOf(entity, own, () => patchedComponents(entity.components, own?.components));
  };
  const isRoot = base === tree.root;
  const stated = (isRoot ? instance.transform : undefined) ?? override?.transform;
  return {
    ...(isRoot ? overriddenRoot(base, override, instance) : overridden(base, override)),
    transform: liveTransform(base, stated, [
      reframing(base),
      isRoot ? undefined : reframing(tree.entities.get(base.parent!)),
    ]),
  };
}

/** What an instance has painted, if the override is that of a map's cells. */
export function cellsOf(
  instance: InstanceDocument,
  { tree }: Prefab,
  { key, field }: Pick<Override, 'key' | 'field'>,
): CellPatch | undefined {
  if (!isCellsField(field)) return undefined;
  const { components } = tree.entities.get(key) ?? NOTHING;
  return paintedCells(
    upgradePatch(components, overrideOf(instance.prefab, tree, key)?.components ?? {}),
    field.key,
  );
}

/** Overrides of removed entities are left out; they return with their entity. */
export function listOverrides(instance: InstanceDocument, prefab: Prefab): Override[] {
  const { tree } = prefab;
  const removed = absentKeys(instance, prefab);
  const replaced = new Set(replacedKeys(instance, prefab));
  const found: Override[] = [];
  const add = (key: string, fields: readonly FieldPath[], stale = false): void => {
    for (const field of fields) {
      found.push({ key, field, stale, placement: key === tree.root.key && isPlacement(field) });
    }
  };
  for (const base of tree.entities.values()) {
    const { key, parent } = base;
    const override = statedFor(instance, prefab, base);
    if (!removed.has(key)) add(key, override ? fieldsOf(override, base) : []);
    else if (!removed.has(parent!) && !replaced.has(key)) add(key, [{ kind: 'removed' }]);
  }
  const stale = staleKeys(instance.prefab, tree);
  for (const key of stale.overrides) {
    const fields = fieldsOf(instance.prefab.overrides[key], NOTHING);
    // One that holds only editor state still needs a row by which to remove it.
    add(key, fields.length > 0 ? fields : [{ kind: 'name' }], true);
  }
  for (const key of stale.removed)
    if (replaced.size === 0 || !looksBuilt(key)) add(key, [{ kind: 'removed' }], true);
  return found;
}

function isPlacement(field: FieldPath): boolean {
  return field.kind === 'name' || (field.kind === 'transform' && field.part !== 'scale');
}

function statedFor(
  instance: InstanceDocument,
  { tree }: Prefab,
  base: PrefabEntity,
): EntityOverride | undefined {
  const override = overrideOf(instance.prefab, tree, base.key);
  if (base !== tree.root) return override;
  const { name, transform, disabled, components } = override ?? NO_OVERRIDE;
  return {
    name: instance.name ?? name,
    transform: instance.transform ?? transform,
    disabled: instance.disabled || disabled,
    components,
  };
}

function fieldsOf(override: EntityOverride, base: EntityContent): FieldPath[] {
  const fields: FieldPath[] = [];
  if (override.name !== undefined) fields.push({ kind: 'name' });
  if (override.disabled !== undefined) fields.push({ kind: 'disabled' });
  if (override.transform) {
    const parts = TRANSFORM_PARTS.map((part): FieldPath => ({ kind: 'transform', part }));
    const changed = parts.filter(
      (part) =>
        !jsonEqual(readField(base, part), readField({ ...base, transform: override.transform }, part)),
    );
    fields.push(...(changed.length > 0 ? changed : [{ kind: 'transform' } as const]));
  }
  const patch = upgradePatch(base.components, override.components ?? {});
  const patched = patchMembers(base.components, enginePatch(patch));
  const paths = new Map<string, FieldPath>();
  const add = (key: string, steps: JsonPath): void => {
    // A list whose items go by identity is one field, since an index means nothing in it.
    const path = steps.length > 1 && identityOf(key, steps[0]) ? steps.slice(0, 1) : steps;
    paths.set(JSON.stringify([key, path]), { kind: 'component', key, path });
  };
  for (const [key, change] of Object.entries(enginePatch(patch)))
    for (const path of patchedPaths(change, getKey(base.components, key), getKey(patched, key)))
      add(key, path);
  for (const { key, member } of itemisedFields(patch)) add(key, [member]);
  fields.push(...paths.values());
  return fields;
}

/** Follows a patch as far as both values have objects. A colour counts as one field. */
function patchedPaths(patch: Json, base: Json | undefined, live: Json | undefined): JsonPath[] {
  const beneath = (step: string | number, paths: JsonPath[]): JsonPath[] =>
    paths.map((path) => [step, ...path]);
  if (isJsonObject(patch) && isJsonObject(base) && isJsonObject(live)) {
    return Object.keys(patch).flatMap((key) =>
      beneath(key, patchedPaths(patch[key], getKey(base, key), getKey(live, key))),
    );
  }
  if (!isJsonArray(base) || !isJsonArray(live) || base.length !== live.length || !base.every(isJsonObject)) {
    return [[]];
  }
  const items = isListPatch(patch) ? listItems(patch) : undefined;
  const paths = live.flatMap((item, index) => {
    const change = items ? items.get(index) : diffPatch(base[index], item);
    return change === undefined ? [] : beneath(index, patchedPaths(change, base[index], item));
  });
  return paths.length > 0 ? paths : [[]];
}

export interface Receiver {
  readonly prefab: Prefab;
  readonly entity: PrefabEntity;
}

/** The prefabs that can receive an override: the instance's own first, then each inside it that has the entity. */
export function receiversOf(outermost: Prefab, { key, field }: Pick<Override, 'key' | 'field'>): Receiver[] {
  const receivers: Receiver[] = [];
  let prefab: Prefab | undefined = outermost;
  for (let at: string | undefined = key; prefab && at !== undefined;) {
    const entity: PrefabEntity | undefined = prefab.tree.entities.get(at);
    if (!entity || prefab.failure || (field.kind === 'removed' && entity === prefab.tree.root)) break;
    receivers.push({ prefab, entity });
    prefab = entity.author.prefab && prefab.nested.get(entity.author.prefab.source);
    at = entity.innerKey;
  }
  return receivers;
}
