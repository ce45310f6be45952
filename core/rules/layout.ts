/**
 * Deals what rules draw into ordinary tilemaps and sprites, so that it lies in the order of the rules.
 *
 * The rules, back to front, fall into bands. Neighbours that keep to the grid and share an alpha form one band, which
 * has as many maps as its tiles stack in a cell. A rule that can leave the grid is a band of sprites. Bands and their
 * palettes follow from the rules alone, so no stroke moves a tile that lies out of its reach. Names sort from back to
 * front, and so do the ids made from them, which is the order that an engine draws in.
 */
import { mapInSteps, SMALL_ITEMS, stage, type Steps } from '../base/steps';
import { kilnSprite, kilnTilemap, sprite, tilemap } from '../components';
import { cellValue, readCellValue, type CellBounds, type CellValue } from '../fields';
import { isEmptyObject, type JsonObject } from '../json/value';
import { IDENTITY, roundTransform, type Transform3D, type Vec2 } from '../math';
import { flipsOf, piecesOf, type Evaluator, type RuleTile } from './evaluate';
import type { Rule, RuleSet } from './format';

/** The back map. It is always there, and takes the tiles that are painted by hand. */
export const BASE_MAP = 'Tiles 01a';

const TILES_PER_STEP = 8192;

export interface LayerStyle {
  /** In world units. */
  readonly cellSize: Vec2;
  readonly layer: number;
  readonly opacity: number;
}

/** A tilemap or a sprite. Its name is also its key. */
export interface Part {
  readonly name: string;
  readonly transform: Transform3D;
  readonly components: JsonObject;
}

export interface Band {
  readonly name: string;
  readonly alpha: number;
  readonly loose: boolean;
  readonly palette: Set<CellValue>;
}

/** The tiles of one cell of one map. `index` counts row by row through the bounds that were dealt. */
export interface DealtMap {
  readonly band: Band;
  readonly cells: Map<number, RuleTile>;
}

export interface Deal {
  /** By name. */
  readonly maps: Map<string, DealtMap>;
  readonly sprites: Map<string, RuleTile>;
}

export function widen({ left, top, right, bottom }: CellBounds, by: CellBounds): CellBounds {
  return { left: left - by.left, top: top - by.top, right: right + by.right, bottom: bottom + by.bottom };
}

export class TileLayout {
  /** How many cells from its own a rule can put a tile, on each side. Maps are that much larger than their grid. */
  readonly overhang: CellBounds;
  private readonly rules: RuleSet;
  private readonly bands: Band[] = [{ name: bandName(1), alpha: 1, loose: false, palette: new Set() }];
  /** By rule. A higher rank lies in front. */
  private readonly places = new Map<number, { band: Band; rank: number }>();

  constructor(
    { rules, active }: Evaluator,
    readonly style: LayerStyle,
  ) {
    this.rules = rules;
    const overhang = { left: 0, top: 0, right: 0, bottom: 0 };
    for (const [rank, rule] of active.toReversed().entries()) {
      const shifts = this.shiftsOf(rule);
      const [alpha, loose] = [rule.alpha ?? 1, !shifts];
      let band = this.bands.at(-1)!;
      if (loose || band.loose || band.alpha !== alpha)
        this.bands.push((band = { name: bandName(this.bands.length + 1), alpha, loose, palette: new Set() }));
      this.places.set(rule.id, { band, rank });
      for (const { value, right, down } of shifts ?? []) {
        band.palette.add(value);
        [overhang.left, overhang.right] = [Math.max(overhang.left, -right), Math.max(overhang.right, right)];
        [overhang.top, overhang.bottom] = [Math.max(overhang.top, -down), Math.max(overhang.bottom, down)];
      }
    }
    this.overhang = overhang;
  }

  get base(): Band {
    return this.bands[0];
  }

  /**
   * Sorts tiles, given row by row, into the maps' cells within `area` and the sprites of the cells within it.
   * A hidden cell gets neither.
   */
  *deal(
    tiles: readonly RuleTile[],
    area: CellBounds,
    hides?: (column: number, row: number) => boolean,
  ): Steps<Deal> {
    const byRank: RuleTile[][] = [];
    for (const tile of tiles) (byRank[this.placeOf(tile).rank] ??= []).push(tile);
    const deal: Deal = { maps: new Map(), sprites: new Map() };
    const stacks = new Map<Band, DealtMap[]>();
    let done = 0;
    for (const tile of byRank.flat()) {
      if (++done % TILES_PER_STEP === 0) yield done / tiles.length;
      const { band } = this.placeOf(tile);
      const cell = band.loose ? undefined : this.cellOf(tile);
      const [column, row] = cell ?? [tile.column, tile.row];
      if (column < area.left || column >= area.right || row < area.top || row >= area.bottom) continue;
      if (hides?.(column, row)) continue;
      if (!cell) {
        let count = 1;
        while (deal.sprites.has(spriteName(band, column, row, count))) count++;
        deal.sprites.set(spriteName(band, column, row, count), tile);
        continue;
      }
      if (!stacks.has(band)) stacks.set(band, []);
      const stack = stacks.get(band)!;
      const index = (row - area.top) * (area.right - area.left) + column - area.left;
      let map = stack.find(({ cells }) => !cells.has(index));
      if (!map) {
        deal.maps.set(mapName(band, stack.length), (map = { band, cells: new Map() }));
        stack.push(map);
      }
      map.cells.set(index, tile);
    }
    return deal;
  }

  /** The names that the sprites of a cell can have, for as long as `exists` says that they go on. */
  *spriteNames(column: number, row: number, exists: (name: string) => boolean): Generator<string> {
    for (const band of this.bands) {
      for (let count = 1; band.loose && exists(spriteName(band, column, row, count)); count++)
        yield spriteName(band, column, row, count);
    }
  }

  /** The same for all the maps. */
  *mapNames(exists: (name: string) => boolean): Generator<string> {
    for (const band of this.bands)
      for (let depth = 0; !band.loose && exists(mapName(band, depth)); depth++) yield mapName(band, depth);
  }

  /** All that a grid with these bounds gets, from back to front. */
  *parts(
    tiles: readonly RuleTile[],
    grid: CellBounds,
    hides?: (column: number, row: number) => boolean,
  ): Steps<Part[]> {
    const bounds = widen(grid, this.overhang);
    const { maps, sprites } = yield* stage(0, 0.7, this.deal(tiles, bounds, hides));
    if (!maps.has(BASE_MAP)) maps.set(BASE_MAP, { band: this.base, cells: new Map() });
    const parts = [
      ...(yield* stage(
        0.7,
        0.9,
        mapInSteps([...maps], ([name, map]) => this.mapPart(name, map, bounds)),
      )),
      ...(yield* stage(
        0.9,
        1,
        mapInSteps([...sprites], ([name, tile]) => this.spritePart(name, tile), SMALL_ITEMS),
      )),
    ];
    return parts.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** `map` was dealt over `bounds`. */
  mapPart(name: string, { band, cells }: DealtMap, bounds: CellBounds): Part {
    const { left, top, right, bottom } = bounds;
    const { texture, cell_pixels: cell, tile_pixels: tile } = this.rules;
    const [width, height] = this.style.cellSize;
    const entries = new Map(Array.from([...band.palette].sort(), (value, entry) => [value, entry]));
    const tiles = new Array<number | null>((right - left) * (bottom - top)).fill(null);
    for (const [index, { frame, flips }] of cells) {
      const value = cellValue(frame, flips);
      if (!entries.has(value)) entries.set(value, entries.size);
      tiles[index] = entries.get(value)!;
    }
    const palette = Array.from(entries.keys(), (value) => readCellValue(value)!);
    const art = tile && [(width * tile[0]) / cell[0], (height * tile[1]) / cell[1]];
    const options = {
      ...(palette.some(({ flips }) => flips !== 0) && { flips: palette.map(({ flips }) => flips) }),
      ...((left !== 0 || top !== 0) && { origin: [left, top] }),
      ...(art && { art_size: art, art_offset: [0, height - art[1]] }),
    };
    const map = tilemap.spell({
      ...{ texture, columns: right - left, rows: bottom - top, tile_size: [width, height] },
      ...{ palette: palette.map(({ name }) => name), ...this.look(band) },
    }) as JsonObject;
    return {
      name,
      transform: this.cornerOf(bounds),
      components: {
        [tilemap.type]: { ...map, tiles },
        ...(!isEmptyObject(options) && { [kilnTilemap.type]: kilnTilemap.spell(options) }),
      },
    };
  }

  /** Where a map with these bounds stands. */
  cornerOf({ left, top }: CellBounds): Transform3D {
    const [width, height] = this.style.cellSize;
    return roundTransform({ ...IDENTITY, position: [left * width + 0, 0 - top * height, 0] });
  }

  spritePart(name: string, tile: RuleTile): Part {
    const { texture, cell_pixels: cell, tile_pixels: size = cell } = this.rules;
    const units = (axis: 0 | 1, pixels: number): number => (pixels / cell[axis]) * this.style.cellSize[axis];
    const x = units(0, tile.column * cell[0] + tile.x + size[0] / 2);
    const y = units(1, tile.row * cell[1] + tile.y + size[1] / 2);
    const flips = { ...(tile.flips & 1 && { flip_x: true }), ...(tile.flips & 2 && { flip_y: true }) };
    return {
      name,
      transform: roundTransform({
        ...IDENTITY,
        position: [x, 0 - y, 0],
        scale: [units(0, size[0]), units(1, size[1]), 1],
      }),
      components: {
        [sprite.type]: sprite.spell({
          texture: `${texture}#${tile.frame}`,
          ...this.look(this.placeOf(tile).band),
        }),
        [kilnSprite.type]: { pivot: [0.5, 0.5], ...flips },
      },
    };
  }

  /** The cell of a map that a tile lands in, unless it lies between cells. */
  cellOf({ column, row, x, y }: RuleTile): Vec2 | undefined {
    const [width, height] = this.rules.cell_pixels;
    return x % width === 0 && y % height === 0 ? [column + x / width, row + y / height] : undefined;
  }

  /** Tiles that an import kept can come from a rule that no longer runs. They lie in front. */
  placeOf({ rule }: Pick<RuleTile, 'rule'>): { band: Band; rank: number } {
    return this.places.get(rule) ?? { band: this.bands.at(-1)!, rank: this.places.size };
  }

  private look({ alpha }: Band): JsonObject {
    const { layer, opacity } = this.style;
    const shown = Math.round(alpha * opacity * 1000) / 1000;
    return { ...(layer !== 0 && { layer }), ...(shown < 1 && { tint: [1, 1, 1, shown] }) };
  }

  /** Each tile that a rule can draw, and by how many cells it is moved. Undefined if one can lie between cells. */
  private shiftsOf(rule: Rule): { value: CellValue; right: number; down: number }[] | undefined {
    const { offset = [0, 0], jitter_x: across = [0, 0], jitter_y: along = [0, 0] } = rule;
    if (across[0] !== across[1] || along[0] !== along[1]) return undefined;
    const [width, height] = this.rules.cell_pixels;
    const shifts = rule.tiles
      .flatMap((choice) => piecesOf(this.rules, rule, choice))
      .flatMap(({ frame, x, y }) =>
        flipsOf(rule).map((flips) => ({
          value: cellValue(frame, flips),
          right: ((x + offset[0] + across[0]) / width) * (flips & 1 ? -1 : 1),
          down: ((y + offset[1] + along[0]) / height) * (flips & 2 ? -1 : 1),
        })),
      );
    return shifts.every(({ right, down }) => Number.isInteger(right) && Number.isInteger(down))
      ? shifts
      : undefined;
  }
}

const padded = (number: number, digits: number): string => String(number).padStart(digits, '0');

function bandName(number: number): string {
  return `Tiles ${number < 100 ? padded(number, 2) : `x${padded(number, 4)}`}`;
}

function mapName(band: Band, depth: number): string {
  return band.name + 'z'.repeat(Math.floor(depth / 25)) + String.fromCharCode(97 + (depth % 25));
}

function spriteName(band: Band, column: number, row: number, count: number): string {
  const place = (at: number): string => (at < 0 ? String(at) : padded(at, 4));
  return `${band.name} ${place(row)},${place(column)}${count > 1 ? ` ${count}` : ''}`;
}
