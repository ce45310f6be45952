/**
 * Painting a set with centres, in which each cell is of one terrain. A side or corner shows that terrain where all
 * the cells there join it, so a stroke changes its own cells and those beside them, and no others.
 */
import { isHexagonal, ringAround, type Cell, type GridLayout } from '../grid';
import type { Tile } from './stamp';
import type { Sites } from './terrain-sites';
import type { Option, Pattern, TerrainTiles } from './terrain-tiles';

/** Square tiles on hexagons: the neighbours, by their index in the ring, that each place looks at. */
// prettier-ignore
const ON_HEXAGONS = {
  y: [[6, 0], [0, 1], [1], [1, 2], [2, 4], [4, 5], [5], [5, 6]],
  x: [[7], [7, 0], [0, 2], [2, 3], [3], [3, 4], [4, 6], [6, 7]],
};
const SIDE_COST = 5;
const CORNER_COST = 1;
const WRONG_NEIGHBOUR_COST = 0.01;

export class TerrainJoin {
  private readonly painted = new Map<number, number>();
  /** For each terrain, those on whose edge tiles it shows, and which it therefore runs on under. */
  private readonly under = new Map<number, Set<number>>();
  private readonly bestByNeed = new Map<string, Option | undefined>();

  constructor(
    private readonly tileAt: (cell: Cell) => Tile | null,
    private readonly tiles: TerrainTiles,
    private readonly sites: Sites,
    private readonly layout: GridLayout,
  ) {
    for (const { pattern } of tiles.options) {
      for (const place of tiles.places)
        this.under.set(
          pattern[place],
          (this.under.get(pattern[place]) ?? new Set<number>()).add(pattern[tiles.centre]),
        );
    }
  }

  /** The cells that must change, each with its new pattern's tiles. Terrain 0 leaves `cells` to the caller. */
  paint(terrain: number, cells: readonly Cell[]): [Cell, Option][] {
    const { sites } = this;
    const own = new Map(
      cells.filter((cell) => sites.contains(cell)).map((cell) => [sites.indexOf(cell), cell]),
    );
    const beside = new Map<number, readonly [Cell, string]>();
    for (const cell of own.values()) {
      for (const other of ringAround(this.layout, cell)) {
        const index = sites.indexOf(other);
        if (sites.contains(other) && !own.has(index) && !beside.has(index) && this.terrainAt(other))
          beside.set(index, [other, this.needAt(other).join()]);
      }
    }
    for (const index of own.keys()) this.painted.set(index, terrain);
    const affected = [...beside.values()].filter(([cell, before]) => this.needAt(cell).join() !== before);
    return [...(terrain > 0 ? own.values() : []), ...affected.map(([cell]) => cell)].flatMap(
      (cell): [Cell, Option][] => {
        const need = this.needAt(cell);
        const best = this.bestFor(need);
        return best && this.shownCost(cell, need) > this.cost(best.pattern, need) ? [[cell, best]] : [];
      },
    );
  }

  isMisfit(cell: Cell): boolean {
    const terrain = this.terrainAt(cell);
    if (!terrain) return false;
    // Plain ground has no edges to get wrong.
    const hasEdges = this.tiles.options.some(
      ({ pattern }) => pattern[this.tiles.centre] === terrain && this.tiles.wholeTerrain(pattern) !== terrain,
    );
    return hasEdges && this.shownCost(cell, this.needAt(cell)) >= CORNER_COST;
  }

  private terrainAt(cell: Cell): number {
    return (
      this.painted.get(this.sites.indexOf(cell)) ??
      this.tiles.patternsOf(this.tileAt(cell))[0]?.[this.tiles.centre] ??
      0
    );
  }

  /** The cell's own terrain where it joins, and elsewhere that of the neighbour. */
  private needAt(cell: Cell): Pattern {
    const { layout, tiles, sites } = this;
    const own = this.terrainAt(cell);
    const met = (other: Cell): number => {
      const { outside } = tiles.set;
      const terrain = sites.contains(other) ? this.terrainAt(other) : outside === 'joined' ? own : outside;
      const runsUnder =
        terrain > 0 && this.under.get(own)?.has(terrain) && !this.under.get(terrain)?.has(own);
      return runsUnder ? own : terrain;
    };
    const onHexagons = layout.kind === 'staggered' && isHexagonal(layout) && tiles.set.shape === 'square';
    const ring = onHexagons ? ringAround(layout, cell) : [];
    const need = new Array<number>(tiles.centre + 1).fill(0);
    for (const place of tiles.places) {
      const others = onHexagons
        ? ON_HEXAGONS[layout.stagger.axis][place].map((index) => met(ring[index]))
        : sites
            .at(cell, place)
            .slice(1)
            .map(([other]) => met(other));
      need[place] =
        place % 2 === 0 && others.includes(own) ? own : (others.find((other) => other !== own) ?? own);
    }
    need[tiles.centre] = own;
    return need;
  }

  private cost(pattern: Pattern, need: Pattern): number {
    const own = need[this.tiles.centre];
    if (pattern[this.tiles.centre] !== own) return Infinity;
    let total = 0;
    for (const place of this.tiles.places) {
      if ((pattern[place] === own) !== (need[place] === own))
        total += place % 2 === 0 ? SIDE_COST : CORNER_COST;
      else if (pattern[place] !== need[place]) total += WRONG_NEIGHBOUR_COST;
    }
    return total;
  }

  private shownCost(cell: Cell, need: Pattern): number {
    return Math.min(...this.tiles.patternsOf(this.tileAt(cell)).map((pattern) => this.cost(pattern, need)));
  }

  private bestFor(need: Pattern): Option | undefined {
    const key = need.join();
    if (!this.bestByNeed.has(key)) {
      const costs = this.tiles.options.map(({ pattern }) => this.cost(pattern, need));
      const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
      this.bestByNeed.set(key, least < Infinity ? this.tiles.options[costs.indexOf(least)] : undefined);
    }
    return this.bestByNeed.get(key);
  }
}
