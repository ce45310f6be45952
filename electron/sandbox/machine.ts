import releaseSync from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  Scope,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import type { GuestJob } from '../../core/build/guest/runtime';
import {
  failureOf,
  moduleFileName,
  wrapModule,
  type Ask,
  type SandboxFailure,
  type SandboxJob,
  type SandboxLog,
  type SandboxResult,
} from '../../core/build/sandbox';

/** Node has WebAssembly, but its types come only with the DOM's. */
interface WasmMemory {
  readonly buffer: ArrayBuffer;
}
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => WasmMemory };

const PAGES_PER_MB = 16;
const INITIAL_MB = 16;
const STACK_BYTES = 512 * 1024;
const MAX_TEXT = 4000;

/** A JavaScript world that has run no builder yet. */
interface Realm {
  readonly context: QuickJSContext;
  readonly main: QuickJSHandle;
}

/** QuickJS in a WebAssembly memory that cannot grow past a fixed size. Every run gets a realm of its own. */
export class Machine {
  /** After running out of memory or stack, QuickJS's heap is not to be trusted. */
  spent = false;
  private ready?: Realm;
  private used?: Realm;

  private constructor(
    private readonly quickjs: QuickJSWASMModule,
    private readonly memory: WasmMemory,
    readonly memoryMb: number,
    private readonly guest: string,
  ) {}

  static async create(memoryMb: number, guest: string): Promise<Machine> {
    const wasmMemory = new WebAssembly.Memory({
      initial: INITIAL_MB * PAGES_PER_MB,
      maximum: Math.ceil(memoryMb * PAGES_PER_MB),
    });
    // Depending on the module format that this file is bundled to, the default export arrives wrapped.
    const variant = ('default' in releaseSync ? releaseSync.default : releaseSync) as QuickJSSyncVariant;
    const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
    return new Machine(quickjs, wasmMemory, memoryMb, guest);
  }

  /** Clears up the last run and makes the next realm, which can be done while nobody waits. */
  prepare(): Realm {
    this.used?.main.dispose();
    this.used?.context.dispose();
    this.used = undefined;
    if (!this.ready) {
      const context = this.quickjs.newContext();
      context.runtime.setMaxStackSize(STACK_BYTES);
      this.ready = { context, main: context.unwrapResult(context.evalCode(this.guest, 'kiln')) };
    }
    return this.ready;
  }

  run(job: SandboxJob, isCancelled: () => boolean, ask: Ask): SandboxResult {
    const { context, main } = (this.used = this.prepare());
    this.ready = undefined;
    const started = performance.now();
    const elapsed = (): number => (performance.now() - started) / 1000;
    let stopped: 'time' | 'cancelled' | undefined;
    context.runtime.setInterruptHandler(() => {
      if (isCancelled()) stopped = 'cancelled';
      else if (elapsed() > job.limits.seconds) stopped = 'time';
      return stopped !== undefined;
    });

    const logs: SandboxLog[] = [];
    let declared: string | undefined;
    const text = (handle: QuickJSHandle): string => context.getString(handle).slice(0, MAX_TEXT);
    const execute = (scope: Scope): { output: string } | { failure: SandboxFailure } => {
      const host = scope.manage(context.newObject());
      const lend = (name: string, implementation: (...args: QuickJSHandle[]) => QuickJSHandle | void): void =>
        context.setProp(host, name, scope.manage(context.newFunction(name, implementation)));
      lend(
        'log',
        (level, line, stack) => void logs.push({ level: text(level), text: text(line), stack: text(stack) }),
      );
      lend('ask', (question) => context.newString(ask(text(question))));
      lend('declare', (params) => void (declared = context.getString(params)));

      const factories = scope.manage(context.newArray());
      for (const [index, { code }] of job.modules.entries()) {
        const factory = context.evalCode(wrapModule(code), moduleFileName(index), { type: 'global' });
        if (factory.error) return { failure: this.describe(context, scope.manage(factory.error)) };
        context.setProp(factories, index, scope.manage(factory.value));
      }
      const guestJob: GuestJob = {
        imports: job.modules.map(({ imports }) => imports),
        params: JSON.parse(job.params) as GuestJob['params'],
        maxEntities: job.limits.entities,
      };
      const [json, seed] = [JSON.stringify(guestJob), job.seed].map((arg) =>
        scope.manage(context.newString(arg)),
      );
      const returned = context.callFunction(main, context.undefined, json, seed, host, factories);
      if (returned.error) return { failure: this.describe(context, scope.manage(returned.error)) };
      const output = context.getString(scope.manage(returned.value));
      return output === '' ? { failure: failureOf('memory') } : { output };
    };

    let outcome: ReturnType<typeof execute>;
    try {
      outcome = Scope.withScope(execute);
    } catch (error) {
      // A built-in such as JSON.stringify can overflow the worker's own stack, or abort for lack of memory.
      outcome = { failure: failureOf(error instanceof RangeError ? 'recursion' : 'memory') };
    }
    if ('failure' in outcome) {
      if (stopped) outcome = { failure: { ...outcome.failure, kind: stopped } };
      this.spent = outcome.failure.kind === 'memory' || outcome.failure.kind === 'recursion';
    }
    return { ...outcome, declared, logs, seconds: elapsed() };
  }

  private describe(context: QuickJSContext, thrown: QuickJSHandle): SandboxFailure {
    const nearlyFull = this.memory.buffer.byteLength > this.memoryMb * 0.8 * 2 ** 20;
    const isObject = context.typeof(thrown) === 'object' && !context.sameValue(thrown, context.null);
    // With no room left for an error object, QuickJS throws null.
    if (!isObject && nearlyFull) return failureOf('memory');
    if (!isObject) return { ...failureOf('thrown'), message: context.getString(thrown).slice(0, MAX_TEXT) };
    const [name, message, stack] = ['name', 'message', 'stack'].map((key) =>
      context
        .getProp(thrown, key)
        .consume((value) =>
          context.typeof(value) === 'string' ? context.getString(value).slice(0, MAX_TEXT) : '',
        ),
    );
    let kind: SandboxFailure['kind'] = 'thrown';
    if (/^(out of memory|string too long)$/.test(message) || (name === '' && nearlyFull)) kind = 'memory';
    else if (message === 'stack overflow') kind = 'recursion';
    return { kind, name, message, stack };
  }
}
