import { KilnError, toProblem, type Problem } from '../base/problem';
import { formatPath } from '../components';
import type { SceneDocument } from '../document/types';
import type { InstanceState, Prefab } from '../world';
import { expandEntities, visitParentsFirst, type PrefabSource } from './expand';
import { strandedItems } from './items';
import { canonicalKey, staleKeys } from './keys';
import { prefabsWithin } from './library';

/** Why a prefab, or any inside it, is a placeholder. A failure without a file of its own lies with `entity`. */
export function prefabFailures(prefab: Prefab, entity: string | undefined): Problem[] {
  const within = prefabsWithin([prefab]);
  const holders = new Map(
    within.flatMap(({ source, nested }) => [...nested.keys()].map((inner) => [inner, source] as const)),
  );
  return within.flatMap(({ failure, source }) => {
    if (!failure || failure.file !== undefined) return failure ?? [];
    const where = holders.has(source) ? ` It is placed in "${holders.get(source)}".` : '';
    return { ...failure, message: failure.message + where, entity };
  });
}

/** The entities of a prefab whose parent, inside one of its own instances, is not there. */
function lostParents({ source, document, nested }: Prefab, entity: string): Problem[] {
  if (!document?.entities.some(({ parent }) => parent?.includes('/'))) return [];
  return expandEntities(document.entities, { get: (inner) => nested.get(inner)! })
    .flatMap(({ instance }) => (instance?.strays ? instanceProblems(instance) : []))
    .filter(({ severity }) => severity === 'error')
    .map((problem) => ({ ...problem, message: `In "${source}": ${problem.message}`, entity }));
}

/** What no longer fits an instance's prefab. A placeholder has nothing to fit, so it has none of these. */
export function instanceProblems({ stored, prefab, strays }: InstanceState): Problem[] {
  if (prefab.failure) return [];
  const { id: entity, prefab: reference } = stored;
  const problems: Problem[] = [];
  for (const key of staleKeys(reference, prefab.tree).overrides) {
    const message = `"${entity}" overrides "${key}", which "${reference.source}" does not have. The override is kept.`;
    problems.push({ severity: 'warning', code: 'stale-override', message, entity });
  }
  for (const [key, { components }] of Object.entries(reference.overrides)) {
    const base = components && prefab.tree.entities.get(canonicalKey(prefab.tree, key) ?? key);
    for (const [type, ...path] of base ? strandedItems(base.components, components) : []) {
      const message = `"${entity}" overrides ${type} ${formatPath(path)} of "${key}", which "${reference.source}" does not have. The override is kept.`;
      problems.push({ severity: 'warning', code: 'stale-override', message, entity });
    }
  }
  for (const [id, { wanted, actual }] of strays ?? []) {
    const key = canonicalKey(prefab.tree, wanted.slice(entity.length + 1));
    if (key !== undefined && (actual !== entity || key === prefab.tree.root.key)) continue;
    const message = `The parent "${wanted}" of "${id}" is not in this instance of "${reference.source}".`;
    problems.push({ severity: 'error', code: 'missing-parent', message, entity: id });
  }
  return problems;
}

/** Everything that expanding a document finds wrong. Those without a `file` are in the document itself. */
export function prefabProblems(document: SceneDocument, prefabs: PrefabSource): Problem[] {
  const failures = new Map<string, Problem>();
  const seen = new Set<string>();
  const inspected = new Set<Prefab>();
  for (const { id, prefab } of document.entities) {
    if (!prefab || seen.has(prefab.source)) continue;
    seen.add(prefab.source);
    const placed = prefabs.get(prefab.source);
    const fresh = prefabsWithin([placed]).filter((inner) => !inspected.has(inner));
    for (const inner of fresh) inspected.add(inner);
    for (const failure of [
      ...prefabFailures(placed, id),
      ...fresh.flatMap((inner) => lostParents(inner, id)),
    ]) {
      const key = `${failure.file} ${failure.message}`;
      if (!failures.has(key)) failures.set(key, failure);
    }
  }
  const problems = [...failures.values()];
  if (seen.size === 0) return problems;
  try {
    const ids = new Map<string, true>();
    visitParentsFirst(
      expandEntities(document.entities, prefabs),
      (id) => ids.get(id),
      ({ id, instance }) => {
        if (ids.has(id)) {
          throw new KilnError('duplicate-id', `The id "${id}" is used twice after expansion.`, {
            entity: id,
          });
        }
        ids.set(id, true);
        if (instance) for (const problem of instanceProblems(instance)) problems.push(problem);
      },
    );
  } catch (error) {
    problems.push(toProblem(error));
  }
  return problems;
}
