import type { Transaction } from '../history';
import { jsonEqual } from '../json/value';
import { liveValue, parseField, withValues } from './fields';
import { splitPath } from './keys';
import { editsAt, readEdits, writeEdits, type BuildState, type Edits, type FieldEdit } from './state';

/** The entry of `edits` that is `field` or contains it. */
export function coveringField(edits: ReadonlyMap<string, FieldEdit>, field: string): string | undefined {
  let path: string | undefined;
  for (const segment of splitPath(field)) {
    path = path === undefined ? segment : `${path}/${segment}`;
    if (edits.has(path)) return path;
  }
  return undefined;
}

/** Removes the entries of `edits` that lie inside one of `wholes`, and gives them grouped by that whole. */
export function takeParts(edits: Edits, wholes: ReadonlyMap<string, FieldEdit>): Map<string, Edits> {
  const parts = new Map<string, Edits>();
  for (const [field, edit] of edits) {
    const whole = coveringField(wholes, field);
    if (whole === undefined || whole === field) continue;
    parts.set(whole, (parts.get(whole) ?? new Map<string, FieldEdit>()).set(field, edit));
    edits.delete(field);
  }
  return parts;
}

/**
 * Records what a built entity carries after a hand edit, with the scene, until a run takes the note.
 * A field that is back at the `built` value of its first edit drops out of the note.
 */
export function notePreview(tx: Transaction, id: string, values: ReadonlyMap<string, FieldEdit>): void {
  const entity = tx.world.get(tx.world.require(id));
  const note = readEdits(entity.editor.buildNote);
  const replaced = takeParts(note, values);
  for (const [field, edit] of values) {
    const covering = coveringField(note, field) ?? field;
    const value = covering === field ? edit.value : liveValue(tx.world, entity, covering);
    let { built } = note.get(covering) ?? edit;
    const parts = replaced.get(field);
    if (parts && built !== undefined) {
      const depth = parseField(field).path.length;
      built = withValues(
        built,
        [...parts].map(([part, old]) => [parseField(part).path.slice(depth), old.built]),
      );
    }
    if (jsonEqual(value, built)) note.delete(covering);
    else note.set(covering, { value, built });
  }
  tx.setEditorKey(entity.handle, 'buildNote', writeEdits(note));
}

/** Reads an entity's note back, exactly once. */
export function takePreview(tx: Transaction, id: string): Edits | undefined {
  const entity = tx.world.get(tx.world.require(id));
  if (entity.editor.buildNote === undefined) return undefined;
  tx.setEditorKey(entity.handle, 'buildNote', undefined);
  return readEdits(entity.editor.buildNote);
}

/** Adds a note that was taken to the target's list, where it replaces older notes on the same fields. */
export function listNote(state: BuildState, key: string, note: Edits | undefined): void {
  if (!note) return;
  const listed = editsAt(state.notes, key);
  takeParts(listed, note);
  for (const [field, edit] of note) listed.set(field, edit);
}
