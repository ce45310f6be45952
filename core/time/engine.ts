import { KilnError } from '../base/problem';
import { Signal } from '../base/signal';
import type { Clock } from './clock';
import { FixedStepper, type Frame, type TimeOptions, type TimeScale } from './stepper';

export type EngineState = 'created' | 'running' | 'paused' | 'stopped';

/** A call that the `Engine`'s state does not allow, such as `pause` before `start`. */
export class LifecycleError extends KilnError {
  override name = 'LifecycleError';

  constructor(
    readonly state: EngineState,
    readonly call: string,
  ) {
    super('lifecycle', `Cannot ${call} an engine that is ${state === 'created' ? 'not started' : state}.`);
  }
}

/** What an engine runs. */
export interface Simulation {
  start?(): void;
  step(seconds: number): void;
  stop?(): void;
}

const EMPTY_FRAME: Frame = { delta: 0, steps: 0, droppedSteps: 0 };

/** The loop: created, then running and paused in turn, then stopped for good. Its host calls `tick` each frame. */
export class Engine {
  readonly stateChanged = new Signal<[state: EngineState]>();

  private readonly stepper: FixedStepper;
  private current: EngineState = 'created';
  private lastReading = 0n;
  private stepCount = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly clock: Clock,
    options?: TimeOptions,
  ) {
    this.stepper = new FixedStepper(options);
  }

  get state(): EngineState {
    return this.current;
  }

  /** Fixed steps run so far. */
  get steps(): number {
    return this.stepCount;
  }

  /** How far the next step has come, from 0 up to 1, for drawing between steps. */
  get alpha(): number {
    return this.stepper.alpha;
  }

  get timeScale(): TimeScale {
    return this.stepper.scale;
  }

  set timeScale(scale: TimeScale) {
    this.stepper.scale = scale;
  }

  start(): void {
    this.expect('start', 'created');
    this.simulation.start?.();
    this.enter('running');
  }

  pause(): void {
    this.expect('pause', 'running');
    this.enter('paused');
  }

  resume(): void {
    this.expect('resume', 'paused');
    this.enter('running');
  }

  stop(): void {
    this.expect('stop', 'running', 'paused');
    this.enter('stopped');
    this.simulation.stop?.();
  }

  /** Runs exactly one fixed step of a paused engine. */
  step(): void {
    this.expect('step', 'paused');
    this.runStep();
  }

  /** Runs the steps that the time since the last call is worth. While paused that is none. */
  tick(): Frame {
    this.expect('tick', 'running', 'paused');
    if (this.current === 'paused') return EMPTY_FRAME;
    const reading = this.clock.now();
    const frame = this.stepper.advance(reading - this.lastReading);
    this.lastReading = reading;
    let steps = 0;
    // A step may pause or stop the engine.
    for (; steps < frame.steps && this.current === 'running'; steps++) this.runStep();
    return { ...frame, steps };
  }

  private runStep(): void {
    this.stepCount++;
    this.simulation.step(this.stepper.stepSeconds);
  }

  private expect(call: string, ...legal: EngineState[]): void {
    if (!legal.includes(this.current)) throw new LifecycleError(this.current, call);
  }

  private enter(state: EngineState): void {
    this.current = state;
    this.lastReading = this.clock.now();
    this.stateChanged.emit(state);
  }
}
