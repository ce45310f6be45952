/**
 * What an author did to one built entity, as one table by field. A file keeps it in three places, and a run or a
 * decision moves an edit between them, so comparing place by place would take one edit for two.
 */
import { applyEdits, parseField } from '../build/fields';
import { describeValue } from '../build/notes';
import { coveringField } from '../build/preview';
import { editsAt, readEdits, writeEdits, type BuildState, type FieldEdit } from '../build/state';
import type { EntityDocument } from '../document';
import { readField } from '../fields';
import { jsonEqual, withKey } from '../json/value';
import type { Conflicts } from './conflicts';
import { mapVersions, type Place, type Versions } from './types';

export interface HandEdit extends FieldEdit {
  /** Pending on the entity, or listed or pinned on its target. */
  readonly kept: 'pending' | 'listed' | 'pinned';
}
export type HandWork = ReadonlyMap<string, HandEdit>;

export function readWork(state: BuildState, key: string, entity: EntityDocument | undefined): HandWork {
  const places = [
    ['listed', state.notes.get(key)],
    ['pinned', state.pins.get(key)],
    ['pending', readEdits(entity?.editor.buildNote)],
  ] as const;
  return new Map(
    places.flatMap(([kept, edits = []]) => [...edits].map(([field, edit]) => [field, { ...edit, kept }])),
  );
}

/** Puts the edits that a target keeps into its state. `withWork` puts the rest on the entity. */
export function storeWork(state: BuildState, key: string, work: HandWork): void {
  for (const [field, { value }] of only('pinned', work)) editsAt(state.pins, key).set(field, { value });
  for (const [field, edit] of only('listed', work)) editsAt(state.notes, key).set(field, edit);
}

export function only(kept: HandEdit['kept'], work: HandWork): HandWork {
  return new Map([...work].filter(([, edit]) => edit.kept === kept));
}

/** The same work, with the edits that are not pinned moved to where `place` says. */
export function moveWork(
  work: HandWork,
  place: (field: string, edit: HandEdit) => HandEdit['kept'],
): HandWork {
  return new Map(
    Array.from(work, ([field, edit]) => [
      field,
      edit.kept === 'pinned' ? edit : { ...edit, kept: place(field, edit) },
    ]),
  );
}

/** Listing an edit is a run's doing, so only its value and whether it is pinned count. */
export function newWork(before: HandWork, after: HandWork): HandWork {
  const isNew = ([field, { value, kept }]: [string, HandEdit]): boolean => {
    const old = before.get(field);
    return !old || !jsonEqual(old.value, value) || (kept === 'pinned' && old.kept !== 'pinned');
  };
  return new Map([...after].filter(isNew));
}

export function mergeWork(works: Versions<HandWork>, conflicts: Conflicts, place: Place): HandWork {
  // An edit of a whole component and one of its members are one question.
  const all = new Map([...works.base, ...works.ours, ...works.theirs]);
  const units = new Map<string, Versions<Map<string, HandEdit>>>();
  mapVersions(works, (work, version) => {
    for (const [field, edit] of work) {
      const unit = coveringField(all, field)!;
      if (!units.has(unit))
        units.set(
          unit,
          mapVersions(works, () => new Map()),
        );
      units.get(unit)![version].set(field, edit);
    }
  });

  const mergeUnit = (unit: string, edits: Versions<HandWork>): HandWork => {
    const { base, ours, theirs } = edits;
    const covers = (a: HandWork, b: HandWork): boolean => a.size === b.size && newWork(a, b).size === 0;
    const untouched = (side: HandWork): boolean =>
      conflicts.hasBase && covers(base, side) && covers(side, base);
    if (untouched(ours) && untouched(theirs))
      return only('pending', ours).size === only('pending', base).size ? theirs : ours;
    if (untouched(theirs) || covers(ours, theirs)) return untouched(ours) ? theirs : ours;
    if (untouched(ours) || covers(theirs, ours)) return theirs;
    const outcomes = mapVersions(edits, describeWork);
    const path = [...place.path, unit];
    return edits[conflicts.settle({ ...place, path, cause: 'was edited by hand on both sides', outcomes })];
  };
  return new Map([...units].flatMap(([unit, edits]) => [...mergeUnit(unit, edits)]));
}

function describeWork(work: HandWork): string {
  const parts = Array.from(
    work,
    ([field, { value, kept }]) => `${describeValue(field, value)}${kept === 'pinned' ? ', pinned' : ''}`,
  );
  return parts.join('; ') || 'what the builder makes';
}

/** A built entity that carries `had`, made to carry `work` instead. */
export function withWork(entity: EntityDocument, had: HandWork, work: HandWork): EntityDocument {
  const takenBack = Array.from(only('pending', had), ([field, { built }]): [string, FieldEdit] => [
    field,
    { value: built },
  ]);
  const built = applyOwn(entity, [...takenBack, ...newWork(had, only('pinned', work))]);
  const note = Array.from(only('pending', work), ([field, edit]): [string, FieldEdit] => [
    field,
    entity.prefab
      ? edit
      : {
          value: edit.value,
          built: readField(built, parseField(field).field ?? { kind: 'removed' }, edit.value),
        },
  ]);
  return { ...applyOwn(built, note), editor: withKey(entity.editor, 'buildNote', writeEdits(new Map(note))) };
}

/** What an instance does not state lies in its prefab, which a merge does not read. */
export function isOwnField({ prefab, transform }: EntityDocument, field: string): boolean {
  const { inner, path } = parseField(field);
  if (inner !== undefined) return false;
  return !prefab || path[0] === 'name' || path[0] === 'disabled' || (path[0] !== 'components' && !!transform);
}

function applyOwn(entity: EntityDocument, edits: readonly [string, FieldEdit][]): EntityDocument {
  return applyEdits(entity, new Map(edits.filter(([field]) => isOwnField(entity, field))));
}
