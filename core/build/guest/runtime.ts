/**
 * The code that runs inside the sandbox. This file and what it imports are bundled into one script, which is
 * evaluated afresh for each run: module state lasts one run. It has the language's built-ins and `Host`, nothing
 * else, and it is slow there, so import little. Only text crosses the boundary.
 */
import type { BuildContext, Built, ScriptConsole } from './builder';
import * as kiln from './kiln';
import { placed } from './placed';
import { random, setSeed } from './random';
import { SceneLink } from './scene';

type Factory = (require: (specifier: string) => unknown, exports: unknown, module: unknown) => void;

/** What the worker lends to the code inside the sandbox. */
export interface Host {
  log(level: string, text: string, stack: string): void;
  declare(params: string): void;
  ask(question: string): string;
}

export interface GuestJob {
  readonly imports: readonly Readonly<Record<string, number>>[];
  readonly params: Readonly<Record<string, unknown>>;
  readonly maxEntities: number;
}

/** Typed as text, so that it fits wherever a payload takes an entity's id. */
const built = (call: number): Built => ({ $entity: call }) as unknown as Built;

/** Loads the modules, calls the builder, and answers with its calls as JSON. */
export function runBuilder(jobJson: string, seed: string, host: Host, factories: readonly Factory[]): string {
  const job = JSON.parse(jobJson) as GuestJob;
  setSeed(seed);
  const MAX_LOGS = 500;
  const { stringify } = JSON;

  /** The name of the error carries Kiln's code for the problem. */
  function refuse(code: string, message: string): never {
    throw Object.assign(new Error(message), { name: `kiln:${code}` });
  }

  function show(value: unknown): string {
    if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
    try {
      return stringify(value instanceof Map || value instanceof Set ? [...value] : value);
    } catch {
      return String(value);
    }
  }

  let logged = 0;
  function logAs(level: string) {
    return (...values: unknown[]): void => {
      if (++logged <= MAX_LOGS) host.log(level, values.map(show).join(' '), new Error().stack ?? '');
      else if (logged === MAX_LOGS + 1) host.log('warn', `Only the first ${MAX_LOGS} lines are shown.`, '');
    };
  }

  function noClock(): never {
    refuse('no-clock', 'A builder has no clock, so that it builds the same thing every time. Use random().');
  }

  const log = logAs('log');
  Math.random = () => random();
  Object.assign(globalThis, {
    console: {
      log,
      info: log,
      debug: log,
      warn: logAs('warn'),
      error: logAs('error'),
    } satisfies ScriptConsole,
    Date: Object.assign(noClock, { now: noClock }),
  });

  const api = { ...kiln, __esModule: true };
  const loaded: { exports: unknown }[] = [];
  function load(index: number): unknown {
    if (!loaded[index]) {
      const imports = job.imports[index];
      const module = (loaded[index] = { exports: {} });
      const require = (specifier: string): unknown => {
        if (specifier === 'kiln') return api;
        if (Object.hasOwn(imports, specifier)) return load(imports[specifier]);
        refuse('import-missing', `Use an import statement to load "${specifier}".`);
      };
      factories[index](require, module.exports, module);
    }
    return loaded[index].exports;
  }

  /** JSON writes NaN as null, and a Map or a typed array as an object, so such text gets a closer look. */
  function checkData(value: unknown, path: string, name: string): void {
    if (typeof value !== 'object' || value === null) return;
    const keys = Array.isArray(value) ? value.keys() : Object.keys(value);
    for (const key of keys) {
      const item = (value as Record<string, unknown>)[key];
      const bad = typeof item === 'number' && !Number.isFinite(item);
      if (!bad && (typeof item !== 'object' || item === null)) continue;
      const inner = typeof key === 'number' ? `${path}[${key}]` : path ? `${path}.${key}` : key;
      if (bad) refuse('not-finite', `${inner} of "${name}" is ${item}; it must be a finite number.`);
      if (item instanceof Map || item instanceof Set || ArrayBuffer.isView(item))
        refuse(
          'bad-payload',
          `${inner} of "${name}" is a ${item.constructor.name}; use a plain list or object.`,
        );
      checkData(item, inner, name);
    }
  }

  const calls: string[] = [];
  const stacks = new Map<string, number>();
  function record(stack: string, name: unknown, options: unknown, prefab?: unknown): Built {
    if (typeof name !== 'string') refuse('bad-name', `An entity's name must be text, not ${show(name)}.`);
    if (calls.length >= job.maxEntities) refuse('too-many-entities', '');
    let site = stacks.get(stack);
    if (site === undefined) stacks.set(stack, (site = stacks.size));
    let text: string;
    try {
      // Written at once, so that the builder may go on to change and reuse what it passed.
      text = stringify(prefab === undefined ? [site, name, options] : [site, name, options, prefab]);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      if (/circular/.test(error.message))
        refuse('cyclic-payload', `The options of "${name}" contain themselves.`);
      refuse('bad-payload', `The options of "${name}" are not plain data: ${error.message}.`);
    }
    if (text.includes('null') || text.includes(':{}') || text.includes('{"0":')) checkData(options, '', name);
    return built(calls.push(text) - 1);
  }

  const builder = (
    load(0) as { default?: { params?: object; build?(context: BuildContext<object>): unknown } }
  ).default;
  if (typeof builder?.build !== 'function') {
    refuse('no-builder', 'A builder needs: export default defineBuilder({ build({ spawn }) { … } })');
  }
  const declared = builder.params ?? {};
  host.declare(stringify(declared));
  const link = new SceneLink((question) => host.ask(question), refuse);
  const params: Record<string, unknown> = Object.create(null);
  for (const [name, entry] of Object.entries(declared)) {
    const fallback: unknown =
      typeof entry === 'object' && entry !== null && 'value' in entry ? entry.value : entry;
    const given = Object.hasOwn(job.params, name) ? job.params[name] : undefined;
    // A value that was set while the param was of another type is passed over, and stays in the scene.
    const fits = typeof given === typeof fallback && Array.isArray(given) === Array.isArray(fallback);
    params[name] = link.param(name, entry, given, fits ? given : fallback);
  }
  for (const name of Object.keys(job.params)) if (!(name in params)) params[name] = job.params[name];

  const context: BuildContext<object> = {
    params,
    scene: link.scene,
    random,
    target: built(-1),
    spawn: (name: unknown, options: unknown = {}) => record(new Error().stack ?? '', name, options),
    place: (prefab: unknown, name: unknown, options: unknown = {}) =>
      placed(record(new Error().stack ?? '', name, options, prefab ?? null)),
  };
  const returned = link.during(() => builder.build!(context));
  if (returned instanceof Promise)
    refuse('async-builder', 'build() cannot be async: it has nothing to wait for.');
  return `{"stacks":${stringify([...stacks.keys()])},"calls":[${calls.join(',')}]}`;
}
