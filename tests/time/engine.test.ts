import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  Engine,
  FixedStepper,
  LifecycleError,
  ManualClock,
  type EngineState,
  type TimeOptions,
} from '../../core/time';

function setUp(options?: TimeOptions): { engine: Engine; clock: ManualClock; steps: number[] } {
  const clock = new ManualClock();
  const steps: number[] = [];
  return { engine: new Engine({ step: (seconds) => steps.push(seconds) }, clock, options), clock, steps };
}

describe('lifecycle', () => {
  const CALLS = ['start', 'pause', 'resume', 'stop', 'step', 'tick'] as const;
  type Call = (typeof CALLS)[number];
  const ROUTES: Record<EngineState, Call[]> = {
    created: [],
    running: ['start'],
    paused: ['start', 'pause'],
    stopped: ['start', 'stop'],
  };
  const LEGAL: Record<EngineState, Partial<Record<Call, EngineState>>> = {
    created: { start: 'running' },
    running: { pause: 'paused', stop: 'stopped', tick: 'running' },
    paused: { resume: 'running', stop: 'stopped', step: 'paused', tick: 'paused' },
    stopped: {},
  };
  const cases = (Object.keys(ROUTES) as EngineState[]).flatMap((state) =>
    CALLS.map((call) => [call, state] as const),
  );

  it.each(cases)('%s while %s', (call, state) => {
    const { engine } = setUp();
    for (const earlier of ROUTES[state]) engine[earlier]();
    if (LEGAL[state][call]) engine[call]();
    else expect(() => engine[call]()).toThrow(LifecycleError);
    expect(engine.state).toBe(LEGAL[state][call] ?? state);
  });

  it('owes nothing for time before the start or spent paused, and steps once on request', () => {
    const { engine, clock, steps } = setUp();
    clock.advance(5);
    engine.start();
    engine.tick();
    engine.pause();
    clock.advance(5);
    engine.step();
    engine.resume();
    engine.tick();
    expect(steps).toEqual([1 / 60]);
  });
});

describe('fixed steps', () => {
  it('caps a stall, and drops the steps that it cannot catch up', () => {
    const { engine, clock } = setUp({ maxStepsPerFrame: 5 });
    engine.start();
    clock.advance(30);
    expect(engine.tick()).toEqual({ delta: 0.25, steps: 5, droppedSteps: 10 });
    expect(engine.tick().steps).toBe(0);
  });

  it('runs the same steps however the time is cut into frames', () => {
    const frames = fc.array(fc.integer({ min: 0, max: 30_000 }));
    fc.assert(
      fc.property(
        frames,
        fc.integer({ min: 0, max: 4 }),
        fc.integer({ min: 1, max: 13 }),
        (micros, over, under) => {
          const { engine, clock, steps } = setUp();
          engine.timeScale = [over, under];
          engine.start();
          for (const frame of micros) {
            clock.advance(frame / 1e6);
            engine.tick();
          }
          const nanoseconds = Math.floor(
            (micros.reduce((sum, frame) => sum + frame, 0) * 1000 * over) / under,
          );
          expect(steps).toHaveLength(Math.floor((nanoseconds * 60) / 1e9));
        },
      ),
      { seed: 6 },
    );
  });

  it('does not drift by a nanosecond over a million frames at a third of the speed', () => {
    const stepper = new FixedStepper();
    stepper.scale = [1, 3];
    let steps = 0;
    for (let frame = 0; frame < 1_000_000; frame++) steps += stepper.advance(16_666_667n).steps;
    expect(stepper.elapsed).toBe(16_666_667_000_000n / 3n);
    expect(steps).toBe(333_333);
  });

  it.each([
    [0.5, 1],
    [1, 0],
    [-1, 2],
    [NaN, 1],
  ])('refuses the time scale %d/%d', (over, under) => {
    const { engine } = setUp();
    expect(() => (engine.timeScale = [over, under])).toThrow(/whole number/);
    expect(engine.timeScale).toEqual([1, 1]);
  });
});
