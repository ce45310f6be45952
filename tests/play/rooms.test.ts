import { expect, it, onTestFinished, vi } from 'vitest';
import { gatherExport } from '../../core/export';
import { quatFromAngle } from '../../core/math';
import { updateGame } from '../../core/play/update';
import { MemoryFiles } from '../../core/project';
import { LiveFiles } from '../../core/session/play/live-files';
import { snapshotGame } from '../../core/session/play/snapshot';
import { TestEditor } from '../support/editor';
import { at, define, documentText, expectNear, play, script, start } from './support';

const room = { id: 'kiln-room', components: { 'kiln.room': { origin: [0, 0], size: [10, 10] } } };
const music = {
  id: 'music',
  components: { 'sindri.audio.source': { clip: 'tune.wav', autoplay: true, looping: true } },
};
const place = (id, x) => ({ id, components: { 'kiln.place': { scene: `${id}.scene`, position: [x, 0] } } });

/** Two rooms side by side, furnished by the templates alone. */
async function adventure() {
  const editor = TestEditor.with({
    'level.scene': documentText([
      room,
      music,
      { id: 'hero', ...at(5, 5) },
      { id: 'lever', ...at(5, 8) },
      { id: 'hatch', ...at(2, 5) },
      { id: 'guard', ...at(1, 1) },
    ]),
    'east.scene': documentText([room, music, { id: 'gate', ...at(3, 5) }, { id: 'stairs', ...at(8, 2) }]),
    'land.worldmap': documentText([place('level', 0), place('east', 10)], 1),
    'tune.wav': 'RIFF....WAVE',
    'click.wav': 'RIFF....WAVE',
  });
  const { session } = editor;
  const level = await session.request('files.open', { path: 'level.scene' }).then(() => session.active);
  const east = await session.request('files.open', { path: 'east.scene' }).then(() => session.active);
  async function equip({ id: document }, entity, template, fields = {}) {
    await session.request('play.newScript', {
      document,
      entities: [entity],
      name: template,
      template,
      reuse: true,
    });
    for (const [name, value] of Object.entries(fields))
      await session.request('edit.setField', {
        document,
        entities: [entity],
        component: `game.${template}`,
        path: [name],
        value,
      });
  }
  await equip(level, 'hero', 'topDown');
  await equip(level, 'guard', 'patrol', {
    path: [
      [0, 0],
      [3, 0],
    ],
  });
  await equip(level, 'lever', 'trigger', { target: 'east.scene#gate', sound: 'click.wav' });
  await equip(level, 'hatch', 'door', { target: 'east.scene#stairs' });
  await equip(east, 'stairs', 'door', { target: 'level.scene#hatch' });
  await equip(east, 'gate', 'door', { locked: true });

  const snapshot = snapshotGame(session, level);
  const files = new MemoryFiles(Object.fromEntries(snapshot.files));
  const running = await start(files);
  const heard = [];
  running.game.mixer.speaker = {
    play: (path) => (heard.push(path), { setVolume() {}, stop: () => heard.push(`stop ${path}`) }),
  };
  const walk = (key, steps) => {
    running.game.input.press(key);
    running.run(steps);
    running.game.input.release(key);
    running.run();
  };
  return { ...running, walk, heard, session, level, snapshot, files };
}

function follow(session, snapshot, files, game) {
  const live = new LiveFiles(session, snapshot, (update) => updateGame(game, files, update));
  onTestFinished(() => live.dispose());
  return live;
}

it('the player walks into the next room, where a trigger in the first has unlocked a gate', async () => {
  const { game, walk, pose, heard } = await adventure();
  walk('ArrowRight', 150);
  expect(game.scene).toBe('east.scene');
  expectNear(pose('hero').position, [2.15, 5], 1);
  walk('ArrowLeft', 86);
  expect(game.scene).toBe('level.scene');
  walk('ArrowUp', 36);
  walk('ArrowDown', 36);
  walk('ArrowRight', 150);
  expect([game.scene, pose('hero').position[0] > 6]).toEqual(['east.scene', true]);
  expect(heard).toEqual(['tune.wav', 'click.wav']);
  expect(game.problems).toEqual([]);
});

it('a door leads to its target, and back only once the player has stepped off that', async () => {
  const { game, walk, run, pose } = await adventure();
  while (game.scene === 'level.scene' && game.time < 2) walk('ArrowLeft', 1);
  run(30);
  expect(game.scene).toBe('east.scene');
  expectNear(pose('hero').position, [8, 2], 1);
  walk('ArrowUp', 20);
  walk('ArrowDown', 15);
  expect(game.scene).toBe('level.scene');
});

it('a gamepad moves the player, and a patrol goes there and back', async () => {
  const { game, run, pose } = await adventure();
  game.input.readPads([{ buttons: [], axes: [0.1, 0.1] }]);
  run(90);
  expectNear(pose('hero').position, [5, 5]);
  expectNear(pose('guard').position, [4, 1], 0);
  game.input.readPads([{ buttons: [], axes: [0, 1] }]);
  run(24);
  expectNear(pose('hero').position, [5, 3], 1);
  run(66);
  expectNear(pose('guard').position, [1, 1], 0);
});

it('a looping patrol goes round its turned path, and waits at each point', async () => {
  const { game, run, pose } = await adventure();
  const guard = game.world.get(game.world.require('guard'));
  const path = [
    [0, 0],
    [2, 0],
    [2, 2],
  ];
  game.world.update(guard.handle, {
    transform: { ...guard.transform, rotation: quatFromAngle(Math.PI / 2) },
    components: { ...guard.components, 'game.patrol': { path, speed: 8, loop: true, wait: 0.1 } },
  });
  const stops = [];
  for (let step = 0, last = ''; step < 120; step++) {
    run();
    const at = pose('guard')
      .position.slice(0, 2)
      .map((axis) => Number(axis.toFixed(3)))
      .join();
    if (at === last && stops.at(-1) !== at) stops.push(at);
    last = at;
  }
  expect(stops.slice(0, 5)).toEqual(['1,1', '1,3', '-1,3', '1,1', '1,3']);
});

it('edits reach the running game, and the player stays where they are', async () => {
  const { game, walk, run, pose, session, level, snapshot, files } = await adventure();
  const live = follow(session, snapshot, files, game);
  walk('ArrowDown', 12);
  const [document, { world }] = [level.id, game];
  const walls = { values: { wall: { solid: true } }, legend: { w: 'wall' }, rows: ['w'] };
  await session.request('edit.setField', {
    document,
    entities: ['hero'],
    component: 'kiln.script',
    path: ['properties', 'speed'],
    value: 10,
  });
  await session.request('edit.delete', { document, entities: ['guard'] });
  await session.request('edit.add', { document, position: [8, 4.5], components: { 'kiln.grid': walls } });
  await vi.waitFor(() =>
    expect(world.entities().some(({ components }) => components['kiln.grid'])).toBe(true),
  );
  live.dispose();
  run();
  expect([game.world === world, world.find('guard')]).toEqual([true, undefined]);
  expectNear(pose('hero').position, [5, 4], 1);
  walk('ArrowRight', 25);
  expectNear(pose('hero').position, [7.65, 4], 1);
});

it('a game goes on taking edits when its room and its map are renamed, and remembers what it did', async () => {
  const { game, walk, run, pose, session, level, snapshot, files } = await adventure();
  follow(session, snapshot, files, game);
  walk('ArrowUp', 36);
  walk('ArrowDown', 36);
  for (const [from, to] of [
    ['level.scene', 'rooms/west.scene'],
    ['east.scene', 'far.scene'],
    ['land.worldmap', 'world.worldmap'],
  ])
    await session.request('assets.move', { from, to });
  await session.request('edit.delete', { document: level.id, entities: ['guard'] });
  await vi.waitFor(() => (run(), expect(game.world.find('guard')).toBeUndefined()));
  expect(game.scene).toBe('rooms/west.scene');
  walk('ArrowRight', 150);
  expect([game.scene, pose('hero').position[0] > 6, game.problems]).toEqual(['far.scene', true, []]);
});

it('unsaved tiles, builder output, prefabs and code reach what was placed, spawned or carried', async () => {
  const builder = (count) => `import { defineBuilder } from "kiln";
    export default defineBuilder({ build({ spawn }) { for (let i = 0; i < ${count}; i++) spawn("post" + i); } });`;
  const code = (word) =>
    define(`start({ self, scene }) { if (scene.shared.word) return; scene.spawn("bat.prefab", { position: [7, 7] }); self.transform.position = [2, 3]; },
      update({ scene, input }) { scene.shared.word = "${word}"; if (input.pressed("Space")) scene.goTo("east.scene"); }`);
  const map = { texture: 'procedural:checker', columns: 2, rows: 1, palette: ['0'], tiles: [0, null] };
  const hero = { ...script('hero.ts'), 'sindri.tags': { tags: ['player'] } };
  const editor = TestEditor.with({
    'level.scene': documentText([
      { id: 'hero', prefab: { source: 'hero.prefab' } },
      { id: 'placed', prefab: { source: 'bat.prefab' } },
      { id: 'map', components: { 'sindri.tilemap': map, 'sindri.physics2d.tilemap_collider': {} } },
      { id: 'fence', components: { 'kiln.builder': { source: 'fence.ts' } } },
    ]),
    'east.scene': documentText([]),
    'hero.prefab': documentText([{ id: 'hero', name: 'Hero', components: hero }], 1),
    'bat.prefab': documentText(
      [
        { id: 'bat', name: 'Bat' },
        { id: 'tail', name: 'Tail', parent: 'bat' },
      ],
      1,
    ),
    'hero.ts': code('old'),
    'fence.ts': builder(1),
  });
  await editor.send('builders.rebuild');
  const snapshot = snapshotGame(editor.session, editor.document);
  const files = new MemoryFiles(Object.fromEntries(snapshot.files));
  const { game, run, pose } = await start(files);
  follow(editor.session, snapshot, files, game);
  const named = (wanted) => game.world.entities().filter(({ name }) => name === wanted);
  const until = (check) => vi.waitFor(() => (run(), check()), { timeout: 20_000, interval: 20 });

  await editor.send('scripts.edit', { path: 'hero.ts', text: code('new') });
  await editor.send('scripts.edit', { path: 'fence.ts', text: builder(3) });
  await editor.settled();
  await editor.setField('map', 'sindri.tilemap', ['tiles', 1], 0);
  await editor.send('assets.move', { from: 'bat.prefab', to: 'owl.prefab' });
  editor.open('owl.prefab');
  await editor.send('edit.rename', { entities: ['bat'], name: 'Owl' });
  await editor.move('bat', 1, 1);
  await editor.remove('tail');
  await editor.send('edit.add', { name: 'Beak', parent: 'bat' });
  await until(() =>
    expect([game.shared.word, ...['post2', 'Owl', 'Beak', 'Tail'].map((name) => named(name).length)]).toEqual(
      ['new', 1, 2, 2, 0],
    ),
  );
  expect(game.world.get(game.world.require('map')).components['sindri.tilemap'].tiles).toEqual([0, 0]);
  expectNear(named('Owl').find(({ id }) => !id).transform.position, [7, 7]);

  game.input.press('Space');
  run();
  game.input.release('Space');
  editor.open('hero.prefab');
  await editor.send('edit.add', { name: 'Hat', parent: 'hero' });
  await until(() => expect(named('Hat')).toMatchObject([{ parent: named('Hero')[0].handle }]));
  expect([game.scene, game.problems]).toEqual(['east.scene', []]);
  expectNear(pose('hero').position, [2, 3]);
});

it('a room brings its world map into a game that is played, and into no other export', () => {
  const files = new MemoryFiles({
    'level.scene': documentText([room]),
    'east.scene': documentText([room]),
    'land.worldmap': documentText([place('level', 0), place('east', 10)], 1),
    'other.worldmap': documentText([place('east', 0), place('gone', 10)], 1),
  });
  const [web, plain] = (['web', 'kiln'] as const).map((format) => [
    ...gatherExport(format, files, 'level.scene').files.keys(),
  ]);
  expect([web, plain]).toEqual([['east.scene', 'land.worldmap', 'level.scene'], ['level.scene']]);
});

it('widgets follow the pointer and the keys, and a script above them hears', async () => {
  const widget = (id, y, payload = {}) => ({
    id,
    parent: 'menu',
    transform_3d: { position: [0, y, 0], scale: [1, 0.2, 1] },
    components: { [`sindri.ui.${id}`]: payload },
  });
  const { game, run } = await play(
    [
      { id: 'menu', components: script('menu.ts') },
      widget('button', 0.5),
      widget('toggle', 0),
      widget('slider', -0.5, { step: 0.25 }),
    ],
    {
      'menu.ts': define(`start({ scene }) { scene.shared.heard = []; scene.playSound("gone.wav"); },
        uiClick({ scene }, button) { scene.shared.heard.push(button.id); },
        uiChange({ scene }, widget, value) { scene.shared.heard.push(value); }`),
    },
  );
  const tap = (code) => (game.input.press(code), game.input.release(code), run());
  for (const screen of [
    [0, 0.5],
    [0, 0],
    [0.27, -0.5],
    [0.9, 0.5],
  ] as const) {
    game.input.movePointer([0, 0], screen);
    tap('Mouse0');
  }
  ['Space', 'Tab', 'Enter', 'ArrowDown', 'Space', 'ArrowDown', 'ArrowLeft'].forEach(tap);
  expect(game.shared.heard).toEqual(['button', true, 0.75, 'button', false, 0.5]);
  expect(game.problems.map(({ message }) => message)).toEqual(['The sound "gone.wav" is missing.']);
});
