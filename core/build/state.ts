/** What builds keep in the `editor` sections of a scene. Whatever is malformed there reads as absent. */
import type { Transaction } from '../history';
import { isJsonObject, setKey, type Json, type JsonObject, entriesOf } from '../json/value';
import type { Handle } from '../world';

export { BUILDER } from '../prefab/builds';

/** A value that an author gave one field. An absent `value` means that they removed the field. */
export type FieldEdit = {
  readonly value?: Json;
  /** What the build said when it last ran. Pins do not keep it. */
  readonly built?: Json;
};

/** By field: see `fields.ts`. */
export type Edits = Map<string, FieldEdit>;

/** Kept on a target, as `editor.build`. All but the first five members go by build key. */
export interface BuildState {
  /** Of the inputs that the output was made from. */
  hash?: string;
  /** By source, a digest of what the build read from each prefab that it placed. */
  prefabs: Map<string, string>;
  /** By query, a digest of what the build read from the scene. See `scene/reader.ts`. */
  reads: ReadonlyMap<string, string>;
  /** The target is part of an instance, and has this output in place of its prefab's. */
  forInstance: boolean;
  /** Hand edits become pins at once. */
  keepsEdits: boolean;
  /** Applied after each run. */
  pins: Map<string, Edits>;
  /** Hand edits that a run has replaced, until the author decides. */
  notes: Map<string, Edits>;
  /** Deleted or detached, so never made again. */
  suppressed: Set<string>;
  /** The ids that references to such keys are given: a detached entity's, or the one that a deleted one had. */
  departed: Map<string, string>;
  /** Authored entities that wait for their built parent to return, by id. See `strays.ts`. */
  strays: Map<string, JsonObject>;
  /** The state of nested targets that are gone for now. */
  nested: Map<string, JsonObject>;
}

export interface BuildMarks {
  readonly owner: string;
  readonly key: string;
}

export function marksOf({ buildOwner: owner, buildKey: key }: JsonObject): BuildMarks | undefined {
  return typeof owner === 'string' && typeof key === 'string' ? { owner, key } : undefined;
}

/** The editor section of a built entity that has become an authored one. */
export function withoutMarks(editor: JsonObject): JsonObject {
  const rest = { ...editor };
  delete rest.buildOwner;
  delete rest.buildKey;
  delete rest.buildNote;
  return rest;
}

function objectsOf(value: Json | undefined): Map<string, JsonObject> {
  return new Map(entriesOf(value).filter((entry): entry is [string, JsonObject] => isJsonObject(entry[1])));
}

export function readTexts(value: Json | undefined): Map<string, string> {
  return new Map(entriesOf(value).map(([key, text]) => [key, String(text)]));
}

export function readEdits(value: Json | undefined): Edits {
  return objectsOf(value);
}

export function writeEdits(edits: ReadonlyMap<string, FieldEdit>): JsonObject | undefined {
  return toObject(edits, ({ value, built }) => ({
    ...(value !== undefined && { value }),
    ...(built !== undefined && { built }),
  }));
}

/** A copy that the caller may change and then write. */
export function readState(editor: JsonObject): BuildState {
  const saved = isJsonObject(editor.build) ? editor.build : {};
  const editsByKey = (value: Json | undefined): Map<string, Edits> =>
    new Map(entriesOf(value).map(([key, edits]) => [key, readEdits(edits)]));
  return {
    hash: typeof saved.hash === 'string' ? saved.hash : undefined,
    prefabs: readTexts(saved.prefabs),
    reads: readTexts(saved.reads),
    forInstance: saved.forInstance === true,
    keepsEdits: saved.keepsEdits === true,
    pins: editsByKey(saved.pins),
    notes: editsByKey(saved.notes),
    suppressed: new Set(entriesOf(saved.suppressed).map(([key]) => key)),
    departed: readTexts(saved.departed),
    strays: objectsOf(saved.strays),
    nested: objectsOf(saved.nested),
  };
}

/** The members of a state that say what its output was made from, for a target that has no output. */
export function noStamp(): Pick<BuildState, 'hash' | 'prefabs' | 'reads'> {
  return { hash: undefined, prefabs: new Map(), reads: new Map() };
}

/** The value of `editor.build`, without its empty parts. */
export function writeState(state: BuildState): JsonObject | undefined {
  const parts: [string, Json | undefined][] = [
    ['hash', state.hash],
    ['prefabs', toObject(state.prefabs, (value) => value)],
    ['reads', toObject(state.reads, (value) => value)],
    ['forInstance', state.forInstance || undefined],
    ['keepsEdits', state.keepsEdits || undefined],
    ['pins', toObject(state.pins, writeEdits)],
    ['notes', toObject(state.notes, writeEdits)],
    ['suppressed', toObject(state.suppressed.entries(), () => true)],
    ['departed', toObject(state.departed, (id) => id)],
    ['strays', toObject(state.strays, (value) => value)],
    ['nested', toObject(state.nested, (value) => value)],
  ];
  return toObject(parts, (value) => value);
}

export function updateState(tx: Transaction, target: Handle, change: (state: BuildState) => void): void {
  const state = readState(tx.world.get(target).editor);
  change(state);
  tx.setEditorKey(target, 'build', writeState(state));
}

/** The edits under `key`, added if there are none yet. */
export function editsAt(byKey: Map<string, Edits>, key: string): Edits {
  if (!byKey.has(key)) byKey.set(key, new Map());
  return byKey.get(key)!;
}

function toObject<T>(
  entries: Iterable<readonly [string, T]>,
  write: (value: T) => Json | undefined,
): JsonObject | undefined {
  let object: Record<string, Json> | undefined;
  for (const [key, value] of entries) {
    const json = write(value);
    if (json !== undefined) setKey((object ??= {}), key, json);
  }
  return object;
}
