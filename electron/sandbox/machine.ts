import releaseSync from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  Scope,
  type CustomizeVariantOptions,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import type { Host } from '../../core/build/guest/host';
import { setSeed } from '../../core/build/guest/random';
import type { GuestJob } from '../../core/build/guest/runtime';
import {
  failureOf,
  moduleFileName,
  wrapModule,
  type Ask,
  type SandboxDrawing,
  type SandboxFailure,
  type SandboxJob,
  type SandboxLog,
  type SandboxResult,
} from '../../core/build/sandbox';
import { runKernel } from './kernels';
import { STEPS_PER_INTERRUPT, type WorkMeter } from './meter';

/** Node has WebAssembly, but its types come only with the DOM's. */
interface WasmMemory {
  readonly buffer: ArrayBuffer;
}
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => WasmMemory };

const PAGES_PER_MB = 16;
const INITIAL_MB = 16;
/** Of the 5 MB that this build of QuickJS has for its stack. A plain call takes 200 to 400 bytes. */
const STACK_BYTES = 4.75 * 2 ** 20;
const MAX_TEXT = 4000;
const MAX_TABLE_TEXT = 100_000;
/** What it costs to start a run, and to leave the interpreter for the scene or a kernel. */
const STEPS = { start: 20_000, crossing: 1000 };

type Services = Record<keyof Host, (...args: QuickJSHandle[]) => QuickJSHandle | void>;

export function loadQuickJs(wasmMemory?: WasmMemory): Promise<QuickJSWASMModule> {
  // Depending on the module format that this file is bundled to, the default export arrives wrapped.
  const variant = ('default' in releaseSync ? releaseSync.default : releaseSync) as QuickJSSyncVariant;
  return newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory } as CustomizeVariantOptions));
}

/**
 * QuickJS in a WebAssembly memory that cannot grow past a fixed size. The whole of its state lies in that memory, so
 * every run starts from a copy of it, taken once the guest was loaded. That is many times faster than a new realm.
 */
export class Machine {
  /** After running out of memory or stack, QuickJS is not to be trusted. */
  spent = false;
  private readonly context: QuickJSContext;
  private readonly main: QuickJSHandle;
  private readonly host: QuickJSHandle;
  private readonly pristine: Uint8Array;
  private isUsed = false;
  private running?: { readonly meter: WorkMeter; readonly services: Services };

  private constructor(
    quickjs: QuickJSWASMModule,
    private readonly memory: WasmMemory,
    readonly memoryMb: number,
    guest: string,
  ) {
    const context = (this.context = quickjs.newContext());
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => this.running?.meter.count(STEPS_PER_INTERRUPT));
    this.main = context.unwrapResult(context.evalCode(guest, 'kiln'));
    this.host = context.newObject();
    for (const name of ['log', 'draw', 'ask', 'declare', 'compute'] as const) {
      const serve = context.newFunction(name, (...args) => this.running?.services[name](...args));
      context.setProp(this.host, name, serve);
    }
    // What lies past the last word in use is free, and the allocator does not count on its content.
    const words = new Uint32Array(memory.buffer);
    let used = words.length;
    while (words[used - 1] === 0) used--;
    this.pristine = new Uint8Array(memory.buffer).slice(0, used * 4 + 65_536);
  }

  static async create(memoryMb: number, guest: string): Promise<Machine> {
    const wasmMemory = new WebAssembly.Memory({
      initial: INITIAL_MB * PAGES_PER_MB,
      maximum: Math.ceil(memoryMb * PAGES_PER_MB),
    });
    return new Machine(await loadQuickJs(wasmMemory), wasmMemory, memoryMb, guest);
  }

  /** Wipes out the last run, which can be done while nobody waits. */
  prepare(): void {
    if (this.isUsed) new Uint8Array(this.memory.buffer).set(this.pristine);
    this.isUsed = false;
    this.running = undefined;
  }

  run(job: SandboxJob, meter: WorkMeter, ask: Ask): SandboxResult {
    const { context, main, host } = this;
    this.prepare();
    this.isUsed = true;
    setSeed(job.seed);
    meter.count(STEPS.start);

    const logs: SandboxLog[] = [];
    const drawings: SandboxDrawing[] = [];
    let declared: string | undefined;
    let isFull = false;
    const text = (handle: QuickJSHandle, most = MAX_TEXT): string => context.getString(handle).slice(0, most);
    const cellsOf = (handle?: QuickJSHandle): Float64Array | undefined => {
      if (!handle || context.typeof(handle) !== 'object') return undefined;
      return context.getArrayBuffer(handle).consume(({ value }) => new Float64Array(value.slice().buffer));
    };
    /** The library copies into the heap without asking whether there is room, so that is tried first. */
    const makeRoom = (bytes: number): void => {
      const tried = bytes > 65_536 && context.evalCode(`void new ArrayBuffer(${bytes + 1024})`);
      isFull ||= tried && tried.error !== undefined;
      if (tried) tried.dispose();
      if (isFull) throw new Error('out of memory');
    };
    const bufferOf = ({ buffer, byteLength }: ArrayBufferView): QuickJSHandle => {
      makeRoom(byteLength);
      return context.newArrayBuffer(buffer);
    };

    const services: Services = {
      log(kind, line, stack) {
        const level = text(kind);
        const most = level === 'table' ? MAX_TABLE_TEXT : MAX_TEXT;
        logs.push({ level, text: text(line, most), stack: text(stack) });
      },
      draw: (json, cells) => void drawings.push({ json: context.getString(json), cells: cellsOf(cells) }),
      declare: (params) => void (declared = context.getString(params)),
      ask(question) {
        meter.count(STEPS.crossing);
        return context.newString(ask(text(question)));
      },
      compute(request, cells) {
        meter.count(STEPS.crossing);
        const given = cellsOf(cells) ?? new Float64Array();
        const { data, text: tiles = '', ...rest } = runKernel(context.getString(request), given, meter);
        const answer = context.newArray();
        const put = (index: number, item: QuickJSHandle): void =>
          item.consume((value) => context.setProp(answer, index, value));
        const reply = JSON.stringify(rest);
        if (data) put(1, bufferOf(data));
        makeRoom(2 * (reply.length + tiles.length));
        put(0, context.newString(reply));
        put(2, context.newString(tiles));
        return answer;
      },
    };
    this.running = { meter, services };

    const execute = (scope: Scope): Pick<SandboxResult, 'output'> | { failure: SandboxFailure } => {
      const factories = scope.manage(context.newArray());
      for (const [index, { code, bytes }] of job.modules.entries()) {
        const factory = context.evalCode(wrapModule(code), moduleFileName(index), { type: 'global' });
        if (factory.error) return { failure: this.describe(context, scope.manage(factory.error)) };
        context.setProp(factories, index, scope.manage(factory.value));
        if (bytes) context.setProp(factory.value, 'bytes', scope.manage(bufferOf(bytes)));
      }
      const guestJob: GuestJob = {
        imports: job.modules.map(({ imports }) => imports),
        params: JSON.parse(job.params) as GuestJob['params'],
        maxEntities: job.limits.entities,
        tracedCalls: job.tracedCalls,
        isWary: !job.isTrusted,
      };
      const [json, seed] = [JSON.stringify(guestJob), job.seed].map((arg) =>
        scope.manage(context.newString(arg)),
      );
      const returned = context.callFunction(main, context.undefined, json, seed, host, factories);
      if (returned.error) return { failure: this.describe(context, scope.manage(returned.error)) };
      const parts = scope.manage(returned.value);
      const lines = context.getString(scope.manage(context.getProp(parts, 0)));
      const rows = cellsOf(scope.manage(context.getProp(parts, 1)));
      return lines === '' || !rows ? { failure: failureOf('memory') } : { output: { text: lines, rows } };
    };

    let outcome: ReturnType<typeof execute>;
    try {
      outcome = Scope.withScope(execute);
    } catch (error) {
      // A built-in such as JSON.stringify can overflow the worker's own stack, or abort for lack of memory.
      outcome = { failure: failureOf(error instanceof RangeError ? 'recursion' : 'memory') };
    }
    // A builder may have caught what a kernel threw on being stopped.
    const failure = 'failure' in outcome ? outcome.failure : undefined;
    const kind = meter.stopped ?? (isFull ? 'memory' : failure?.kind);
    if (kind) outcome = { failure: { ...failureOf(kind), ...failure, kind } };
    this.spent = isFull || kind === 'memory' || kind === 'recursion';
    return { ...outcome, declared, logs, drawings, seconds: meter.seconds, work: meter.work };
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
        .consume((value) => (context.typeof(value) === 'string' ? abridged(context.getString(value)) : '')),
    );
    let kind: SandboxFailure['kind'] = 'thrown';
    if (
      /^(out of memory|string too long|Couldn't allocate memory.*)$/.test(message) ||
      (name === '' && nearlyFull)
    )
      kind = 'memory';
    else if (message === 'stack overflow') kind = 'recursion';
    return { kind, name, message, stack };
  }
}

/** Keeps both ends, since a deep stack has the builder's own call last. */
function abridged(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT / 2)}…\n…${text.slice(-MAX_TEXT / 2)}` : text;
}
