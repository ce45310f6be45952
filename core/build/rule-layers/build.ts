/** A rule layer as a build: its file as an input, its run, and its stamp. */
import { KilnError, toProblem } from '../../base/problem';
import { checkLimit } from '../../base/limits';
import type { Transaction } from '../../history';
import { widen, type RuleTile } from '../../rules';
import type { Handle } from '../../world';
import { ScriptCompiler } from '../compile';
import { InputReader, type BuildInputs } from '../inputs';
import type { BuildOutput, ParamSpec } from '../output';
import type { Target } from '../ownership';
import { reconcile } from '../reconcile';
import type { BuildRecord } from '../records';
import { savedRead, type Reads, type SceneReader } from '../scene/reader';
import { writeStamp } from '../stamp';
import { BUILDER } from '../state';
import { LAYER_PARAMS } from './layer';
import { answerOf, paramsOf, readLayer, RULES_ASPECT, sourcesOf, type LayerReading } from './reading';
import { checkCircle, checkGrid, checkTiles, LayerRun } from './run';

const PARAMS = Object.entries(LAYER_PARAMS.fields).map(([name, field]) => ({ name, field }) as ParamSpec);

export function runRuleLayer(inputs: BuildInputs, scene: SceneReader): BuildOutput {
  const { target, state } = scene.view;
  const { world, sources } = state;
  const file = inputs.rules!;
  const common = { inputs, params: PARAMS, logs: [], stacks: [], seconds: 0 };
  try {
    scene.read(RULES_ASPECT, target);
    checkCircle(world, target);
    const params = paramsOf(target);
    const source = sourcesOf(world, target);
    for (const name of ['grid', 'except'] as const) {
      if (params[name] !== '' && (!source[name] || scene.view.isOwnOutput(source[name].id!)))
        scene.param(name, params[name]);
    }
    const reading = readLayer(world, target);
    checkGrid(file, reading, source.grid);
    if (sources.sheetOf) checkTiles(file, sources.sheetOf(file.rules.texture));
    const run = new LayerRun(file.rules, target, reading);
    const { left, top, right, bottom } = widen(run.cells, run.layout.overhang);
    checkLimit('tiles', (right - left) * (bottom - top));
    return { ...common, records: run.records() };
  } catch (error) {
    if (!(error instanceof KilnError)) throw error;
    return { ...common, records: [], problem: toProblem(error) };
  }
}

/** What a run over this reading saves with its layer. */
export function readsFor(layer: Target, reading: LayerReading): Reads {
  return new Map([savedRead(RULES_ASPECT, layer, answerOf(reading))]);
}

export function landRecords(
  tx: Transaction,
  layer: Target,
  records: readonly BuildRecord[],
  source: string,
): void {
  reconcile(tx, records, layer.handle, layer.id, { source });
}

/**
 * Gives a layer its output without a session, as an import does. With `tiles` it holds those in place of its rules'
 * own, and is up to date all the same: they stay until a stroke comes near them, or the layer is rebuilt.
 */
export function bakeRuleLayer(
  tx: Transaction,
  handle: Handle,
  rulesText: string,
  tiles?: readonly RuleTile[],
): void {
  const layer = tx.world.get(handle) as Target;
  const reader = new InputReader(new ScriptCompiler(() => rulesText), (source) => source);
  const { rules: file, hash, source } = reader.read(layer.components[BUILDER]);
  const reading = readLayer(tx.world, layer);
  checkGrid(file!, reading, sourcesOf(tx.world, layer).grid);
  landRecords(tx, layer, new LayerRun(file!.rules, layer, reading).records(tiles), source);
  writeStamp(tx, handle, { hash, prefabs: new Map(), reads: readsFor(layer, reading) });
}
