import {
  CELL_SHAPES,
  flipPoint,
  MOST_FLIPS,
  placeCount,
  sixthsOf,
  usesPlace,
  type CellShape,
  type TerrainSet,
} from '../sheet';
import type { Tile } from './stamp';

export type Pattern = readonly number[];

interface Use extends Tile {
  readonly weight: number;
}

/** One pattern, and the tiles that show it. */
export interface Option {
  readonly pattern: Pattern;
  readonly uses: Use[];
}

/** Where a side's middle or a corner lies in its cell's box. */
export function placePoint(shape: CellShape, place: number): readonly [number, number] {
  const corners = CELL_SHAPES[shape];
  const [from, to] = [corners[place >> 1], corners[((place >> 1) + 1) % corners.length]];
  return place % 2 === 1 ? to : [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}

const compiled = new WeakMap<TerrainSet, TerrainTiles>();

/** A terrain set, indexed for painting: its tiles by pattern, in every flip and turn that it allows. */
export class TerrainTiles {
  /** The sides and corners that count. */
  readonly places: readonly number[];
  /** Where a pattern has its centre. */
  readonly centre: number;
  /** Its tiles say which terrain each cell is, and sides follow from that. */
  readonly hasCentres: boolean;
  /** Some tile shows no terrain in a place, so an empty cell is one of its patterns. */
  readonly hasGaps: boolean;
  readonly options: readonly Option[];
  private readonly byPattern = new Map<string, Option>();
  private readonly byFrame = new Map<string, Pattern[]>();
  /** For each way to flip and turn a tile, where each place comes to lie, if the cell's shape has that symmetry. */
  private readonly moves: (number[] | undefined)[];

  static of(set: TerrainSet): TerrainTiles {
    if (!compiled.has(set)) compiled.set(set, new TerrainTiles(set));
    return compiled.get(set)!;
  }

  private constructor(readonly set: TerrainSet) {
    this.centre = placeCount(set);
    const all = Array.from({ length: this.centre }, (_, place) => place);
    this.places = all.filter((place) => usesPlace(set, place));
    this.moves = Array.from({ length: MOST_FLIPS + 1 }, (_, flips) => {
      const points = all.map((place) => placePoint(set.shape, place).join());
      const moved = all.map((place) => points.indexOf(flipPoint(placePoint(set.shape, place), flips).join()));
      if (moved.includes(-1) || (sixthsOf(flips) > 0 && this.centre !== 12)) return undefined;
      return [...moved.map((place) => (place + 2 * sixthsOf(flips)) % this.centre), this.centre];
    });
    const known = (terrain = 0): number => (terrain <= set.terrains.length ? terrain : 0);
    this.hasCentres =
      set.kind !== 'corner' && set.tiles.some(({ pattern }) => known(pattern[this.centre]) > 0);
    const tiles = set.tiles.flatMap((tile) => {
      const pattern = all.map((place) => (usesPlace(set, place) ? known(tile.pattern[place]) : 0));
      const whole = this.wholeTerrain(pattern) ?? 0;
      pattern.push(this.hasCentres ? known(tile.pattern[this.centre]) || whole : 0);
      return pattern.some(Boolean) ? [{ ...tile, pattern }] : [];
    });
    this.hasGaps = tiles.some(({ pattern }) => this.places.some((place) => pattern[place] === 0));
    for (const { frame, pattern } of tiles)
      this.byFrame.set(frame, [...(this.byFrame.get(frame) ?? []), pattern]);

    for (const flips of allowedFlips(set).filter((each) => this.moves[each])) {
      for (const { frame, pattern: drawn, weight = 1 } of tiles) {
        const pattern = this.flipped(drawn, flips);
        const option = this.byPattern.get(pattern.join()) ?? { pattern, uses: [] };
        this.byPattern.set(pattern.join(), option);
        if (flips > 0 && set.prefer_plain && option.uses[0]?.flips === 0) continue;
        const share = this.places.reduce((all, at) => all * (set.terrains[pattern[at] - 1]?.weight ?? 1), 1);
        option.uses.push({ frame, flips, weight: weight * share });
      }
    }
    this.options = [...this.byPattern.values()];
  }

  optionFor(pattern: Pattern): Option | undefined {
    return this.byPattern.get(pattern.join());
  }

  /** What a tile shows as it lies. None if it is not of this set, and several if it fills several slots. */
  patternsOf(tile: Tile | null): readonly Pattern[] {
    const patterns = (tile && this.moves[tile.flips] && this.byFrame.get(tile.frame)) ?? [];
    return tile?.flips ? patterns.map((pattern) => this.flipped(pattern, tile.flips)) : patterns;
  }

  /** The terrain that a pattern shows in every place, if there is one. */
  wholeTerrain(pattern: Pattern): number | undefined {
    const first = pattern[this.places[0]];
    return this.places.every((place) => pattern[place] === first) ? first : undefined;
  }

  private flipped(pattern: Pattern, flips: number): Pattern {
    const result = [...pattern];
    this.moves[flips]!.forEach((to, from) => (result[to] = pattern[from]));
    return result;
  }
}

function allowedFlips(set: TerrainSet): number[] {
  const { transforms } = set;
  const [x, y] = [transforms.includes('flip_x'), transforms.includes('flip_y')];
  if (transforms.includes('turn') && placeCount(set) === 12)
    return [0, 8, 16].flatMap((turn) => (x || y ? [0, 1, 2, 3] : [0, 3]).map((flips) => turn + flips));
  if (transforms.includes('turn')) return x || y ? [0, 1, 2, 3, 4, 5, 6, 7] : [0, 3, 5, 6];
  return [0, 1, 2, 3].filter((flips) => (x || !(flips & 1)) && (y || !(flips & 2)));
}
