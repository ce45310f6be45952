/**
 * The code that runs inside the sandbox. This file and what it imports are bundled into one script, which
 * starts afresh for each run: module state lasts one run. It has the language's built-ins and `Host`, nothing
 * else, and it is slow there, so import little. Heavy loops belong in `core/build/native`.
 */
import type { BuildContext } from './builder';
import { console, debug } from './debug';
import { refuse, setHost, type Host } from './host';
import * as kiln from './kiln';
import { placed } from './placed';
import { random, setSeed } from './random';
import { startRecorder, type Recorder, type RecorderOptions } from './recorder';
import { SceneLink } from './scene';

/** A module's code, and the bytes that it finds as `module.bytes`. */
type Factory = ((require: (specifier: string) => unknown, exports: unknown, module: unknown) => void) & {
  bytes?: ArrayBuffer;
};

export interface GuestJob extends RecorderOptions {
  readonly imports: readonly Readonly<Record<string, number>>[];
  readonly params: Readonly<Record<string, unknown>>;
}

/** Loads the modules, calls the builder, and answers with its calls. */
export function runBuilder(
  jobJson: string,
  seed: string,
  host: Host,
  factories: readonly Factory[],
): ReturnType<Recorder['finish']> {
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

  const { target, record, finish } = startRecorder(job);
  const context: BuildContext<object> = {
    params,
    scene: link.scene,
    random,
    debug,
    target,
    spawn: (name: unknown, options: unknown) => record(name, options),
    place: (prefab: unknown, name: unknown, options: unknown) =>
      placed(record(name, options, prefab ?? null)),
  };
  const returned = link.during(() => builder.build!(context));
  if (returned instanceof Promise)
    refuse('async-builder', 'build() cannot be async: it has nothing to wait for.');
  return finish();
}
