import { expect, it } from 'vitest';
import { decodeText } from '../../core/json/text';
import { MemoryFiles } from '../../core/project';
import { exportedTexts, snapshotGame } from '../../core/session/play/snapshot';
import { projectAsEdited } from '../../core/session/unsaved';
import { useProblems } from '../../renderer/shell/app';
import { TestEditor } from '../support/editor';
import { at, box, define, documentText, expectNear, script, start } from './support';

async function open(source = define('')) {
  return TestEditor.with({
    'level.scene': documentText([
      { id: 'hero', components: script('hero.ts') },
      { id: 'coin', prefab: { source: 'coin.prefab' } },
    ]),
    'coin.prefab': documentText([{ id: 'coin', name: 'Saved' }], 1),
    'hero.ts': source,
  });
}

it('plays unsaved scenes, scripts and prefabs, on a copy, and exports the saved prefabs', async () => {
  const { session, document } = await open();
  await session.request('edit.rename', { document: document.id, entities: ['hero'], name: 'Unsaved' });
  await session.request('scripts.edit', {
    path: 'hero.ts',
    text: define('start({ self }) { self.transform.position = [3, 4]; }'),
  });
  await session.request('files.open', { path: 'coin.prefab' });
  await session.request('edit.rename', { document: session.active!.id, entities: ['coin'], name: 'Unsaved' });
  const before = { status: document.status, entities: document.world.entities() };

  const { game, run, pose, engine } = await start(
    new MemoryFiles(Object.fromEntries(snapshotGame(session, document).files)),
  );
  run(5);
  expectNear(pose('hero').position, [3, 4]);
  expect(['hero', 'coin'].map((id) => game.world.get(game.world.require(id)).name)).toEqual([
    'Unsaved',
    'Unsaved',
  ]);
  expect(
    decodeText(projectAsEdited(session, exportedTexts(session, document)).files.read('coin.prefab')),
  ).toContain('"Saved"');
  engine.stop();
  expect({ status: document.status, entities: document.world.entities() }).toEqual(before);
});

it("reads a script's properties from its text without running it", async () => {
  const properties =
    '{ speed: -2.5, "on": true, drop: "coin.prefab", way: [1, 0] as const, computed: Math.PI }';
  const { session } = await open(`for (;;) {}\n${define(`properties: ${properties}`)}`);
  expect(await session.request('play.properties', { path: 'hero.ts' })).toEqual({
    speed: { kind: 'number', default: -2.5 },
    on: { kind: 'boolean', default: true },
    drop: { kind: 'asset', asset: 'prefab', default: 'coin.prefab' },
    way: { kind: 'vector', size: 2, default: [1, 0] },
  });
});

it('a new script is attached beside the first, and moves its entity with the keys', async () => {
  const { session, document, files } = await open();
  const create = (name: string): Promise<string> =>
    session.request('play.newScript', { document: document.id, entities: ['hero'], name });
  expect(await create('walk')).toBe('scripts/walk.ts');
  await expect(create('walk')).rejects.toThrow(/exists already/);
  await expect(create('../../walk')).rejects.toThrow(/cannot be the name/);
  expect(files.list()).toHaveLength(4);

  const { game, run, pose } = await start(
    new MemoryFiles(Object.fromEntries(snapshotGame(session, document).files)),
  );
  game.input.press('ArrowUp');
  run(60);
  expectNear(pose('hero').position, [0, 4]);
});

it('the platformer and pickup templates make a game with no further set-up', async () => {
  const { session, document } = TestEditor.with({
    'level.scene': documentText([
      { id: 'floor', ...at(0, -1), components: box(6, 0.5) },
      { id: 'hero', ...at(0, 0) },
      { id: 'coin', ...at(3, 0) },
    ]),
  });
  await session.request('play.newScript', {
    document: document.id,
    entities: ['hero'],
    name: 'hero',
    template: 'platformer',
  });
  await session.request('play.newScript', {
    document: document.id,
    entities: ['coin'],
    name: 'coin',
    template: 'pickup',
  });

  const { game, run, pose } = await start(
    new MemoryFiles(Object.fromEntries(snapshotGame(session, document).files)),
  );
  run(10);
  game.input.press('Space');
  run(25);
  expect(pose('hero').position[1]).toBeGreaterThan(3);
  run(40);
  expectNear(pose('hero').position, [0, 0], 1);
  game.input.press('ArrowRight');
  run(40);
  expect(game.world.find('coin')).toBeUndefined();
  run(30);
  game.input.release('ArrowRight');
  run(120);
  expectNear(pose('hero').position, [0, 0], 1);
});

it('lists what a game misses only where the editor does not', async () => {
  const file = 'level.scene';
  const editor = TestEditor.with({
    [file]: documentText([{ id: 'hero', components: { 'sindri.sprite': { texture: 'gone.png' } } }]),
  });
  await editor.openWindow();
  editor.session.checks.flush();
  const missing = (name: string) =>
    ({
      severity: 'error',
      code: 'missing-asset',
      file,
      entity: 'hero',
      message: `The image "${name}" is missing.`,
    }) as const;
  editor.session.setProblems('play', [missing('gone.png'), missing('scripted.png')]);
  await editor.settled();
  expect(useProblems().all.map(({ message }) => message)).toEqual([
    'hero: The image "gone.png" is missing.',
    'The image "scripted.png" is missing.',
  ]);
});
