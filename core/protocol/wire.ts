import { KilnError, type Problem } from '../base/problem';
import { parseJson } from '../json/parse';
import { stringifyJson } from '../json/stringify';
import type { ChangeSet } from './change-set';
import type { EventName } from './table';

// Messages cross as text: that keeps exact numbers, and is several times quicker than cloning objects.

/** An error thrown across IPC keeps only its message, so failures cross as values. */
export type Outcome<T = unknown> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly problem: Problem };

/** A change set is packed already. */
export type WirePayload = string | ChangeSet;

/** What the preload script gives the window as `window.kiln`. */
export interface Bridge {
  /** Takes encoded arguments and answers with an encoded Outcome. */
  request(name: string, args: string): Promise<string>;
  listen(listener: (name: string, payload: WirePayload) => void): void;
}

export function encode(value: unknown): string {
  return value === undefined ? '' : stringifyJson(value);
}

/** What most requests answer, at every step of a drag too. */
const DONE = '{"ok":true}';

export function decode(text: string): unknown {
  if (text === DONE) return { ok: true };
  return text === '' ? undefined : parseJson(text);
}

export function encodeEvent(name: EventName, payload: unknown): WirePayload {
  return name === 'document.changed' ? (payload as ChangeSet) : encode(payload);
}

export function decodeEvent(payload: WirePayload): unknown {
  return typeof payload === 'string' ? decode(payload) : payload;
}

/** The value, or the failure thrown as the error it was. */
export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  const { code = 'internal', message, file, line, column, entity } = outcome.problem;
  throw new KilnError(code, message, { file, line, column, entity });
}
