/**
 * A builder in an instance. It shows the prefab's output, and costs nothing, unless the instance overrides it, has hand
 * work on its output, or gives it other answers about the scene than the prefab did. Then it builds for the instance,
 * under the prefab's pins and then its own. `core/prefab/builds.ts` has the saved form.
 */
import { atOrigin } from '../fields';
import type { Transaction } from '../history';
import { stringifyJson } from '../json/stringify';
import { EMPTY_OBJECT } from '../json/value';
import { instanceRootOf, restateEntity, type InstanceRoot } from '../prefab';
import {
  bakedTops,
  buildsForInstance,
  buildsIn,
  listingReplaced,
  looksBuilt,
  sameBuilder,
} from '../prefab/builds';
import type { BakedBuild } from '../prefab/builds';
import { collapseRoot } from '../prefab/collapse';
import { memberOf } from '../prefab/instances';
import { memberId, putOverride } from '../prefab/keys';
import type { Entity, Handle, PrefabEntity, World } from '../world';
import { diffEdits, parentComponents, stackEdits } from './fields';
import { digest, escapeSegment } from './keys';
import { isTarget, ownedUnder, type Target } from './ownership';
import { reconcile } from './reconcile';
import type { BuildRecord, Inherited } from './records';
import { noStamp, readState, updateState, withoutMarks, writeState, type BuildState } from './state';
import { leaveStray, returnStrays } from './strays';

export interface InPrefab {
  readonly root: InstanceRoot;
  readonly base: PrefabEntity;
  readonly baked: BakedBuild;
}

/** Undefined unless a prefab gives the target its builder. */
export function inPrefab(world: World, { handle, link }: Entity): InPrefab | undefined {
  const root = link && instanceRootOf(world, handle);
  const baked = root && buildsIn(root.instance.prefab).byTarget.get(link.key);
  return baked && { root, baked, base: root.instance.prefab.tree.entities.get(link.key)! };
}

/** The entities of an instance that its prefab gives a builder. */
export function targetsIn(world: World, root: Entity): Target[] {
  const { byTarget } = buildsIn(root.instance!.prefab);
  return [...byTarget.keys()].flatMap((key) => memberOf(world, root, key) ?? []).filter(isTarget);
}

/** Whether a target may show its prefab's output, as far as that does not depend on the scene. */
export function mayInherit(world: World, target: Target): boolean {
  const base = inPrefab(world, target)?.base;
  if (!base || !sameBuilder(base.components, target.components)) return false;
  if (target.editor.build === undefined) return true;
  const { pins, notes, suppressed } = readState(target.editor);
  if (pins.size + notes.size + suppressed.size > 0) return false;
  const { byKey } = ownedUnder(world, target.handle, target.id);
  return [...byKey.values()].every((handle) => world.get(handle).editor.buildNote === undefined);
}

interface Inheritance extends Inherited {
  /** Made after the builder's own. */
  readonly records: readonly BuildRecord[];
  /** In which the prefab's output was built. */
  readonly state: BuildState;
  readonly digest: string;
}

const inheritances = new WeakMap<BakedBuild, Inheritance>();

/** What the author of a prefab did to its output. */
export function inheritedBy({ root, baked, base }: InPrefab): Inheritance {
  let inherited = inheritances.get(baked);
  if (inherited) return inherited;
  const states = baked.editors.map(readState);
  const state = states.at(-1)!;
  const work = readState({});
  for (const { pins, suppressed } of states) {
    for (const [key, edits] of pins) work.pins.set(key, stackEdits(work.pins.get(key), edits)!);
    for (const key of suppressed) work.suppressed.add(key);
  }
  const records = attachedRecords(root, baked);
  const tops = bakedTops(root.instance.prefab, base.key).sort();
  const text = stringifyJson([writeState({ ...work, reads: state.reads }) ?? null, records, tops]);
  inherited = { pins: work.pins, suppressed: work.suppressed, records, state, digest: digest(text) };
  inheritances.set(baked, inherited);
  return inherited;
}

/** No name gives a key this segment. */
const ATTACHED = '/#+';

/** What the prefab has by hand under built entities. It goes with them, so an instance's build makes it again. */
function attachedRecords({ instance }: InstanceRoot, { output }: BakedBuild): BuildRecord[] {
  const { builders } = buildsIn(instance.prefab);
  const keys = new Map(output);
  const records: BuildRecord[] = [];
  for (const { id, key, parent = '', author, ...content } of instance.prefab.tree.entities.values()) {
    if (!keys.has(parent) || builders.has(key) || id !== author.id) continue;
    keys.set(key, keys.get(parent) + ATTACHED + escapeSegment(key));
    const { name, transform, disabled } = content;
    const components = author.prefab ? EMPTY_OBJECT : content.components;
    const place = { key: keys.get(key)!, parent: keys.get(parent) };
    records.push({ ...place, name, transform, components, disabled, placement: author.prefab });
  }
  return records;
}

/**
 * Clears the prefab's output away for the instance's own. What the instance had overridden or removed of it becomes
 * pins and suppressed keys, and what it had put under it waits for the same key.
 */
export function takeOver(tx: Transaction, target: Target, { root, baked }: InPrefab): void {
  const { world } = tx;
  const { prefab, stored } = root.instance;
  const { tree } = prefab;
  if (buildsForInstance(target.editor)) {
    const listed = listingReplaced(collapseRoot(world, root), prefab);
    const isListed = listed.prefab.removed.toSorted().join() === stored.prefab.removed.toSorted().join();
    return isListed ? undefined : restateEntity(tx, root.handle, listed, { get: () => prefab });
  }
  const state = { ...readState(target.editor), forInstance: true };
  const pinned: string[] = [];
  for (const [key, buildKey] of baked.output) {
    const [base, live] = [tree.entities.get(key)!, memberOf(world, root, key)];
    if (!live && memberOf(world, root, base.parent!)) state.suppressed.add(buildKey);
    if (!live) continue;
    const edits = diffEdits(
      atOrigin(base, tree.entities.get(base.parent!)!.components),
      atOrigin(live, parentComponents(world, live)),
    );
    const values = new Map(Array.from(edits, ([field, { value }]) => [field, { value }]));
    if (values.size > 0) state.pins.set(buildKey, values);
    if (values.size > 0) pinned.push(key);
    for (const child of [...world.childrenOf(live.handle)])
      if (world.get(child).link?.instance !== root.id) leaveStray(tx, child, target.handle, buildKey, state);
  }
  tx.setEditorKey(target.handle, 'build', writeState(state));
  const saved = collapseRoot(world, instanceRootOf(world, target.handle)!);
  const overrides = { ...saved.prefab.overrides };
  for (const key of pinned) putOverride(overrides, saved.prefab, tree, key, {});
  const wanted = listingReplaced({ ...saved, prefab: { ...saved.prefab, overrides } }, prefab);
  restateEntity(tx, root.handle, wanted, { get: () => prefab });
}

/** Takes an instance's own output away, and shows the prefab's again. With `discard`, its hand work goes too. */
export function giveBack(tx: Transaction, handle: Handle, { discard = false } = {}): void {
  const { world } = tx;
  const target = world.get(handle);
  if (!buildsForInstance(target.editor)) return;
  const { root, baked, base } = inPrefab(world, target) ?? {};
  reconcile(tx, [], handle, target.id!);
  updateState(tx, handle, (state) => {
    const { strays, keepsEdits } = state;
    Object.assign(state, discard && { ...readState({}), strays, keepsEdits }, noStamp(), {
      forInstance: false,
    });
  });
  if (!root || !baked || !base) return;
  const { prefab } = root.instance;
  const tops = new Set(bakedTops(prefab, base.key));
  const saved = collapseRoot(world, instanceRootOf(world, handle)!);
  const removed = saved.prefab.removed.filter(
    (key) => !tops.has(key) && (prefab.tree.entities.has(key) || !looksBuilt(key)),
  );
  restateEntity(tx, root.handle, { ...saved, prefab: { ...saved.prefab, removed } }, { get: () => prefab });
  const ids = new Map(Array.from(baked.output, ([key, as]) => [as, memberId(root.id, prefab.tree, key)]));
  const state = readState(world.get(handle).editor);
  returnStrays(tx, ids, state);
  tx.setEditorKey(handle, 'build', writeState(state));
}

/** `giveBack` for every builder of an instance. */
export function giveBackAll(tx: Transaction, root: Entity, options?: { discard?: boolean }): void {
  for (const { handle } of targetsIn(tx.world, root)) if (tx.world.has(handle)) giveBack(tx, handle, options);
}

/**
 * Call before an instance is unpacked, and what it answers with afterwards. A builder that leaves the instance
 * with output of its own takes along what it had from the prefab.
 */
export function prepareUnpack(tx: Transaction, root: InstanceRoot): () => void {
  const { world } = tx;
  const own = targetsIn(world, root).filter(({ editor }) => buildsForInstance(editor));
  const inherited = own.map((target) => inheritedBy(inPrefab(world, target)!));
  return () =>
    own.forEach(({ handle }, index) => {
      const target = world.tryGet(handle);
      if (!target) return;
      updateState(tx, handle, (state) => {
        for (const [key, edits] of inherited[index].pins)
          state.pins.set(key, stackEdits(edits, state.pins.get(key))!);
        for (const key of inherited[index].suppressed) state.suppressed.add(key);
        if (!target.link) state.prefabs.delete(INHERITED);
        state.forInstance = !!target.link;
      });
      for (const [key, built] of target.link ? [] : ownedUnder(world, handle, target.id!).byKey)
        if (key.includes(ATTACHED)) tx.setFields(built, { editor: withoutMarks(world.get(built).editor) });
    });
}

/** In a stamp's `prefabs`, stands for what a target has from the prefab that it is part of. */
export const INHERITED = '';
