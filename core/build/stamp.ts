import { transformToJson } from '../fields';
import type { Transaction } from '../history';
import { getPath, type Json } from '../json/value';
import { IDENTITY } from '../math';
import type { PrefabLibrary } from '../prefab';
import { buildsForInstance, buildsIn } from '../prefab/builds';
import { memberId } from '../prefab/keys';
import type { Entity, Handle, Prefab, PrefabEntity, World } from '../world';
import type { BuildInputs } from './inputs';
import { INHERITED, inheritedBy, inPrefab, type InPrefab } from './instances';
import { digest } from './keys';
import type { BuildOutput } from './output';
import { FIRST_BUILDER } from './records';
import { NO_READS, type Reads } from './scene/reader';
import type { Scope } from './scene/view';
import { readTexts, updateState } from './state';

/** Says which inputs an output was made from. Saved with the target, it shows when they have changed. */
export interface Stamp {
  readonly hash: string;
  /** By source. Empty for a prefab that could not be read. */
  readonly prefabs: ReadonlyMap<string, string>;
  readonly reads: Reads;
}

/** What the output that a target shows now read of the scene. A prefab's named entities as its own file does. */
export function readingOf(world: World, target: Entity): { reads: Reads; scope?: Scope } {
  const origin = buildsForInstance(target.editor) ? undefined : inPrefab(world, target);
  if (origin) return inheritedReading(origin);
  const saved = getPath(target.editor, ['build', 'reads']);
  return { reads: saved === undefined ? NO_READS : readTexts(saved) };
}

export function inheritedReading(origin: InPrefab): { reads: Reads; scope: Scope } {
  const { root, baked } = origin;
  const scope = { inFile: baked.home.id, id: memberId(root.id, root.instance.prefab.tree, baked.home.key) };
  return { reads: inheritedBy(origin).state.reads, scope };
}

export function sameReads(a: Reads, b: Reads): boolean {
  return a.size === b.size && [...a].every(([query, answer]) => b.get(query) === answer);
}

/** Begins the digest of a prefab whose inner entities were moved or are awaited, or whose builder was looked for. */
const WHOLE = '*';

/** Stands for all that a placement reads from a prefab. Anything else reaches the instance without a rebuild. */
function prefabDigest(prefab: Prefab, isWhole: boolean): string {
  const placeOf = ({ key, transform = IDENTITY }: PrefabEntity): Json => [
    key,
    transformToJson(transform),
    !!transform.zLocked,
  ];
  const { failure, tree } = prefab;
  if (failure) return '';
  if (!isWhole) return digest(JSON.stringify(placeOf(tree.root)));
  const { byTarget, builders } = buildsIn(prefab);
  const authored = [...tree.entities.values()].filter(({ key }) => !builders.has(key));
  return WHOLE + digest(JSON.stringify([authored.map(placeOf), [...byTarget.keys()]]));
}

export function stampOf(
  { inputs, records, reading }: BuildOutput,
  library: PrefabLibrary,
  origin?: InPrefab,
  awaited: readonly string[] = [],
): Stamp {
  const sources = new Map<string, boolean>();
  for (const { placement } of records) {
    if (!placement || sources.get(placement.source)) continue;
    sources.set(
      placement.source,
      !!placement.innerTransforms || Object.hasOwn(placement.overrides, FIRST_BUILDER),
    );
  }
  for (const source of awaited) sources.set(source, true);
  const prefabs = new Map(
    Array.from(sources, ([source, isWhole]) => [source, prefabDigest(library.get(source), isWhole)]),
  );
  if (origin) prefabs.set(INHERITED, inheritedBy(origin).digest);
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
export function isCurrent(
  stamp: Partial<Stamp>,
  { hash }: BuildInputs,
  library: PrefabLibrary,
  origin?: InPrefab,
): boolean {
  const agrees = ([source, value]: [string, string]): boolean =>
    source === INHERITED
      ? !origin || inheritedBy(origin).digest === value
      : ['', value].includes(prefabDigest(library.get(source), value.startsWith(WHOLE)));
  return stamp.hash === hash && [...(stamp.prefabs ?? [])].every(agrees);
}
