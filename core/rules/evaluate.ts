/**
 * Runs rules over cells. What a cell draws depends only on the values within half a pattern of it, on its own column
 * and row, and on the seed: never on what another cell drew. So a stroke can work out just the cells around it, and
 * get what a run over the whole grid would.
 */
import { EDGES, readCellValue, type CellBounds, type CellValue } from '../fields';
import { blockArea, spansWhere, type Span } from '../grid';
import { getKey } from '../json/value';
import { gradientNoise, roll } from './dice';
import type { Rule, RuleGroup, RuleSet, TileChoice } from './format';
import { readTerm } from './terms';

/** What rules read: any grid of `core/fields` is one. */
export interface Cells extends CellBounds {
  at(column: number, row: number): CellValue | undefined;
}

/** What a layer brings to its rules. */
export interface RuleSettings {
  readonly seed: number;
  /** The names of the optional groups that run. */
  readonly groups: readonly string[];
  readonly biomes: readonly string[];
}

/** One tile that a rule drew for a cell. */
export interface RuleTile {
  /** The rule's id. */
  readonly rule: number;
  readonly column: number;
  readonly row: number;
  /** Pixels from that cell, right and down. */
  readonly x: number;
  readonly y: number;
  readonly frame: string;
  /** 1 for X and 2 for Y. */
  readonly flips: number;
}

/** A tile of a choice, with its place in pixels before offsets and mirroring. */
export interface Piece {
  readonly frame: string;
  readonly x: number;
  readonly y: number;
}

interface Test {
  readonly right: number;
  readonly down: number;
  /** By the code of a value. */
  readonly passes: Uint8Array;
}

interface Compiled {
  readonly rule: Rule;
  readonly tests: readonly Test[];
  readonly flips: readonly number[];
  readonly choices: readonly (readonly Piece[])[];
  /** By choice, whether later rules leave the cell alone. */
  readonly stops: readonly boolean[];
  readonly outside: number;
}

const [EMPTY, UNNAMED, OFF_GRID] = [0, 1, -1];

export function namesOfGroup({ name, aliases = [] }: RuleGroup): string[] {
  return [name, ...aliases];
}

export function groupRuns(group: RuleGroup, { groups, biomes }: Omit<RuleSettings, 'seed'>): boolean {
  if (group.disabled) return false;
  if (!group.biomes?.length)
    return !group.optional || namesOfGroup(group).some((name) => groups.includes(name));
  const has = (biome: string): boolean => biomes.includes(biome);
  return group.all_biomes ? group.biomes.every(has) : group.biomes.some(has);
}

/** The ways in which a rule's pattern is tried, in order. */
export function flipsOf({ flip_x, flip_y }: Rule): number[] {
  const allowed = (flip_x ? 1 : 0) | (flip_y ? 2 : 0);
  return [0, 1, 2, 3].filter((flips) => (flips & allowed) === flips);
}

export function piecesOf(rules: RuleSet, { pivot = [0, 0] }: Rule, choice: TileChoice): Piece[] {
  if (typeof choice === 'string') return [{ frame: choice, x: 0, y: 0 }];
  const { cell_pixels: cell, stamp_shift: shift = [0, 0] } = rules;
  const along = (axis: 0 | 1, index: number, count: number): number =>
    Math.trunc((index - pivot[axis] * (count - 1) + shift[axis]) * cell[axis]) + 0;
  return choice[0].flatMap((_, column, { length }) =>
    choice.flatMap(({ [column]: frame }, row) =>
      frame === null ? [] : [{ frame, x: along(0, column, length), y: along(1, row, choice.length) }],
    ),
  );
}

export class Evaluator {
  /** Those that run, in order. */
  readonly active: readonly Rule[];
  /** How many cells away a value can still matter. */
  readonly radius: number;
  private readonly compiled: readonly Compiled[];
  private readonly codes = new Map<string, number>();
  private readonly codesByCell = new Map<CellValue, number>([['', EMPTY]]);

  constructor(
    readonly rules: RuleSet,
    private readonly settings: RuleSettings,
  ) {
    this.active = rules.groups
      .flatMap((group) => (groupRuns(group, settings) ? group.rules : []))
      .filter((rule) => !rule.disabled && rule.tiles.length > 0);
    this.radius = this.active.reduce((most, { pattern }) => Math.max(most, pattern.length >> 1), 0);
    const named = this.active.flatMap(({ pattern, outside }) => [
      ...pattern.flat().flatMap((text) => this.namesIn(text)),
      ...(outside ? [outside] : []),
    ]);
    for (const name of new Set(named)) this.codes.set(name, this.codes.size + 2);
    const opaque = new Set(rules.opaque);
    this.compiled = this.active.map((rule) => this.compile(rule, opaque));
  }

  /** Visits the tiles that the cells in `area` draw: row by row, and for each cell from front to back. */
  run(
    cells: Cells,
    area: CellBounds,
    visit: (tile: RuleTile) => void,
    skips?: (column: number, row: number) => boolean,
  ): void {
    const { radius } = this;
    const [left, top] = [Math.max(area.left, cells.left), Math.max(area.top, cells.top)];
    const [right, bottom] = [Math.min(area.right, cells.right), Math.min(area.bottom, cells.bottom)];
    if (left >= right || top >= bottom) return;
    const width = right - left + 2 * radius;
    const codes = this.codesRound(cells, { left, top, right, bottom });
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (skips?.(column, row)) continue;
        const centre = (row - top + radius) * width + column - left + radius;
        for (const compiled of this.compiled)
          if (this.apply(compiled, codes, centre, width, column, row, visit)) break;
      }
    }
  }

  /** The cells at which some pattern matches otherwise, now that a grid has gained or lost rows or columns. */
  alongMovedEdges(was: Cells, now: Cells): Span[] {
    const { radius } = this;
    const [left, top] = [Math.min(was.left, now.left), Math.min(was.top, now.top)];
    const [right, bottom] = [Math.max(was.right, now.right), Math.max(was.bottom, now.bottom)];
    const strips = {
      left: { right: Math.max(was.left, now.left) + radius },
      top: { bottom: Math.max(was.top, now.top) + radius },
      right: { left: Math.min(was.right, now.right) - radius },
      bottom: { top: Math.min(was.bottom, now.bottom) - radius },
    };
    return EDGES.filter((edge) => was[edge] !== now[edge]).flatMap((edge) => {
      const strip = { left, top, right, bottom, ...strips[edge] };
      const [columns, rows] = [strip.right - strip.left, strip.bottom - strip.top];
      const width = columns + 2 * radius;
      const [before, after] = [was, now].map((cells) => this.codesRound(cells, strip));
      const differs = (column: number, row: number): boolean => {
        const centre = (row - strip.top + radius) * width + column - strip.left + radius;
        const holds = (rule: Compiled, codes: Int32Array, flips: number): boolean =>
          codes[centre] !== OFF_GRID && matches(rule, codes, centre, width, flips);
        return this.compiled.some((rule) =>
          rule.flips.some((flips) => holds(rule, before, flips) !== holds(rule, after, flips)),
        );
      };
      const area = blockArea({ column: strip.left, row: strip.top, columns, rows });
      return area.flatMap((span) => spansWhere(span, differs));
    });
  }

  /** The cells of an area and as far round it as patterns reach, row by row. */
  private codesRound(cells: Cells, { left, top, right, bottom }: CellBounds): Int32Array {
    const { radius } = this;
    const width = right - left + 2 * radius;
    const codes = new Int32Array(width * (bottom - top + 2 * radius));
    for (let index = 0; index < codes.length; index++) {
      const cell = cells.at(left - radius + (index % width), top - radius + Math.floor(index / width));
      codes[index] = cell === undefined ? OFF_GRID : this.codeOf(cell);
    }
    return codes;
  }

  /** Answers whether later rules leave the cell alone. */
  private apply(
    compiled: Compiled,
    codes: Int32Array,
    centre: number,
    width: number,
    column: number,
    row: number,
    visit: (tile: RuleTile) => void,
  ): boolean {
    const { rule, choices } = compiled;
    let stops = false;
    for (const flips of compiled.flips) {
      if (!matches(compiled, codes, centre, width, flips)) continue;
      if (!this.admits(rule, column, row)) return false;
      const seed = this.settings.seed + rule.id;
      const jitter = (range: Rule['jitter_x'], dice: number): number =>
        range ? range[0] + roll(dice, column, row, range[1] - range[0] + 1) : 0;
      const right = (rule.offset?.[0] ?? 0) + jitter(rule.jitter_x, seed + flips);
      const down = (rule.offset?.[1] ?? 0) + jitter(rule.jitter_y, seed + 1);
      const choice = roll(seed + flips, column, row, choices.length);
      for (const piece of choices[choice]) {
        const x = flips & 1 ? 0 - (piece.x + right) : piece.x + right;
        const y = flips & 2 ? 0 - (piece.y + down) : piece.y + down;
        visit({ rule: rule.id, column, row, x, y, frame: piece.frame, flips });
      }
      if (!rule.stack) return true;
      stops ||= compiled.stops[choice];
    }
    return stops;
  }

  /** The lattice, the chance and the noise. */
  private admits(
    { id, every, phase, checker, chance = 1, noise }: Rule,
    column: number,
    row: number,
  ): boolean {
    const { seed } = this.settings;
    if (every) {
      const x =
        checker === 'horizontal' ? column + (Math.floor(row / every[1]) & 1) : column - (phase?.[0] ?? 0);
      const y = checker === 'vertical' ? row + (Math.floor(column / every[0]) & 1) : row - (phase?.[1] ?? 0);
      if (x % every[0] !== 0 || y % every[1] !== 0) return false;
    }
    if (chance < 1 && roll(seed + id, column, row, 100) >= 100 * chance) return false;
    return (
      !noise || gradientNoise(seed + noise.seed, column * noise.scale, row * noise.scale, noise.octaves) >= 0
    );
  }

  private namesIn(text: string): readonly string[] {
    const term = readTerm(text);
    if (term?.kind === 'set') return getKey(this.rules.sets ?? {}, term.name) ?? [];
    return term?.kind === 'value' ? [term.name] : [];
  }

  private codeOf(cell: CellValue): number {
    let code = this.codesByCell.get(cell);
    if (code === undefined)
      this.codesByCell.set(cell, (code = this.codes.get(readCellValue(cell)!.name) ?? UNNAMED));
    return code;
  }

  private compile(rule: Rule, opaque: ReadonlySet<string>): Compiled {
    const middle = rule.pattern.length >> 1;
    const tests = rule.pattern.flatMap((texts, row) =>
      texts.flatMap((text, column): Test[] => {
        const term = readTerm(text);
        if (!term) return [];
        const holds = new Uint8Array(this.codes.size + 2).fill(Number(term.kind === 'any'), UNNAMED);
        for (const name of this.namesIn(text)) holds[this.codes.get(name)!] = 1;
        const passes = term.forbids ? holds.map((bit) => 1 - bit) : holds;
        return [{ right: column - middle, down: row - middle, passes }];
      }),
    );
    const choices = rule.tiles.map((choice) => piecesOf(this.rules, rule, choice));
    const offsets = [rule.offset, rule.jitter_x, rule.jitter_y].flatMap((pair) => pair ?? []);
    const covers = (rule.alpha ?? 1) === 1 && offsets.every((pixels) => pixels === 0);
    return {
      rule,
      tests,
      choices,
      flips: flipsOf(rule),
      stops: choices.map((pieces) => covers && pieces.some(({ frame }) => opaque.has(frame))),
      outside: rule.outside === undefined ? OFF_GRID : (this.codes.get(rule.outside) ?? EMPTY),
    };
  }
}

function matches(
  { tests, outside }: Compiled,
  codes: Int32Array,
  centre: number,
  width: number,
  flips: number,
): boolean {
  const across = flips & 1 ? -1 : 1;
  const below = flips & 2 ? -width : width;
  for (const { right, down, passes } of tests) {
    let code = codes[centre + right * across + down * below];
    if (code === OFF_GRID) code = outside;
    if (code === OFF_GRID || passes[code] === 0) return false;
  }
  return true;
}
