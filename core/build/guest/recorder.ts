/**
 * Writes down the `spawn` and `place` calls, in the form of `call-wire.ts`. Each is written at once, so that the builder
 * may go on to change and reuse what it passed, and means what `JSON.stringify` would make of it.
 */
import type { Built } from './builder';
import {
  ABSENT,
  CALL_ROW,
  CHECK,
  needsOf,
  NUMBER_ROW,
  ODD_CALL_ROW,
  TEXT_ROW,
  TRACE,
  type CallLists,
} from './call-wire';
import { show } from './debug';
import { callStack, refuse } from './host';
import { hasTextTiles, withTilesWritten } from './tilemaps';

const { stringify } = JSON;
const { isArray } = Array;
const { keys } = Object;

/** What `spawn` and `place` return. It is typed as text, so that it fits wherever a payload takes an entity's id. */
class Reference {
  declare readonly $entity: number;

  constructor(index: number) {
    this.$entity = index;
  }

  toString(): never {
    const advice = 'Put it in a parent or a component as it is.';
    refuse(
      'reference-as-text',
      `A built entity has no id until the build lands, so it cannot be text. ${advice}`,
    );
  }
}

function checkData(value: unknown, path: string, name: string): void {
  if (typeof value !== 'object' || value === null) return;
  for (const key of isArray(value) ? value.keys() : keys(value)) {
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

function explain(error: unknown, name: string): never {
  if (!(error instanceof TypeError)) throw error;
  if (/circular/.test(error.message))
    refuse('cyclic-payload', `The options of "${name}" contain themselves.`);
  refuse('bad-payload', `The options of "${name}" are not plain data: ${error.message}.`);
}

export interface RecorderOptions {
  readonly maxEntities: number;
  /** So many of the first calls have their stacks taken. */
  readonly tracedCalls: number;
  /** Whether to do what `needsOf` says. */
  readonly isWary: boolean;
}

export interface Recorder {
  readonly target: Built;
  /** `prefab` is undefined for `spawn`. */
  record(name: unknown, options?: unknown, prefab?: unknown): Built;
  finish(): [text: string, rows: ArrayBufferLike];
}

export function startRecorder({ maxEntities, tracedCalls, isWary }: RecorderOptions): Recorder {
  const rows: number[] = [];
  const names: string[] = [];
  const values: string[] = [];
  const needs: number[] = [];
  // The interpreter's objects are quicker than its Maps.
  const byText: Record<string, number> = Object.create(null);
  /** Keys and paths, which need not be written to be recognised. */
  const words: Record<string, number> = Object.create(null);
  const stacks = new Map<string, number>();
  const sites: [call: number, stack: number][] = [];

  /** -1 for what JSON leaves out. */
  function lineOf(value: unknown): number {
    if (hasTextTiles) return lineWithTiles(value);
    const text = stringify(value) as string | undefined;
    return text === undefined ? -1 : (byText[text] ??= addLine(text, text));
  }

  function lineWithTiles(value: unknown): number {
    let marked = '';
    const text = withTilesWritten(() => (marked = stringify(value) ?? ''));
    return text === '' ? -1 : (byText[text] ??= addLine(text, marked));
  }

  function addLine(text: string, checked: string): number {
    if (isWary) needs.push(needsOf(checked));
    return values.push(text) - 1;
  }

  function lineOrNull(value: unknown): number {
    const line = lineOf(value);
    return line < 0 ? lineOf(null) : line;
  }

  function trace(): void {
    const stack = callStack();
    if (!stacks.has(stack)) stacks.set(stack, stacks.size);
    sites.push([names.length, stacks.get(stack)!]);
  }

  /** Answers with the line of its value, if it has one. */
  function writeOption(key: string, value: unknown): number | undefined {
    // Times 0, only a finite number is 0.
    const isNumber = typeof value === 'number' && value * 0 === 0;
    const line = isNumber ? -1 : lineOf(value);
    if (!isNumber && line < 0) return undefined;
    rows.push(isNumber ? NUMBER_ROW : TEXT_ROW, (words[key] ??= lineOf(key)), isNumber ? value : line);
    return line;
  }

  // The usual options are written here, since the interpreter is slow at calls too.
  function record(name: unknown, given: unknown = {}, prefab?: unknown): Built {
    if (typeof name !== 'string') refuse('bad-name', `An entity's name must be text, not ${show(name)}.`);
    const call = names.length;
    if (call >= maxEntities) refuse('too-many-entities', '');
    const options = given as Record<string, unknown> | null;
    let kind = CALL_ROW;
    let others = 0;
    let need = 0;
    let components = -1;
    let source = -1;
    let x = ABSENT;
    let y = ABSENT;
    let z = ABSENT;
    try {
      if (options?.constructor === Object && options.toJSON === undefined) {
        const all = keys(options);
        for (let at = 0, count = all.length; at < count; at++) {
          const key = all[at];
          const value = options[key] as number[] & { toJSON?: unknown };
          if (key === 'components') {
            const text = hasTextTiles ? undefined : (stringify(value) as string | undefined);
            if (text !== undefined)
              components = byText[text] ??= isWary ? addLine(text, text) : values.push(text) - 1;
            else if (hasTextTiles) components = lineWithTiles(value);
            continue;
          }
          if (key === 'position' && isArray(value) && value.toJSON === undefined) {
            const isFlat = value.length === 2;
            x = value[0];
            y = value[1];
            z = isFlat ? 0 : value[2];
            const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
            if (areNumbers && (x + y + z) * 0 === 0 && (isFlat || value.length === 3)) continue;
            x = ABSENT;
          }
          const line = writeOption(key, value);
          if (line !== undefined) others++;
          if (isWary && line !== undefined && line >= 0) need |= needs[line];
        }
      } else {
        kind = ODD_CALL_ROW;
        components = lineOrNull(options);
      }
      if (prefab !== undefined)
        source = typeof prefab === 'string' ? (words[prefab] ??= lineOf(prefab)) : lineOrNull(prefab);
    } catch (error) {
      explain(error, name);
    }
    if (isWary && components >= 0) need |= needs[components];
    if (need & CHECK) checkData(options, '', name);
    if (need & TRACE || call < tracedCalls) trace();
    rows.push(kind, others, source, components, x, y, z);
    return new Reference(names.push(name) - 1) as unknown as Built;
  }

  function finish(): ReturnType<Recorder['finish']> {
    const numbers = new Float64Array(rows.length);
    numbers.set(rows);
    values.push(stringify({ names, stacks: [...stacks.keys()], sites } satisfies CallLists));
    return [values.join('\n'), numbers.buffer];
  }

  return { target: new Reference(-1) as unknown as Built, record, finish };
}
