/** Moving overrides from an instance into a prefab. */
import type { EntityContent, SceneDocument } from '../document/types';
import {
  atOrigin,
  isCellsField,
  isFieldWithin,
  type FieldPath,
  nearlyEqual,
  readField,
  valueToCopy,
  writeFields,
  writeLive,
} from '../fields';
import { Transaction } from '../history';
import {
  ExactNumber,
  getKey,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  withKey,
  type Json,
  type JsonObject,
} from '../json/value';
import type { InstanceDocument, Prefab } from '../world';
import { absentKeys, looksBuilt } from './builds';
import { collapseWorld } from './collapse';
import { followCorners, withCorners } from './corners';
import { overrideOf } from './keys';
import { cellsOf, contentOf, receiversOf, type Override } from './list-overrides';
import { loadWorld } from './load';
import { withoutOverrides } from './revert';

export interface Application {
  readonly instance: InstanceDocument;
  /** The revision that the instance was expanded from. */
  readonly prefab: Prefab;
  readonly overrides: readonly Override[];
  /** `prefab` itself, or one inside it that can receive every one of `overrides`. */
  readonly receiver: Prefab;
  /** Respells the ids and paths in one key's components for the receiver. */
  readonly localise: (components: JsonObject, override: Override) => JsonObject;
}

/**
 * The document of the prefab that all of `applications` have as their receiver, with the overrides in it. It is edited
 * as it would be in its own tab. Where instances override the same thing, the earliest has its way.
 */
export function applyToPrefab(
  applications: readonly Application[],
  beforeCommit?: (tx: Transaction) => void,
): SceneDocument {
  const [{ receiver }] = applications;
  const world = loadWorld(receiver.document!, { get: (source) => receiver.nested.get(source)! });
  Transaction.run(world, (tx) => {
    // Painted cells add up, so the earliest instance paints last.
    for (const { application, received } of uncontested(applications).reverse()) {
      const { instance, prefab, localise } = application;
      for (const [override, id] of received) {
        const handle = world.find(id);
        if (handle === undefined) continue;
        const target = world.get(handle);
        const live = restingContent(instance, prefab, override.key);
        const cells = cellsOf(instance, prefab, override);
        const source = { ...live, components: localise(live.components, override) };
        if (override.field.kind === 'removed') tx.despawn(handle);
        else
          writeLive(tx, handle, [
            cells ? { field: override.field, value: cells } : valueToCopy(target, source, override.field),
          ]);
      }
    }
    beforeCommit?.(tx);
  });
  return collapseWorld(world, 'prefab');
}

/** The overrides of each that no earlier one contests, with their entity's id in the receiver. */
function uncontested(
  applications: readonly Application[],
): { application: Application; received: (readonly [Override, string])[] }[] {
  const claimed = new Map<string, FieldPath[]>();
  return applications.map((application) => {
    const { prefab, overrides, receiver } = application;
    const received = overrides.flatMap((override) => {
      const { id } = receiversOf(prefab, override).find(
        (other) => other.prefab.source === receiver.source,
      )!.entity;
      return claimed.get(id)?.some((field) => contests(field, override.field))
        ? []
        : [[override, id] as const];
    });
    for (const [{ field }, id] of received) claimed.set(id, [...(claimed.get(id) ?? []), field]);
    return { application, received };
  });
}

function contests(a: FieldPath, b: FieldPath): boolean {
  if (a.kind === 'removed' || b.kind === 'removed') return true;
  return !(isCellsField(a) && isCellsField(b)) && (isFieldWithin(a, b) || isFieldWithin(b, a));
}

/**
 * The instance without the overrides that its prefab's new revision has made needless.
 * Those `kept` are still needed, because another instance had its way, or a prefab in between overrides the field.
 */
export function dropApplied(
  { instance, prefab, overrides, localise }: Application,
  updated: Prefab,
): { instance: InstanceDocument; kept: Override[] } {
  const isNeedless = (override: Override): boolean => {
    const { key, field } = override;
    if (field.kind === 'removed') return !updated.tree.entities.has(key);
    // Only this entity's override matters here, and copying all of them each time would be quadratic.
    const own = withKey({}, key, overrideOf(instance.prefab, prefab.tree, key));
    const alone = { ...instance, prefab: { ...instance.prefab, overrides: own, removed: [] } };
    const left = restingContent(withoutOverrides(alone, updated, [override]), updated, key);
    const live = restingContent(instance, prefab, key);
    if (field.kind === 'transform')
      return nearlyEqual(left.transform, writeFields(left, [valueToCopy(left, live, field)]).transform);
    const mask = cellsOf(instance, prefab, override);
    const respelt = { ...live, components: localise(live.components, override) };
    return [live, respelt].some((wanted) =>
      sameValue(readField(left, field, mask), readField(wanted, field, mask)),
    );
  };
  const needless = new Set(overrides.filter(isNeedless));
  // What the instance said about entities that it has just taken out of the prefab has no use any more.
  const absent = absentKeys(instance, prefab);
  const orphaned = Object.keys(instance.prefab.overrides)
    .filter((key) => prefab.tree.entities.has(key) && !updated.tree.entities.has(key))
    .filter((key) => absent.has(key) || looksBuilt(key))
    .map((key) => ({ key, field: { kind: 'name' } }) as const);
  return {
    instance: withoutOverrides(followCorners(withCorners(instance, prefab.tree), updated.tree), updated, [
      ...needless,
      ...orphaned,
    ]),
    kept: overrides.filter((override) => !needless.has(override)),
  };
}

/** Two instances may spell one value as `1` and as `1.0`, which is no reason to keep an override. */
function sameValue(a: Json | undefined, b: Json | undefined): boolean {
  if (jsonEqual(a, b)) return true;
  if (isJsonArray(a) && isJsonArray(b))
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  if (isJsonObject(a) && isJsonObject(b))
    return Object.keys({ ...a, ...b }).every((key) => sameValue(getKey(a, key), getKey(b, key)));
  const [exact, plain] = a instanceof ExactNumber ? [a, b] : [b, a];
  return exact instanceof ExactNumber && typeof plain === 'number' && exact.text === `${plain}.0`;
}

/** With a position that means the same in a prefab whose map begins at another cell. */
function restingContent(instance: InstanceDocument, prefab: Prefab, key: string): EntityContent {
  const parent = prefab.tree.entities.get(key)?.parent;
  return atOrigin(
    contentOf(instance, prefab, key),
    parent === undefined ? undefined : contentOf(instance, prefab, parent).components,
  );
}
