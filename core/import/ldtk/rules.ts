/** LDtk's auto-layer rules as a rule set. A tile's frame is named by its id, and a rule keeps its uid. */
import { RULES_VERSION, writeTerm } from '../../rules';
import type { Rule, RuleGroup, RuleSet, RuleTile, Term, TileChoice } from '../../rules';

/** The parts of LDtk's JSON that rules need. What older versions lack is optional. */
export interface LdtkRule {
  readonly uid: number;
  readonly active: boolean;
  readonly size: number;
  readonly pattern: readonly number[];
  readonly tileRectsIds?: readonly (readonly number[])[];
  /** Before 1.5. */
  readonly tileIds?: readonly number[] | null;
  readonly tileMode: string;
  readonly alpha?: number;
  readonly chance: number;
  readonly breakOnMatch: boolean;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly xModulo: number;
  readonly yModulo: number;
  readonly xOffset?: number;
  readonly yOffset?: number;
  readonly checker: string;
  readonly pivotX: number;
  readonly pivotY: number;
  readonly tileXOffset?: number;
  readonly tileYOffset?: number;
  readonly tileRandomXMin?: number;
  readonly tileRandomXMax?: number;
  readonly tileRandomYMin?: number;
  readonly tileRandomYMax?: number;
  readonly outOfBoundsValue?: number | null;
  readonly perlinActive: boolean;
  readonly perlinSeed: number;
  readonly perlinScale: number;
  readonly perlinOctaves: number;
}

export interface LdtkRuleGroup {
  readonly uid: number;
  readonly name: string;
  readonly active: boolean;
  readonly isOptional?: boolean;
  readonly requiredBiomeValues?: readonly string[];
  readonly biomeRequirementMode?: number;
  readonly rules: readonly LdtkRule[];
}

export interface LdtkRuleLayer {
  readonly gridSize: number;
  readonly tilePivotX: number;
  readonly tilePivotY: number;
  readonly autoRuleGroups: readonly LdtkRuleGroup[];
}

/** The definition of the int grid that the rules read. */
export interface LdtkValues {
  readonly intGridValues: readonly {
    readonly value: number;
    readonly identifier?: string | null;
    readonly groupUid?: number;
  }[];
  readonly intGridValuesGroups?: readonly { readonly uid: number; readonly identifier?: string | null }[];
}

export interface LdtkRuleTileset {
  readonly __cWid: number;
  readonly tileGridSize: number;
  readonly cachedPixelData?: { readonly opaqueTiles?: string } | null;
}

/** An entry of `autoLayerTiles`. */
export interface LdtkAutoTile {
  readonly px: readonly number[];
  readonly t: number;
  readonly f: number;
  /** The rule's uid, and the index of the cell that it matched. */
  readonly d: readonly number[];
}

const ANY_VALUE = 1000001;
const GROUP_STEP = 1000;

/** By number, a name for each, which is its own unless that is empty or taken. */
function distinctNames(
  items: readonly (readonly [number, string | null | undefined])[],
  noun: string,
): Map<number, string> {
  const names = new Map<number, string>();
  const taken = new Set<string>();
  for (const [number, own] of items) {
    let name = own || `${noun} ${number}`;
    while (taken.has(name)) name = `${name} ${number}`;
    taken.add(name);
    names.set(number, name);
  }
  return names;
}

/** By LDtk's number, the name of each value in the grid. */
export function valueNames({ intGridValues }: LdtkValues): Map<number, string> {
  return distinctNames(
    intGridValues.map(({ value, identifier }) => [value, identifier]),
    'value',
  );
}

/** By uid. A layer's `groups` param holds these names for its `optionalRules`. */
export function groupNames({ autoRuleGroups }: LdtkRuleLayer): Map<number, string> {
  return distinctNames(
    autoRuleGroups.map(({ uid, name }) => [uid, name]),
    'Group',
  );
}

/** `texture` is the tileset's image, as scenes will name it. */
export function convertRules(
  layer: LdtkRuleLayer,
  source: LdtkValues,
  tileset: LdtkRuleTileset,
  texture: string,
): RuleSet {
  const values = valueNames(source);
  const setNames = distinctNames(
    (source.intGridValuesGroups ?? []).map(({ uid, identifier }) => [uid, identifier]),
    'set',
  );
  const sets = new Map(
    Array.from(setNames, ([uid, name]) => [
      name,
      source.intGridValues.filter(({ groupUid }) => groupUid === uid).map(({ value }) => values.get(value)!),
    ]),
  );

  const termOf = (entry: number): string => {
    if (entry === 0) return '';
    const [number, forbids] = [Math.abs(entry), entry < 0];
    let term: Term = { kind: 'any', name: '', forbids };
    if (values.has(number)) term = { kind: 'value', name: values.get(number)!, forbids };
    else if (number !== ANY_VALUE) {
      // No cell holds a value or a group that has been deleted, which an empty set says too.
      const name = setNames.get(number / GROUP_STEP - 1) ?? `deleted ${number}`;
      if (!sets.has(name)) sets.set(name, []);
      term = { kind: 'set', name, forbids };
    }
    return writeTerm(term);
  };

  const names = groupNames(layer);
  const groups = layer.autoRuleGroups.map((group): RuleGroup => {
    const biomes = group.requiredBiomeValues?.length ? group.requiredBiomeValues : undefined;
    return {
      id: group.uid,
      name: names.get(group.uid)!,
      // A level switches an optional group on whatever `active` says.
      disabled: (!group.active && !group.isOptional) || undefined,
      optional: group.isOptional || undefined,
      biomes: group.active ? biomes : undefined,
      all_biomes: (biomes && group.biomeRequirementMode === 1) || undefined,
      rules: group.rules.map((rule) => convertRule(rule, termOf, values, tileset.__cWid)),
    };
  });

  const drawn = new Set(groups.flatMap(({ rules }) => rules.flatMap(({ tiles }) => tiles.flat(2))));
  const opaque = [...(tileset.cachedPixelData?.opaqueTiles ?? '')].flatMap((flag, tile) =>
    flag === '1' && drawn.has(String(tile)) ? [String(tile)] : [],
  );
  const [cell, tile] = [layer.gridSize, tileset.tileGridSize];
  return {
    format_version: RULES_VERSION,
    texture,
    cell_pixels: [cell, cell],
    tile_pixels: tile === cell ? undefined : [tile, tile],
    stamp_shift: pairUnless(0, layer.tilePivotX, layer.tilePivotY),
    opaque: opaque.length > 0 ? opaque : undefined,
    sets: sets.size > 0 ? Object.fromEntries(sets) : undefined,
    groups,
  };
}

function pairUnless(usual: number, first = usual, second = usual): [number, number] | undefined {
  return first === usual && second === usual ? undefined : [first, second];
}

function convertRule(
  rule: LdtkRule,
  termOf: (entry: number) => string,
  values: ReadonlyMap<number, string>,
  sheetColumns: number,
): Rule {
  const { size, alpha = 1, chance, outOfBoundsValue: outside, tileIds } = rule;
  const isStamp = rule.tileMode === 'Stamp';
  const blocks = rule.tileRectsIds ?? (isStamp ? [tileIds ?? []] : (tileIds ?? []).map((tile) => [tile]));
  const range = (from = 0, to = 0): [number, number] | undefined =>
    pairUnless(0, Math.min(from, to), Math.max(from, to));
  return {
    id: rule.uid,
    disabled: !rule.active || undefined,
    pattern: Array.from({ length: size }, (_, row) =>
      rule.pattern.slice(row * size, (row + 1) * size).map(termOf),
    ),
    outside: outside == null ? undefined : (values.get(outside) ?? ''),
    tiles: blocks
      .filter((tiles) => tiles.length > 0)
      .map((tiles) => (isStamp ? stampOf(tiles, sheetColumns) : String(tiles[0]))),
    flip_x: rule.flipX || undefined,
    flip_y: rule.flipY || undefined,
    chance: chance < 1 ? Math.max(chance, 0) : undefined,
    stack: !rule.breakOnMatch || undefined,
    alpha: alpha < 1 ? alpha : undefined,
    every: pairUnless(1, Math.max(rule.xModulo, 1), Math.max(rule.yModulo, 1)),
    phase: pairUnless(0, rule.xOffset, rule.yOffset),
    checker:
      rule.checker === 'Horizontal' ? 'horizontal' : rule.checker === 'Vertical' ? 'vertical' : undefined,
    noise: rule.perlinActive
      ? {
          scale: rule.perlinScale,
          octaves: Math.max(1, Math.round(rule.perlinOctaves)),
          seed: Math.trunc(rule.perlinSeed),
        }
      : undefined,
    pivot: isStamp ? pairUnless(0, rule.pivotX, rule.pivotY) : undefined,
    offset: pairUnless(0, rule.tileXOffset, rule.tileYOffset),
    jitter_x: range(rule.tileRandomXMin, rule.tileRandomXMax),
    jitter_y: range(rule.tileRandomYMin, rule.tileRandomYMax),
  };
}

/** The tiles as they lie in the tileset. */
function stampOf(tiles: readonly number[], sheetColumns: number): TileChoice {
  const span = (numbers: number[]): number[] => {
    const first = Math.min(...numbers);
    return Array.from({ length: Math.max(...numbers) - first + 1 }, (_, index) => first + index);
  };
  const columns = span(tiles.map((tile) => tile % sheetColumns));
  return span(tiles.map((tile) => Math.floor(tile / sheetColumns))).map((row) =>
    columns
      .map((column) => row * sheetColumns + column)
      .map((tile) => (tiles.includes(tile) ? String(tile) : null)),
  );
}

/** The tiles that LDtk saved for a layer `columns` wide, in the form that Kiln's own run gives. */
export function savedTiles(tiles: readonly LdtkAutoTile[], columns: number, gridSize: number): RuleTile[] {
  return tiles.map(({ px, t, f, d: [rule, cell] }) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    return {
      rule,
      column,
      row,
      x: px[0] - column * gridSize,
      y: px[1] - row * gridSize,
      frame: String(t),
      flips: f,
    };
  });
}
