/** What differs between two states of a document as it is saved, by entity, field and cell. It needs no other file. */
import { marksOf } from '../../build/state';
import type { EntityDocument, SceneDocument } from '../../document';
import { diffFields, eachCell, EDGES, gridOf, isCellsField, stepsOf, type CellPatch } from '../../fields';
import { transformToJson } from '../../fields';
import { compareUtf8 } from '../../json/text';
import { getKey, isJsonObject, jsonEqual, type Json, type JsonObject, type JsonPath } from '../../json/value';

/** An absent `old` or `new` means that the field is not there. */
export interface FieldDifference {
  readonly path: JsonPath;
  readonly old?: Json;
  readonly new?: Json;
}

/** A value is a frame's or a value's name, with `/flips` if it has any. Null is an empty cell. */
export interface CellDifference {
  readonly column: number;
  readonly row: number;
  readonly old: string | null;
  readonly new: string | null;
}

export interface EntityDifference {
  readonly id: string;
  readonly name?: string;
  readonly change: 'added' | 'removed' | 'changed';
  readonly prefab?: string;
  /** The id of the builder or rule layer that made it. */
  readonly builtBy?: string;
  readonly fields: readonly FieldDifference[];
  readonly cells: readonly CellDifference[];
}

export interface Differences {
  /** Those of the document itself. */
  readonly fields: readonly FieldDifference[];
  readonly entities: readonly EntityDifference[];
}

/** A member that only one side has is opened too, so that a first override reads like any later one. */
function leaves(old: Json | undefined, now: Json | undefined, path: JsonPath): FieldDifference[] {
  if (jsonEqual(old, now)) return [];
  const [before = {}, after = {}] = [old, now];
  const keys =
    isJsonObject(before) && isJsonObject(after)
      ? [...new Set([...Object.keys(before), ...Object.keys(after)])]
      : [];
  const inner = keys.flatMap((key) =>
    leaves(getKey(before as JsonObject, key), getKey(after as JsonObject, key), [...path, key]),
  );
  return inner.length > 0 ? inner : [{ path, old, new: now }];
}

/** All of an entity that is no field. */
function restOf({ parent, prefab, editor, extra }: EntityDocument): JsonObject {
  const overrides = Object.entries(prefab?.overrides ?? {}).map(
    ([key, { transform, extra, ...override }]) => [
      key,
      { ...extra, ...override, ...(transform && transformToJson(transform)) },
    ],
  );
  const instance = prefab && {
    ...prefab.extra,
    source: prefab.source,
    removed: prefab.removed,
    overrides: Object.fromEntries(overrides) as JsonObject,
  };
  return { ...extra, ...(parent !== undefined && { parent }), ...(instance && { prefab: instance }), editor };
}

function compare(old: EntityDocument, now: EntityDocument): Pick<EntityDifference, 'fields' | 'cells'> {
  const fields: FieldDifference[] = [];
  const cells = new Map<string, CellDifference>();
  for (const { field, was, value } of diffFields(old, now)) {
    if (!isCellsField(field)) {
      fields.push({ path: stepsOf(field), old: was, new: value });
      continue;
    }
    const [before, after] = [gridOf(old.components)!, gridOf(now.components)!];
    for (const edge of EDGES)
      if (before[edge] !== after[edge])
        fields.push({ path: [...stepsOf(field), edge], old: before[edge], new: after[edge] });
    for (const patch of [value, was]) {
      for (const [column, row] of eachCell(patch as CellPatch))
        cells.set(`${column},${row}`, {
          column,
          row,
          old: before.at(column, row) || null,
          new: after.at(column, row) || null,
        });
    }
  }
  return {
    fields: fields.concat(leaves(restOf(old), restOf(now), [])),
    cells: [...cells.values()].sort((a, b) => a.row - b.row || a.column - b.column),
  };
}

export function diffDocuments(old: SceneDocument, now: SceneDocument): Differences {
  const [before, after] = [old, now].map(
    ({ entities }) => new Map(entities.map((entity) => [entity.id, entity])),
  );
  const ids = [...new Set([...before.keys(), ...after.keys()])].sort(compareUtf8);
  const entities = ids.flatMap((id): EntityDifference[] => {
    const [was, is] = [before.get(id), after.get(id)];
    const { name, prefab, editor } = (is ?? was)!;
    const known = { id, name, prefab: prefab?.source, builtBy: marksOf(editor)?.owner };
    if (!was || !is) return [{ ...known, change: is ? 'added' : 'removed', fields: [], cells: [] }];
    const found = compare(was, is);
    return found.fields.length + found.cells.length > 0 ? [{ ...known, change: 'changed', ...found }] : [];
  });
  const [oldHead, head] = [old, now].map(
    ({ metadata: { name, editor, extra }, extra: outer }): JsonObject => ({
      ...outer,
      metadata: { ...extra, ...(name !== undefined && { name }), editor },
    }),
  );
  return { fields: leaves(oldHead, head, []), entities };
}
