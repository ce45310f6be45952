import { KilnError } from '../base/problem';
import { stringifyJson } from '../json/stringify';
import { getPath, isJsonArray, isJsonObject, numberOf, type Json, type JsonObject } from '../json/value';
import { toEngineForm } from './engine-form';
import { sheetFault } from './read';
import { SHEET_VERSION, type Sheet } from './types';

/** The text of a sheet file. Unknown keys survive, and an unchanged number keeps its spelling. */
export function writeSheet(given: Sheet): string {
  const fault = sheetFault(given);
  if (fault) throw new KilnError('invalid-side-file', fault);
  const sheet = toEngineForm(given);
  const { original = {}, grid, terrains } = sheet;
  const json = over(original, {
    format_version: SHEET_VERSION,
    anchor: sheet.anchor,
    tile_overhang_ratio: sheet.tileOverhangRatio,
    size: sheet.size,
    grid:
      grid &&
      over(original.grid, {
        columns: grid.columns,
        rows: grid.rows,
        size: grid.size,
        margin: grid.margin,
        spacing: grid.spacing,
        names: grid.names,
      }),
    sprites: sheet.sprites,
    borders: sheet.borders,
    terrains:
      terrains &&
      Object.fromEntries(
        Object.entries(terrains).map(([name, { kind, sprites }]) => [
          name,
          over(getPath(original.terrains, [name]), { kind, sprites }),
        ]),
      ),
    editor: sheet.editor,
  });
  return `${layOut(json, original, '')}\n`;
}

/** The known fields in their order, then whatever else the original had. */
function over(original: Json | undefined, known: Record<string, Json | undefined>): JsonObject {
  const unknown = Object.entries(isJsonObject(original) ? original : {}).filter(
    ([key]) => !Object.hasOwn(known, key),
  );
  const present = Object.entries(known).filter((entry): entry is [string, Json] => entry[1] !== undefined);
  return Object.fromEntries([...present, ...unknown]);
}

function layOut(value: Json, before: Json | undefined, indent: string): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (isJsonArray(value)) {
    const items = value.map((item, index) =>
      layOut(item, isJsonArray(before) ? before[index] : undefined, inner),
    );
    return value.some((item) => isJsonArray(item) || isJsonObject(item))
      ? block('[', items, ']')
      : `[${items.join(', ')}]`;
  }
  if (isJsonObject(value)) {
    const members = Object.entries(value).map(
      ([key, member]) => `${JSON.stringify(key)}: ${layOut(member, getPath(before, [key]), inner)}`,
    );
    return block('{', members, '}');
  }
  return stringifyJson(typeof value === 'number' && value === numberOf(before) ? before : value);
}
