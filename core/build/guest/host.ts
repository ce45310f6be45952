/** All that the code inside the sandbox can reach. Only text and bytes cross the boundary. */
import type { Kernels } from '../native';
import type { Answer, Cells } from '../native/kernel';

export interface Host {
  log(level: string, text: string, stack: string): void;
  declare(params: string): void;
  ask(question: string): string;
  draw(drawing: string, cells?: ArrayBufferLike): void;
  /** `request` is `[name, args, columns, rows]`, and the reply `{ value }` or `{ error }`, both as JSON. */
  compute(request: string, cells?: ArrayBufferLike): [reply: string, data?: ArrayBuffer, text?: string];
}

export let host: Host;

export function setHost(lent: Host): void {
  host = lent;
}

/** The name of the error carries Kiln's code for the problem. */
export function refuse(code: string, message: string): never {
  throw Object.assign(new Error(message), { name: `kiln:${code}` });
}

/** Runs a heavy loop outside the interpreter. */
export function compute<Name extends keyof Kernels>(
  name: Name,
  args: Parameters<Kernels[Name]>[0],
  cells?: Cells,
): Required<ReturnType<Kernels[Name]>> {
  const request = JSON.stringify([name, args, cells?.columns ?? 0, cells?.rows ?? 0]);
  const [reply, data, text] = host.compute(request, cells?.data.buffer);
  const { value, error } = JSON.parse(reply) as Answer<unknown> & { error?: string };
  if (error !== undefined) throw new RangeError(error);
  return { value, text, data: data && new Float64Array(data) } as Required<ReturnType<Kernels[Name]>>;
}

/** Taking a stack costs as much as it is deep, so a run gets only so much of deep ones. */
let deepText = 10_000_000;
const SHALLOW_TEXT = 3000;

export function callStack(): string {
  if (deepText < 0) return '';
  const stack = new Error().stack ?? '';
  if (stack.length <= SHALLOW_TEXT) return stack;
  deepText -= stack.length;
  return stack.slice(0, SHALLOW_TEXT);
}

export function positive(value: unknown, what: string): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  throw new RangeError(`${what} must be a number above 0, not ${String(value)}`);
}
