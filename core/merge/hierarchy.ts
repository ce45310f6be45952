import type { EntityDocument } from '../document';
import { quote } from '../document/fault';
import { parentIndices, traceAncestry } from '../document/validate';
import type { Conflicts } from './conflicts';
import { mapVersions, type Version, type Versions } from './types';

export type EntityMap = ReadonlyMap<string, EntityDocument>;

/** The entity of the file that `parent` is, or lies inside. */
export function holderOf(entities: EntityMap, parent: string | undefined): EntityDocument | undefined {
  if (parent === undefined) return undefined;
  let holder = entities.get(parent);
  for (let end = parent.lastIndexOf('/'); !holder && end > 0; end = parent.lastIndexOf('/', end - 1)) {
    const instance = entities.get(parent.slice(0, end));
    if (instance?.prefab) holder = instance;
  }
  return holder;
}

/** Finds an answer for each entity from its parent's, climbing once and without recursion. */
export function foldAncestry<T>(
  parentOf: (entity: EntityDocument) => EntityDocument | undefined,
  answer: (entity: EntityDocument, parentAnswer: T | undefined) => T,
): (entity: EntityDocument) => T {
  const answers = new Map<EntityDocument, T>();
  return (entity) => {
    const trail = new Set<EntityDocument>();
    let above: EntityDocument | undefined = entity;
    for (; above && !answers.has(above) && !trail.has(above); above = parentOf(above)) trail.add(above);
    let known = above && answers.get(above);
    for (const below of [...trail].reverse()) answers.set(below, (known = answer(below, known)));
    return answers.get(entity) as T;
  };
}

/** Two valid hierarchies can merge into one with lost parents or cycles. This mends `merged` in place. */
export function mendHierarchy(
  merged: Map<string, EntityDocument>,
  versions: Versions<EntityMap>,
  conflicts: Conflicts,
): void {
  const placed = new Set<string>();
  do adoptOrphans(merged, versions);
  while (breakCycles(merged, versions, conflicts, placed));
}

/** An entity whose parent is gone goes back to where another version had it, or to its nearest ancestor. */
function adoptOrphans(merged: Map<string, EntityDocument>, versions: Versions<EntityMap>): void {
  const all = [versions.ours, versions.theirs, versions.base];
  for (const entity of merged.values()) {
    const { id, parent } = entity;
    if (parent === undefined) continue;
    const holder = holderOf(merged, parent);
    if (holder) {
      if (holder.id === parent) continue;
      const key = parent.slice(holder.id.length + 1);
      // A side may well have saved this state itself; it is mended only where the merge made it.
      const isRemovedIn = (entities: EntityMap): boolean =>
        !!entities.get(holder.id)?.prefab?.removed.includes(key);
      if (!isRemovedIn(merged) || all.some((side) => side.get(id)?.parent === parent && isRemovedIn(side)))
        continue;
      merged.set(id, { ...entity, parent: holder.id });
      continue;
    }
    const elsewhere = all
      .map((entities) => entities.get(id))
      .find((other) => other && (other.parent === undefined || holderOf(merged, other.parent)));
    if (elsewhere) {
      merged.set(id, { ...entity, parent: elsewhere.parent, transform: elsewhere.transform });
      continue;
    }
    const source = all.find((entities) => entities.get(id)?.parent === parent) ?? merged;
    let ancestor = holderOf(source, parent);
    for (let steps = source.size; ancestor && !merged.has(ancestor.id); steps--) {
      ancestor = steps > 0 ? holderOf(source, ancestor.parent) : undefined;
    }
    merged.set(id, { ...entity, parent: ancestor?.id });
  }
}

/** Answers whether there were any. `placed` holds the entities that an earlier round has moved. */
function breakCycles(
  merged: Map<string, EntityDocument>,
  versions: Versions<EntityMap>,
  conflicts: Conflicts,
  placed: Set<string>,
): boolean {
  const entities = [...merged.values()];
  const { cycles } = traceAncestry(parentIndices(entities));
  for (const cycle of cycles) {
    const members = cycle.map((index) => entities[index]);
    if (members.every(({ id }) => placed.has(id))) {
      // Earlier choices contradict each other, and only cutting a link ends that.
      merged.set(members[0].id, { ...members[0], parent: undefined });
      continue;
    }
    const movedBy = (version: Version): EntityDocument[] =>
      members.flatMap(({ id, parent }) => {
        const entity = versions[version].get(id);
        return entity && entity.parent !== parent ? [entity] : [];
      });
    const outcomes = mapVersions(versions, (_, version) => {
      const places = members.slice(0, 5).map((member) => {
        const { parent } = versions[version].get(member.id) ?? member;
        return `${quote(member.id)} ${parent === undefined ? 'at the top' : `under ${quote(parent)}`}`;
      });
      return places.join(', ');
    });
    const ids = members.map(({ id }) => id);
    const cause = `makes a cycle once both sides' moves are made: ${[...ids.slice(0, 10), ids[0]].join(' → ')}`;
    const chosen = conflicts.settle({ entity: ids[0], path: ['parent'], cause, outcomes }, ids.join(' '));
    for (const { id, parent, transform } of movedBy(chosen))
      merged.set(id, { ...merged.get(id)!, parent, transform });
    for (const id of ids) placed.add(id);
  }
  return cycles.length > 0;
}
