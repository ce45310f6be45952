/**
 * Painting a set without centres, whose terrains lie on the sides and corners that cells share.
 *
 * A stroke fixes some sites. A cell that then has no tile for its pattern changes as few of its other sites as it
 * can, towards terrains that have transitions, and passes the trouble on: so brick on dirt gets a rim of sand. A site
 * costs more each time it changes, which ends the search, and every change that turned out needless is taken back.
 *
 * Where three terrains would meet in one tile, that search only pushes the meeting about. So plans are also tried, which
 * say for each ring round the stroke the one terrain that may spread there: a rim of grass, say, and then water that
 * keeps the next island off it. The repair with the fewest misfits and changes is kept.
 */
import type { Cell } from '../grid';
import type { Tile } from './stamp';
import type { Site, Sites } from './terrain-sites';
import type { Option, Pattern, TerrainTiles } from './terrain-tiles';

/** A site that no tile of the set touches. */
const UNKNOWN = -1;
const MOST_CHANGES = 4;
/** How many cells trouble may be passed on, so that a set that cannot settle leaves the rest of the map alone. */
const REACH = { free: 6, spreading: 48 };
const MOST_RINGS = 3;
/** Plans times troubled cells, past which no further ring is tried. */
const EFFORT = 512;
const UNRELATED = 8;
/** In changed sites. */
const MISFIT_COST = 100;

interface Change {
  readonly site: Site;
  readonly terrain: number;
  readonly times: number;
}

interface Repair {
  readonly changes: Map<number, Change>;
  readonly cost: number;
  /** The terrains that it changed beyond its plan's rings. */
  readonly overrun: ReadonlySet<number>;
}

/** By ring, the terrain that may spread. The last goes on outwards, and with none any may. */
type Plan = readonly number[];

export class TerrainMatch {
  private terrain = 0;
  /** The sites that the stroke paints. */
  private readonly fixed = new Set<number>();
  /** The other sites that change, in the repair being tried. */
  private changes = new Map<number, Change>();
  /** The cells that the stroke lies on. Only these are taken from tiles of no terrain. */
  private readonly claimed = new Set<number>();
  private readonly distances = new Map<number, Map<number, number>>();
  private readonly nothing: Option;
  private readonly options: readonly Option[];

  constructor(
    private readonly tileAt: (cell: Cell) => Tile | null,
    private readonly tiles: TerrainTiles,
    private readonly sites: Sites,
  ) {
    this.nothing = { pattern: new Array<number>(tiles.centre + 1).fill(0), uses: [] };
    this.options = tiles.hasGaps ? [...tiles.options, this.nothing] : tiles.options;
  }

  /** The cells that must change, each with its new pattern's tiles. */
  paint(terrain: number, painted: Iterable<Site>, claimed: Iterable<Cell>): [Cell, Option][] {
    const { sites, fixed } = this;
    this.terrain = terrain;
    for (const cell of claimed) if (sites.contains(cell)) this.claimed.add(sites.indexOf(cell));
    const touched = new Map<number, Cell>();
    for (const site of painted) {
      const key = sites.keyOf(...site);
      if (fixed.has(key) || this.offMap(site) !== undefined) continue;
      fixed.add(key);
      for (const cell of this.cellsAt(site)) touched.set(sites.indexOf(cell), cell);
    }
    const troubled = [...touched.values()].filter((cell) => !this.fits(cell));
    let best: Repair = { changes: new Map(), cost: troubled.length * MISFIT_COST, overrun: new Set() };
    const shown =
      troubled.length > 0
        ? this.options.flatMap(({ pattern }) => this.tiles.places.map((place) => pattern[place]))
        : [];
    // A hole is the last resort of the free search, unless holes are what is painted.
    const mayFill = (other: number): boolean => other > 0 || terrain === 0;
    const plans: Plan[] = [[], ...[...new Set(shown)].filter(mayFill).map((other) => [other])];
    for (const plan of plans) {
      const repair = this.repair(troubled, plan, best.cost);
      if (repair.cost < best.cost) best = repair;
      if (plan.length === 0 || plan.length === MOST_RINGS) continue;
      for (const other of repair.overrun)
        if (mayFill(other) && plans.length * troubled.length < EFFORT) plans.push([...plan, other]);
    }
    this.changes = best.changes;
    for (const { site } of best.changes.values())
      for (const cell of this.cellsAt(site)) touched.set(sites.indexOf(cell), cell);
    return [...touched.values()].flatMap((cell) => this.outcomeAt(cell));
  }

  /** Changes sites until the cells fit. It gives up well past `costToBeat`. */
  private repair(troubled: readonly Cell[], plan: Plan, costToBeat: number): Repair {
    const { sites, tiles, terrain } = this;
    const changes = (this.changes = new Map<number, Change>());
    const queue = troubled.map((cell): readonly [cell: Cell, reach: number] => [cell, 0]);
    const overrun = new Set<number>();
    for (const [cell, reach] of queue) {
      if (changes.size > 2 * costToBeat) return { changes, cost: Infinity, overrun };
      const spreading = plan.at(Math.min(reach, plan.length - 1));
      const wanted = this.wantedAt(cell);
      if (reach > (spreading === undefined ? REACH.free : REACH.spreading) || this.optionFor(wanted))
        continue;
      const times = tiles.places.map((place) => {
        const key = sites.keyOf(cell, place);
        return this.fixed.has(key) || this.offMap([cell, place]) !== undefined
          ? Infinity
          : (changes.get(key)?.times ?? 0);
      });
      const best = this.cheapest((place, index, to) => {
        const from = wanted[place];
        if (from === UNKNOWN) return to === (tiles.hasGaps ? 0 : terrain) ? 0 : 0.01;
        if (from === to) return 0;
        if (times[index] >= MOST_CHANGES || to !== (spreading ?? to)) return Infinity;
        return this.distance(from, to) + 4 * times[index] + this.erosion(from);
      });
      for (const [index, place] of tiles.places.entries()) {
        if (!best || best.pattern[place] === wanted[place]) continue;
        if (reach >= plan.length)
          for (const at of tiles.places) if (wanted[at] !== spreading) overrun.add(wanted[at]);
        changes.set(sites.keyOf(cell, place), {
          site: [cell, place],
          terrain: best.pattern[place],
          times: times[index] + 1,
        });
        for (const other of this.cellsAt([cell, place])) queue.push([other, reach + 1]);
      }
    }
    while (this.takeBackNeedless());
    const misfits = new Set(queue.filter(([cell]) => !this.fits(cell)).map(([cell]) => sites.indexOf(cell)));
    let cost = misfits.size * MISFIT_COST;
    for (const {
      site: [cell, place],
    } of changes.values())
      cost += 1 + this.erosion(this.shownAt(cell)?.[place]);
    return { changes, cost, overrun };
  }

  /** What is already of the brush's terrain may be the stroke so far, and is dear to change. */
  private erosion(from: number | undefined): number {
    return from === this.terrain ? 4 : 0;
  }

  private fits(cell: Cell): boolean {
    return this.optionFor(this.wantedAt(cell)) !== undefined;
  }

  /** Whether a tile of the set meets another, or the edge of the map, with a different terrain. */
  isMisfit(cell: Cell): boolean {
    const [own] = this.tiles.patternsOf(this.tileAt(cell));
    const differs = (place: number): boolean =>
      (this.offMap([cell, place]) ?? own[place]) !== own[place] ||
      this.sites
        .at(cell, place)
        .some(([other, at]) => (this.shownAt(other)?.[at] ?? own[place]) !== own[place]);
    return own !== undefined && this.tiles.places.some(differs);
  }

  private takeBackNeedless(): boolean {
    const { size } = this.changes;
    for (const [key, change] of [...this.changes].reverse()) {
      this.changes.delete(key);
      if (!this.cellsAt(change.site).every((cell) => this.fits(cell))) this.changes.set(key, change);
    }
    return this.changes.size < size;
  }

  private outcomeAt(cell: Cell): [Cell, Option][] {
    const wanted = this.wantedAt(cell);
    const shown = this.shownAt(cell);
    const cost = (place: number, _: number, to: number): number =>
      wanted[place] === UNKNOWN || wanted[place] === to ? 0 : 1 + this.distance(wanted[place], to) / 64;
    const option = this.optionFor(wanted) ?? this.cheapest(cost);
    const total = (pattern: Pattern): number =>
      this.tiles.places.reduce((sum, place, index) => sum + cost(place, index, pattern[place]), 0);
    return !option || (shown && total(shown) <= total(option.pattern)) ? [] : [[cell, option]];
  }

  /** The pattern that a cell has now. Undefined off the map, and for what is not of this set. */
  private shownAt(cell: Cell): Pattern | undefined {
    if (!this.sites.contains(cell)) return undefined;
    const tile = this.tileAt(cell);
    return tile === null && this.tiles.hasGaps ? this.nothing.pattern : this.tiles.patternsOf(tile)[0];
  }

  private wantedAt(cell: Cell): Pattern {
    const own = this.shownAt(cell);
    const wanted = [...this.nothing.pattern];
    for (const place of this.tiles.places) {
      const key = this.sites.keyOf(cell, place);
      wanted[place] =
        (this.fixed.has(key) ? this.terrain : this.changes.get(key)?.terrain) ??
        this.offMap([cell, place]) ??
        own?.[place] ??
        this.sites
          .at(cell, place)
          .map(([other, at]) => this.shownAt(other)?.[at])
          .find((terrain) => terrain !== undefined) ??
        UNKNOWN;
    }
    return wanted;
  }

  /** The terrain that the edge of the map holds a site to. */
  private offMap(site: Site): number | undefined {
    const { outside } = this.tiles.set;
    if (outside === 'joined') return undefined;
    return this.sites.at(...site).every(([cell]) => this.sites.contains(cell)) ? undefined : outside;
  }

  private cellsAt(site: Site): Cell[] {
    return this.sites
      .at(...site)
      .map(([cell]) => cell)
      .filter(
        (cell) =>
          this.sites.contains(cell) && (this.claimed.has(this.sites.indexOf(cell)) || this.shownAt(cell)),
      );
  }

  private optionFor(pattern: Pattern): Option | undefined {
    return this.tiles.hasGaps && !pattern.some(Boolean) ? this.nothing : this.tiles.optionFor(pattern);
  }

  private cheapest(cost: (place: number, index: number, terrain: number) => number): Option | undefined {
    let [best, least]: [Option | undefined, number] = [undefined, Infinity];
    for (const option of this.options) {
      const total = this.tiles.places.reduce(
        (sum, place, index) => sum + cost(place, index, option.pattern[place]),
        0,
      );
      if (total < least) [best, least] = [option, total];
    }
    return best;
  }

  /** How many transitions lead from one terrain to another. A hole counts as far, so that a stroke avoids making one. */
  private distance(from: number, to: number): number {
    let reached = this.distances.get(from);
    if (!reached) {
      this.distances.set(from, (reached = new Map([[from, 0]])));
      for (const [terrain, steps] of reached) {
        for (const { pattern } of this.options) {
          const shown = this.tiles.places.map((place) => pattern[place]);
          for (const other of shown.includes(terrain) ? shown : [])
            if (!reached.has(other)) reached.set(other, steps + (other === 0 ? 3 : 1));
        }
      }
    }
    return reached.get(to) ?? UNRELATED;
  }
}
