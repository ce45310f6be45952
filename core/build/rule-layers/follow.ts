/**
 * Rule layers follow a hand edit inside its own transaction, so the art is under the brush at once and is undone
 * with the stroke. Only a layer that was up to date does so, and only round the cells that changed; it is then stamped
 * as a run would stamp it. Any other layer is left to the ordinary rebuild, which also reports what is wrong with it.
 *
 * A layer that shows its prefab's tiles first takes a copy of them, and gives that up once the two read the same again.
 */
import { KilnError } from '../../base/problem';
import { finish } from '../../base/steps';
import { cellRuns, gridOf, overlayCells, runsPatch, withoutCells, type CellRun } from '../../fields';
import { joinSpans, renumber, subtractArea, type Cell, type Span } from '../../grid';
import type { Transaction } from '../../history';
import { isEmptyObject, jsonEqual } from '../../json/value';
import { buildsForInstance } from '../../prefab/builds';
import { BASE_MAP } from '../../rules';
import type { EntityChange, Handle } from '../../world';
import type { BuildContext } from '../execute';
import { giveBack, inheritedBy, inPrefab, mayInherit } from '../instances';
import { Landing } from '../landing';
import { targetById, type Target } from '../ownership';
import type { BuildRecord } from '../records';
import { isCurrent, sameReads, stampOf, writeStamp } from '../stamp';
import { BUILDER, editsAt, readState, updateState } from '../state';
import { changedCells, readingBefore, type Changes } from './changes';
import { baseMapOf, isRuleLayer, PINNED_CELLS, pinnedCells, ruleLayerOf } from './layer';
import { keptRecords, LayerPatch } from './patch';
import {
  answerOf,
  cellsOfStack,
  layoutOfStack,
  readLayer,
  readsOf,
  sourcesOf,
  valuesOfStack,
} from './reading';
import { checkGrid, LayerRun } from './run';

/** Comes after `noteHandEdits`, which has pinned what was painted on a layer. `targets` are those of the document. */
export function followRuleLayers(
  tx: Transaction,
  targets: () => readonly string[],
  context: () => BuildContext,
): void {
  const { world } = tx;
  const paints = ({ before, after }: EntityChange): boolean =>
    !!before &&
    !!after &&
    ((before.components !== after.components && !!gridOf(after.components)) ||
      (isRuleLayer(after) && !jsonEqual(pinnedCells(before.editor), pinnedCells(after.editor))));
  if (!tx.changes().some(paints)) return;
  const seen = new Set<string | undefined>();
  const follow = (id: string | undefined): void => {
    const layer = seen.has(id) ? undefined : targetById(world, id);
    seen.add(id);
    if (!layer || !isRuleLayer(layer)) return;
    for (const source of Object.values(sourcesOf(world, layer))) follow(source?.id);
    const erased = unpinErased(tx, layer.handle);
    try {
      tx.whole(() => followLayer(tx, layer.handle, erased, context));
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
    }
  };
  targets().forEach(follow);
}

/** Pins what a stroke paints on a layer's back map, also where that map had the tile already and so does not change. */
export function pinCells(tx: Transaction, map: Handle, runs: readonly CellRun[], origin: Cell): void {
  const { world } = tx;
  const layer = ruleLayerOf(world, world.get(map));
  const tiles =
    layer && baseMapOf(world, layer)?.handle === map ? runs.filter(({ value }) => value !== '') : [];
  if (tiles.length === 0) return;
  const value = overlayCells(pinnedCells(layer!.editor), runsPatch(renumber(tiles, origin)));
  if (!jsonEqual(value, pinnedCells(layer!.editor)))
    updateState(tx, layer!.handle, ({ pins }) => editsAt(pins, BASE_MAP).set(PINNED_CELLS, { value }));
}

export function unpinCells(tx: Transaction, layer: Handle, cells: readonly Span[]): void {
  const taken = runsPatch(joinSpans(cells).map((span) => ({ ...span, value: '' })));
  const value = withoutCells(pinnedCells(tx.world.get(layer).editor), taken);
  updateState(tx, layer, ({ pins }) => {
    if (isEmptyObject(value)) pins.get(BASE_MAP)?.delete(PINNED_CELLS);
    else pins.get(BASE_MAP)!.set(PINNED_CELLS, { value });
  });
}

/** The eraser returns cells to the rules. */
function unpinErased(tx: Transaction, layer: Handle): Span[] {
  const erased = cellRuns(pinnedCells(tx.world.get(layer).editor)).filter(({ value }) => value === '');
  if (erased.length > 0) unpinCells(tx, layer, erased);
  return erased;
}

function followLayer(tx: Transaction, handle: Handle, erased: Span[], context: () => BuildContext): void {
  const { world } = tx;
  const layer = (): Target => world.get(handle) as Target;
  const changes: Changes = new Map(tx.changes().map((change) => [change.handle, change]));
  const was = readingBefore(world, layer(), changes);
  if (!was) return;
  let now = readLayer(world, layer());
  const changed = (['grid', 'except'] as const).flatMap((name) =>
    changedCells(was[name], now[name], changes),
  );
  const [base, answer] = [baseMapOf(world, layer()), answerOf(was)];
  const isPainted = !!base && changes.has(base.handle);
  if (changed.length === 0 && erased.length === 0 && !isPainted && answer === answerOf(now)) return;

  const { inputs: reader, prefabs } = context();
  const inputs = reader.read(layer().components[BUILDER]);
  const origin = inPrefab(world, layer());
  const inherited = origin && inheritedBy(origin).state;
  const isHeir = !!inherited && !buildsForInstance(layer().editor);
  const stamp = isHeir ? inherited : readState(layer().editor);
  if (
    !isCurrent(stamp, inputs, prefabs, isHeir ? undefined : origin) ||
    !sameReads(stamp.reads, readsOf(answer))
  )
    return;
  const sameLayout = layoutOfStack(was.grid) === layoutOfStack(now.grid);
  if (!sameLayout || String(valuesOfStack(was.grid)) !== String(valuesOfStack(now.grid)))
    checkGrid(inputs.rules!, now, sourcesOf(world, layer()).grid);

  const output = { inputs, records: [], stacks: [], logs: [], seconds: 0 };
  const land = (records: readonly BuildRecord[]): void =>
    new Landing(
      tx,
      reader,
      prefabs,
      (id) => (id === layer().id ? { ...output, records } : undefined),
      () => false,
    ).land(layer());
  if (isHeir) {
    const { entities } = origin!.root.instance.prefab.tree;
    const parts = [...origin!.baked.output].map(([key, name]) => [name, entities.get(key)!] as const);
    land(keptRecords(parts, origin!.base));
    erased = unpinErased(tx, handle);
    now = readLayer(world, layer());
  }

  const run = new LayerRun(inputs.rules!.rules, layer(), now);
  const patch = new LayerPatch(tx, layer(), run, origin && inheritedBy(origin));
  if (sameLayout && patch.isPossible) {
    const [wasPinned, isPinned] = [was, now].map(({ pins }) => joinSpans(cellRuns(pins)));
    patch.cover(changed, cellsOfStack(was.grid));
    patch.restore([...erased, ...subtractArea(isPinned, wasPinned)]);
    patch.apply(land, { lostLastPin: wasPinned.length > 0 && isPinned.length === 0 });
  } else land(finish(run.records()));

  const reads = readsOf(answerOf(now));
  writeStamp(tx, handle, { ...stampOf(output, prefabs, origin), reads });
  if (inherited && sameReads(reads, inherited.reads) && mayInherit(world, layer())) giveBack(tx, handle);
}
