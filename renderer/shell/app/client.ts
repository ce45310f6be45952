import { CANCELLED, formatProblem, toProblem } from '../../../core/base/problem';
import { Signal, type Dispose } from '../../../core/base/signal';
import type { ArgsOf, EventName, PayloadOf, RequestName, ResultOf } from '../../../core/protocol/table';
import { decode, decodeEvent, encode, unwrap, type Bridge, type Outcome } from '../../../core/protocol/wire';

export type Notice = PayloadOf<'notice'>;

/** Short messages for the user, from either process. */
export const notices = new Signal<[notice: Notice]>();

const signals = new Map<string, Signal<[payload: unknown]>>();
let bridge: Bridge;

export function connect(to: Bridge): Dispose {
  bridge = to;
  bridge.listen((name, payload) => bridge === to && signals.get(name)?.emit(decodeEvent(payload)));
  on('notice', (notice) => notices.emit(notice));
  return () => signals.clear();
}

/** Rejects with a KilnError. By the time it resolves, the mirror shows what the request did. */
export async function request<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<ResultOf<N>> {
  return unwrap(decode(await bridge.request(name, encode(args))) as Outcome<ResultOf<N>>);
}

/** Like `request`, but a failure is shown to the user and gives undefined. */
export function attempt<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<ResultOf<N> | undefined> {
  return request(name, args).catch(showError);
}

export function on<N extends EventName>(name: N, listener: (payload: PayloadOf<N>) => void): Dispose {
  if (!signals.has(name)) signals.set(name, new Signal());
  return signals.get(name)!.on(listener as (payload: unknown) => void);
}

export function notify(message: string, severity: Notice['severity'] = 'info'): void {
  notices.emit({ severity, message });
}

export function showError(error: unknown): undefined {
  const problem = toProblem(error);
  if (problem.code === CANCELLED) return undefined;
  if (problem.code === 'internal') console.error(error);
  const prefix = problem.file === undefined ? '' : `${problem.file}: `;
  notify(problem.line === undefined ? prefix + problem.message : formatProblem(problem), 'error');
  return undefined;
}
