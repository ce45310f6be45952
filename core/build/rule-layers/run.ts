/** Runs a rule layer over its whole grid, natively. */
import { KilnError } from '../../base/problem';
import { stage, type Steps } from '../../base/steps';
import { DocumentLocator } from '../../document/locate';
import { gridOf, type CellBounds, type CellPatch } from '../../fields';
import { Evaluator, termFaults, tileFaults, TileLayout } from '../../rules';
import type { Cells, RuleFault, RuleSet, RuleTile } from '../../rules';
import type { Sheet } from '../../sheet';
import { foldSeed } from '../../voxel/noise';
import { displayName, type Entity, type World } from '../../world';
import { getPath, numberOf } from '../../json/value';
import type { BuildRecord } from '../records';
import { BUILDER } from '../state';
import { isRuleLayer } from './layer';
import { cellsOfStack, paramsOf, pinReader, sourcesOf, valuesOfStack, type LayerReading } from './reading';

/** A `.rules` file as a build read it. */
export interface RulesFile {
  readonly path: string;
  readonly text: string;
  readonly rules: RuleSet;
}

interface Compiled {
  readonly evaluator: Evaluator;
  readonly layout: TileLayout;
}

const ROWS_PER_STEP = 16;

/** Layers that share a file differ in their settings. Past this many, the oldest is compiled again when needed. */
const MOST_KEPT = 16;
const compiled = new WeakMap<RuleSet, Map<string, Compiled>>();

/** One layer's rules, ready to run over what it reads now. */
export class LayerRun {
  readonly evaluator: Evaluator;
  readonly layout: TileLayout;
  readonly cells: Cells;
  readonly pins: CellPatch;
  readonly pinAt: ReturnType<typeof pinReader>;
  readonly isPinned?: (column: number, row: number) => boolean;
  private readonly except: Cells | undefined;

  /** `reading` must have a grid. */
  constructor(rules: RuleSet, layer: Entity, { grid, except, pins }: LayerReading) {
    const { groups, biomes, layer: drawLayer, opacity } = paramsOf(layer);
    const seed = foldSeed(numberOf(getPath(layer.components, [BUILDER, 'seed'])) ?? 0);
    const { cellSize } = gridOf(grid[0].components)!.codec.layout(grid[0].components);
    const [settings, style] = [
      { seed, groups, biomes },
      { cellSize, layer: drawLayer, opacity },
    ];
    if (!compiled.has(rules)) compiled.set(rules, new Map());
    const [known, key] = [compiled.get(rules)!, JSON.stringify([settings, style])];
    if (!known.has(key)) {
      if (known.size >= MOST_KEPT) known.delete(known.keys().next().value!);
      const evaluator = new Evaluator(rules, settings);
      known.set(key, { evaluator, layout: new TileLayout(evaluator, style) });
    }
    ({ evaluator: this.evaluator, layout: this.layout } = known.get(key)!);
    this.cells = cellsOfStack(grid);
    this.except = except.length > 0 ? cellsOfStack(except) : undefined;
    const pinAt = pinReader(pins);
    [this.pins, this.pinAt] = [pins, pinAt];
    this.isPinned = pinAt && ((column, row) => pinAt(column, row) !== undefined);
  }

  /** What the cells in `area` draw, wherever it lands. */
  tilesFrom(area: CellBounds): RuleTile[] {
    const { except } = this;
    const tiles: RuleTile[] = [];
    this.evaluator.run(
      this.cells,
      area,
      (tile) => tiles.push(tile),
      except && ((...cell) => !!except.at(...cell)),
    );
    return tiles;
  }

  /** Every tile that can land in `area`. */
  tilesFor({ left, top, right, bottom }: CellBounds): RuleTile[] {
    const by = this.layout.overhang;
    return this.tilesFrom({
      left: left - by.right,
      top: top - by.bottom,
      right: right + by.left,
      bottom: bottom + by.top,
    });
  }

  *records(kept?: readonly RuleTile[]): Steps<BuildRecord[]> {
    const tiles = kept ?? (yield* stage(0, 0.6, this.allTiles()));
    const parts = yield* stage(0.6, 1, this.layout.parts(tiles, this.cells, this.isPinned));
    return parts.map((part) => ({ ...part, key: part.name, disabled: false }));
  }

  private *allTiles(): Steps<RuleTile[]> {
    const { left, top, right, bottom } = this.cells;
    const tiles: RuleTile[] = [];
    for (let row = top; row < bottom; row += ROWS_PER_STEP) {
      yield (row - top) / (bottom - top);
      for (const tile of this.tilesFrom({ left, right, top: row, bottom: row + ROWS_PER_STEP }))
        tiles.push(tile);
    }
    return tiles;
  }
}

function refuse({ path, text }: RulesFile, code: string, fault: RuleFault | undefined): void {
  if (fault) throw new KilnError(code, fault.message, new DocumentLocator(text, path).placeOf(fault.path));
}

/** Throws unless the layer has a grid of square cells, with every value that the rules name. */
export function checkGrid(file: RulesFile, { grid }: LayerReading, source: Entity | undefined): void {
  if (grid.length === 0) {
    const cause = source
      ? `"${displayName(source)}" has no cells for the rules to read.`
      : 'These rules have no grid to read.';
    throw new KilnError('no-grid', `${cause} Put the layer under a value grid, or choose one as its Grid.`);
  }
  if (grid.some(({ components }) => gridOf(components)!.codec.layout(components).kind !== 'orthogonal'))
    throw new KilnError('no-grid', `Rules need square cells, which "${displayName(source!)}" does not have.`);
  const values = valuesOfStack(grid);
  refuse(file, 'rule-missing-value', termFaults(file.rules, values && ((name) => values.includes(name)))[0]);
}

export function checkTiles(file: RulesFile, sheet: Sheet | undefined): void {
  refuse(file, 'rule-missing-tile', tileFaults(file.rules, sheet)[0]);
}

/** Layers that have no output yet show no circle to the scene's readers, so their params are followed here. */
export function checkCircle(world: World, layer: Entity): void {
  const seen = new Set<Entity>();
  const visit = (chain: readonly Entity[]): void => {
    for (const source of Object.values(sourcesOf(world, chain.at(-1)!))) {
      if (!source || !isRuleLayer(source) || gridOf(source.components)) continue;
      if (source.handle === layer.handle) {
        const names = [...chain, layer].map(displayName).join(' → ');
        throw new KilnError('builder-circle', `Rule layers read each other in a circle: ${names}.`);
      }
      if (!seen.has(source) && seen.add(source)) visit([...chain, source]);
    }
  };
  visit([layer]);
}
