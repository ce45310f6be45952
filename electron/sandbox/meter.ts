import type { Meter } from '../../core/build/native/kernel';
import { CLOCK_FACTOR, STEPS_PER_SECOND, type BuildLimits } from '../../core/build/sandbox';
import { GAUGE } from './messages';

/** QuickJS calls its interrupt handler once in this many calls and branches. */
export const STEPS_PER_INTERRUPT = 10_000;

/** Counts the work of one run, and says when it must end. */
export class WorkMeter implements Meter {
  stopped?: 'work' | 'time' | 'cancelled';
  private steps = 0;
  private nextLook = 0;
  private readonly started = performance.now();

  constructor(
    private readonly limits: BuildLimits,
    private readonly gauge: Int32Array,
  ) {}

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  /** In the limit's unit. */
  get work(): number {
    return this.steps / STEPS_PER_SECOND;
  }

  /** Answers whether the run must end. */
  count(steps: number): boolean {
    if (steps > 0) this.steps += steps;
    if (this.steps < this.nextLook || this.stopped) return this.stopped !== undefined;
    this.nextLook = this.steps + STEPS_PER_INTERRUPT;
    const { gauge, limits, work } = this;
    gauge[GAUGE.permille] = Math.min(1000, (1000 * work) / limits.seconds);
    if (Atomics.load(gauge, GAUGE.cancel) === 1) this.stopped = 'cancelled';
    else if (work > limits.seconds) this.stopped = 'work';
    else if (this.seconds > limits.seconds * CLOCK_FACTOR) this.stopped = 'time';
    return this.stopped !== undefined;
  }

  spend(steps: number): void {
    if (this.count(steps)) throw new Error('The builder was stopped');
  }
}
