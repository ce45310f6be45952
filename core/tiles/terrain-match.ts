/**
 * Painting a set without centres, whose terrains lie on the sides and corners that cells share.
 *
 * A stroke fixes some sites. A cell that then has no tile for its pattern changes as few of its other sites as it
 * can, towards terrains that have transitions, and passes the trouble on: so brick on dirt gets a rim of sand. A site
 * costs more each time it changes, which ends the search. Last, every change that turned out needless is taken back.
 */
import type { Cell } from '../grid';
import type { Tile } from './stamp';
import type { Site, Sites } from './terrain-sites';
import type { Option, Pattern, TerrainTiles } from './terrain-tiles';

/** A site that no tile of the set touches. */
const UNKNOWN = -1;
const MOST_CHANGES = 4;
/** How many cells beyond its own one site's trouble may reach, so that a set that cannot settle leaves the map alone. */
const MOST_REACH = 8;
const UNRELATED = 8;

interface Change {
  readonly site: Site;
  readonly terrain: number;
  readonly times: number;
}

export class TerrainMatch {
  private readonly changes = new Map<number, Change>();
  /** The cells that the stroke lies on. Only these are taken from tiles of no terrain. */
  private readonly claimed = new Set<number>();
  private readonly touched = new Map<number, Cell>();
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
    const { sites, changes } = this;
    for (const cell of claimed) if (sites.contains(cell)) this.claimed.add(sites.indexOf(cell));
    const queue: (readonly [cell: Cell, reach: number])[] = [];
    const waiting = new Set<number>();
    const change = (site: Site, to: number, times: number, reach: number): void => {
      changes.set(sites.keyOf(...site), { site, terrain: to, times });
      for (const cell of this.cellsAt(site)) {
        const index = sites.indexOf(cell);
        this.touched.set(index, cell);
        if (!waiting.has(index)) queue.push([cell, reach]);
        waiting.add(index);
      }
    };
    for (const site of painted)
      if (!changes.has(sites.keyOf(...site)) && this.offMap(site) === undefined)
        change(site, terrain, Infinity, 0);

    for (const [cell, reach] of queue) {
      waiting.delete(sites.indexOf(cell));
      const wanted = this.wantedAt(cell);
      if (reach > MOST_REACH || this.optionFor(wanted)) continue;
      const times = (place: number): number =>
        this.offMap([cell, place]) === undefined
          ? (changes.get(sites.keyOf(cell, place))?.times ?? 0)
          : Infinity;
      const counts = this.tiles.places.map(times);
      const best = this.cheapest((place, index, to) => {
        if (wanted[place] === UNKNOWN) return to === (this.tiles.hasGaps ? 0 : terrain) ? 0 : 0.01;
        if (wanted[place] === to) return 0;
        return counts[index] >= MOST_CHANGES
          ? Infinity
          : this.distance(wanted[place], to) + 4 * counts[index];
      });
      for (const place of best ? this.tiles.places : [])
        if (best!.pattern[place] !== wanted[place])
          change([cell, place], best!.pattern[place], times(place) + 1, reach + 1);
    }
    while (this.takeBackNeedless());
    return [...this.touched.values()].flatMap((cell) => this.outcomeAt(cell));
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
    for (const [key, change] of [...this.changes].filter(([, { times }]) => times < Infinity).reverse()) {
      this.changes.delete(key);
      if (!this.cellsAt(change.site).every((cell) => this.optionFor(this.wantedAt(cell))))
        this.changes.set(key, change);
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
      wanted[place] =
        this.changes.get(this.sites.keyOf(cell, place))?.terrain ??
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
