/** A tilemap as a grid. Its palette, with the flips beside it, is an encoding that nothing outside this file sees. */
import { kilnTilemap, tilemap } from '../components';
import { cellCentre, tilemapLayout, type Span } from '../grid';
import { listAt, sameUntil, type ListView } from '../json/long-list';
import {
  isCount,
  getKey,
  isEmptyObject,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  numberOf,
  withKey,
} from '../json/value';
import type { Json, JsonArray, JsonObject } from '../json/value';
import { fillPatches, type ListFill } from '../world';
import { cellValue, readCellValue, type CellRun, type CellValue } from './cells';
import type { Grid, GridCodec } from './grid';

interface TileGrid extends Grid {
  readonly tiles: ListView;
  /** By palette entry. */
  readonly values: readonly CellValue[];
}

export function paletteValues(components: JsonObject): CellValue[] {
  const flips = kilnTilemap.of(components)?.flips ?? [];
  return (tilemap.of(components)?.palette ?? []).map((name, entry) => cellValue(name, flips[entry] ?? 0));
}

export function tileValue(values: readonly CellValue[], entry: Json | undefined): CellValue {
  const index = numberOf(entry);
  return index === undefined ? '' : (values[index] ?? '');
}

function read(components: JsonObject): TileGrid | undefined {
  const payload = getKey(components, tilemap.type);
  if (!isJsonObject(payload)) return undefined;
  const { columns, rows, palette } = payload;
  const tiles = listAt(payload, 'tiles');
  if (!isCount(columns) || !isCount(rows) || !isJsonArray(palette)) return undefined;
  if (!Object.hasOwn(payload, 'tiles') || tiles.length !== columns * rows) return undefined;
  const [left, top] = kilnTilemap.of(components)?.origin ?? [0, 0];
  const [right, bottom] = [left + columns, top + rows];
  let values: CellValue[] | undefined;
  return {
    ...{ codec: tilemapCodec, left, top, right, bottom, tiles },
    get values() {
      return (values ??= paletteValues(components));
    },
    runEnd(column, row, last = Infinity) {
      const start = (row - top) * columns - left;
      return sameUntil(tiles, start + column, start + Math.min(right, last + 1)) - start - 1;
    },
    at(column, row) {
      if (column < left || column >= right || row < top || row >= bottom) return undefined;
      return tileValue(
        (values ??= paletteValues(components)),
        tiles.at((row - top) * columns + column - left),
      );
    },
  };
}

/** A palette that has the values of these runs, and the entry of each. */
function paletteWith(
  before: readonly CellValue[],
  runs: readonly CellRun[],
): { values: CellValue[]; entries: Map<CellValue, number> } {
  const values = [...before];
  const entries = new Map(values.map((value, entry) => [value, entry] as const).reverse());
  for (const { value } of runs)
    if (value !== '' && !entries.has(value)) entries.set(value, values.push(value) - 1);
  return { values, entries };
}

export const tilemapCodec: GridCodec = {
  key: tilemap.type,
  encoding: {
    [tilemap.type]: ['columns', 'rows', 'palette', 'tiles'],
    [kilnTilemap.type]: ['flips', 'origin'],
  },
  flips: true,
  layout: (components) => tilemapLayout(components)!,
  read,

  patches(components, runs) {
    const { left, top, right, tiles, ...grid } = read(components)!;
    const { values, entries } = paletteWith(grid.values, runs);
    const startOf = ({ row, first }: CellRun): number => (row - top) * (right - left) + first - left;
    const fills = runs.map((run): ListFill => [
      startOf(run),
      run.last - run.first + 1,
      entries.get(run.value) ?? null,
    ]);
    const patches = fillPatches(['tiles'], tiles, fills);
    if (values.length === grid.values.length) return { [tilemap.type]: patches };
    const cells = values.map((value) => readCellValue(value)!);
    const flips = cells.map((cell) => cell.flips);
    return {
      [tilemap.type]: [{ path: ['palette'], value: cells.map(({ name }) => name) }, ...patches],
      ...(flips.some(Boolean) && { [kilnTilemap.type]: [{ path: ['flips'], value: flips }] }),
    };
  },

  write(components, { left, top, right, bottom }, runs): JsonObject {
    const old = read(components)!;
    const [columns, rows] = [right - left, bottom - top];
    const tiles = new Array<Json>(columns * rows).fill(null);
    for (let row = Math.max(top, old.top); row < Math.min(bottom, old.bottom); row++) {
      const [from, to] = [(row - old.top) * (old.right - old.left) - old.left, (row - top) * columns - left];
      for (let column = Math.max(left, old.left); column < Math.min(right, old.right); column++)
        tiles[to + column] = old.tiles.at(from + column)!;
    }
    const { values, entries } = paletteWith(old.values, runs);
    for (const { row, first, last, value } of runs) {
      const start = (row - top) * columns - left;
      if (first <= last) tiles.fill(entries.get(value) ?? null, start + first, start + last + 1);
    }

    const map = components[tilemap.type] as JsonObject;
    const cells = values.map((value) => readCellValue(value)!);
    const added = cells.slice(old.values.length).map(({ name }) => name);
    const palette = added.length > 0 ? [...(map.palette as JsonArray), ...added] : map.palette;
    const before = getKey(components, kilnTilemap.type);
    let options = isJsonObject(before) ? before : {};
    if (added.length > 0 && cells.some(({ flips }) => flips !== 0))
      options = { ...options, flips: cells.map(({ flips }) => flips) };
    const moves = left !== old.left || top !== old.top;
    if (moves) options = withKey(options, 'origin', left === 0 && top === 0 ? undefined : [left, top]);
    const painted = { ...components, [tilemap.type]: { ...map, columns, rows, palette, tiles } };
    return withKey<Json>(
      painted,
      kilnTilemap.type,
      isEmptyObject(options) ? (moves ? undefined : before) : options,
    );
  },

  offset(components, cell) {
    const layout = tilemapLayout(components)!;
    const [[x, y], [firstX, firstY]] = [cellCentre(layout, cell), cellCentre(layout, [0, 0])];
    return [x - firstX, y - firstY];
  },

  /** An odd number of new lines would swap which ones are staggered. */
  corner(components, wanted) {
    if (!kilnTilemap.of(components)?.stagger) return wanted;
    const { left, top } = read(components)!;
    return [left + ((wanted[0] - left) & ~1), top + ((wanted[1] - top) & ~1)];
  },

  touched(before, after, patches) {
    const [old, now] = [read(before)!, read(after)!];
    const ofTiles = patches.filter(({ path }) => path.length === 0 || path[0] === 'tiles');
    if (ofTiles.some(({ path, fills }) => path.length !== (fills ? 1 : 2))) return undefined;
    if (!jsonEqual(old.values, now.values.slice(0, old.values.length))) return undefined;
    const columns = old.right - old.left;
    const spans: Span[] = [];
    for (const [start, count] of ofTiles.flatMap(
      ({ path, fills }): readonly ListFill[] => fills ?? [[Number(path[1]), 1, null]],
    )) {
      for (let row = Math.floor(start / columns); row * columns < start + count; row++) {
        const [from, to] = [
          Math.max(start - row * columns, 0),
          Math.min(start + count - row * columns, columns),
        ];
        spans.push({ row: old.top + row, first: old.left + from, last: old.left + to - 1 });
      }
    }
    return spans;
  },
};
