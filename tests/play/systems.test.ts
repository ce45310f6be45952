import { describe, expect, it } from 'vitest';
import { sprite } from '../../core/components';
import type { Entity } from '../../core/world';
import { at, body, define, expectNear, PARENT, play, script, type Running } from './support';

describe('cameras', () => {
  const lens = { 'sindri.camera': { projection: 'orthographic', vertical_size: 9, near: 0.1, far: 100 } };
  const cameraWith = (behavior: object, more: object = {}): object => ({
    id: 'camera',
    ...at(0, 0, 10),
    components: { ...lens, 'sindri.camera.behavior': behavior },
    ...more,
  });
  const runner = {
    id: 'hero',
    ...at(0, 0),
    components: body('kinematic_velocity', { linear_velocity: [6, 0] }),
  };

  it('follow the world position of a target, in X and Y only, both under a parent', async () => {
    const { game, run, pose } = await play([
      PARENT,
      { id: 'hero', parent: 'parent', ...at(1, 2, 4) },
      cameraWith({ follow: { target: 'hero', offset: [0, 1, 7] } }, { parent: 'parent' }),
    ]);
    run();
    expectNear(pose('camera').position, [6, 8, 10]);
    expectNear(game.world.get(game.world.require('camera')).transform?.position, [1.5, 2, 10]);
  });

  it.each([
    ['a dead zone', { dead_zone: [4, 4], smoothing: 0 }, 4],
    ['a speed limit', { max_speed: 1, smoothing: 0 }, 1],
    ['smoothing', { smoothing: 8 }, 6 - 0.1 / (Math.exp(8 / 60) - 1)],
  ])('lag by %s', async (_name, follow, x) => {
    const { run, pose } = await play([runner, cameraWith({ follow: { target: 'hero', ...follow } })]);
    run(60);
    expectNear(pose('camera').position, [x, 0], 2);
  });

  it.each([
    [false, 10],
    [true, 2],
  ])('stay in bounds (contain_view %s)', async (contain_view, x) => {
    const { run, pose } = await play([
      runner,
      cameraWith({ follow: { target: 'hero' }, confine: { min: [-10, -2], max: [10, 4], contain_view } }),
    ]);
    run(180);
    expectNear(pose('camera').position, [x, contain_view ? 1 : 0]);
  });

  it('shake, and come to rest where they were', async () => {
    const { run, pose } = await play(
      [PARENT, cameraWith({}, { parent: 'parent' }), { id: 'quake', components: script('quake.ts') }],
      {
        'quake.ts': define('start({ scene }) { scene.shake(1); }'),
      },
    );
    run();
    expect(Math.abs(pose('camera').position[0] - 10)).toBeGreaterThan(0.05);
    run(60);
    expectNear(pose('camera').position, [10, 5, 10]);
  });
});

describe('sprite animation', () => {
  it.each([
    [{ looping: true }, 1, 'abcab'],
    [{ looping: false }, 1, 'abccc'],
    [{ looping: true }, 0.5, 'aabbc'],
  ])('plays %o at speed %d', async (clip, speed, expected) => {
    const animation = {
      playing: 'walk',
      speed,
      clips: { walk: { frames: ['a', 'b', 'c'], seconds_per_frame: 0.1, ...clip } },
    };
    const components = { 'sindri.sprite': { texture: 'coin #2.png' }, 'sindri.animation.sprite': animation };
    const { game, run } = await play([PARENT, { id: 'hero', parent: 'parent', components }], {
      'coin #2.png': '',
    });
    for (const frame of expected) {
      expect(sprite.of(game.world.get(game.world.require('hero')).components)?.texture).toBe(
        `coin #2.png#${frame}`,
      );
      run(6);
    }
  });
});

describe('particle bursts', () => {
  const burst = {
    'sindri.effect.burst': {
      texture: 'p.png',
      count: 8,
      speed: 3,
      spread: 0,
      drag: 1,
      lifetime: 1,
      size: 0.25,
    },
  };
  const particles = ({ game }: Running): Entity[] =>
    game.world.entities().filter(({ name }) => name === 'Particle');

  it('fly from the world position, scaled by the parent, then fade and go', async () => {
    const running = await play([PARENT, { id: 'puff', parent: 'parent', ...at(1, 2), components: burst }]);
    running.run(30);
    expect(particles(running)).toHaveLength(8);
    for (const { transform, components } of particles(running)) {
      expect(Math.hypot(transform!.position[0] - 6, transform!.position[1] - 7)).toBeCloseTo(3);
      expectNear(transform!.scale, [0.5, 0.5]);
      expect(sprite.of(components)?.tint[3]).toBeCloseTo(0.5);
    }
    running.run(31);
    expect(particles(running)).toEqual([]);
  });

  it('wait for the script beside them, and outlive their entity', async () => {
    const running = await play([{ id: 'puff', components: { ...burst, ...script('pop.ts') } }], {
      'pop.ts': define(
        'update({ self, input }) { if (input.pressed("Space")) { self.burst(); self.despawn(); } }',
      ),
    });
    running.run(5);
    expect(particles(running)).toEqual([]);
    running.game.input.press('Space');
    running.run(5);
    expect(particles(running)).toHaveLength(8);
  });
});

it('grid placement puts an entity on its cell of a grid under a parent', async () => {
  const { pose } = await play([
    PARENT,
    { id: 'board', parent: 'parent', components: { 'sindri.tile_grid': { columns: 4, rows: 4 } } },
    { id: 'pawn', ...at(0, 0), components: { 'sindri.grid.placement': { grid: 'board', cell: [2, 1] } } },
  ]);
  expectNear(pose('pawn').position, [13, 10]);
});

it('draws between two steps without changing the game', async () => {
  const { game, run, pose } = await play([
    { id: 'ball', ...at(0, 0), components: body('kinematic_velocity', { linear_velocity: [60, 0] }) },
  ]);
  run(2);
  let drawnAt = 0;
  game.drawBetweenSteps(0.25, () => (drawnAt = pose('ball').position[0]));
  expect(drawnAt).toBeCloseTo(1.25);
  run();
  expectNear(pose('ball').position, [3, 0]);
});
