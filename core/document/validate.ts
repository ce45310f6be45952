import { limitError, LIMITS } from '../base/limits';
import { toProblem, type Problem } from '../base/problem';
import { isEmptyObject } from '../json/value';
import { Fault, quote } from './fault';
import { IdIndex } from './id-index';
import type { EntityDocument, SceneDocument } from './types';

const NO_PARENT = -1;
const MISSING_PARENT = -2;

/** What makes a document invalid, without opening its prefabs. Empty if it is valid. */
export function validateDocument(document: SceneDocument, file?: string): Problem[] {
  return Array.from(findFaults(document), (fault) => toProblem(fault, file === undefined ? {} : { file }));
}

export function isValidId(id: string): boolean {
  const first = id.charCodeAt(0);
  return (first > 0x20 && first < 0x7f) || /\P{White_Space}/u.test(id);
}

export function* findFaults({ kind, entities }: SceneDocument): Generator<Fault> {
  const fault = (index: number, key: string, code: string, predicate: string): Fault => {
    const { id } = entities[index];
    return new Fault(code, `Entity ${quote(id)} ${predicate}.`, ['entities', index, key], id);
  };
  const ids = new IdIndex(entities);
  const parents = parentIndices(entities, ids);
  for (const index of suspects(entities, ids, parents)) {
    const { id, parent = '', prefab, components } = entities[index];
    if (!isValidId(id)) yield fault(index, 'id', 'blank-id', 'has a blank id');
    if (ids.duplicates.size > 0 && ids.duplicates.has(index)) {
      yield fault(index, 'id', 'duplicate-id', 'has a duplicate id: an earlier entity has it too');
    }
    if (parents[index] === MISSING_PARENT) {
      yield fault(index, 'parent', 'missing-parent', `has the parent ${quote(parent)}, which does not exist`);
    }
    if (prefab && !isEmptyObject(components)) {
      const predicate = 'is a prefab instance, so its components belong in prefab.overrides';
      yield fault(index, 'components', 'instance-components', predicate);
    }
  }

  const { cycles, deepest } = traceAncestry(parents);
  for (const cycle of cycles) {
    const names = cycle.slice(0, 10).map((index) => entities[index].id);
    const route = [...names, ...(cycle.length > 10 ? ['…'] : []), names[0]].join(' → ');
    yield fault(cycle[0], 'parent', 'cycle', `is its own ancestor, in the parent cycle ${route}`);
  }
  if (deepest.depth > LIMITS.hierarchyDepth) {
    const { message } = limitError('hierarchyDepth', deepest.depth);
    yield new Fault('limit', message, ['entities', deepest.index, 'parent'], entities[deepest.index].id);
  }

  if (kind !== 'prefab') return;
  const root = parents.indexOf(NO_PARENT);
  const second = parents.indexOf(NO_PARENT, root + 1);
  if (root < 0)
    yield new Fault('prefab-root', 'A prefab needs one root entity, and this has none.', ['entities']);
  else if (second >= 0) {
    const predicate = `is a second root beside ${quote(entities[root].id)}, and a prefab has exactly one`;
    yield fault(second, 'id', 'prefab-root', predicate);
  }
}

/** The entities that may have a fault of their own. A loop inside a generator would be several times slower. */
function suspects(
  entities: readonly EntityDocument[],
  { duplicates }: IdIndex,
  parents: Int32Array,
): number[] {
  const found: number[] = [];
  for (let index = 0; index < entities.length; index++) {
    const { id, prefab } = entities[index];
    if (prefab || duplicates.size > 0 || parents[index] === MISSING_PARENT || !isValidId(id))
      found.push(index);
  }
  return found;
}

/** The index of each entity's parent. A parent inside an instance counts as the instance. */
export function parentIndices(entities: readonly EntityDocument[], ids = new IdIndex(entities)): Int32Array {
  let instanceIdLengths: Set<number> | undefined;
  const find = (parent: string): number => {
    const exact = ids.indexOf(parent);
    if (exact >= 0) return exact;
    // Trying every slash would take quadratic time on a long name full of them.
    instanceIdLengths ??= new Set(entities.filter(({ prefab }) => prefab).map(({ id }) => id.length));
    for (let end = parent.lastIndexOf('/'); end > 0; end = parent.lastIndexOf('/', end - 1)) {
      if (!instanceIdLengths.has(end)) continue;
      const instance = ids.indexOf(parent.slice(0, end));
      if (instance >= 0 && entities[instance].prefab) return instance;
    }
    return MISSING_PARENT;
  };
  const parents = new Int32Array(entities.length);
  for (let index = 0; index < entities.length; index++) {
    const { parent } = entities[index];
    if (parent === undefined) parents[index] = NO_PARENT;
    else
      parents[index] = index > 0 && parent === entities[index - 1].parent ? parents[index - 1] : find(parent);
  }
  return parents;
}

interface Ancestry {
  readonly cycles: readonly number[][];
  readonly deepest: { readonly index: number; readonly depth: number };
}

/** Climbs from each entity until it meets a known depth, so that every link is followed once. */
export function traceAncestry(parents: Int32Array): Ancestry {
  const CLIMBING = -1;
  const depths = new Int32Array(parents.length);
  const trail = new Int32Array(parents.length);
  const cycles: number[][] = [];
  const deepest = { index: 0, depth: 0 };
  for (let start = 0; start < parents.length; start++) {
    let length = 0;
    let index = start;
    for (; index >= 0 && depths[index] === 0; index = parents[index]) {
      depths[index] = CLIMBING;
      trail[length++] = index;
    }
    let depth = index < 0 ? 0 : depths[index];
    if (depth === CLIMBING) {
      cycles.push(Array.from(trail.subarray(trail.indexOf(index), length)));
      depth = 0;
    }
    while (length > 0) depths[trail[--length]] = ++depth;
    if (depth > deepest.depth) Object.assign(deepest, { index: start, depth });
  }
  return { cycles, deepest };
}
