import { KilnError, toProblem } from '../base/problem';
import { REQUESTS, type ArgsOf, type RequestName, type ResultOf } from './table';
import type { Outcome } from './wire';

export type Handler<N extends RequestName> = (args: ArgsOf<N>) => ResultOf<N> | Promise<ResultOf<N>>;

/** Checks each request against the table and hands it to its handler. */
export class Router {
  private readonly handlers = new Map<string, (args: never) => unknown>();

  handle<N extends RequestName>(name: N, handler: Handler<N>): void {
    if (this.handlers.has(name)) throw new Error(`"${name}" has a handler already.`);
    this.handlers.set(name, handler);
  }

  has(name: string): boolean {
    return this.handlers.has(name);
  }

  /** The handler starts before this returns, so requests take effect in the order they were made. */
  async call<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<ResultOf<N>> {
    const handler = this.handlers.get(name);
    if (!handler) throw new KilnError('bad-request', `There is no request "${name}".`);
    const checked = REQUESTS[name].args.safeParse(args);
    if (!checked.success) {
      const [{ path, message }] = checked.error.issues;
      throw new KilnError('bad-request', `${[name, ...path.map(String)].join('.')}: ${message}`);
    }
    return (await handler(checked.data as never)) as ResultOf<N>;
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
