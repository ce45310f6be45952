import { toProblem, type Problem } from '../base/problem';
import { finish, type Steps } from '../base/steps';
import type { Json } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import { CallError, recordsOf } from './calls';
import { CheckedPayloads } from './checked-payloads';
import type { Program } from './compile';
import { explain, placeOf, placesOf, shortStack, type ScriptPlace } from './failures';
import type { BuildInputs, InputReader } from './inputs';
import type { BuildLog, BuildOutput, ParamSpec } from './output';
import { describeParams, ParamError } from './params';
import { Calls } from './read-calls';
import { runRuleLayer } from './rule-layers/build';
import { failureOf, type Cancellation, type Sandbox, type SandboxJob } from './sandbox';
import type { SceneReader } from './scene/reader';
import type { SceneSources } from './scene/view';
import { paramPlace } from './syntax';

/** What the builders of one document are read from and run in. */
export interface BuildContext extends SceneSources {
  readonly sandbox: Sandbox;
  readonly inputs: InputReader;
  readonly prefabs: PrefabLibrary;
  /** Lets the editor answer meanwhile. */
  inTurns?<T>(steps: Steps<T>): Promise<T>;
}

export interface RunOptions {
  /** The scene as the target sees it. */
  readonly scene: SceneReader;
  /** The target's last run, whose payloads need not be checked again. */
  readonly previous?: BuildOutput;
  readonly cancellation?: Cancellation;
}

/** So many calls are traced in every run, which spares a small builder a second one. A large one needs that anyway. */
const TRACED_CALLS = { small: 200, large: 20 };

/** Where the record with this key was spawned. */
export function spawnPlace({ inputs, records, stacks }: BuildOutput, key: string): ScriptPlace | undefined {
  return placesOf(inputs.program, stacks[records.findIndex((record) => record.key === key)] ?? '')[0];
}

/** Runs one builder for one target, and checks what comes back. Undefined if it was cancelled. */
export async function execute(
  context: BuildContext,
  inputs: BuildInputs,
  options: RunOptions,
): Promise<BuildOutput | undefined> {
  const output = inputs.rules
    ? await inTurns(context, options, runRuleLayer(inputs, options.scene))
    : await runScript(context, inputs, options);
  const { reads, view } = options.scene;
  return output && reads.size > 0 ? { ...output, reading: { target: view.target.id, reads } } : output;
}

async function runScript(
  context: BuildContext,
  inputs: BuildInputs,
  options: RunOptions,
): Promise<BuildOutput | undefined> {
  const { scene, cancellation } = options;
  const { program } = inputs;
  const job = jobOf(inputs, options.previous);
  const result = await context.sandbox.run(job, cancellation, scene.reply);
  if (cancellation?.cancelled || result.failure?.kind === 'cancelled') return undefined;

  const logs = result.logs.map(({ level, text, stack }): BuildLog => ({
    level: level === 'warn' || level === 'error' ? level : 'log',
    text,
    ...(level === 'table' && { table: true }),
    ...placeOf(program, stack),
  }));
  const { seconds, work, drawings, failure } = result;
  const common = { inputs, logs, seconds, work, drawings };
  let params: ParamSpec[] | undefined;
  let stacks: string[] = [];
  try {
    if (result.declared !== undefined) params = describeParams(JSON.parse(result.declared) as Json);
    if (failure) throw explain(failure, inputs);
    const calls = new Calls(result.output!, (inputs.limits.memoryMb / 2) * 2 ** 20);
    const { isPlain } = calls;
    if (job.isTrusted && !isPlain) return runScript(context, inputs, { ...options, previous: undefined });
    stacks = calls.stacks;
    if (inputs.trace) return { ...common, params, stacks, records: [] };
    const payloads = new CheckedPayloads(calls.lines, context.registry, options.previous?.payloads);
    const steps = recordsOf(calls, payloads);
    const records = await inTurns(context, options, steps);
    if (cancellation?.cancelled) return undefined;
    if (!records) throw explain(failureOf('memory'), inputs);
    return { ...common, params, stacks, records, payloads, isPlain };
  } catch (error) {
    if (error instanceof CallError && error.index >= job.tracedCalls && !inputs.trace) {
      const traced = await runScript(context, { ...inputs, trace: true }, options);
      if (!traced) return undefined;
      stacks = [...traced.stacks];
    }
    const stack = (error instanceof CallError ? stacks[error.index] : failure?.stack) ?? '';
    return { ...common, params, problem: problemOf(error, program, stack), stacks: [], records: [] };
  }
}

/** Undefined if it was cancelled. */
async function inTurns<T>(
  context: BuildContext,
  { cancellation }: RunOptions,
  steps: Steps<T>,
): Promise<T | undefined> {
  return context.inTurns ? context.inTurns(until(cancellation, steps)) : finish(steps);
}

function* until<T>(cancellation: Cancellation | undefined, steps: Steps<T>): Steps<T | undefined> {
  for (let step = steps.next(); !cancellation?.cancelled; step = steps.next()) {
    if (step.done) return step.value;
    yield;
  }
}

function jobOf({ program, params, seed, limits, trace }: BuildInputs, previous?: BuildOutput): SandboxJob {
  const indices = new Map(program.modules.map(({ path }, index) => [path, index]));
  const modules = program.modules.map(({ code, bytes, imports }) => ({
    code,
    bytes,
    imports: Object.fromEntries(Object.entries(imports).map(([name, path]) => [name, indices.get(path)!])),
  }));
  const wasLarge = previous && previous.records.length > TRACED_CALLS.small;
  const tracedCalls = trace ? limits.entities : TRACED_CALLS[wasLarge ? 'large' : 'small'];
  return {
    script: program.entry,
    modules,
    params,
    seed,
    limits,
    tracedCalls,
    isTrusted: wasLarge && previous.isPlain,
  };
}

function problemOf(error: unknown, program: Program, stack: string): Problem {
  const [{ path, source }] = program.modules;
  const declaration = error instanceof ParamError ? paramPlace(path, source, error.param) : undefined;
  const problem = toProblem(error, { ...placeOf(program, stack), ...declaration });
  // A param's entity is the target's business, and nothing is wrong with the script.
  if (problem.code?.startsWith('param-entity'))
    return { ...problem, file: undefined, line: undefined, column: undefined };
  return declaration || stack === '' ? problem : { ...problem, stack: shortStack(program, stack) };
}
