import {
  asCellPatch,
  cellsWithin,
  combineCells,
  overlayCells,
  withoutCells,
  edgesOf,
  writeFields,
} from '../fields';
import type { Transaction } from '../history';
import { getPath, isEmptyObject, jsonEqual, type Json, type JsonPath } from '../json/value';
import { liveValue, namesCells, parseField, putEdit } from './fields';
import { liveAsCells } from './indexed-edits';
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
  const note = liveAsCells(readEdits(entity.editor.buildNote), tx.world, entity);
  const replaced = takeParts(note, values);
  for (const [field, edit] of values) {
    const covering = coveringField(note, field) ?? field;
    if (covering === field && namesCells(field)) {
      noteCells(note, field, edit);
      continue;
    }
    const value = covering === field ? edit.value : liveValue(tx.world, entity, covering);
    let { built } = note.get(covering) ?? edit;
    const parts = replaced.get(field);
    if (parts && built !== undefined) built = beforeParts(field, built, parts);
    if (jsonEqual(value, built)) note.delete(covering);
    else note.set(covering, { value, built });
  }
  tx.setEditorKey(entity.handle, 'buildNote', writeEdits(note));
}

/** What a component's field held before the edits of `parts`, which lie inside it. */
function beforeParts(name: string, value: Json, parts: Edits): Json | undefined {
  const { field } = parseField(name);
  if (field?.kind !== 'component') return value;
  const nested = field.path.reduceRight<Json>((inner, step) => ({ [step]: inner }), value);
  // The steps to `value` are keys in `nested`, though some were indices.
  const keyed = (path: JsonPath): JsonPath =>
    path.map((step, depth) => (depth < field.path.length ? String(step) : step));
  const content = { components: { [field.key]: nested }, disabled: false, editor: {} };
  const undone = [...parts].flatMap(([part, { built }]) => {
    const inside = parseField(part).field;
    return inside?.kind === 'component'
      ? [{ field: { ...inside, path: keyed(inside.path) }, value: built }]
      : [];
  });
  return getPath(writeFields(content, undone).components, [field.key, ...field.path]);
}

/** The same, cell by cell. It reads only the rows of the new edit. */
function noteCells(note: Edits, name: string, edit: FieldEdit): void {
  const earlier = note.get(name);
  if (!earlier) return void note.set(name, edit);
  const [painted, change] = [asCellPatch(earlier.value), asCellPatch(edit.value)];
  const value = overlayCells(painted, change);
  // What the build said is what a cell held before it was first painted, and where an edge was before it first moved.
  const first = {
    ...withoutCells(asCellPatch(edit.built), cellsWithin(painted, asCellPatch(edit.built))),
    ...edgesOf(asCellPatch(edit.built)),
  };
  const built = combineCells(asCellPatch(earlier.built), first, (older, newer) => older ?? newer);
  const near = cellsWithin(built, change);
  const restored = withoutCells(
    near,
    combineCells(near, change, (was, is) => (was === is ? undefined : was)),
  );
  const left = withoutCells(value, restored);
  if (isEmptyObject(left)) note.delete(name);
  else note.set(name, { value: left, built: withoutCells(built, restored) });
}

/** Reads an entity's note back, exactly once. */
export function takePreview(tx: Transaction, id: string): Edits | undefined {
  const entity = tx.world.get(tx.world.require(id));
  if (entity.editor.buildNote === undefined) return undefined;
  tx.setEditorKey(entity.handle, 'buildNote', undefined);
  return liveAsCells(readEdits(entity.editor.buildNote), tx.world, entity);
}

/** Adds a note that was taken to the target's list, where it replaces older notes on the same fields. */
export function listNote(state: BuildState, key: string, note: Edits | undefined): void {
  if (!note) return;
  const listed = editsAt(state.notes, key);
  takeParts(listed, note);
  for (const [field, edit] of note) putEdit(listed, field, edit);
}
