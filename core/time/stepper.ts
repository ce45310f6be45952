import { KilnError } from '../base/problem';
import { toNanoseconds, toSeconds } from './clock';

/** Game time per unit of real time, as a ratio of whole numbers: `[1, 4]` is quarter speed. */
export type TimeScale = readonly [numerator: number, denominator: number];

export interface TimeOptions {
  /** 60 unless given. */
  readonly stepsPerSecond?: number;
  /** The most real time that one frame may stand for. 0.25 unless given. */
  readonly maxFrameSeconds?: number;
  /** The most fixed steps in one frame. Any more are dropped, not owed. 8 unless given. */
  readonly maxStepsPerFrame?: number;
}

export interface Frame {
  /** Seconds of game time in this frame, after the cap and the time scale. */
  readonly delta: number;
  readonly steps: number;
  readonly droppedSteps: number;
}

const SECOND = 1_000_000_000n;

/** Turns real time into fixed steps. Every sum is in integers with its remainder kept, so nothing drifts. */
export class FixedStepper {
  readonly stepSeconds: number;

  private readonly rate: bigint;
  private readonly maxFrame: bigint;
  private readonly maxSteps: number;
  private ratio: TimeScale = [1, 1];
  /** What dividing by the scale's denominator left over. */
  private remainder = 0n;
  /** Nanoseconds × rate, so that one step is exactly one SECOND of it. */
  private accumulated = 0n;
  private total = 0n;

  constructor({ stepsPerSecond = 60, maxFrameSeconds = 0.25, maxStepsPerFrame = 8 }: TimeOptions = {}) {
    this.rate = BigInt(whole('stepsPerSecond', stepsPerSecond, 1));
    this.maxSteps = whole('maxStepsPerFrame', maxStepsPerFrame, 1);
    this.maxFrame = toNanoseconds(maxFrameSeconds);
    this.stepSeconds = 1 / stepsPerSecond;
  }

  /** Scaled nanoseconds so far. */
  get elapsed(): bigint {
    return this.total;
  }

  get scale(): TimeScale {
    return this.ratio;
  }

  set scale([numerator, denominator]: TimeScale) {
    whole("A time scale's numerator", numerator, 0);
    whole("A time scale's denominator", denominator, 1);
    this.remainder = (this.remainder * BigInt(denominator)) / BigInt(this.ratio[1]);
    this.ratio = [numerator, denominator];
  }

  advance(realNanoseconds: bigint): Frame {
    const capped =
      realNanoseconds < 0n ? 0n : realNanoseconds > this.maxFrame ? this.maxFrame : realNanoseconds;
    const product = capped * BigInt(this.ratio[0]) + this.remainder;
    const scaled = product / BigInt(this.ratio[1]);
    this.remainder = product % BigInt(this.ratio[1]);
    this.total += scaled;

    this.accumulated += scaled * this.rate;
    const due = Number(this.accumulated / SECOND);
    this.accumulated %= SECOND;
    const steps = Math.min(due, this.maxSteps);
    return { delta: toSeconds(scaled), steps, droppedSteps: due - steps };
  }

  /** How far the next step has come, from 0 up to 1. */
  get alpha(): number {
    return toSeconds(this.accumulated);
  }
}

function whole(what: string, value: number, least: number): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new KilnError('bad-time', `${what} must be a whole number from ${least} up, not ${value}.`);
}
