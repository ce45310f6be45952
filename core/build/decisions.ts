/** What an author can do about a hand edit of a built entity. None of it runs the builder. */
import { asCellPatch, isCellsField, writeLive } from '../fields';
import type { Transaction } from '../history';
import { instanceRootOf, restateEntity } from '../prefab';
import { collapseRoot } from '../prefab/collapse';
import { recordCells } from '../prefab/record';
import type { Handle } from '../world';
import { holderOf, parseField, putEdit, valuesOf } from './fields';
import { indexedNames, liveAsCells } from './indexed-edits';
import { listNotes, type NoteRow } from './notes';
import { entityById, ownedUnder, targetById, targetOf, type Target } from './ownership';
import { takeParts } from './preview';
import {
  BUILDER,
  editsAt,
  marksOf,
  readEdits,
  readState,
  updateState,
  withoutMarks,
  writeEdits,
  type Edits,
} from './state';
import { lostKeys, statingWaitingPins } from './waiting-pins';

function byKey(notes: readonly NoteRow[], valueOf: (note: NoteRow) => NoteRow['value']): Map<string, Edits> {
  const grouped = new Map<string, Edits>();
  for (const note of notes) editsAt(grouped, note.key).set(note.field, { value: valueOf(note) });
  return grouped;
}

/** Gives built entities the values in `notes`. */
function setLive(tx: Transaction, notes: readonly NoteRow[], side: 'value' | 'built'): void {
  const { world } = tx;
  const handles = new Map(notes.map(({ key, entity }) => [key, entity?.handle]));
  for (const [key, edits] of byKey(notes, (note) => note[side])) {
    const handle = handles.get(key);
    if (handle === undefined) continue;
    for (const inner of new Set([...edits.keys()].map((field) => parseField(field).inner))) {
      const holder = holderOf(world, world.get(handle), inner);
      if (!holder) continue;
      const values = valuesOf(edits, inner);
      // A run says every pinned cell, also those in which the prefab agrees today.
      const cells = side === 'value' && holder.link && values.find(({ field }) => isCellsField(field));
      if (cells) recordCells(tx, holder, asCellPatch(cells.value));
      writeLive(tx, holder.handle, values);
    }
    // An instance records its overrides now, as the next run will, so that that run finds nothing to change.
    const root = world.get(handle).instance && instanceRootOf(world, handle);
    if (root) restateEntity(tx, handle, collapseRoot(world, root), { get: () => root.instance.prefab });
  }
}

/** Answers whether there was one. */
function removeEdit(edits: Edits | undefined, field: string): boolean {
  return !!edits && [field, ...indexedNames(edits, field)].filter((name) => edits.delete(name)).length > 0;
}

/** Forgets notes, wherever they are kept. Entities stay as they are. */
export function clearNotes(tx: Transaction, target: Handle, notes: readonly NoteRow[]): void {
  updateState(tx, target, (state) =>
    notes.forEach(({ key, field }) => removeEdit(state.notes.get(key), field)),
  );
  const pending = notes.filter((note) => note.pending);
  const handles = new Map(pending.map(({ key, entity }) => [key, entity!.handle]));
  for (const [key, cleared] of byKey(pending, () => undefined)) {
    const note = readEdits(tx.world.get(handles.get(key)!).editor.buildNote);
    for (const field of cleared.keys()) removeEdit(note, field);
    tx.setEditorKey(handles.get(key)!, 'buildNote', writeEdits(note));
  }
}

/** Turns notes into pins, which hold now and after every run. */
export function keep(tx: Transaction, target: Handle, notes: readonly NoteRow[]): void {
  clearNotes(tx, target, notes);
  const entities = new Map(notes.map(({ key, entity }) => [key, entity]));
  const kept = byKey(notes, ({ value }) => value);
  updateState(tx, target, ({ pins }) => {
    for (const [key, edits] of kept) {
      const pinned = liveAsCells(editsAt(pins, key), tx.world, entities.get(key));
      pins.set(key, pinned);
      takeParts(pinned, edits);
      for (const [field, edit] of edits) putEdit(pinned, field, edit);
    }
  });
  setLive(tx, notes, 'value');
  for (const [key, edits] of kept) keepWaiting(tx, target, entities.get(key)?.handle, edits);
}

/** For new pins inside a placed prefab, of entities that it lacks for now. */
function keepWaiting(tx: Transaction, target: Handle, built: Handle | undefined, pins: Edits): void {
  const root = built === undefined ? undefined : instanceRootOf(tx.world, built);
  if (!root || lostKeys(pins, root.instance.prefab).length === 0) return;
  const { prefab } = root.instance;
  const waiting = statingWaitingPins(collapseRoot(tx.world, root), prefab, pins);
  restateEntity(tx, root.handle, waiting, { get: () => prefab });
  // Only a run stamps the build as awaiting them.
  updateState(tx, target, (state) => (state.hash = undefined));
}

/** Whether a target pins hand edits as they are made. Turning that on keeps those that wait. */
export function setKeepsEdits(tx: Transaction, target: Target, keepsEdits: boolean): void {
  if (keepsEdits) keep(tx, target.handle, listNotes(tx.world, target));
  updateState(tx, target.handle, (state) => (state.keepsEdits = keepsEdits));
}

/** Lets the build have its way. */
export function discard(tx: Transaction, target: Handle, notes: readonly NoteRow[]): void {
  clearNotes(tx, target, notes);
  const shown = notes.filter(({ pending }) => pending);
  setLive(tx, shown, 'built');
  // An instance now has overrides that only a run drops, and that run stays due if it fails.
  if (shown.some(({ entity }) => entity?.link)) updateState(tx, target, (state) => (state.hash = undefined));
}

/**
 * Detaches built entities. They and those below them leave with the author's undecided values, though those that
 * have just been `moved` to another parent stay where they were put.
 */
export function detachWithEdits(tx: Transaction, handles: readonly Handle[], { moved = false } = {}): void {
  const { world } = tx;
  const roots = new Set(handles.filter((handle) => world.has(handle)));
  const targets = new Map(
    [...roots].flatMap((root) => targetOf(world, world.get(root)) ?? []).map((target) => [target.id, target]),
  );
  const leaving = new Set([...roots].flatMap((root) => [...world.subtree(root)]));
  for (const [id, target] of targets) {
    const { notes } = readState(target.editor);
    // One by one, since an entity that was moved may no longer lie under its target.
    for (const handle of leaving) {
      const entity = world.tryGet(handle);
      const marks = entity && marksOf(entity.editor);
      if (marks?.owner !== id || !notes.has(marks.key)) continue;
      const isPlace = ({ inner, field }: ReturnType<typeof parseField>): boolean =>
        moved && roots.has(handle) && inner === undefined && field?.kind === 'transform';
      setLive(
        tx,
        listNotes(world, target, entity).filter(({ field }) => !isPlace(parseField(field))),
        'value',
      );
    }
  }
  detach(tx, handles);
}

/** Makes built entities, and those built below them, authored ones. Their keys are not built again. */
function detach(tx: Transaction, handles: readonly Handle[]): void {
  const { world } = tx;
  const freed = new Map<string, { roots: string[]; all: Map<string, string> }>();
  for (const root of handles) {
    const entity = world.tryGet(root);
    const marks = entity && marksOf(entity.editor);
    if (!marks) continue;
    const keys = freed.get(marks.owner) ?? { roots: [], all: new Map<string, string>() };
    if (targetOf(world, entity)) freed.set(marks.owner, keys);
    keys.roots.push(marks.key);
    for (const handle of world.subtree(root)) {
      const { id, editor } = world.get(handle);
      if (editor.buildOwner !== marks.owner) continue;
      keys.all.set(String(editor.buildKey), id!);
      tx.setFields(handle, { editor: withoutMarks(editor) });
    }
  }
  for (const [owner, { roots, all }] of freed) {
    updateState(tx, entityById(world, owner)!.handle, ({ pins, notes, suppressed, departed }) => {
      for (const key of roots) suppressed.add(key);
      for (const [key, id] of all) {
        // What waits for an entity that its prefab lacks has not gone along, and stays listed.
        for (const edits of [pins.get(key), notes.get(key)]) {
          for (const name of edits?.keys() ?? []) {
            const { inner, field } = parseField(name);
            if (field?.kind === 'removed' || holderOf(world, entityById(world, id)!, inner))
              edits!.delete(name);
          }
        }
        departed.set(key, id);
      }
    });
  }
}

/** Takes a target's builder away, and leaves what it built as authored entities, with the author's undecided values. */
export function release(tx: Transaction, target: Handle): void {
  const { world } = tx;
  setLive(tx, listNotes(world, targetById(world, world.get(target).id!)!), 'value');
  const { byKey: owned, doubles } = ownedUnder(world, target, world.get(target).id!);
  for (const handle of [...owned.values(), ...doubles]) {
    tx.setFields(handle, { editor: withoutMarks(world.get(handle).editor) });
  }
  tx.setEditorKey(target, 'build', undefined);
  tx.removeComponent(target, BUILDER);
}

/** A pin without a field is a suppressed key. The target is out of date until it runs again. */
export function unpin(
  tx: Transaction,
  target: Handle,
  pins: readonly { key: string; field?: string }[],
): void {
  updateState(tx, target, (state) => {
    const removed = pins.map(({ key, field }) =>
      field === undefined ? state.suppressed.delete(key) : removeEdit(state.pins.get(key), field),
    );
    if (removed.includes(true)) state.hash = undefined;
  });
}
