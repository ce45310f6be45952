/**
 * The code that runs inside the sandbox. This file and what it imports are bundled into one script, which
 * starts afresh for each run: module state lasts one run. It has the language's built-ins and `Host`, nothing
 * else, and it is slow there, so import little. Heavy loops belong in `core/build/native`.
 */
import type { BuildContext, Built } from './builder';
import { console, debug, show } from './debug';
import { callStack, refuse, setHost, type Host } from './host';
import * as kiln from './kiln';
import { placed } from './placed';
import { random, setSeed } from './random';
import { SceneLink } from './scene';
import { hasTextTiles, withTilesWritten } from './tilemaps';

/** A module's code, and the bytes that it finds as `module.bytes`. */
type Factory = ((require: (specifier: string) => unknown, exports: unknown, module: unknown) => void) & {
  bytes?: ArrayBuffer;
};

export interface GuestJob {
  readonly imports: readonly Readonly<Record<string, number>>[];
  readonly params: Readonly<Record<string, unknown>>;
  readonly maxEntities: number;
  /** How many of the first calls have their stacks taken, which costs as much as the rest of a call. */
  readonly tracedCalls: number;
}

/** What `spawn` and `place` return. It is typed as text, so that it fits wherever a payload takes an entity's id. */
class Reference {
  constructor(readonly $entity: number) {}

  toString(): never {
    const advice = 'Put it in a parent or a component as it is.';
    refuse(
      'reference-as-text',
      `A built entity has no id until the build lands, so it cannot be text. ${advice}`,
    );
  }
}

/** Loads the modules, calls the builder, and answers with its calls as JSON. */
export function runBuilder(jobJson: string, seed: string, host: Host, factories: readonly Factory[]): string {
  const job = JSON.parse(jobJson) as GuestJob;
  setSeed(seed);
  setHost(host);
  const { stringify } = JSON;
  Math.random = () => random();
  Object.assign(globalThis, { console });

  const api = { ...kiln, __esModule: true };
  const loaded: { exports: unknown; bytes?: ArrayBuffer }[] = [];
  function load(index: number): unknown {
    if (!loaded[index]) {
      const imports = job.imports[index];
      const module = (loaded[index] = { exports: {}, bytes: factories[index].bytes });
      const require = (specifier: string): unknown => {
        if (specifier === 'kiln') return api;
        if (Object.hasOwn(imports, specifier)) return load(imports[specifier]);
        refuse('import-missing', `Use an import statement to load "${specifier}".`);
      };
      factories[index].call(module.exports, require, module.exports, module);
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
  const sites: [call: number, stack: number][] = [];
  const { maxEntities, tracedCalls } = job;

  function trace(): void {
    const stack = callStack();
    if (!stacks.has(stack)) stacks.set(stack, stacks.size);
    sites.push([calls.length, stacks.get(stack)!]);
  }

  function write(call: readonly unknown[]): string {
    const [name, options] = call as [string, unknown];
    let text: string;
    try {
      text = stringify(call);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      if (/circular/.test(error.message))
        refuse('cyclic-payload', `The options of "${name}" contain themselves.`);
      refuse('bad-payload', `The options of "${name}" are not plain data: ${error.message}.`);
    }
    if (text.includes('null') || text.includes(':{}') || text.includes('{"0":')) checkData(options, '', name);
    // A nested builder's faults are found while it lands, when it is too late to run again.
    if (calls.length < tracedCalls || text.includes('"kiln.builder')) trace();
    return text;
  }

  /** Written at once, so that the builder may go on to change and reuse what it passed. */
  function record(call: readonly unknown[]): Built {
    if (typeof call[0] !== 'string')
      refuse('bad-name', `An entity's name must be text, not ${show(call[0])}.`);
    if (calls.length >= maxEntities) refuse('too-many-entities', '');
    const text = hasTextTiles ? withTilesWritten(() => write(call)) : write(call);
    return new Reference(calls.push(text) - 1) as unknown as Built;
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
    debug,
    target: new Reference(-1) as unknown as Built,
    spawn: (name: unknown, options: unknown = {}) => record([name, options]),
    place: (prefab: unknown, name: unknown, options: unknown = {}) =>
      placed(record([name, options, prefab ?? null])),
  };
  const returned = link.during(() => builder.build!(context));
  if (returned instanceof Promise)
    refuse('async-builder', 'build() cannot be async: it has nothing to wait for.');
  return `{"stacks":${stringify([...stacks.keys()])},"sites":${stringify(sites)},"calls":[${calls.join(',')}]}`;
}
