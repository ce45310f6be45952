/**
 * A component whose cells go by column and row. Its `GridCodec` hides how they are encoded, such as by a palette;
 * the rest of this file reads, paints and compares any grid through that. To add a kind of grid, write a codec and
 * list it in `CODECS`: hand edits, pins and overrides then follow it by cell, and every tile tool paints it.
 */
import { checkLimit } from '../base/limits';
import type { GridLayout } from '../grid';
import { areaSize, blockRows, joinSpans, type Area, type Span } from '../grid/area';
import { getKey, isEmptyObject, isJsonObject, withKey, type Json, type JsonObject } from '../json/value';
import type { Vec2 } from '../math';
import type { EntityChange, PathPatch } from '../world';
import { addRuns, cellRuns, EDGES, edgesOf, patchOver, runsWithin } from './cells';
import type { CellBounds, CellPatch, CellRun, CellValue } from './cells';
import { tilemapCodec } from './tilemap';
import { valueGridCodec } from './value-grid';

export interface Grid extends CellBounds {
  readonly codec: GridCodec;
  /** Undefined outside the grid. */
  at(column: number, row: number): CellValue | undefined;
  /** Spares a walk along a row the cells that are plainly alike. It may stop short, and does at `last`. */
  runEnd?(column: number, row: number, last?: number): number;
}

export interface GridCodec {
  /** The key of the component. */
  readonly key: string;
  /** By component, the members that encode the cells. None of them is ever a field. */
  readonly encoding: Readonly<Record<string, readonly string[]>>;
  /** Whether a cell can be flipped. */
  readonly flips: boolean;
  /** Where the cells of a sound grid lie. Its first cell is 0, 0 there. */
  layout(components: JsonObject): GridLayout;
  /** Undefined unless the components hold a sound grid. It must not read the cells. */
  read(components: JsonObject): Grid | undefined;
  /** The components with the grid cut or widened to `bounds`, and these runs inside them painted. */
  write(components: JsonObject, bounds: CellBounds, runs: readonly CellRun[]): JsonObject;
  /** By component, patches that paint runs inside the grid at a cost that follows them. Without it, tools use `write`. */
  patches?(components: JsonObject, runs: readonly CellRun[]): Record<string, PathPatch[]>;
  /** From the cell 0, 0 to another, in the entity's own space. */
  offset(components: JsonObject, cell: Vec2): Vec2;
  /** The top left corner to grow to, where not every cell can be one. */
  corner?(components: JsonObject, wanted: Vec2): Vec2;
  /** The only cells that these patches of the component can have changed, if that is known. */
  touched?(before: JsonObject, after: JsonObject, patches: readonly PathPatch[]): Span[] | undefined;
}

const CODECS: readonly GridCodec[] = [tilemapCodec, valueGridCodec];

/** An entity has one grid at most. */
export function gridOf(components: JsonObject): Grid | undefined {
  for (const codec of CODECS) if (Object.hasOwn(components, codec.key)) return codec.read(components);
  return undefined;
}

export function isGridKey(key: string): boolean {
  return CODECS.some((codec) => codec.key === key);
}

/** Where a grid's edges come to lie under a patch: it grows to hold the cells, but an empty one passes no stated edge. */
export function boundsUnder(
  components: JsonObject,
  grid: Grid,
  edges: Partial<CellBounds>,
  runs: readonly CellRun[],
): CellBounds {
  let { left, top, right, bottom } = { ...grid, ...edges };
  for (const { row, first, last, value } of runs) {
    const stated = value === '' ? edges : {};
    if (stated.left === undefined) left = Math.min(left, first);
    if (stated.top === undefined) top = Math.min(top, row);
    if (stated.right === undefined) right = Math.max(right, last + 1);
    if (stated.bottom === undefined) bottom = Math.max(bottom, row + 1);
  }
  [left, top] = grid.codec.corner?.(components, [left, top]) ?? [left, top];
  return { left, top, right: Math.max(left, right), bottom: Math.max(top, bottom) };
}

/** Without a grid, the patch has nothing to paint on. */
export function paintCells(components: JsonObject, patch: CellPatch): JsonObject {
  const grid = gridOf(components);
  if (!grid || isEmptyObject(patch)) return components;
  const runs = cellRuns(patch);
  const bounds = boundsUnder(components, grid, edgesOf(patch), runs);
  const { left, top, right, bottom } = bounds;
  checkLimit('tiles', Math.max((right - left) * (bottom - top), bottom - top));
  return grid.codec.write(components, bounds, runsWithin(runs, bounds));
}

/** How many cells `paintCells` would make, found without making them. */
export function paintedSize(components: JsonObject, patch: CellPatch): number {
  const grid = gridOf(components);
  if (!grid || isEmptyObject(patch)) return 0;
  const { left, top, right, bottom } = boundsUnder(components, grid, edgesOf(patch), cellRuns(patch));
  return (right - left) * (bottom - top);
}

/** What a grid holds in the cells and at the edges that `mask` names. Outside it, cells are empty. */
export function readCells(grid: Grid, mask: CellPatch): CellPatch {
  const area = joinSpans(cellRuns(mask));
  checkLimit('tiles', areaSize(area));
  const edges = pickEdges(grid, (edge) => edge in edgesOf(mask));
  return { ...edges, ...patchOver(area, (column, row) => grid.at(column, row) ?? '') };
}

function rowsIn({ left, top, right, bottom }: CellBounds): Area {
  return blockRows({ column: left, row: top, columns: right - left, rows: bottom - top });
}

function pickEdges(bounds: CellBounds, test: (edge: keyof CellBounds) => boolean): Partial<CellBounds> {
  return Object.fromEntries(EDGES.filter(test).map((edge) => [edge, bounds[edge]]));
}

export interface CellChange {
  /** Turns the earlier grid into the later. */
  readonly value: CellPatch;
  /** Turns it back. */
  readonly was: CellPatch;
}

/** How the cells of two grids of one kind differ, if they do. `patches` spare a look at the cells that they missed. */
export function diffCells(before: JsonObject, after: JsonObject, patches?: Patches): CellChange | undefined {
  const [old, now] = [gridOf(before), gridOf(after)];
  if (!old || old.codec !== now?.codec) return undefined;
  const { codec } = old;
  if (Object.keys(codec.encoding).every((key) => getKey(before, key) === getKey(after, key)))
    return undefined;
  const run = getKey(before, codec.key) === getKey(after, codec.key) ? [] : patches?.get(codec.key);
  const known = run && codec.touched?.(before, after, run);
  const moved = pickEdges(old, (edge) => old[edge] !== now[edge]);
  const isSameSize = isEmptyObject(moved);
  const suspects = joinSpans(known && isSameSize ? known : [...rowsIn(old), ...rowsIn(now)]);
  const [painted, was] = differingCells(now, old, suspects);
  if (isEmptyObject(painted) && isEmptyObject(was) && isSameSize) return undefined;
  const grown = isSameSize ? now : boundsUnder(before, old, {}, cellRuns(painted));
  return {
    value: { ...painted, ...pickEdges(now, (edge) => now[edge] !== grown[edge]) },
    was: { ...moved, ...was },
  };
}

/** What each of two grids holds where the other differs. It goes by runs, so a fill costs one scan of each. */
function differingCells(one: Grid, other: Grid, area: readonly Span[]): [CellPatch, CellPatch] {
  const [own, theirs]: Record<string, string>[] = [{}, {}];
  for (const { row, first, last } of area) {
    const [a, b] = [new RunReader(one, row, last), new RunReader(other, row, last)];
    for (let column = first, end; column <= last; column = end + 1) {
      end = Math.min(a.advanceTo(column), b.advanceTo(column));
      if ((a.value ?? '') === (b.value ?? '')) continue;
      a.keep(column, end);
      b.keep(column, end);
    }
    addRuns(own, a.kept);
    addRuns(theirs, b.kept);
  }
  return [own, theirs];
}

/** Reads one row of a grid from left to right, up to `last`. */
class RunReader {
  value: CellValue | undefined;
  readonly kept: CellRun[] = [];
  private end = -Infinity;

  constructor(
    private readonly grid: Grid,
    private readonly row: number,
    private readonly last: number,
  ) {}

  /** Answers with the last column that is known to hold `value`. */
  advanceTo(column: number): number {
    if (column <= this.end) return this.end;
    const { grid, row } = this;
    this.value = grid.at(column, row);
    return (this.end =
      this.value !== undefined && grid.runEnd ? grid.runEnd(column, row, this.last) : column);
  }

  keep(first: number, last: number): void {
    const { row, value } = this;
    if (value !== undefined) this.kept.push({ row, first, last, value });
  }
}

/** As an `EntityChange` has them. */
export type Patches = EntityChange['patches'];

/** Two states without the members that encode cells, none of which is read. */
export function withoutEncoding(
  before: JsonObject,
  after: JsonObject,
  codec: GridCodec,
): [JsonObject, JsonObject] {
  const strip = (components: JsonObject, other: JsonObject): JsonObject =>
    Object.entries(codec.encoding).reduce((result, [key, members]) => {
      const payload = getKey(components, key);
      if (!isJsonObject(payload) || isEmptyObject(payload)) return result;
      const kept = Object.keys(payload).filter((member) => !members.includes(member));
      const isNeeded = kept.length > 0 || Object.hasOwn(other, key);
      return withKey<Json>(
        result,
        key,
        isNeeded ? Object.fromEntries(kept.map((member) => [member, payload[member]])) : undefined,
      );
    }, components);
  return [strip(before, after), strip(after, before)];
}

/** `target` with the encoding of the cells as `source` has it, so that the two differ only in other fields. */
export function withCellsOf(target: JsonObject, source: JsonObject, codec: GridCodec): JsonObject {
  let result = target;
  for (const [key, members] of Object.entries(codec.encoding)) {
    const [own, theirs] = [getKey(target, key), getKey(source, key)];
    if (own === theirs || (own !== undefined && !isJsonObject(own))) continue;
    const payload = members.reduce<JsonObject>(
      (next, member) => withKey(next, member, isJsonObject(theirs) ? theirs[member] : undefined),
      own ?? {},
    );
    // A component that is there only for the encoding comes and goes with it.
    const isNeeded =
      !isEmptyObject(payload) || (own !== undefined && (theirs !== undefined || isEmptyObject(own)));
    result = withKey(result, key, isNeeded ? payload : undefined);
  }
  return result;
}
