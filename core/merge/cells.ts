import {
  cellPatch,
  eachCell,
  EDGES,
  edgesOf,
  readCellValue,
  type CellBounds,
  type CellEntry,
  type CellPatch,
  type CellValue,
} from '../fields';
import type { Conflicts } from './conflicts';
import { mapVersions, otherSide, SIDES, type Place, type Version, type Versions } from './types';

type Cells = ReadonlyMap<string, CellValue>;
type Edges = Partial<CellBounds>;

const coordinates = (cell: string): number[] => cell.split(',').map(Number);

/**
 * Merges what each version painted over one grid: a plain map, a prefab's or a builder's. `under` is that grid, where
 * it is known. It tells a crop from an edge that was moved outwards, and names what an unpainted cell shows.
 */
export function mergeCells(
  patches: Versions<CellPatch>,
  conflicts: Conflicts,
  place: Place,
  under?: CellBounds & { at(column: number, row: number): CellValue | undefined },
): CellPatch {
  const cells = mapVersions(
    patches,
    (patch) => new Map(Array.from(eachCell(patch), ([column, row, value]) => [`${column},${row}`, value])),
  );
  const edges = settleEdges(mapVersions(patches, edgesOf), cells, conflicts, place, under);
  const chosen = new Map<string, Version>();
  const contested = new Set<string>();
  for (const cell of new Set([...cells.ours.keys(), ...cells.theirs.keys()])) {
    const [base, ours, theirs] = [cells.base.get(cell), cells.ours.get(cell), cells.theirs.get(cell)];
    if (ours === theirs || (conflicts.hasBase && base === theirs)) chosen.set(cell, 'ours');
    else if (conflicts.hasBase && base === ours) chosen.set(cell, 'theirs');
    else contested.add(cell);
  }

  const shown = (version: Version, cell: string, [x, y] = coordinates(cell)): CellValue | undefined =>
    cells[version].get(cell) ?? (under && (under.at(x, y) ?? ''));
  for (const [cell, version] of settleAreas(contested, shown, conflicts, {
    ...place,
    path: [...place.path, 'tiles'],
  }))
    chosen.set(cell, version);

  const entries = [...chosen].flatMap(([cell, version]): CellEntry[] => {
    const [[column, row], value] = [coordinates(cell), cells[version].get(cell)];
    return value === undefined ? [] : [[column, row, value]];
  });
  return cellPatch(entries, edges);
}

/** Contested cells that touch are one conflict: nobody wants to answer for each cell of a stroke. */
export function* settleAreas(
  contested: Set<string>,
  shown: (version: Version, cell: string) => CellValue | undefined,
  conflicts: Conflicts,
  place: Place,
): Generator<[cell: string, chosen: Version]> {
  for (const first of contested) {
    const area = [first];
    contested.delete(first);
    for (const cell of area) {
      const [x, y] = coordinates(cell);
      area.push(
        ...[`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`].filter((next) =>
          contested.delete(next),
        ),
      );
    }
    const describe = (version: Version): string => {
      const used = [...new Set(area.map((cell) => shown(version, cell)))];
      return [...used.slice(0, 5).map(describeCell), ...(used.length > 5 ? ['…'] : [])].join(', ');
    };
    const outcomes = { base: describe('base'), ours: describe('ours'), theirs: describe('theirs') };
    const start = `column ${first.replace(',', ', row ')}`;
    const cause = `was painted differently on each side ${area.length === 1 ? 'at' : `in ${area.length} cells from`} ${start}`;
    const version = conflicts.settle({ ...place, cause, outcomes }, start);
    for (const cell of area) yield [cell, version];
  }
}

/** Each edge follows the side that moved it, or else the larger map. What a chosen crop cuts off leaves `cells`. */
function settleEdges(
  edges: Versions<Edges>,
  cells: Versions<Map<string, CellValue>>,
  conflicts: Conflicts,
  place: Place,
  under: CellBounds | undefined,
): Edges {
  const merged: Record<string, number> = {};
  for (const [index, edge] of EDGES.entries()) {
    const sign = index < 2 ? -1 : 1;
    const isBeyond = (cell: string, at: number): boolean =>
      (coordinates(cell)[index % 2] + 0.5 - at) * sign > 0;
    const movers = SIDES.filter((side) => edges[side][edge] !== edges.base[edge]);
    const reach = (side: Version): number => sign * (edges[side][edge] ?? sign * Infinity);
    let follows: Version = movers.toSorted((a, b) => reach(b) - reach(a)).at(0) ?? 'base';
    const at = edges[follows][edge];
    if (follows !== 'base' && at !== undefined && (!under || (under[edge] - at) * sign > 0)) {
      const painter = otherSide(follows);
      const cut = newlyPainted(cells[painter], cells.base).filter((cell) => isBeyond(cell, at));
      if (cut.length > 0) {
        const outcomes = mapVersions(edges, (_, version) =>
          version === painter
            ? `not cropped, with ${cut.length} painted`
            : version === 'base'
              ? 'the old size'
              : `cropped at the ${edge}`,
        );
        const cause = 'was cropped on one side where the other side painted';
        follows = conflicts.settle({ ...place, cause, outcomes }, edge);
        if (follows !== painter) for (const cell of cut) cells[painter].delete(cell);
      }
    }
    if (edges[follows][edge] !== undefined) merged[edge] = edges[follows][edge]!;
  }
  return merged;
}

function newlyPainted(cells: Cells, base: Cells): string[] {
  return [...cells].flatMap(([cell, value]) => (value === '' || value === base.get(cell) ? [] : [cell]));
}

function describeCell(value: CellValue | undefined): string {
  const cell = value === undefined ? undefined : readCellValue(value);
  if (!cell) return cell === null ? 'empty' : 'not painted';
  return `${JSON.stringify(cell.name)}${cell.flips === 0 ? '' : ' (flipped)'}`;
}
