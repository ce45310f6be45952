/** A rule layer as a build: its file as an input, its run, and its stamp. */
import { KilnError, toProblem } from '../../base/problem';
import { checkLimit } from '../../base/limits';
import { finish, type Steps } from '../../base/steps';
import { BUILT_IN_COMPONENTS } from '../../components';
import type { Transaction } from '../../history';
import { widen, type RuleTile } from '../../rules';
import type { Handle } from '../../world';
import { ScriptCompiler } from '../compile';
import { InputReader, type BuildInputs } from '../inputs';
import type { BuildOutput, ParamSpec } from '../output';
import type { Target } from '../ownership';
import { reconcile } from '../reconcile';
import { SceneReader } from '../scene/reader';
import { SceneState } from '../scene/view';
import { writeStamp } from '../stamp';
import { BUILDER } from '../state';
import { ENTITY_PARAMS, LAYER_PARAMS } from './layer';
import { paramsOf, readLayer, RULES_QUERY, sourcesOf } from './reading';
import { checkCircle, checkGrid, checkTiles, LayerRun } from './run';

const PARAMS = Object.entries(LAYER_PARAMS.fields).map(([name, field]) => ({ name, field }) as ParamSpec);

export function* runRuleLayer(inputs: BuildInputs, scene: SceneReader): Steps<BuildOutput> {
  const { target, state } = scene.view;
  const { world, sources } = state;
  const file = inputs.rules!;
  const common = { inputs, params: PARAMS, logs: [], stacks: [], seconds: 0 };
  try {
    noteReads(scene);
    checkCircle(world, target);
    const reading = readLayer(world, target);
    checkGrid(file, reading, sourcesOf(world, target).grid);
    if (sources.sheetOf) checkTiles(file, sources.sheetOf(file.rules.texture));
    const run = new LayerRun(file.rules, target, reading);
    const { left, top, right, bottom } = widen(run.cells, run.layout.overhang);
    checkLimit('tiles', (right - left) * (bottom - top));
    return { ...common, records: yield* run.records() };
  } catch (error) {
    if (!(error instanceof KilnError)) throw error;
    return { ...common, records: [], problem: toProblem(error) };
  }
}

/** Throws if a param names no entity. */
function noteReads(scene: SceneReader): void {
  scene.digestOf(RULES_QUERY);
  const params = paramsOf(scene.view.target);
  for (const name of ENTITY_PARAMS)
    if (params[name] !== '' && scene.view.select(`ref:${params[name]}`).length === 0)
      scene.param(name, params[name]);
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
): LayerRun {
  const layer = tx.world.get(handle) as Target;
  const reader = new InputReader(new ScriptCompiler(() => rulesText), (source) => source);
  const { rules: file, hash, source } = reader.read(layer.components[BUILDER]);
  const scene = new SceneReader(new SceneState(tx.world, { registry: BUILT_IN_COMPONENTS }), layer);
  noteReads(scene);
  const reading = readLayer(tx.world, layer);
  checkGrid(file!, reading, sourcesOf(tx.world, layer).grid);
  const run = new LayerRun(file!.rules, layer, reading);
  reconcile(tx, finish(run.records(tiles)), handle, layer.id, { source });
  writeStamp(tx, handle, { hash, prefabs: new Map(), reads: scene.reads });
  return run;
}
