/** What a rule layer reads of the scene. It is saved as one query that names no entity, so a copy is up to date too. */
import { valueGrid } from '../../components';
import {
  cellRuns,
  gridOf,
  overlayCells,
  type CellBounds,
  type CellPatch,
  type CellRun,
  type CellValue,
} from '../../fields';
import { joinSpans, spanFrom } from '../../grid';
import { getPath } from '../../json/value';
import type { Cells } from '../../rules';
import type { Entity, World } from '../../world';
import { instanceRootOf, resolveEntityReference } from '../../prefab';
import { buildsIn } from '../../prefab/builds';
import { digest } from '../keys';
import type { Reads } from '../scene/reader';
import type { SceneView } from '../scene/view';
import { BUILDER } from '../state';
import { layerParams, pinnedCells, type LayerParams } from './layer';
import { summaryOf } from './summary';

export const RULES_ASPECT = 'rules';
export const RULES_QUERY = `${RULES_ASPECT} self:`;

/** A stack is the grids of one entity, from back to front: its own, or else those of its children. */
export interface LayerReading {
  readonly grid: readonly Entity[];
  readonly except: readonly Entity[];
  readonly pins: CellPatch;
}

export function paramsOf({ components }: Entity): LayerParams {
  return layerParams(getPath(components, [BUILDER, 'params']));
}

/** The entities that a layer's params name, as far as they are there. */
export function sourcesOf(world: World, layer: Entity): { grid?: Entity; except?: Entity } {
  const { grid, except } = paramsOf(layer);
  const named = (reference: string): Entity | undefined => {
    const handle = reference === '' ? undefined : resolveEntityReference(world, layer.handle, reference);
    return handle === undefined ? undefined : world.get(handle);
  };
  const parent = layer.parent === undefined ? undefined : world.get(layer.parent);
  const usual = gridOf(layer.components) ? layer : parent;
  return { grid: grid === '' ? usual : named(grid), except: named(except) };
}

export function stackOf(
  source: Entity | undefined,
  childrenOf: (parent: Entity) => readonly Entity[],
): Entity[] {
  if (!source) return [];
  if (gridOf(source.components)) return [source];
  return childrenOf(source)
    .filter(({ components }) => gridOf(components))
    .sort((a, b) => (a.id! < b.id! ? -1 : 1));
}

/** In an instance, a layer has its prefab's pins under its own. */
export function pinsOn(world: World, { handle, link, editor }: Entity): CellPatch {
  const prefab = link && instanceRootOf(world, handle)?.instance.prefab;
  const inherited = (prefab && buildsIn(prefab).byTarget.get(link.key)?.editors) ?? [];
  return [...inherited, editor].map(pinnedCells).reduce(overlayCells);
}

export function readLayer(world: World, layer: Entity): LayerReading {
  const childrenOf = ({ handle }: Entity): Entity[] =>
    handle === layer.handle ? [] : Array.from(world.childrenOf(handle), (child) => world.get(child));
  const { grid, except } = sourcesOf(world, layer);
  return {
    grid: stackOf(grid, childrenOf),
    except: stackOf(except, childrenOf),
    pins: pinsOn(world, layer),
  };
}

/** Of these layers, the ones that read the grid. */
export function readersOf(world: World, layers: readonly Entity[], { handle }: Entity): Entity[] {
  return layers.filter((layer) => readLayer(world, layer).grid.some((grid) => grid.handle === handle));
}

/** A stack as one grid, in which each cell shows its front value. */
export function cellsOfStack(stack: readonly Entity[]): Cells {
  const grids = stack.map(({ components }) => gridOf(components)!).reverse();
  if (grids.length === 1) return grids[0];
  const edge = (name: keyof CellBounds, pick: typeof Math.min): number =>
    grids.length > 0 ? pick(...grids.map((grid) => grid[name])) : 0;
  const [left, top] = [edge('left', Math.min), edge('top', Math.min)];
  const [right, bottom] = [edge('right', Math.max), edge('bottom', Math.max)];
  return {
    ...{ left, top, right, bottom },
    at(column, row) {
      if (column < left || column >= right || row < top || row >= bottom) return undefined;
      for (const grid of grids) {
        const value = grid.at(column, row);
        if (value) return value;
      }
      return '';
    },
  };
}

/** Where this changes, every tile does. */
export function layoutOfStack(stack: readonly Entity[]): string {
  const layout = stack[0] && gridOf(stack[0].components)!.codec.layout(stack[0].components);
  return [layout?.kind, layout?.cellSize].join();
}

/** Undefined unless the stack is of value grids. */
export function valuesOfStack(stack: readonly Entity[]): string[] | undefined {
  const grids = stack.map(({ components }) => valueGrid.of(components));
  return grids.every(Boolean)
    ? [...new Set(grids.flatMap((grid) => Object.keys(grid!.values)))].sort()
    : undefined;
}

const pinned = new WeakMap<CellPatch, { runs: CellRun[]; digest: string }>();

function pinsOf(pins: CellPatch): { runs: CellRun[]; digest: string } {
  if (!pinned.has(pins)) {
    const runs = cellRuns(pins);
    const area = joinSpans(runs).map(({ row, first, last }) => [row, first, last]);
    pinned.set(pins, { runs, digest: digest(area.join(' ')) });
  }
  return pinned.get(pins)!;
}

/** Answers with the tile that a cell is pinned to. Undefined if none is. */
export function pinReader(
  pins: CellPatch,
): ((column: number, row: number) => CellValue | undefined) | undefined {
  const { runs } = pinsOf(pins);
  if (runs.length === 0) return undefined;
  return (column, row) => {
    const run = runs.at(spanFrom(runs, [column, row]));
    return run?.row === row && run.first <= column ? run.value : undefined;
  };
}

/** Equal for two readings that give the same tiles. */
export function answerOf({ grid, except, pins }: LayerReading): string {
  const { left, top, right, bottom } = cellsOfStack(grid);
  const sums = (stack: readonly Entity[]): number[][] =>
    stack.map(({ components }) => summaryOf(components)).map(({ low, high }) => [low, high]);
  return JSON.stringify([
    [left, top, right, bottom, layoutOfStack(grid)].join(),
    valuesOfStack(grid),
    sums(grid),
    sums(except),
    pinsOf(pins).digest,
  ]);
}

/** What a layer saves for this answer. */
export function readsOf(answer: string): Reads {
  return new Map([[RULES_QUERY, digest(JSON.stringify([answer]))]]);
}

/** The answer of the aspect. The view is shown all that was read, so that it knows whose output that is. */
export function layerAnswer(layer: Entity, view: SceneView): string {
  const { world } = view.state;
  const { grid, except } = paramsOf(layer);
  for (const reference of [grid, except]) if (reference !== '') view.select(`ref:${reference}`);
  for (const source of Object.values(sourcesOf(world, layer))) {
    if (source) view.select(`${gridOf(source.components) ? 'id' : 'children'}:${source.id}`);
  }
  return answerOf(readLayer(world, layer));
}
