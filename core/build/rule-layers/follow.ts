/**
 * Rule layers follow a hand edit inside its own transaction, so the art is under the brush at once and is undone
 * with the stroke. Only a layer that was up to date does so, and only round the cells that changed; it is then stamped
 * as a run would stamp it. Any other layer is left to the ordinary rebuild, which also reports what is wrong with it.
 */
import { KilnError } from '../../base/problem';
import { cellPatch, cellRuns, diffCells, gridOf, withCellsOf, withoutCells } from '../../fields';
import { tilemapCodec } from '../../fields/tilemap';
import { areaCells, blockArea, joinSpans, spansWhere, subtractArea, type Span } from '../../grid';
import type { Transaction } from '../../history';
import { isEmptyObject } from '../../json/value';
import { BASE_MAP, widen } from '../../rules';
import type { Entity, EntityChange, Handle } from '../../world';
import type { InputReader } from '../inputs';
import { targetById, type Target } from '../ownership';
import { reconcile } from '../reconcile';
import { savedRead } from '../scene/reader';
import { BUILDER, readState, updateState } from '../state';
import { baseMapOf, isRuleLayer, PINNED_CELLS, pinnedCells } from './layer';
import { LayerPatch } from './patch';
import {
  answerOf,
  RULES_ASPECT,
  readLayer,
  shapeOfStack,
  sourcesOf,
  stackOf,
  valuesOfStack,
  type LayerReading,
} from './reading';
import { checkGrid, LayerRun } from './run';
import { carrySummary } from './summary';

type Changes = ReadonlyMap<Handle, EntityChange>;

/** Comes after `noteHandEdits`, which has pinned what was painted on a layer. `targets` are those of the document. */
export function followRuleLayers(
  tx: Transaction,
  targets: () => readonly string[],
  inputs: InputReader,
): void {
  const { world } = tx;
  const paints = ({ before, after }: EntityChange): boolean =>
    !!before && !!after && before.components !== after.components && !!gridOf(after.components);
  if (!tx.changes().some(paints)) return;
  const seen = new Set<string | undefined>();
  const follow = (id: string | undefined): void => {
    const layer = seen.has(id) ? undefined : targetById(world, id);
    seen.add(id);
    if (!layer || !isRuleLayer(layer)) return;
    for (const source of Object.values(sourcesOf(world, layer))) follow(source?.id);
    // The eraser returns cells to the rules.
    const erased = cellRuns(pinnedCells(layer.editor)).filter(({ value }) => value === '');
    if (erased.length > 0) unpinCells(tx, layer.handle, erased);
    if (layer.link) {
      // A run for an instance does more than this file knows of, so it is asked for by spoiling the stamp.
      if (erased.length > 0)
        updateState(
          tx,
          layer.handle,
          (state) => (state.reads = new Map([...state.reads.keys()].map((query) => [query, '']))),
        );
      return;
    }
    try {
      tx.whole(() => followLayer(tx, targetById(world, id)!, erased, inputs));
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
    }
  };
  targets().forEach(follow);
}

export function unpinCells(tx: Transaction, layer: Handle, cells: readonly Span[]): void {
  const taken = cellPatch(Array.from(areaCells(cells), ([column, row]) => [column, row, ''] as const));
  const value = withoutCells(pinnedCells(tx.world.get(layer).editor), taken);
  updateState(tx, layer, ({ pins }) => {
    if (isEmptyObject(value)) pins.get(BASE_MAP)?.delete(PINNED_CELLS);
    else pins.get(BASE_MAP)!.set(PINNED_CELLS, { value });
  });
}

function followLayer(tx: Transaction, layer: Target, erased: readonly Span[], inputs: InputReader): void {
  const { world } = tx;
  const changes: Changes = new Map(tx.changes().map((change) => [change.handle, change]));
  const [was, now] = [readingBefore(tx, layer, changes), readLayer(world, layer)];
  if (!was) return;
  const changed = [
    ...changedCells(was.grid, now.grid, changes),
    ...changedCells(was.except, now.except, changes),
  ];
  const [wasPinned, isPinned] = [was, now].map(({ pins }) => joinSpans(cellRuns(pins)));
  const repinned = [...erased, ...subtractArea(isPinned, wasPinned)];
  const sameShape = shapeOfStack(was.grid) === shapeOfStack(now.grid);
  const sameValues = String(valuesOfStack(was.grid)) === String(valuesOfStack(now.grid));
  if (changed.length === 0 && repinned.length === 0 && sameShape && sameValues) return;

  const { rules: file, hash, source } = inputs.read(layer.components[BUILDER]);
  const saved = readState(layer.editor);
  const [query, answer] = savedRead(RULES_ASPECT, layer, answerOf(was));
  if (saved.hash !== hash || saved.reads.get(query) !== answer) return;
  if (!sameShape || !sameValues) checkGrid(file!, now, sourcesOf(world, layer).grid);
  const run = new LayerRun(file!.rules, layer, now);
  const unpinned = subtractArea(wasPinned, isPinned).length > 0;
  const patch =
    sameShape && !(unpinned && hasGrown(baseMapOf(world, layer), run)) && new LayerPatch(tx, layer, run);
  if (patch) {
    patch.cover(changed);
    patch.restore(repinned);
  }
  if (!patch || !patch.apply()) reconcile(tx, run.records(), layer.handle, layer.id, { source });
  else if (unpinned && isPinned.length === 0) dropPaintedSprites(tx, baseMapOf(world, layer)!, run);
  updateState(
    tx,
    layer.handle,
    (state) => (state.reads = new Map([...state.reads, savedRead(RULES_ASPECT, layer, answerOf(now))])),
  );
}

/** Undefined if the edit has changed the layer's own settings. */
function readingBefore({ world }: Transaction, layer: Target, changes: Changes): LayerReading | undefined {
  const earlier = (entity: Entity | undefined): Entity | undefined =>
    entity && (changes.has(entity.handle) ? changes.get(entity.handle)!.before : entity);
  const childrenOf = ({ handle }: Entity): Entity[] => [
    ...Array.from(world.childrenOf(handle), (child) => world.get(child)).filter(
      (child) => !changes.has(child.handle),
    ),
    ...[...changes.values()].flatMap(({ before }) => (before?.parent === handle ? [before] : [])),
  ];
  const before = earlier(layer);
  if (before?.components[BUILDER] !== layer.components[BUILDER] || before.parent !== layer.parent)
    return undefined;
  const { grid, except } = sourcesOf(world, layer);
  return {
    grid: stackOf(earlier(grid), childrenOf),
    except: stackOf(earlier(except), childrenOf),
    pins: pinnedCells(before.editor),
  };
}

function changedCells(was: readonly Entity[], now: readonly Entity[], changes: Changes): Span[] {
  const [old, current] = [was, now].map(
    (stack) => new Map(stack.map(({ handle, components }) => [handle, components])),
  );
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((handle): Span[] => {
    const [before, after] = [old.get(handle), current.get(handle)];
    if (before === after) return [];
    if (before && after && gridOf(before)!.codec === gridOf(after)!.codec) {
      const change = diffCells(before, after, changes.get(handle)?.patches);
      carrySummary(before, after, change);
      return change ? [...cellRuns(change.value), ...cellRuns(change.was)] : [];
    }
    return [before, after].flatMap((components) => {
      const grid = components && gridOf(components);
      if (!grid) return [];
      const block = {
        column: grid.left,
        row: grid.top,
        columns: grid.right - grid.left,
        rows: grid.bottom - grid.top,
      };
      return blockArea(block).flatMap((span) => spansWhere(span, (...cell) => grid.at(...cell) !== ''));
    });
  });
}

/** Whether tiles painted past its edge have widened the back map. */
function hasGrown(base: Entity | undefined, { cells, layout }: LayerRun): boolean {
  const [grid, bounds] = [base && gridOf(base.components), widen(cells, layout.overhang)];
  return !grid || Object.entries(bounds).some(([edge, at]) => grid[edge as keyof typeof bounds] !== at);
}

/** With the last pin, the palette loses the sprites that only the author painted. */
function dropPaintedSprites(tx: Transaction, base: Entity, { layout }: LayerRun): void {
  const { left, top } = gridOf(base.components)!;
  const plain = layout.mapPart(
    BASE_MAP,
    { band: layout.base, cells: new Map() },
    { left, top, right: left, bottom: top },
  );
  const encoding = { ...tilemapCodec.encoding, [tilemapCodec.key]: ['palette'] };
  tx.restate(base.handle, {
    ...base,
    components: withCellsOf(base.components, plain.components, { ...tilemapCodec, encoding }),
  });
}
