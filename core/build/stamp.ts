import { transformToJson } from '../fields';
import type { Transaction } from '../history';
import { getPath } from '../json/value';
import { IDENTITY } from '../math';
import type { PrefabLibrary } from '../prefab';
import type { Entity, Handle, Prefab } from '../world';
import type { BuildInputs } from './inputs';
import { digest } from './keys';
import type { BuildOutput } from './output';
import { NO_READS, type Reads } from './scene/reader';
import { readTexts, updateState } from './state';

/** Says which inputs an output was made from. Saved with the target, it shows when they have changed. */
export interface Stamp {
  readonly hash: string;
  /** By source. Empty for a prefab that could not be read. */
  readonly prefabs: ReadonlyMap<string, string>;
  readonly reads: Reads;
}

/** What the output that a target has now read of the scene. */
export function readsOf({ editor }: Entity): Reads {
  const saved = getPath(editor, ['build', 'reads']);
  return saved === undefined ? NO_READS : readTexts(saved);
}

export function sameReads(a: Reads, b: Reads): boolean {
  return a.size === b.size && [...a].every(([query, answer]) => b.get(query) === answer);
}

/** Stands for all that a placement reads from a prefab. Anything else reaches the instance without a rebuild. */
function prefabDigest({ failure, tree: { root } }: Prefab): string {
  const { transform = IDENTITY } = root;
  return failure ? '' : digest(JSON.stringify([root.key, transformToJson(transform), !!transform.zLocked]));
}

export function stampOf({ inputs, records, reading }: BuildOutput, library: PrefabLibrary): Stamp {
  const sources = new Set(records.flatMap(({ placement }) => placement?.source ?? []));
  const prefabs = new Map(Array.from(sources, (source) => [source, prefabDigest(library.get(source))]));
  return { hash: inputs.hash, prefabs, reads: reading?.reads ?? NO_READS };
}

export function writeStamp(tx: Transaction, target: Handle, { hash, prefabs, reads }: Stamp): void {
  updateState(tx, target, (state) => {
    state.hash = hash;
    state.reads = reads;
    // A prefab that cannot be read for now keeps the digest that the output was made with.
    const kept = (source: string): string => state.prefabs.get(source) ?? '';
    state.prefabs = new Map(Array.from(prefabs, ([source, value]) => [source, value || kept(source)]));
  });
}

/** Whether an output with this stamp is what these inputs would give, as far as that does not depend on the scene. */
export function isCurrent(stamp: Partial<Stamp>, { hash }: BuildInputs, library: PrefabLibrary): boolean {
  const agrees = ([source, value]: [string, string]): boolean =>
    ['', value].includes(prefabDigest(library.get(source)));
  return stamp.hash === hash && [...(stamp.prefabs ?? [])].every(agrees);
}
