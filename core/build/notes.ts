/** A target's notes and pins as lists. These only read, so they work on the mirror too. */
import type { Problem } from '../base/problem';
import { formatPath, tilemap } from '../components';
import {
  asCellPatch,
  describeCells,
  gridOf,
  isCellsField,
  isItemField,
  readField,
  writeFields,
  type CellPatch,
  type FieldPath,
} from '../fields';
import { stringifyJson } from '../json/stringify';
import { isJsonArray, jsonEqual, numberOf, type Json, type JsonObject } from '../json/value';
import { displayName, type Entity, type World } from '../world';
import { danglingReferences } from './dangling';
import { holderOf, liveValue, nameOf, namesCells, parseField, putEdit, valuesOf } from './fields';
import { asCells, liveAsCells } from './indexed-edits';
import { isBelow } from './keys';
import { ownedUnder, type Target } from './ownership';
import { readEdits, readState, type Edits, type FieldEdit } from './state';

export interface FieldRow extends FieldEdit {
  readonly key: string;
  readonly field: string;
  /** Undefined while the build makes nothing with this key. */
  readonly entity?: Entity;
}

export interface NoteRow extends FieldRow {
  /** No run has taken it yet, so the entity still carries the author's value. */
  readonly pending: boolean;
}

export interface PinRow extends FieldRow {
  /** Why the pin has no effect at present. */
  readonly trouble?: 'no-entity' | 'no-field';
}

function entityFinder(world: World, target: Target): (key: string) => Entity | undefined {
  let owned: ReturnType<typeof ownedUnder> | undefined;
  return (key) => {
    const handle = (owned ??= ownedUnder(world, target.handle, target.id)).byKey.get(key);
    return handle === undefined ? undefined : world.get(handle);
  };
}

function byKeyAndField(a: FieldRow, b: FieldRow): number {
  if (a.key !== b.key) return a.key < b.key ? -1 : 1;
  return a.field < b.field ? -1 : 1;
}

/** The hand edits that wait for a decision: all of them, or `only` those on one built entity. */
export function listNotes(world: World, target: Target, only?: Entity): NoteRow[] {
  const { notes } = readState(target.editor);
  const byKey = only
    ? new Map([[String(only.editor.buildKey), only.handle]])
    : ownedUnder(world, target.handle, target.id).byKey;
  const rows: NoteRow[] = [];
  const noted = [...byKey].filter(([, handle]) => world.get(handle).editor.buildNote !== undefined);
  for (const key of new Set([...noted.map(([key]) => key), ...notes.keys()])) {
    if (only && !byKey.has(key)) continue;
    const entity = byKey.has(key) ? world.get(byKey.get(key)!) : undefined;
    const all = new Map(liveAsCells(notes.get(key) ?? new Map(), world, entity));
    const pending = liveAsCells(readEdits(entity?.editor.buildNote), world, entity);
    for (const [field, edit] of pending) putEdit(all, field, edit);
    for (const [field, { value, built }] of all)
      rows.push({ key, field, value, built, entity, pending: pending.has(field) });
  }
  return rows.sort(byKeyAndField);
}

/** Those of deleted entities are left out: they apply again when the entity is restored. */
export function listPins(world: World, target: Target, only?: Entity): PinRow[] {
  const { pins, suppressed, departed } = readState(target.editor);
  const deleted = [...suppressed].filter((key) => world.find(departed.get(key) ?? '') === undefined);
  const find = entityFinder(world, target);
  const isDeleted = (key: string): boolean => deleted.some((other) => key === other || isBelow(key, other));
  const rows: PinRow[] = [];
  for (const [key, edits] of pins) {
    if (only && key !== only.editor.buildKey) continue;
    const entity = only ?? find(key);
    if (!entity && isDeleted(key)) continue;
    for (const [field, { value }] of entity ? shownPins(world, entity, edits) : edits) {
      const holds = entity && pinHolds(world, entity, field, value);
      rows.push({
        key,
        field,
        value,
        entity,
        trouble: !entity ? 'no-entity' : holds ? undefined : 'no-field',
      });
    }
  }
  return rows.sort(byKeyAndField);
}

/** Without a run, a pinned whole list is not known from its base, so it counts with all its tiles. */
function shownPins(world: World, entity: Entity, pins: Edits): Edits {
  return asCells(pins, (inner, isWhole) => {
    const components = holderOf(world, entity, inner)?.components;
    const map = components && tilemap.of(components);
    if (!map || !isWhole) return components;
    return {
      ...components,
      [tilemap.type]: { ...(components[tilemap.type] as JsonObject), tiles: map.tiles.map(() => null) },
    };
  });
}

function pinHolds(world: World, entity: Entity, name: string, value: Json | undefined): boolean {
  const { inner, field } = parseField(name);
  if (field?.kind === 'removed') return true;
  if (namesCells(name)) return gridOf(holderOf(world, entity, inner)?.components ?? {}) !== undefined;
  const live = liveValue(world, entity, name);
  // A transform always has its parts, though a position comes back rounded from beside a grown map.
  return field?.kind === 'transform' ? live !== undefined : jsonEqual(live, value);
}

/** The cells that a note or a pin has painted, and the map that they lie on, if it is about a map's cells. */
export function cellsOf(
  world: World,
  { field, value, entity }: FieldRow,
): { cells: CellPatch; map?: Entity } | undefined {
  if (!namesCells(field)) return undefined;
  return { cells: asCellPatch(value), map: entity && holderOf(world, entity, parseField(field).inner) };
}

/** A note on an item of a set or a positioned list as one on that list, with what all of `notes` do to it. */
export function asWholeList(world: World, note: NoteRow, notes: readonly NoteRow[]): NoteRow {
  const { inner, field } = parseField(note.field);
  const holder = note.entity && holderOf(world, note.entity, inner);
  if (!holder || !field || !isItemField(field)) return note;
  const list = { ...field, path: field.path.slice(0, 1) };
  const listWith = (side: keyof FieldEdit): Json | undefined => {
    const own = notes.filter(({ key }) => key === note.key);
    const values = valuesOf(new Map(own.map((row) => [row.field, { value: row[side] }])), inner);
    return readField(writeFields(holder, values), list);
  };
  return { ...note, field: nameOf(list, inner), value: listWith('value'), built: listWith('built') };
}

/** Whether saved notes or pins have one for a control. A list's items show on the list, and cells on their component. */
export function showsAt(saved: Json | undefined, control: FieldPath, inner: string | undefined): boolean {
  return [...readEdits(saved).keys()].some((name) => {
    const { field, inner: holder } = parseField(name);
    if (!field || holder !== inner) return false;
    const shown =
      isCellsField(field) || isItemField(field) ? { ...field, path: field.path.slice(0, -1) } : field;
    return nameOf(shown) === nameOf(control);
  });
}

/** `position`, `sindri.sprite tint` or `sparkle: disabled`. */
export function describeField(field: string): string {
  const { inner, path } = parseField(field);
  const own = path[0] === 'components' ? `${path[1]} ${formatPath(path.slice(2))}`.trim() : formatPath(path);
  return inner === undefined ? own : `${inner}: ${own}`;
}

/** Numbers are rounded, and a turn in the plane is given in degrees. */
export function describeValue(field: string, value: Json | undefined): string {
  if (namesCells(field)) return describeCells(asCellPatch(value));
  const numbers = isJsonArray(value) && value.length <= 4 ? value.map(numberOf) : [numberOf(value)];
  if (numbers.length === 0 || !numbers.every((n) => n !== undefined)) {
    const text = value === undefined ? 'nothing' : stringifyJson(value);
    return text.length > 80 ? `${text.slice(0, 79)}…` : text;
  }
  const short = (n: number): number => Number(n.toFixed(4)) + 0;
  const [x, y, z, w] = numbers;
  const isTurn = parseField(field).path.join() === 'rotation' && x === 0 && y === 0;
  return isTurn
    ? `${Number(((Math.atan2(z, w) * 360) / Math.PI).toFixed(2)) + 0}°`
    : numbers.map(short).join(', ');
}

/** The notes that a run has taken and the pins that do nothing, which an author should hear of. */
export function buildWarnings(world: World, target: Target): Problem[] {
  const warn = (code: string, entity: Entity | undefined, message: string): Problem => ({
    severity: 'warning',
    code,
    entity: entity?.id ?? target.id,
    message: `${displayName(target)}: ${message}`,
  });
  const find = entityFinder(world, target);
  const notes = [...readState(target.editor).notes].flatMap(([key, edits]) =>
    Array.from(liveAsCells(edits, world, find(key)), ([field, { value, built }]) => {
      const [yours, isMap] = [describeValue(field, value), namesCells(field)];
      const set = isMap
        ? `you painted ${yours} of "${key}"`
        : `you set ${describeField(field)} of "${key}" to ${yours}`;
      const says = isMap ? 'shows its own' : `says ${describeValue(field, built)}`;
      return warn(
        'undecided-note',
        find(key),
        `${set}; the build ${find(key) ? says : 'no longer makes it'}.`,
      );
    }),
  );
  const pins = listPins(world, target).flatMap(({ key, field, entity, trouble }) => {
    const lacks = trouble === 'no-entity' ? 'makes that entity' : 'gives it that field';
    const message = `the pin on ${describeField(field)} of "${key}" waits, since the build no longer ${lacks}.`;
    return trouble ? [warn('idle-pin', entity, message)] : [];
  });
  const dangling = danglingReferences(world, target).map(({ entity, key }) =>
    warn('missing-entity', entity, `"${displayName(entity)}" names "${key}", which was deleted.`),
  );
  return [...notes, ...pins, ...dangling];
}
