import { describe, expect, test, vi } from 'vitest';
import type { MoveReport } from '../../core/protocol/features/assets';
import type { PayloadOf } from '../../core/protocol/table';
import { TestEditor } from '../support/editor';
import { instance, prefab, scene, stats, setStat, statsOf } from '../prefab/files';

const sprite = (texture: string): object => ({ components: { 'sindri.sprite': { texture } } });

/** The project as it is when its files have these paths. */
function project({
  coin = 'prefabs/coin.prefab',
  image = 'art/coin.png',
  builder = 'builders/row.ts',
} = {}): Record<string, string> {
  return {
    [image]: 'pixels',
    [image.replace(/png$/, 'sheet')]: '{"format_version":1,"sprites":{"0":[0,0,1,1]}}',
    [coin]: prefab({ id: 'coin', ...sprite(`${image}#0`) }),
    [builder]: `// prefabs/coin.prefab\nexport const paths = ['${coin}', \`${image}#\${0}\`];\n`,
    'chest.prefab': prefab({ id: 'chest' }, instance('loot', coin, {}, { parent: 'chest' })),
    'level.scene': scene(
      instance('a', coin, { overrides: { coin: sprite(image) } }),
      instance('c', 'chest.prefab'),
      {
        id: 'row',
        name: 'art/coin.png',
        components: { 'kiln.script': { source: builder, properties: { drop: coin } } },
      },
    ),
    'levels/closed.scene': scene(instance('b', coin)),
  };
}

const move = (editor: TestEditor, from: string, to: string): Promise<MoveReport> =>
  editor.session.request('assets.move', { from, to });

describe('moving a file', () => {
  test.each([
    ['coin', 'prefabs/coin.prefab', 'loot/gold.prefab'],
    ['image', 'art/coin.png', 'Niveau été~/100% 地図/coin 2.png'],
    ['image', 'Niveau été~ #1/100% 地図/coin #2.png', 'art/coin.png'],
    ['builder', 'builders/row.ts', 'line.ts'],
  ])('every reference to the %s follows, and the open scene stays clean', async (which, from, to) => {
    const editor = TestEditor.with(project({ [which]: from }));
    await move(editor, from, to);
    expect(editor.contents()).toEqual(project({ [which]: to }));
    expect([editor.text(), editor.document.dirty]).toEqual([editor.files.text('level.scene'), false]);
    expect(editor.placed.map(({ failure, behind }) => failure ?? behind)).toEqual([0, 0]);
    editor.checkLaws();
  });

  test('unsaved documents and scripts follow, and stay unsaved', async () => {
    const editor = TestEditor.with(project());
    const scripts = editor.session.scripts;
    await setStat(editor, 'a', 'speed', 2);
    scripts.edit('builders/row.ts', 'const typed = "prefabs/coin.prefab"; if (');
    const tab = editor.open('prefabs/coin.prefab');
    await setStat(editor, 'coin', 'worth', 3);
    await move(editor, 'prefabs', 'things');
    await move(editor, 'builders', 'code');

    expect(editor.contents()).toEqual(project({ coin: 'things/coin.prefab', builder: 'code/row.ts' }));
    expect(scripts.unsaved).toMatchObject([
      { path: 'code/row.ts', text: 'const typed = "things/coin.prefab"; if (', diskText: undefined },
    ]);
    expect([tab.path, tab.dirty]).toEqual(['things/coin.prefab', true]);
    await editor.save();
    editor.open('level.scene');
    expect([editor.entity('a').link?.source, statsOf(editor, 'a'), editor.document.dirty]).toEqual([
      'things/coin.prefab',
      { speed: 2, worth: 3 },
      true,
    ]);
    expect(await editor.save()).not.toContain('prefabs/');
  });

  test('an undo that brings back an old path says so, and one step mends it', async () => {
    const editor = TestEditor.with(project());
    let named: unknown;
    editor.session.events.on((name, payload) => {
      if (name === 'assets.oldPaths') named = (payload as PayloadOf<'assets.oldPaths'>).moves;
    });
    await move(editor, 'prefabs/coin.prefab', 'prefabs/gold.prefab');
    await move(editor, 'prefabs/gold.prefab', 'loot/gold.prefab');
    expect(editor.labels).toEqual([
      'Follow coin.prefab to gold.prefab',
      'Follow gold.prefab to loot/gold.prefab',
    ]);
    editor.document.goTo(0);
    expect(named).toEqual([['prefabs/coin.prefab', 'loot/gold.prefab']]);
    editor.document.goTo(2);
    expect([named, editor.document.dirty]).toEqual([[], false]);
    editor.document.goTo(0);
    await editor.send('assets.followMoves', {});
    expect([named, editor.text()]).toEqual([[], project({ coin: 'loot/gold.prefab' })['level.scene']]);
    editor.checkLaws();
  });

  test('so does undoing a deletion from before the move', async () => {
    const editor = TestEditor.with({ 'a.png': '', 'level.scene': scene({ id: 's', ...sprite('a.png#3') }) });
    const events: unknown[] = [];
    editor.session.events.on((name, payload) => name === 'assets.oldPaths' && events.push(payload));
    await editor.send('edit.delete', { entities: ['s'] });
    await move(editor, 'a.png', 'b.png');
    editor.document.undo();
    expect(events).toMatchObject([{ moves: [['a.png', 'b.png']] }]);
    await editor.send('assets.followMoves', {});
    expect(editor.text()).toBe(scene({ id: 's', ...sprite('b.png#3') }));
  });

  test('D2: an outside change that was not yet seen is still not overwritten', async () => {
    const editor = TestEditor.with(project());
    await setStat(editor, 'a', 'speed', 2);
    editor.files.set('level.scene', scene(instance('theirs', 'prefabs/coin.prefab')));
    await move(editor, 'prefabs/coin.prefab', 'gold.prefab');
    await expect(editor.save()).rejects.toThrow('Another program has changed the file');
    expect(editor.files.text('level.scene')).toBe(scene(instance('theirs', 'gold.prefab')));
  });

  test('imports follow in both directions, and keep their habit', async () => {
    const files = {
      'level.scene': scene(),
      'lib/noise.ts': 'import "./seed.json";',
      'lib/seed.json': '1',
      'a.ts': `import './lib/noise'; import "./lib/noise.js";`,
    };
    const editor = TestEditor.with(files);
    await move(editor, 'lib/noise.ts', "deep/er/it's.ts");
    expect(editor.files.text('a.ts')).toBe(`import './deep/er/it\\'s'; import "./deep/er/it's.js";`);
    expect(editor.files.text("deep/er/it's.ts")).toBe('import "../../lib/seed.json";');
  });

  test('computed paths are listed and left alone', async () => {
    const code =
      'const a = `prefabs/${name}.prefab`;\nconst b = "art/" + name;\nconst folder = "prefabs/";\n';
    const editor = TestEditor.with({ ...project(), 'pick.ts': code });
    const { computed } = await move(editor, 'prefabs/coin.prefab', 'coin.prefab');
    expect(computed.map(({ file, line }) => `${file}:${line}`)).toEqual(['pick.ts:1', 'pick.ts:3']);
    expect(editor.files.text('pick.ts')).toBe(code);
  });

  test('a file that is old or not canonical changes only where it names the moved one', async () => {
    const old = (texture: string): string =>
      `{"entities":[\r\n\t{"components":{"sindri.sprite":{"texture":"${texture}","n":1.50}},"id":"a"}], "format_version":4}`;
    const editor = TestEditor.with({ ...project(), 'old.scene.json': old('art/coin.png') });
    await move(editor, 'art', 'images');
    expect(editor.files.text('old.scene.json')).toBe(old('images/coin.png'));
  });

  test("in a Sindri project, references stay written from the scene's folder, and the project file follows", async () => {
    const files = (folder: string, name: string): Record<string, string> => ({
      'sindri.toml': `format_version = 1\n# "note"\n[project]\nmain_scene = "${folder}/level.scene"\n`,
      [`${folder}/level.scene`]: scene({ id: 'a', ...sprite(name) }),
      [`${folder}/prefabs/p.prefab`]: prefab({ id: 'p', ...sprite(name) }),
      [`${folder}/blocks.tileset`]: `{"tiles":{"a":{"faces":{"top":{"sprite":"${name}#top"}}}}}`,
      [`${folder}/${name}`]: 'pixels',
    });
    const editor = TestEditor.with(files('assets', 'art/a.png'), 'assets/level.scene');
    await move(editor, 'assets/art/a.png', 'assets/textures/b.png');
    await move(editor, 'assets', 'game');
    expect([editor.contents(), editor.document.path, editor.document.dirty]).toEqual([
      files('game', 'textures/b.png'),
      'game/level.scene',
      false,
    ]);
  });

  test('a moved scene still finds what lay beside it', async () => {
    const editor = TestEditor.with(
      { 'levels/a.png': '', 'levels/a.scene': scene({ id: 'a', ...sprite('a.png') }) },
      'levels/a.scene',
    );
    await move(editor, 'levels/a.scene', 'a.scene');
    expect([editor.text(), editor.document.dirty]).toEqual([
      scene({ id: 'a', ...sprite('levels/a.png') }),
      false,
    ]);
  });

  test('is all or nothing', async () => {
    const files = {
      ...project(),
      'broken.scene': '{ "texture": "art/coin.png", ',
      'levels/taken.prefab': prefab({ id: 'x' }),
    };
    const editor = TestEditor.with(files);
    const coin = 'prefabs/coin.prefab';
    await expect(move(editor, 'art/coin.png', 'b.png')).rejects.toMatchObject({
      place: { file: 'broken.scene' },
    });
    await expect(move(editor, coin, 'chest.prefab')).rejects.toThrow(/exists/);
    await expect(move(editor, coin, 'taken.prefab')).rejects.toThrow(/would hide it/);
    await expect(move(editor, coin, '../coin.prefab')).rejects.toThrow(/outside/);
    await expect(move(editor, coin, 'coin.txt')).rejects.toThrow(/extension/);
    await expect(move(editor, 'prefabs', 'prefabs/more')).rejects.toThrow(/itself/);
    await expect(move(editor, 'nothing.png', 'b.png')).rejects.toThrow(/no file/);
    vi.spyOn(editor.files, 'write').mockImplementation(() => {
      throw new Error('The disk is full.');
    });
    await expect(move(editor, 'level.scene', 'other.scene')).rejects.toThrow(/full/);
    expect([editor.contents(), editor.document.path, editor.labels]).toEqual([files, 'level.scene', []]);
  });
});

test('every use of a prefab is found: direct, nested, in a component, in a script and unsaved', async () => {
  const editor = TestEditor.with({
    ...project(),
    'other.scene': scene({ id: 'x', ...stats({ note: 'coin.prefab' }) }),
  });
  const { id } = await editor.send('prefabs.place', { path: 'prefabs/coin.prefab' });
  const uses = await editor.session.request('assets.uses', { path: 'prefabs/coin.prefab' });
  const direct = uses.filter(({ through }) => through === undefined);
  expect(direct.map(({ file, entity, line }) => `${file} ${entity ?? line}`)).toEqual([
    'builders/row.ts 2',
    'chest.prefab loot',
    'level.scene a',
    `level.scene ${id}`,
    'level.scene row',
    'levels/closed.scene b',
  ]);
  expect(uses.slice(direct.length)).toMatchObject([
    { file: 'level.scene', entity: 'c', through: 'chest.prefab' },
  ]);
});
