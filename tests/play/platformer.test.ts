import { beforeEach, expect, it } from 'vitest';
import { tags, uiText } from '../../core/components';
import { DiskFiles } from '../../electron/project/disk-files';
import { expectNear, start, type Running } from './support';

const project = new DiskFiles('resources/examples/platformer');
let running: Running;

beforeEach(async () => {
  running = await start(project);
  running.run(10);
});

const component = (id: string): ReturnType<Running['game']['world']['get']> =>
  running.game.world.get(running.game.world.require(id));
const score = (): readonly unknown[] | undefined => uiText.of(component('score').components)?.values;
const playerAt = (): readonly number[] => running.pose('player').position;

/** Steers to `x` by the keys alone, and comes to rest there. */
function go(x: number, { jump = false } = {}): void {
  const { input } = running.game;
  if (jump) input.press('Space');
  for (let step = 0, still = 0; still < 4; step++) {
    expect(step, `steps on the way to ${x}, now at ${playerAt().join()}`).toBeLessThan(400);
    const [before, height] = playerAt();
    const gap = x - before;
    input[gap > 0.3 ? 'press' : 'release']('ArrowRight');
    input[gap < -0.3 ? 'press' : 'release']('ArrowLeft');
    running.run();
    still = Math.abs(gap) <= 0.3 && Math.abs(playerAt()[1] - height) < 1e-3 ? still + 1 : 0;
  }
  input.release('Space');
  running.run();
}

const jump = (x: number): void => go(x, { jump: true });

it('all ten coins can be collected with the keyboard', () => {
  expect(score()).toEqual([0, 10]);
  go(-13.5);
  jump(-11);
  go(-9.5);
  jump(-9.5);
  go(0.6); // Across the bridge that a builder made.
  jump(3.6);
  go(5.6);
  jump(9.8);
  jump(13.5);
  go(9.5);
  jump(5.5);
  go(3.3);
  jump(0);
  go(-3.6);
  jump(-8);
  go(-9.6);
  jump(-14.5);
  running.run(2);

  expect(
    running.game.world
      .entities()
      .filter(({ components }) => tags.of(components)?.tags.includes('coin'))
      .map(({ id }) => id),
  ).toEqual([]);
  expect(score()).toEqual([10, 10]);
  expect(component('banner').disabled).toBe(false);
  expect(running.game.problems).toEqual([]);

  running.game.input.press('KeyR');
  running.run(2);
  expect(score()).toEqual([0, 10]);
});

it('a coin bursts into particles, and the camera follows the player', () => {
  running.game.input.press('ArrowRight');
  while (running.game.world.find('coin-1') !== undefined && running.engine.steps < 60) running.run();
  expect(running.game.world.entities().filter(({ name }) => name === 'Particle')).toHaveLength(14);
  running.game.input.releaseAll();
  go(-13);
  jump(-11);
  go(0.6);
  expect(running.pose('camera').position[0]).toBeGreaterThan(-2);
});

it('plays from another place, and water sends the player back there', async () => {
  running = await start(project, { startAt: [10, -1] });
  expectNear(playerAt(), [10, -1]);
  expectNear(running.pose('camera').position, [9]);
  running.game.input.press('ArrowLeft');
  running.run(14);
  running.game.input.releaseAll();
  running.run(120);
  expectNear(playerAt(), [10, -1.5], 1);
});
