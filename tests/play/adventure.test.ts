import { expect, it } from 'vitest';
import { collectGame } from '../../core/export';
import { MemoryFiles } from '../../core/project';
import { DiskFiles } from '../../electron/project/disk-files';
import { fromRoot } from '../../scripts/root';
import { start } from './support';

/** The adventure example with only the files that an export takes, played by the keys alone. */
async function adventure(edit = (_files: Map<string, Uint8Array>) => {}) {
  const exported = collectGame(new DiskFiles(fromRoot('resources/examples/adventure')), 'world.worldmap');
  expect(exported.problems).toEqual([]);
  const files = new Map(exported.files);
  edit(files);
  const { game, run, pose } = await start(new MemoryFiles(Object.fromEntries(files)), {}, exported.scene);
  const heard = [];
  game.mixer.speaker = {
    play: (path) => (heard.push(/\w+(?=\.wav)/.exec(path)[0]), { setVolume() {}, stop() {} }),
  };
  const room = () => /\w+(?=\.scene)/.exec(game.scene)[0];

  /** Walks along one axis until there, in another room, or out of time. */
  function walk(axis: 'x' | 'y', goal: number) {
    const [from, index] = [room(), 'xy'.indexOf(axis)];
    const left = () => goal - pose('hero').position[index];
    const sign = Math.sign(left());
    const key = `Arrow${
      [
        ['Left', 'Right'],
        ['Down', 'Up'],
      ][index][Number(sign > 0)]
    }`;
    game.input.press(key);
    for (let steps = 0; steps < 280 && room() === from && left() * sign > 0; steps++) run();
    game.input.release(key);
    run(2);
    return room();
  }
  const hint = () =>
    game.world.entities().find(({ name }) => name === 'Hint').components['sindri.ui.text'].text;
  return { game, run, pose, walk, heard, hint };
}

it('the adventure is won by the lever in the cave, which opens the gate of the shrine', async () => {
  const { game, pose, walk, heard, hint } = await adventure();
  walk('x', 0.5);
  expect(walk('y', 7)).toBe('shrine');
  walk('y', 2.25);
  expect(pose('hero').position[1], 'the gate is shut').toBeLessThan(-1.5);
  walk('y', -3.5);
  expect(walk('x', 11)).toBe('lake');
  walk('x', -5.5);
  walk('y', 4);
  expect(pose('hero').position[1], 'water is solid').toBeLessThan(2);
  walk('y', -4.2);
  walk('x', 4.5);
  expect(walk('y', 3)).toBe('cave');

  for (const [axis, goal] of [
    ['y', 0.7],
    ['x', 2.5],
    ['y', -1.3],
    ['x', -6.5],
    ['y', 2.5],
  ] as const)
    walk(axis, goal);
  expect(hint()).toBe('Far away, a gate rumbles open.');
  for (const [axis, goal] of [
    ['y', -1.3],
    ['x', 2.5],
    ['y', 0.7],
    ['x', 4.5],
  ] as const)
    walk(axis, goal);
  expect(walk('y', 5)).toBe('lake');
  walk('y', -4.2);
  walk('x', -6);
  walk('y', -3.3);
  expect(walk('x', -11)).toBe('shrine');
  walk('x', 0.5);
  walk('y', 2.25);

  expect(hint()).toContain('You found the ember');
  expect(game.shared, 'a coin is taken once').toEqual({ coin: 2, ember: 1 });
  expect(heard.join(' ')).toBe('trail coin coin steps cave lever steps trail fanfare');
  expect(game.problems).toEqual([]);
});

it('a slime on patrol sends the player back to the edge of the woods', async () => {
  const { game, run, pose, walk, heard } = await adventure();
  expect(walk('x', 11)).toBe('woods');
  walk('x', -6);
  walk('y', -2.25);
  walk('x', -1.5);
  while (!heard.includes('ouch') && game.time < 20) run();
  expect(heard.at(-1)).toBe('ouch');
  expect(pose('hero').position[0]).toBeCloseTo(-10, 0);
});

it('a player who is carried into a room without one is still sorted among its trees', async () => {
  const { game, walk } = await adventure((files) => {
    const woods = JSON.parse(Buffer.from(files.get('rooms/woods.scene')).toString());
    woods.entities = woods.entities.filter(({ id }) => id !== 'hero');
    files.set('rooms/woods.scene', Buffer.from(JSON.stringify(woods)));
  });
  expect(walk('x', 11)).toBe('woods');
  const { world } = game;
  expect(world.get(world.require('hero')).parent).toBe(world.require('things'));
});
