import type { TerrainKernel } from '../build/native';
import { tilemapLayout, type Cell } from '../grid';
import { readSheet, terrainSetsOf } from '../sheet';
import type { Tile } from './stamp';
import { solveTerrain } from './terrain';

const STEPS_PER_CELL = 400;

/** A builder's `paintTerrain`: one stroke of the editor's brush for each terrain, in the sheet's order. */
export const terrain: TerrainKernel = ({ sheet, set: wanted, components, names }, cells, meter) => {
  const { columns, rows, data } = cells;
  const sets = terrainSetsOf(readSheet(JSON.stringify(sheet))).filter(
    ({ name }) => (wanted ?? name) === name,
  );
  if (wanted !== undefined && sets.length === 0)
    throw new RangeError(`The sheet has no terrain set "${wanted}"`);
  const offered = sets.flatMap((set) =>
    set.terrains.map(({ name }, index) => ({ set, name, number: index + 1 })),
  );
  const strokes = names.map(([code, name]) => {
    const order = offered.findIndex((other) => other.name === name);
    const others = [...new Set(offered.map((other) => `"${other.name}"`))].join(', ') || 'none';
    if (order < 0) throw new RangeError(`The sheet has no terrain "${name}". It has ${others}`);
    return { code, order };
  });
  const layout = tilemapLayout(components);
  if (!layout) throw new RangeError('paintTerrain needs a map with a texture');

  const painted = new Array<Tile | null>(data.length).fill(null);
  const indexOf = ([column, row]: Cell): number =>
    column >= 0 && row >= 0 && column < columns && row < rows ? row * columns + column : -1;
  const map = { layout, get: (cell: Cell) => painted[indexOf(cell)] ?? null };
  for (const { code, order } of strokes.sort((a, b) => a.order - b.order)) {
    const stroke: Cell[] = [];
    data.forEach((value, at) => value === code && stroke.push([at % columns, Math.floor(at / columns)]));
    meter.spend(data.length + stroke.length * STEPS_PER_CELL);
    const { set, number } = offered[order];
    for (const [cell, tile] of solveTerrain(map, set, number, stroke))
      if (indexOf(cell) >= 0) painted[indexOf(cell)] = tile;
  }

  const nameOf = ({ frame, flips }: Tile): string => `${frame}\0${flips}`;
  const used = new Map(painted.flatMap((tile) => (tile ? [[nameOf(tile), tile] as const] : [])));
  const sorted = [...used.keys()].sort();
  const entries = new Map(sorted.map((name, entry) => [name, entry]));
  return {
    value: sorted.map((name) => [used.get(name)!.frame, used.get(name)!.flips]),
    data: Float64Array.from(painted, (tile) => (tile ? entries.get(nameOf(tile))! : -1)),
  };
};
