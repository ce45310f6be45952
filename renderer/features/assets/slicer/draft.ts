// The slicer's edits, each from one sheet to the next. Rectangles here are in image pixels.
import { getKey, isJsonArray, isJsonObject, type Json } from '../../../../core/json/value';
import type { Vec2 } from '../../../../core/math';
import { cellName, sheetFrames, withTilesRenamed, type Border, type Sheet } from '../../../../core/sheet';
import { withStampsRenamed } from '../../../../core/tiles';
import type { Rect } from '../../../shell/assets/frames';

/** A first guess: a strip holds square frames, and anything else the commonest tile size that divides it. */
export function guessSheet([width, height]: Vec2): Sheet {
  const short = Math.min(width, height);
  const divides = (cell: number): boolean => width % cell === 0 && height % cell === 0;
  const isStrip = Math.max(width, height) >= 3 * short && divides(short);
  const cell = isStrip ? short : [16, 32, 24, 8].find(divides);
  const [columns, rows] = cell ? [width / cell, height / cell] : [1, 1];
  return { grid: { columns, rows, size: [width, height] } };
}

/** How many cells of `cell` pixels fit along a side. */
export function cellsThatFit(side: number, cell: number, margin: number, spacing: number): number {
  return Math.max(1, Math.floor((side - 2 * margin + spacing) / (cell + spacing)));
}

function orNothing<Value>(entries: (readonly [string, Value])[]): Record<string, Value> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function withSprite(sheet: Sheet, name: string, rect: Rect, [width, height]: Vec2): Sheet {
  const fractions = [rect.x / width, rect.y / height, rect.width / width, rect.height / height] as const;
  return { ...sheet, sprites: { ...sheet.sprites, [name]: fractions } };
}

/** Adds free frames, under the first unused names of the form `stem_0`. */
export function withNewSprites(
  sheet: Sheet,
  stem: string,
  rects: readonly Rect[],
  size: Vec2,
): { sheet: Sheet; names: string[] } {
  const taken = sheetFrames(sheet);
  const names: string[] = [];
  for (let number = 0; names.length < rects.length; number++) {
    if (!taken.has(`${stem}_${number}`)) names.push(`${stem}_${number}`);
  }
  const added = rects.flatMap((rect, index) =>
    Object.entries(withSprite({}, names[index], rect, size).sprites ?? {}),
  );
  return {
    sheet: { ...sheet, sprites: orNothing([...Object.entries(sheet.sprites ?? {}), ...added]) },
    names,
  };
}

export function withoutSprites(sheet: Sheet, names: readonly string[]): Sheet {
  const gone = new Set(names.filter((name) => Object.hasOwn(sheet.sprites ?? {}, name)));
  const keep = <Value>(record: Readonly<Record<string, Value>> = {}): Record<string, Value> | undefined =>
    orNothing(Object.entries(record).filter(([name]) => !gone.has(name)));
  const rest = { ...sheet, sprites: keep(sheet.sprites), borders: keep(sheet.borders) };
  return withTilesRenamed(rest, (name) => (gone.has(name) ? undefined : name));
}

export function withBorder(sheet: Sheet, name: string, border: Border): Sheet {
  const entries = Object.entries({ ...sheet.borders, [name]: border });
  return {
    ...sheet,
    borders: orNothing(entries.filter(([other]) => other !== name || border.some(Boolean))),
  };
}

export function borderOf(sheet: Sheet, name: string): Border {
  return getKey(sheet.borders ?? {}, name) ?? [0, 0, 0, 0];
}

/** Renames frames, along with the borders, tile properties and terrains that name them. */
export function withRenamed(sheet: Sheet, renames: ReadonlyMap<string, string>): Sheet {
  const renamed = (name: string): string => renames.get(name) ?? name;
  const renameKeys = <Value>(
    record: Readonly<Record<string, Value>> = {},
  ): Record<string, Value> | undefined =>
    orNothing(Object.entries(record).map(([name, value]) => [renamed(name), value]));
  const renameValues = (json: Json): Json => {
    if (typeof json === 'string') return renamed(json);
    if (isJsonArray(json)) return json.map(renameValues);
    if (!isJsonObject(json)) return json;
    return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, renameValues(value)]));
  };

  let { grid } = sheet;
  if (grid) {
    const before = grid;
    const names = Array.from({ length: grid.columns * grid.rows }, (_, index) =>
      renamed(cellName(before, index)),
    );
    while (names.length > 0 && names.at(-1) === String(names.length - 1)) names.pop();
    grid = { ...grid, names: names.length > 0 ? names : undefined };
  }
  const terrains = Object.entries(sheet.terrains ?? {}).map(
    ([name, terrain]) => [name, { ...terrain, sprites: renameValues(terrain.sprites) }] as const,
  );
  return {
    ...withStampsRenamed(withTilesRenamed(sheet, renamed), renamed),
    grid,
    sprites: renameKeys(sheet.sprites),
    borders: renameKeys(sheet.borders),
    terrains: orNothing(terrains),
  };
}

/** Adds one renaming to those made since the sheet was saved. Both have the new name by the old. */
export function withRenames(
  since: ReadonlyMap<string, string>,
  step: ReadonlyMap<string, string>,
): Map<string, string> {
  const current = new Set(since.values());
  // A name that has been given up already now belongs to a new frame, which nothing uses yet.
  const fresh = [...step].filter(([old]) => !current.has(old) && !since.has(old));
  const carried = [...since].map(([old, name]) => [old, step.get(name) ?? name] as const);
  return new Map([...carried, ...fresh].filter(([old, name]) => old !== name));
}
