/** Entities that an author put under built ones: they outlive their parent, and go back when it returns. */
import { transformFromJson, transformToJson } from '../fields';
import type { Transaction } from '../history';
import { isJsonObject, jsonEqual, withKey } from '../json/value';
import { IDENTITY } from '../math';
import { isInner } from '../prefab';
import type { Entity, Handle } from '../world';
import { nestedKey } from './keys';
import { builtEntityOf, entityById, rememberSource } from './ownership';
import { listNote, takePreview } from './preview';
import { marksOf, noStamp, readState, writeState, type BuildState } from './state';

/** Moves an entity under another parent without moving it in the world. */
function moveKeepingPose(tx: Transaction, handle: Handle, parent: Handle | undefined): void {
  const pose = tx.world.worldTransform(handle);
  tx.setParent(handle, parent);
  tx.setWorldTransform(handle, pose, { force: true });
}

/**
 * Despawns built entities along with what they built or placed in turn. Whatever else lies under them
 * moves to the nearest ancestor that stays. `state` is their owner's, and learns what to give back later.
 */
export function removeBuilt(tx: Transaction, gone: ReadonlyMap<string, Handle>, state: BuildState): void {
  const { world } = tx;
  const doomed = new Set(gone.values());
  const isDoomed = (id: string | undefined): boolean => id !== undefined && doomed.has(world.find(id)!);
  /** The entities that go, parents first, each with the ancestor that stays. */
  const survivors = new Map<Handle, Handle | undefined>();
  const tops = [...doomed].filter((handle) => !doomed.has(world.get(handle).parent!));
  for (const handle of tops) survivors.set(handle, world.get(handle).parent);
  const nestedStates = new Map<string, BuildState>();
  const stateOf = (owner: string): BuildState => {
    if (!isDoomed(owner)) return state;
    if (!nestedStates.has(owner)) nestedStates.set(owner, readState(entityById(world, owner)!.editor));
    return nestedStates.get(owner)!;
  };

  for (const [handle, survivor] of survivors) {
    for (const child of [...world.childrenOf(handle)]) {
      const entity = world.get(child);
      if (doomed.has(child) || isDoomed(marksOf(entity.editor)?.owner) || isDoomed(entity.link?.instance)) {
        doomed.add(child);
        survivors.set(child, survivor);
      } else {
        const parent = world.get(handle);
        const marks = marksOf(builtEntityOf(world, parent)?.editor ?? {});
        moveKeepingPose(tx, child, survivor);
        if (marks)
          noteStray(stateOf(marks.owner), marks.key, parent, entity, world.get(child), world.get(survivor!));
      }
    }
  }

  // Children first, so that a nested target's state is complete before its own owner keeps it.
  for (const handle of [...survivors.keys()].reverse()) {
    const entity = world.get(handle);
    const { id, editor, link } = entity;
    const marks = marksOf(editor) ?? (editor.build && marksOf(builtEntityOf(world, entity)?.editor ?? {}));
    if (!marks || id === undefined) continue;
    if (!isInner(entity)) listNote(stateOf(marks.owner), marks.key, takePreview(tx, id));
    if (editor.build === undefined && !nestedStates.has(id)) continue;
    const kept = writeState({ ...stateOf(id), ...noStamp() });
    if (kept)
      stateOf(marks.owner).nested.set(nestedKey(marks.key, isInner(entity) ? link!.key : undefined), kept);
    rememberSource(world, id, undefined);
  }
  for (const handle of tops) if (world.has(handle)) tx.despawn(handle);
}

/** Moves an authored entity up to `target`, where it waits for the built entity with this key. */
export function leaveStray(
  tx: Transaction,
  stray: Handle,
  target: Handle,
  key: string,
  state: BuildState,
): void {
  const { world } = tx;
  const was = world.get(stray);
  moveKeepingPose(tx, stray, target);
  noteStray(
    state,
    key,
    { ...world.get(was.parent!), link: undefined },
    was,
    world.get(stray),
    world.get(target),
  );
}

function noteStray(
  state: BuildState,
  key: string,
  parent: Entity,
  was: Entity,
  now: Entity,
  at: Entity,
): void {
  if (was.id === undefined || at.id === undefined) return;
  const inner = parent.link && parent.link.instance !== parent.id ? parent.link.key : undefined;
  // One that was already waiting under this parent goes on waiting for its first.
  for (const [first, strays] of state.strays) {
    const entry = Object.hasOwn(strays, was.id) ? strays[was.id] : undefined;
    if (!isJsonObject(entry) || entry.under !== parent.id) continue;
    const unmoved = jsonEqual(entry.left, transformToJson(was.transform ?? IDENTITY));
    const left = unmoved ? transformToJson(now.transform ?? IDENTITY) : null;
    state.strays.set(first, withKey(strays, was.id, { ...entry, under: at.id, left }));
    return;
  }
  const entry = {
    under: at.id,
    local: was.transform ? transformToJson(was.transform) : null,
    left: transformToJson(now.transform ?? IDENTITY),
    ...(inner !== undefined && { inner }),
  };
  state.strays.set(key, withKey(state.strays.get(key) ?? {}, was.id, entry));
}

/** Puts strays back under the keys that exist again, unless the author has since given them another parent. */
export function returnStrays(tx: Transaction, ids: ReadonlyMap<string, string>, state: BuildState): void {
  const { world } = tx;
  for (const [key, strays] of state.strays) {
    const waiting = Object.entries(strays).filter(([id, entry]) => {
      const stray = entityById(world, id);
      if (!stray || !isJsonObject(entry) || stray.parent === undefined) return false;
      if (world.get(stray.parent).id !== entry.under) return false;
      const root = ids.get(key);
      const parent = entityById(
        world,
        root && typeof entry.inner === 'string' ? `${root}/${entry.inner}` : root,
      );
      if (!parent) return true;
      if (world.checkSetParent(stray.handle, parent.handle)) return false;
      if (jsonEqual(entry.left, transformToJson(stray.transform ?? IDENTITY))) {
        const local = transformFromJson(entry.local);
        tx.setParent(stray.handle, parent.handle);
        tx.setTransform(stray.handle, local && { ...stray.transform, ...local }, { force: true });
      } else {
        moveKeepingPose(tx, stray.handle, parent.handle);
      }
      return false;
    });
    if (waiting.length > 0) state.strays.set(key, Object.fromEntries(waiting));
    else state.strays.delete(key);
  }
}
