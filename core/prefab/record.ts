/** Recording hand edits of an instance as overrides at once, so that they stay until reverted. */
import { KilnError } from '../base/problem';
import type { Transaction } from '../history';
import { getPath, type JsonPath } from '../json/value';
import { displayName, type EntityChange } from '../world';
import { collapseInstance } from './collapse';
import { instanceRootOf, isInner, memberOf, type InstanceRoot } from './instances';
import { contentOf } from './list-overrides';
import { inexpressiblePaths } from './merge-patch';

/** A value that no override can state. The entity now has what its saved form reads back as. */
export interface Unstated {
  readonly entity: string;
  /** `name`, `transform`, or a component's key followed by a path in it. */
  readonly field: 'name' | 'transform' | JsonPath;
}

/** Comparing a list this long at every stroke of a brush would cost more than the stroke. A save still finds them. */
const BULK_LIST = 1024;

/** Throws if the transaction did what an instance cannot save. */
export function recordOverrides(tx: Transaction, changes: readonly EntityChange[]): Unstated[] {
  const { world } = tx;
  const edited = new Map<string, Set<string>>();
  const restated = new Set<string>();
  for (const change of changes) {
    const { before, after } = change;
    const link = before?.link;
    if (!link || (after && after.link?.instance !== link.instance)) continue;
    if (before.instance && before.instance !== after?.instance) restated.add(link.instance);
    if (!after || needsRecording(change))
      edited.set(link.instance, (edited.get(link.instance) ?? new Set()).add(link.key));
  }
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

function needsRecording({ before, after, patches }: EntityChange): boolean {
  const [was, now] = [before!, after!];
  if (was.name !== now.name || was.id !== now.id || was.disabled !== now.disabled) return true;
  // Where a root stands is read from the root itself whenever it is saved, which keeps a drag cheap.
  if (isInner(now) ? was.parent !== now.parent || was.transform !== now.transform : !now.transform)
    return true;
  if (was.components === now.components) return false;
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
  const { name, transform, components } = contentOf(root.instance.stored, root.instance.prefab, key);
  const fields: Unstated['field'][] = inexpressiblePaths(member.components, components);
  if (member.name !== name) fields.push('name');
  if (!member.transform && transform) fields.push('transform');
  if (fields.length === 0) return;
  tx.restate(member.handle, { ...member, name, transform, components });
  for (const field of fields) unstated.push({ entity: member.id!, field });
}
