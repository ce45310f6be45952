/** Notes and pins of a tilemap as Kiln first saved them, by index into `tiles` and `palette`, read as one of cells. */
import { kilnTilemap, tilemap } from '../components';
import { asCellPatch, cellsField, diffCells, gridOf, indexedCells, isIndexedPath } from '../fields';
import { overlayCells, paintCells, withValues } from '../fields';
import { getPath, isEmptyObject, isJsonObject, withKey } from '../json/value';
import type { Json, JsonObject, JsonPath } from '../json/value';
import type { Entity, World } from '../world';
import { holderOf, nameOf, parseField } from './fields';
import type { Edits, FieldEdit } from './state';

type Indexed = FieldEdit & { readonly name: string; readonly path: JsonPath };

export function isIndexedName(name: string): boolean {
  return name.includes('.tilemap') && isIndexedPath(parseField(name).path.slice(1));
}

/** By inner key. */
function indexedIn(edits: ReadonlyMap<string, FieldEdit>): Map<string | undefined, Indexed[]> {
  const found = new Map<string | undefined, Indexed[]>();
  for (const [name, edit] of edits) {
    if (!name.includes('.tilemap')) continue;
    const { inner, path: steps } = parseField(name);
    const path = steps.slice(1);
    const bringsFlips = path.join() === kilnTilemap.type && getPath(edit.value, ['flips']) !== undefined;
    if (steps[0] !== 'components' || !(bringsFlips || isIndexedPath(path))) continue;
    if (!found.has(inner)) found.set(inner, []);
    found.get(inner)!.push({ ...edit, name, path });
  }
  return found;
}

/**
 * `edits` with such entries turned into cells; the very same map if it has none. `baseOf` gives the components of
 * the map that they lie on, or undefined to leave them. Entries by index need the width that they were made at;
 * a pinned whole list has painted those cells in which it differs from the base.
 */
export function asCells(
  edits: Edits,
  baseOf: (inner: string | undefined, isWholePin: boolean) => JsonObject | undefined,
): Edits {
  let result = edits;
  for (const [inner, parts] of indexedIn(edits)) {
    const whole = parts.find(({ path }) => path.join() === `${tilemap.type},tiles`);
    const shown = baseOf(inner, whole !== undefined && whole.built === undefined);
    if (!shown || !gridOf(shown)) continue;
    const write = (onto: JsonObject, side: keyof FieldEdit): JsonObject =>
      withValues(
        onto,
        parts.map((part) => [part.path, part[side]] as const),
      ) as JsonObject;
    const isNote = parts.some(({ built }) => built !== undefined);
    const base = isNote && gridOf(write(shown, 'built')) ? write(shown, 'built') : shown;
    const written = write(gridOf(write(base, 'value')) || whole ? base : shown, 'value');
    const entries = parts
      .filter(({ path }) => path[1] === 'tiles')
      .map(({ path, value }) => [Number(path[2]), value] as const);
    const lengthOf = (components: JsonObject): number | undefined => tilemap.of(components)?.palette.length;
    const lengthens = !isNote || lengthOf(written) !== lengthOf(base);
    const cells = indexedCells(base, { written, entries: whole ? undefined : new Map(entries), lengthens });

    if (result === edits) result = new Map(edits);
    for (const { name, path, value } of parts) {
      const rest = path.length === 1 && isJsonObject(value) ? withKey<Json>(value, 'flips', undefined) : {};
      if (isEmptyObject(rest)) result.delete(name);
      else result.set(name, { value: rest });
    }
    const name = nameOf(cellsField(tilemap.type), inner);
    const later = edits.get(name);
    const value = overlayCells(cells, asCellPatch(later?.value));
    const built = isNote ? (diffCells(base, paintCells(base, cells))?.was ?? {}) : undefined;
    if (!isEmptyObject(value)) result.set(name, { value, built });
  }
  return result;
}

/** `asCells` for the edits of a built entity, as it now stands. Only a run knows what a pinned whole list painted. */
export function liveAsCells(edits: Edits, world: World, built: Entity | undefined): Edits {
  return asCells(edits, (inner, isWholePin) =>
    built && !isWholePin ? holderOf(world, built, inner)?.components : undefined,
  );
}

/** The names in `edits` that the field `name` is made of, when it stands for a map's cells. */
export function indexedNames(edits: Edits, name: string): string[] {
  const { inner } = parseField(name);
  const parts = name === nameOf(cellsField(tilemap.type), inner) ? indexedIn(edits).get(inner) : undefined;
  return (parts ?? []).map((part) => part.name);
}
