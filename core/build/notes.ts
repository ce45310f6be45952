/** A target's notes and pins as lists. These only read, so they work on the mirror too. */
import type { Problem } from '../base/problem';
import { formatPath } from '../components';
import { stringifyJson } from '../json/stringify';
import { isJsonArray, jsonEqual, numberOf, type Json } from '../json/value';
import { displayName, type Entity, type World } from '../world';
import { danglingReferences } from './dangling';
import { liveValue, parseField, REMOVED } from './fields';
import { isBelow } from './keys';
import { ownedUnder, type Target } from './ownership';
import { readEdits, readState, type FieldEdit } from './state';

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
  for (const [key, handle] of byKey) {
    const entity = world.get(handle);
    if (entity.editor.buildNote === undefined) continue;
    for (const [field, edit] of readEdits(entity.editor.buildNote)) {
      notes.get(key)?.delete(field);
      rows.push({ key, field, value: edit.value, built: edit.built, entity, pending: true });
    }
  }
  for (const [key, edits] of notes) {
    if (only && !byKey.has(key)) continue;
    const entity = byKey.has(key) ? world.get(byKey.get(key)!) : undefined;
    for (const [field, { value, built }] of edits)
      rows.push({ key, field, value, built, entity, pending: false });
  }
  return rows.sort(byKeyAndField);
}

/** Those of suppressed entities are left out: they apply again when the entity is restored. */
export function listPins(world: World, target: Target, only?: Entity): PinRow[] {
  const { pins, suppressed } = readState(target.editor);
  const find = entityFinder(world, target);
  const isSuppressed = (key: string): boolean =>
    suppressed.has(key) || [...suppressed].some((other) => isBelow(key, other));
  const rows: PinRow[] = [];
  for (const [key, edits] of pins) {
    if (only && key !== only.editor.buildKey) continue;
    const entity = only ?? find(key);
    if (!entity && isSuppressed(key)) continue;
    for (const [field, { value }] of edits) {
      const holds =
        entity &&
        (parseField(field).path[0] === REMOVED || jsonEqual(liveValue(world, entity, field), value));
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

/** `position`, `sindri.sprite tint` or `sparkle: disabled`. */
export function describeField(field: string): string {
  const { inner, path } = parseField(field);
  const own = path[0] === 'components' ? `${path[1]} ${formatPath(path.slice(2))}`.trim() : formatPath(path);
  return inner === undefined ? own : `${inner}: ${own}`;
}

/** Numbers are rounded, and a turn in the plane is given in degrees. */
export function describeValue(field: string, value: Json | undefined): string {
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
    Array.from(edits, ([field, { value, built }]) => {
      const says = find(key) ? `says ${describeValue(field, built)}` : 'no longer makes it';
      const set = `you set ${describeField(field)} of "${key}" to ${describeValue(field, value)}`;
      return warn('undecided-note', find(key), `${set}; the build ${says}.`);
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
