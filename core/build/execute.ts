import { KilnError, toProblem, type Place, type Problem } from '../base/problem';
import type { Json } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import { CallError, recordsOf, type Call } from './calls';
import { originalPlace, type Program } from './compile';
import type { BuildInputs, InputReader } from './inputs';
import type { BuildLog, BuildOutput, ParamSpec } from './output';
import { describeParams, ParamError } from './params';
import { runRuleLayer } from './rule-layers/build';
import { framesOf, type BuildLimits, type Cancellation, type Sandbox, type SandboxFailure } from './sandbox';
import type { SceneReader } from './scene/reader';
import type { SceneSources } from './scene/view';
import { loopNear, paramPlace } from './syntax';

/** What the builders of one document are read from and run in. */
export interface BuildContext extends SceneSources {
  readonly sandbox: Sandbox;
  readonly inputs: InputReader;
  readonly prefabs: PrefabLibrary;
}

export interface RunOptions {
  /** The scene as the target sees it. */
  readonly scene: SceneReader;
  /** The target's last run, if that read the scene. */
  readonly previous?: BuildOutput;
  readonly cancellation?: Cancellation;
}

export type ScriptPlace = Required<Omit<Place, 'entity'>>;

const RAISE = 'If it really needs more, raise its limits in the inspector.';

/** The places in the scripts that a stack passes through, innermost first. */
export function placesOf({ modules }: Program, stack: string): ScriptPlace[] {
  return framesOf(stack).flatMap(({ module, line, column }) =>
    module in modules ? [originalPlace(modules[module], line, column)] : [],
  );
}

/** Where the record with this key was spawned. */
export function spawnPlace({ inputs, records, stacks }: BuildOutput, key: string): ScriptPlace | undefined {
  return placesOf(inputs.program, stacks[records.findIndex((record) => record.key === key)] ?? '')[0];
}

export function tooManyEntities(limit: number): string {
  return `The builder made more than ${limit.toLocaleString('en')} entities and was stopped. ${RAISE}`;
}

export function tooSlow(seconds: number): string {
  return `The builder ran for more than ${seconds} s and was stopped. Is a loop endless? ${RAISE}`;
}

/** Runs one builder for one target, and checks what comes back. Undefined if it was cancelled. */
export async function execute(
  context: BuildContext,
  inputs: BuildInputs,
  options: RunOptions,
): Promise<BuildOutput | undefined> {
  const output = inputs.rules
    ? runRuleLayer(inputs, options.scene)
    : await runScript(context, inputs, options);
  const { reads, view } = options.scene;
  return output && reads.size > 0 ? { ...output, reading: { target: view.target.id, reads } } : output;
}

async function runScript(
  { sandbox, registry }: BuildContext,
  inputs: BuildInputs,
  { scene, cancellation }: RunOptions,
): Promise<BuildOutput | undefined> {
  const { program, seed, limits } = inputs;
  const indices = new Map(program.modules.map(({ path }, index) => [path, index]));
  const modules = program.modules.map(({ code, imports }) => ({
    code,
    imports: Object.fromEntries(Object.entries(imports).map(([name, path]) => [name, indices.get(path)!])),
  }));
  const result = await sandbox.run(
    { modules, params: inputs.params, seed, limits },
    cancellation,
    scene.reply,
  );
  if (cancellation?.cancelled || result.failure?.kind === 'cancelled') return undefined;

  const placeOf = (stack: string): Place =>
    placesOf(program, stack)[0] ?? { file: program.entry, line: 1, column: 1 };
  const logs = result.logs.map(({ level, text, stack }): BuildLog => ({
    level: level === 'warn' || level === 'error' ? level : 'log',
    text,
    ...placeOf(stack),
  }));
  const common = { inputs, logs, seconds: result.seconds };
  let params: ParamSpec[] | undefined;
  let stacks: string[] = [];
  let problem: Problem;
  try {
    if (result.declared !== undefined) params = describeParams(JSON.parse(result.declared) as Json);
    if (result.failure) throw explain(result.failure, placeOf(result.failure.stack), inputs);
    const output = JSON.parse(result.output!) as { stacks: string[]; calls: Call[] };
    stacks = output.calls.map(([stack]) => String(output.stacks[stack]));
    return { ...common, params, stacks, records: recordsOf(output.calls, registry) };
  } catch (error) {
    const [{ path, source }] = program.modules;
    const declaration = error instanceof ParamError ? paramPlace(path, source, error.param) : undefined;
    problem = toProblem(error, {
      ...placeOf(error instanceof CallError ? stacks[error.index] : ''),
      ...declaration,
    });
    // A param's entity is the target's business, and nothing is wrong with the script.
    if (problem.code?.startsWith('param-entity'))
      problem = { ...problem, file: undefined, line: undefined, column: undefined };
  }
  return { ...common, params, problem, stacks: [], records: [] };
}

function explain(failure: SandboxFailure, place: Place, { program, limits }: BuildInputs): KilnError {
  const { path, source, code } = program.modules.find((module) => module.path === place.file)!;
  if (failure.message === "cannot read property 'call' of undefined") {
    // A call of an imported function compiles to `_file.name.call(void 0, …)`.
    const calls = code.split('\n')[(place.line ?? 1) - 1]?.matchAll(/\.([\w$]+)\.call\(void 0/g) ?? [];
    const names = [...new Set(Array.from(calls, ([, name]) => `"${name}"`))].join(' or ');
    if (names)
      return new KilnError('build-threw', `${names} is imported from a file that does not export it.`, place);
  }
  if (failure.kind !== 'time') return new KilnError(...describe(failure, limits), place);
  const loop = loopNear(path, source, { line: place.line ?? 1, column: place.column ?? 1 });
  return new KilnError('build-timeout', tooSlow(limits.seconds), { file: path, ...loop });
}

function describe(
  { kind, name, message }: SandboxFailure,
  limits: BuildLimits,
): [code: string, message: string] {
  if (kind === 'memory') {
    return [
      'build-memory',
      `The builder used more than ${limits.memoryMb} MB of memory and was stopped. ${RAISE}`,
    ];
  }
  if (kind === 'recursion')
    return ['build-recursion', 'Too much recursion: a function calls itself without end.'];
  if (name === 'kiln:too-many-entities') return ['too-many-entities', tooManyEntities(limits.entities)];
  if (name.startsWith('kiln:')) return [name.slice('kiln:'.length), message];
  if (name === 'SyntaxError') return ['syntax-error', `Syntax error: ${message}`];
  return [
    'build-threw',
    name === '' ? `The builder threw ${message || 'something that is no Error'}` : `${name}: ${message}`,
  ];
}
