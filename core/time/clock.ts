import { KilnError } from '../base/problem';

/** A source of time in whole nanoseconds. Only differences between readings mean anything. */
export interface Clock {
  now(): bigint;
}

export function toNanoseconds(seconds: number): bigint {
  if (!Number.isFinite(seconds) || seconds < 0) {
    throw new KilnError(
      'bad-duration',
      `A duration must be a finite number of seconds from 0 up, not ${seconds}.`,
    );
  }
  return BigInt(Math.round(seconds * 1e9));
}

export function toSeconds(nanoseconds: bigint): number {
  return Number(nanoseconds) / 1e9;
}

/** A clock that moves only when told to, so a test needs no window and no sleeping. */
export class ManualClock implements Clock {
  private nanoseconds = 0n;

  now(): bigint {
    return this.nanoseconds;
  }

  advance(seconds: number): void {
    this.nanoseconds += toNanoseconds(seconds);
  }
}

/** Wraps a reading in milliseconds, such as `performance.now`. */
export function millisecondClock(read: () => number): Clock {
  return { now: () => BigInt(Math.round(read() * 1e6)) };
}
