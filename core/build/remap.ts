/** Keeps builds whole when entities in their saved form are copied under new ids. */
import type { EntityDocument } from '../document/types';
import type { Transaction } from '../history';
import {
  getPath,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  withKey,
  type Json,
  type JsonObject,
} from '../json/value';
import { builtId } from './keys';
import { marksOf, readEdits, readState, withoutMarks, writeEdits, writeState, type Edits } from './state';

/** Changes `ids` (new id by old id) so that the built ones of `originals` get the ids that a bake would give. */
export function builtIds(
  originals: readonly EntityDocument[],
  ids: Map<string, string>,
  isTaken: (id: string) => boolean,
): void {
  const builtBy = new Map<string, EntityDocument[]>();
  const owners: string[] = [];
  const inner = new Map(
    originals.flatMap((entity) => innerTargets(entity).map((key) => [`${entity.id}/${key}`, entity.id])),
  );
  const newId = (id: string): string => {
    const holder = inner.get(id) ?? id;
    return (ids.get(holder) ?? holder) + id.slice(holder.length);
  };
  for (const entity of originals) {
    const target = marksOf(entity.editor)?.owner;
    const owner = inner.get(target ?? '') ?? target;
    if (owner === undefined || !ids.has(owner)) owners.push(entity.id);
    else if (builtBy.has(owner)) builtBy.get(owner)!.push(entity);
    else builtBy.set(owner, [entity]);
  }
  const used = new Set<string>();
  // A nested target gets its id before the entities whose ids are made from it.
  for (const owner of owners) {
    for (const { id, name, editor, prefab } of builtBy.get(owner) ?? []) {
      const marks = marksOf(editor)!;
      const { key } = marks;
      const slug = name ?? (prefab ? key.slice(key.lastIndexOf('/') + 1) : '');
      const fresh = builtId(slug, newId(marks.owner), key, (other) => used.has(other) || isTaken(other));
      used.add(fresh);
      ids.set(id, fresh);
      owners.push(id);
    }
  }
}

/**
 * Points the copies of built entities at the copy of their target, and the ids in its pins and notes at
 * the other copies. A built entity that was copied without its target becomes an authored one.
 * `copies` have their new ids already; `ids` gives the new id by the old one, where it changed.
 */
export function remapBuilds(
  copies: readonly EntityDocument[],
  ids: ReadonlyMap<string, string>,
): EntityDocument[] {
  const present = new Set(copies.map(({ id }) => id));
  const [oldIds, all] = [new Map(Array.from(ids, ([old, id]) => [id, old])), new Map(ids)];
  for (const copy of copies) {
    for (const key of innerTargets(copy)) {
      present.add(`${copy.id}/${key}`);
      all.set(`${oldIds.get(copy.id) ?? copy.id}/${key}`, `${copy.id}/${key}`);
    }
  }
  return copies.map((entity) => {
    const editor = remapEditor(entity.editor, all, present);
    let { prefab } = entity;
    for (const key of innerTargets(entity)) {
      const override = prefab!.overrides[key];
      const remapped = { ...override, editor: remapEditor(override.editor!, all, present) };
      prefab = { ...prefab!, overrides: withKey(prefab!.overrides, key, remapped) };
    }
    return editor === entity.editor && prefab === entity.prefab ? entity : { ...entity, editor, prefab };
  });
}

/** The keys of the entities inside an instance whose builders keep state there. */
export function innerTargets({ prefab }: EntityDocument): string[] {
  return prefab ? Object.keys(prefab.overrides).filter((key) => prefab.overrides[key].editor?.build) : [];
}

/** Has the pins, notes and detached keys of every build follow authored entities whose ids have changed. */
export function followInBuilds(tx: Transaction, renamed: ReadonlyMap<string, string>): void {
  if (renamed.size === 0) return;
  for (const { handle, editor } of tx.world.entities()) {
    if (editor.build === undefined && editor.buildNote === undefined) continue;
    const remapped = remapEditor(editor, renamed, { has: () => true });
    if (!jsonEqual(remapped, editor)) tx.setFields(handle, { editor: remapped });
  }
}

type Present = Pick<ReadonlySet<string>, 'has'>;

export function remapEditor(
  original: JsonObject,
  ids: ReadonlyMap<string, string>,
  present: Present,
): JsonObject {
  let editor = original;
  const marks = marksOf(editor);
  if (marks) {
    const owner = ids.get(marks.owner) ?? marks.owner;
    const note = writeEdits(remapEdits(readEdits(editor.buildNote), ids));
    editor = present.has(owner)
      ? withKey<Json>({ ...editor, buildOwner: owner }, 'buildNote', note)
      : withoutMarks(editor);
  }
  return editor.build === undefined
    ? editor
    : withKey(editor, 'build', remapState(editor.build, ids, present));
}

function remapState(saved: Json, ids: ReadonlyMap<string, string>, present: Present): JsonObject | undefined {
  const state = readState({ build: saved });
  for (const byKey of [state.pins, state.notes]) {
    for (const [key, edits] of byKey) byKey.set(key, remapEdits(edits, ids));
  }
  for (const [key, strays] of state.strays) {
    const copied = Object.entries(strays).flatMap(([old, entry]) => {
      const id = ids.get(old) ?? old;
      const under = remapValue(getPath(entry, ['under']) ?? null, ids);
      return present.has(id) && isJsonObject(entry) ? [[id, { ...entry, under }] as const] : [];
    });
    if (copied.length > 0) state.strays.set(key, Object.fromEntries(copied));
    else state.strays.delete(key);
  }
  for (const [key, id] of state.departed) state.departed.set(key, ids.get(id) ?? id);
  for (const [key, nested] of state.nested) state.nested.set(key, remapState(nested, ids, present) ?? {});
  return writeState(state);
}

function remapEdits(edits: Edits, ids: ReadonlyMap<string, string>): Edits {
  const remap = (value: Json | undefined): Json | undefined =>
    value === undefined ? value : remapValue(value, ids);
  return new Map(
    Array.from(edits, ([field, edit]) => [
      field,
      field.includes('components/') ? { value: remap(edit.value), built: remap(edit.built) } : edit,
    ]),
  );
}

function remapValue(value: Json, ids: ReadonlyMap<string, string>): Json {
  if (typeof value === 'string') return ids.get(value) ?? value;
  if (isJsonArray(value)) return value.map((item) => remapValue(item, ids));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, remapValue(item, ids)]));
}
