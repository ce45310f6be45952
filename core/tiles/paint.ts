import { checkLimit } from '../base/limits';
import { runsOver, type CellValue } from '../fields';
import {
  areaOf,
  areaSize,
  blockArea,
  blockBetween,
  floodArea,
  intersectAreas,
  lineCells,
  renumber,
  spansWhere,
} from '../grid';
import type { Area, Cell, Span } from '../grid';
import type { Transaction } from '../history';
import type { Vec3 } from '../math';
import type { Handle, World } from '../world';
import { stampCells, stampCorner, stampPattern, type Stamp, type Tile } from './stamp';
import { groundOf, paintTerrain, type StrokeTerrain } from './terrain-paint';
import { TileEditor, TileReader } from './tile-editor';
import { weightedPick } from './weighted';

export interface WeightedTile extends Tile {
  readonly weight: number;
}

export type Ink =
  | { readonly kind: 'stamp'; readonly stamp: Stamp }
  /** Each cell gets one of the tiles, which the seed and the cell's lasting address decide. */
  | { readonly kind: 'random'; readonly tiles: readonly WeightedTile[]; readonly seed: number }
  /** `terrain` is an index into the stroke's sets, and `number` that of a terrain in it. `whole` paints cells, not corners. */
  | { readonly kind: 'terrain'; readonly terrain: number; readonly number?: number; readonly whole?: boolean }
  | { readonly kind: 'erase' };

/** Points are in the world, since cells get new numbers whenever the map grows. */
export interface Stroke {
  /** `same` covers every cell of the map that a fill would take for the same ground. */
  readonly shape: 'path' | 'rectangle' | 'fill' | 'same' | 'selection';
  /** Where the stroke began. A stamp repeats from there. */
  readonly origin: Vec3;
  /** A path's points. A rectangle reaches from the origin to the last. */
  readonly points: readonly Vec3[];
  /** The selection, by lasting addresses. The stroke stays inside it. */
  readonly within?: Area;
  readonly ink: Ink;
  /** The sheet's terrains, whose tiles join up again beside whatever is erased or painted as terrain. */
  readonly terrains: readonly StrokeTerrain[];
}

/** Cells that take no time to speak of, whatever is painted on them. */
const QUICK_CELLS = 8192;
/** Each part may copy the map. */
const MOST_PARTS = 128;

/**
 * A stroke as edits to make in turn: bands of rows if its cells are many and each takes work, as they do with any
 * ink if they `feedRules`. Otherwise it is one edit.
 */
export function strokeParts(
  world: World,
  handle: Handle,
  stroke: Stroke,
  feedsRules = false,
): ((tx: Transaction) => void)[] {
  const map = new TileReader(world, handle);
  const [left, top] = map.origin;
  const { corner, area } = coverage(map, stroke);
  const size = areaSize(area);
  if (stroke.ink.kind === 'terrain') checkLimit('terrainCells', size);
  const isQuick =
    size <= QUICK_CELLS || stroke.shape === 'path' || (onlyTile(stroke.ink) !== false && !feedsRules);
  return (isQuick ? [area] : bandsOf(area, Math.max(QUICK_CELLS, size / MOST_PARTS))).map((band) => (tx) => {
    const editor = new TileEditor(tx, handle);
    // An earlier band may have widened the map.
    const [right, down] = [left - editor.grid.left, top - editor.grid.top];
    paint(editor, renumber(band, [right, down]), [corner[0] + right, corner[1] + down], stroke);
  });
}

function bandsOf(area: Area, cells: number): Area[] {
  const bands: Span[][] = [];
  let room = 0;
  for (const span of area) {
    if (room <= 0 && span.row !== bands.at(-1)?.at(-1)!.row) {
      bands.push([]);
      room = cells;
    }
    bands.at(-1)!.push(span);
    room -= areaSize([span]);
  }
  return bands;
}

/** What an ink puts in every cell alike, or false. */
function onlyTile(ink: Ink): Tile | null | false {
  return ink.kind === 'erase'
    ? null
    : ink.kind === 'stamp' && ink.stamp.tiles.length === 1 && ink.stamp.tiles[0];
}

function paint(map: TileEditor, area: Area, corner: Cell, stroke: Stroke): void {
  const { ink, terrains } = stroke;
  if (ink.kind === 'terrain' || (ink.kind === 'erase' && terrains.length > 0)) {
    paintTerrain(map, area, stroke);
    return map.commit();
  }
  const only = onlyTile(ink);
  if (only === false) return map.paintAndPin(runsOver(area, inkValues(map, ink, corner)));
  const value = map.valueOf(only);
  if (only || ink.kind === 'erase')
    map.paintAndPin(area.map(({ row, first, last }) => ({ row, first, last, value })));
}

function inkValues(
  map: TileEditor,
  ink: Ink,
  corner: Cell,
): (column: number, row: number) => CellValue | undefined {
  const tiles = ink.kind === 'stamp' ? ink.stamp.tiles : ink.kind === 'random' ? ink.tiles : [];
  const values = new Map<Tile | null | undefined, CellValue | undefined>(
    tiles.map((tile) => [tile, tile ? map.valueOf(tile) : undefined]),
  );
  if (ink.kind === 'stamp') {
    const pattern = stampPattern(map.layout, ink.stamp, corner);
    return (column, row) => values.get(pattern(column, row));
  }
  const [left, top] = map.origin;
  return (column, row) =>
    values.get(ink.kind === 'random' ? randomTile(ink, column + left, row + top) : null);
}

/** The tile that a random ink gives a cell. */
export function randomTile(
  { tiles, seed }: Extract<Ink, { kind: 'random' }>,
  column: number,
  row: number,
): Tile | undefined {
  return weightedPick(tiles, column, row, seed);
}

function coverage(map: TileReader, stroke: Stroke): { corner: Cell; area: Area } {
  const within = stroke.within && renumber(stroke.within, [-map.grid.left, -map.grid.top]);
  const start = map.cellAt(stroke.origin);
  if (stroke.shape === 'selection') return { corner: start, area: within ?? [] };
  const { corner, area } = shapeOf(map, start, stroke);
  return { corner, area: within ? intersectAreas(area, within) : area };
}

function shapeOf(
  map: TileReader,
  start: Cell,
  { shape, points, ink, terrains }: Stroke,
): { corner: Cell; area: Area } {
  const { layout } = map;
  const path = points.map((point) => map.cellAt(point));
  if (shape === 'rectangle') {
    const block = blockBetween(start, path.at(-1) ?? start);
    return { corner: [block.column, block.row], area: blockArea(block) };
  }
  if (shape !== 'path')
    return { corner: start, area: likeArea(map, start, shape === 'fill', groundOf(terrains)) };
  const line = path.flatMap((cell, index) => lineCells(layout, path[index - 1] ?? cell, cell));
  if (ink.kind !== 'stamp') return { corner: start, area: areaOf(line) };
  const whole = { ...ink.stamp, tiles: ink.stamp.tiles.map(() => ({ frame: '', flips: 0 })) };
  const under = (cell: Cell): Cell[] =>
    stampCells(layout, whole, stampCorner(layout, whole, cell)).map(([at]) => at);
  return { corner: stampCorner(layout, whole, start), area: areaOf(line.flatMap(under)) };
}

/** The cells that hold what `start` does, however flipped: those joined to it, or all of the map's. */
export function likeArea(
  map: TileReader,
  start: Cell,
  joined: boolean,
  ground = (frame: string): unknown => frame,
): Area {
  if (!map.contains(start)) return [];
  const kindOf = (value: CellValue): unknown => (value === '' ? undefined : ground(map.tileOf(value)!.frame));
  let [last, matches] = [map.valueAt(...start), true];
  const wanted = kindOf(last);
  const belongs = (column: number, row: number): boolean => {
    const value = map.valueAt(column, row);
    if (value !== last) matches = kindOf((last = value)) === wanted;
    return matches;
  };
  return joined
    ? floodArea(map.layout, start, belongs, map.runEnd)
    : map.area.flatMap((span) => spansWhere(span, belongs, map.runEnd));
}
