/** Recording hand edits of an instance as overrides at once, so that they stay until reverted. */
import { KilnError } from '../base/problem';
import {
  cornerOf,
  diffFields,
  edgesOf,
  gridOf,
  isCellsField,
  withCellsOf,
  type CellPatch,
  type Patches,
} from '../fields';
import type { Transaction } from '../history';
import { getPath, isEmptyObject, type JsonObject, type JsonPath } from '../json/value';
import { displayName, type Entity, type EntityChange, type PrefabEntity } from '../world';
import { collapseInstance } from './collapse';
import { instanceRootOf, isInner, memberOf, type InstanceRoot } from './instances';
import { upgradePatch, withCells } from './items';
import { overrideOf, putOverride } from './keys';
import { contentOf } from './list-overrides';
import { inexpressiblePaths } from './merge-patch';
import { recordedBy } from './overrides';

/** A value that no override can state. The entity now has what its saved form reads back as. */
export interface Unstated {
  readonly entity: string;
  /** `name`, `transform`, or a component's key followed by a path in it. */
  readonly field: 'name' | 'transform' | JsonPath;
}

/** A map that the instance added is stored whole, which at every stroke would cost more than the stroke. A save finds those. */
const BULK_LIST = 1024;

/** Throws if the transaction did what an instance cannot save. */
export function recordOverrides(tx: Transaction, changes: readonly EntityChange[]): Unstated[] {
  const { world } = tx;
  const edited = new Map<string, Set<string>>();
  const restated = new Set<string>();
  const strokes: [Entity, CellPatch][] = [];
  for (const change of changes) {
    const { before, after } = change;
    const link = before?.link;
    if (!link || (after && after.link?.instance !== link.instance)) continue;
    if (before.instance && before.instance !== after?.instance) restated.add(link.instance);
    const stroke = after && strokeOf(tx, before, after, change.patches);
    if (stroke) strokes.push([after, stroke]);
    else if (!after || needsRecording(change, baseOf(tx, after)))
      edited.set(link.instance, (edited.get(link.instance) ?? new Set()).add(link.key));
  }
  for (const [member, cells] of strokes)
    if (!restated.has(member.link!.instance))
      recordedBy.set(member.components, recordCells(tx, member, cells)!);
  const unstated: Unstated[] = [];
  for (const [id, keys] of edited) {
    const handle = world.find(id);
    const root = handle === undefined ? undefined : instanceRootOf(world, handle);
    if (!root || restated.has(id)) continue;
    for (const key of keys) checkMember(tx, root, key);
    const stored = collapseInstance(root.instance, (key) => memberOf(world, root, key), keys);
    if (stored !== root.instance.stored)
      tx.setFields(root.handle, { instance: { ...root.instance, stored } });
    for (const key of keys) readBack(tx, instanceRootOf(world, root.handle)!, key, unstated);
  }
  return unstated;
}

function baseOf({ world }: Transaction, { handle, link }: Entity): PrefabEntity | undefined {
  return instanceRootOf(world, handle)?.instance.prefab.tree.entities.get(link!.key);
}

/** The cells painted on a prefab's map, if the edit did nothing else: those are recorded at their own cost. */
function strokeOf(tx: Transaction, before: Entity, after: Entity, patches: Patches): CellPatch | undefined {
  if (before.components === after.components || before.parent !== after.parent || before.id !== after.id)
    return undefined;
  if (!gridOf(after.components) || !gridOf(baseOf(tx, after)?.components ?? {})) return undefined;
  const [change, ...others] = diffFields(before, after, patches);
  const isStroke =
    others.length === 0 && isCellsField(change?.field) && isEmptyObject(edgesOf(change.was as CellPatch));
  return isStroke ? (change.value as CellPatch) : undefined;
}

/** Adds cells to those that an instance has painted on the map of `member`, and answers with the patch that says so. */
export function recordCells(tx: Transaction, member: Entity, cells: CellPatch): JsonObject | undefined {
  if (!gridOf(baseOf(tx, member)?.components ?? {})) return undefined;
  const { handle, instance } = instanceRootOf(tx.world, member.handle)!;
  const [reference, { tree }] = [instance.stored.prefab, instance.prefab];
  const { key, components: base } = baseOf(tx, member)!;
  const override = overrideOf(reference, tree, key);
  const components = withCells(
    base,
    upgradePatch(base, override?.components ?? {}),
    cells,
    cornerOf(member.components),
  );
  const overrides = { ...reference.overrides };
  putOverride(overrides, reference, tree, key, { ...override, components });
  tx.setFields(handle, {
    instance: { ...instance, stored: { ...instance.stored, prefab: { ...reference, overrides } } },
  });
  return components;
}

function needsRecording({ before, after, patches }: EntityChange, base: PrefabEntity | undefined): boolean {
  const [was, now] = [before!, after!];
  if (was.name !== now.name || was.id !== now.id || was.disabled !== now.disabled) return true;
  // Where a root stands is read from the root itself whenever it is saved, which keeps a drag cheap.
  if (isInner(now) ? was.parent !== now.parent || was.transform !== now.transform : !now.transform)
    return true;
  if (was.components === now.components) return false;
  if (base && gridOf(base.components)) return true;
  const inBulkList = (key: string, path: JsonPath): boolean =>
    getPath(now.components, [key, ...path.slice(0, -1), BULK_LIST - 1]) !== undefined;
  return (
    !patches?.size || ![...patches].every(([key, run]) => run.every(({ path }) => inBulkList(key, path)))
  );
}

function checkMember({ world }: Transaction, root: InstanceRoot, key: string): void {
  const member = memberOf(world, root, key);
  const base = root.instance.prefab.tree.entities.get(key);
  if (!member || !base) return;
  const refuse = (code: string, message: string): never => {
    throw new KilnError(code, `"${displayName(member)}" ${message}`, { entity: member.id });
  };
  if (base.parent !== undefined && member.parent !== memberOf(world, root, base.parent)?.handle) {
    refuse(
      'instance-structure',
      `belongs to "${root.link.source}". Move it in the prefab, or unpack the instance.`,
    );
  }
  if (base.key === '' && Object.keys(member.components).length > 0) {
    refuse('placeholder', 'stands in for a prefab that did not load, so it cannot have components.');
  }
}

function readBack(tx: Transaction, root: InstanceRoot, key: string, unstated: Unstated[]): void {
  const member = memberOf(tx.world, root, key);
  if (!member) return;
  const { name, transform, components: saved } = contentOf(root.instance.stored, root.instance.prefab, key);
  const codec = gridOf(saved) && gridOf(member.components)?.codec;
  const components = codec ? withCellsOf(saved, member.components, codec) : saved;
  const fields: Unstated['field'][] = inexpressiblePaths(member.components, components);
  if (member.name !== name) fields.push('name');
  if (!member.transform && transform) fields.push('transform');
  if (fields.length === 0) return;
  tx.restate(member.handle, { ...member, name, transform, components });
  for (const field of fields) unstated.push({ entity: member.id!, field });
}
