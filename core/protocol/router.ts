import type { z } from 'zod';
import { KilnError, toProblem } from '../base/problem';
import { mustWait, renameArgs, type Renaming } from './meanwhile';
import { REQUESTS, type ArgsOf, type RequestName, type ResultOf } from './table';
import type { Outcome } from './wire';

export type Handler<N extends RequestName> = (args: ArgsOf<N>) => ResultOf<N> | Promise<ResultOf<N>>;

/** Keeps requests waiting while a job runs alone. */
export interface Gate {
  readonly holdsRequests: boolean;
  after<T>(work: (renamings: readonly Renaming[]) => Promise<T>): Promise<T>;
}

/** Checks each request against the table and hands it to its handler. */
export class Router {
  private readonly handlers = new Map<string, (args: never) => unknown>();

  constructor(private readonly gate: () => Gate | undefined) {}

  handle<N extends RequestName>(name: N, handler: Handler<N>): void {
    if (this.handlers.has(name)) throw new Error(`"${name}" has a handler already.`);
    this.handlers.set(name, handler);
  }

  has(name: string): boolean {
    return this.handlers.has(name);
  }

  /** The handler starts before this returns, or in turn after a job, so requests take effect in the order they were made. */
  async call<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<ResultOf<N>> {
    const handler = this.handlers.get(name);
    if (!handler) throw new KilnError('bad-request', `There is no request "${name}".`);
    const schema: z.ZodType = REQUESTS[name].args;
    const checked = schema.safeParse(args);
    if (!checked.success) {
      const [{ path, message }] = checked.error.issues;
      throw new KilnError('bad-request', `${[name, ...path.map(String)].join('.')}: ${message}`);
    }
    const start = async (renamings: readonly Renaming[]): Promise<ResultOf<N>> => {
      const current = renamings.reduce((old, renaming) => renameArgs(schema, old, renaming), checked.data);
      return (await handler(current as never)) as ResultOf<N>;
    };
    const gate = this.gate();
    return await (gate?.holdsRequests && mustWait(name) ? gate.after(start) : start([]));
  }

  /** For input from outside, which may be anything. Never throws. */
  async dispatch(name: string, args: unknown): Promise<Outcome> {
    try {
      return { ok: true, value: await this.call(name as RequestName, args as never) };
    } catch (error) {
      return { ok: false, problem: toProblem(error) };
    }
  }
}
