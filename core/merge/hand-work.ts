/**
 * What an author did to one built entity, as one table by field, in which each painted cell is a field of its own.
 * A file keeps it in three places, and a run or a decision moves an edit between them, so comparing place by place
 * would take one edit for two.
 */
import { namesCells, parseField, valuesOf } from '../build/fields';
import { asCells, isIndexedName } from '../build/indexed-edits';
import { describeValue } from '../build/notes';
import { coveringField } from '../build/preview';
import { readEdits, writeEdits, type BuildState, type Edits, type FieldEdit } from '../build/state';
import type { EntityDocument } from '../document';
import {
  asCellPatch,
  cellPatch,
  diffCells,
  eachCell,
  edgesOf,
  readField,
  writeFields,
  type CellBounds,
  type CellEntry,
} from '../fields';
import { jsonEqual, withKey, type Json, type JsonObject } from '../json/value';
import { settleAreas } from './cells';
import type { Conflicts } from './conflicts';
import { mapVersions, type Place, type Version, type Versions } from './types';

export interface HandEdit extends FieldEdit {
  /** Pending on the entity, or listed or pinned on its target. */
  readonly kept: 'pending' | 'listed' | 'pinned';
  /** For a cell or an edge of a map: the map's field, and `column,row` or the edge's name. */
  readonly part?: readonly [field: string, cell: string];
  /** Where the build had the edges that the map's strokes have moved. Discarding them puts these back. */
  readonly builtEdges?: Partial<CellBounds>;
}
export type HandWork = ReadonlyMap<string, HandEdit>;

export function readWork(state: BuildState, key: string, entity: EntityDocument | undefined): HandWork {
  const places = [
    ['listed', state.notes.get(key)],
    ['pinned', state.pins.get(key)],
    ['pending', readEdits(entity?.editor.buildNote)],
  ] as const;
  const work = new Map<string, HandEdit>();
  for (const [kept, edits = new Map()] of places) {
    for (const [field, edit] of byCell(edits, entity)) {
      if (!namesCells(field)) work.set(field, { ...edit, kept });
      else {
        const [built, builtEdges] = [partsOf(edit.built), edgesOf(asCellPatch(edit.built))];
        for (const [cell, value] of partsOf(edit.value))
          work.set(`${field}/${cell}`, {
            value,
            built: built.get(cell),
            builtEdges,
            kept,
            part: [field, cell],
          });
      }
    }
  }
  return work;
}

function byCell(edits: Edits, entity: EntityDocument | undefined): Edits {
  return asCells(edits, (inner, isWholePin) =>
    inner === undefined && !isWholePin ? entity?.components : undefined,
  );
}

function partsOf(value: Json | undefined): Map<string, Json> {
  const cells = Array.from(eachCell(asCellPatch(value)), ([x, y, sprite]): [string, Json] => [
    `${x},${y}`,
    sprite,
  ]);
  return new Map([...cells, ...Object.entries(edgesOf(asCellPatch(value)))]);
}

/** The edits that are kept in one way, as a file saves them. */
export function savedEdits(work: HandWork, how: HandEdit['kept']): Edits {
  const edits: Edits = new Map();
  const maps = new Map<string, HandEdit[]>();
  for (const [field, edit] of work) {
    if (edit.kept !== how) continue;
    if (!edit.part) edits.set(field, edit);
    else if (!maps.get(edit.part[0])?.push(edit)) maps.set(edit.part[0], [edit]);
  }
  for (const [field, parts] of maps) {
    const patchOf = (side: keyof FieldEdit): JsonObject => {
      const cells = parts.flatMap(({ part, [side]: value }) =>
        typeof value === 'string' ? [[...part![1].split(',').map(Number), value]] : [],
      );
      const edges = parts.flatMap(({ part, [side]: value }) =>
        typeof value === 'number' ? [[part![1], value]] : [],
      );
      return cellPatch(cells as unknown as CellEntry[], Object.fromEntries(edges));
    };
    const edges = parts.reduce((all, { builtEdges }) => Object.assign(all, builtEdges), {});
    edits.set(field, {
      value: patchOf('value'),
      built: how === 'pinned' ? undefined : { ...edges, ...patchOf('built') },
    });
  }
  return edits;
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
  // A whole component and its members are one question, and so are a palette and the tiles that index it.
  const all = new Map([...works.base, ...works.ours, ...works.theirs]);
  const units = new Map<string, Versions<Map<string, HandEdit>>>();
  mapVersions(works, (work, version) => {
    for (const [field, edit] of work) {
      const unit = isIndexedName(field)
        ? field.replace(/\w+\.tilemap\/.*/, 'sindri.tilemap/tiles')
        : coveringField(all, field)!;
      if (!units.has(unit))
        units.set(
          unit,
          mapVersions(works, () => new Map()),
        );
      units.get(unit)![version].set(field, edit);
    }
  });

  const merged = new Map<string, HandEdit>();
  const take = (unit: string, version: Version): void =>
    units.get(unit)![version].forEach((edit, field) => merged.set(field, edit));
  const contested = new Map<string, Set<string>>();
  for (const [unit, edits] of units) {
    const { part } = all.get(unit) ?? {};
    const prevailing = prevailingSide(edits, conflicts.hasBase);
    if (prevailing) take(unit, prevailing);
    else if (part?.[1].includes(','))
      contested.set(part[0], (contested.get(part[0]) ?? new Set<string>()).add(part[1]));
    else {
      const [path, outcomes] = [[...place.path, unit], mapVersions(edits, describeWork)];
      take(unit, conflicts.settle({ ...place, path, cause: 'was edited by hand on both sides', outcomes }));
    }
  }
  for (const [field, cells] of contested) {
    const shown = (version: Version, cell: string) =>
      works[version].get(`${field}/${cell}`)?.value as string | undefined;
    for (const [cell, version] of settleAreas(cells, shown, conflicts, {
      ...place,
      path: [...place.path, field],
    }))
      take(`${field}/${cell}`, version);
  }
  return merged;
}

/** Undefined where each side has done something that the other has not. */
function prevailingSide({ base, ours, theirs }: Versions<HandWork>, hasBase: boolean): Version | undefined {
  const covers = (a: HandWork, b: HandWork): boolean => a.size === b.size && newWork(a, b).size === 0;
  const untouched = (side: HandWork): boolean => hasBase && covers(base, side) && covers(side, base);
  const wasListed = [...ours].some(([field, { kept }]) => kept !== base.get(field)?.kept);
  if (untouched(ours)) return untouched(theirs) && wasListed ? 'ours' : 'theirs';
  if (untouched(theirs) || covers(ours, theirs)) return 'ours';
  return covers(theirs, ours) ? 'theirs' : undefined;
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
  const [note, pins] = [savedEdits(work, 'pending'), savedEdits(newWork(had, work), 'pinned')];
  const valuesIn = (edits: Edits): Json[] =>
    [...edits.keys()].sort().map((field) => [field, edits.get(field)!.value ?? null]);
  if (pins.size === 0 && jsonEqual(valuesIn(note), valuesIn(savedEdits(had, 'pending')))) return entity;

  const pending = byCell(readEdits(entity.editor.buildNote), entity);
  const takenBack = new Map(Array.from(pending, ([field, { built }]) => [field, { value: built }]));
  const built = withRemovals(applyOwn(applyOwn(entity, takenBack), pins), pins);
  const edited = applyOwn(built, note);
  for (const [name, { value }] of entity.prefab ? [] : note) {
    const { field } = parseField(name);
    if (namesCells(name))
      note.set(name, { value, built: diffCells(built.components, edited.components)?.was ?? {} });
    else if (field) note.set(name, { value, built: readField(built, field) });
  }
  return { ...edited, editor: withKey(entity.editor, 'buildNote', writeEdits(note)) };
}

/** Removing an inner entity is the one pin inside a prefab that can be said without that prefab. */
function withRemovals(entity: EntityDocument, pins: Edits): EntityDocument {
  const { prefab } = entity;
  const keys = [...pins.keys()]
    .map(parseField)
    .flatMap(({ inner, field }) => (field?.kind === 'removed' && inner) || []);
  if (!prefab || keys.length === 0) return entity;
  return { ...entity, prefab: { ...prefab, removed: [...new Set([...prefab.removed, ...keys])] } };
}

/** What an instance does not state lies in its prefab, and what goes by index needs a run to be read. */
export function isOwnField({ prefab, transform }: EntityDocument, field: string): boolean {
  const { inner, path } = parseField(field);
  if (inner !== undefined || isIndexedName(field)) return false;
  return !prefab || path[0] === 'name' || path[0] === 'disabled' || (path[0] !== 'components' && !!transform);
}

function applyOwn(entity: EntityDocument, edits: Edits): EntityDocument {
  return writeFields(entity, valuesOf(new Map([...edits].filter(([field]) => isOwnField(entity, field)))));
}
