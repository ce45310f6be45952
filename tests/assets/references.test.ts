import { describe, expect, test } from 'vitest';
import { tilemap } from '../../core/components';
import { Checker, Project } from '../../core/content';
import { collectGame } from '../../core/export';
import { MemoryFiles } from '../../core/project';
import { saveAs } from '../../core/session/files/save';
import { instance, prefab, scene } from '../prefab/files';
import { TestEditor } from '../support/editor';

const sprite = (texture: string) => ({ components: { 'sindri.sprite': { texture } } });
const script = (source: string, properties = {}) => ({
  components: { 'kiln.script': { source, properties } },
});
const sheet = (...names: string[]) =>
  JSON.stringify({ format_version: 1, grid: { columns: names.length, rows: 1, names } });
const validate = (files: MemoryFiles, file: string) =>
  new Checker(new Project(files), { depth: 'everything' }).check(file);
const listed = ({ session }: TestEditor) => (session.checks.flush(), session.problems);

describe('A1: moving', () => {
  test('a folder whose files name one another keeps them working from every scene', async () => {
    const project = (bat: string) => ({
      'levels/level.scene': scene(instance('a', `${bat}/bat.prefab`)),
      [`${bat}/bat.prefab`]: prefab(
        { id: 'bat', ...sprite(`${bat}/bat.png#a`) },
        { id: 'ai', parent: 'bat', ...script(`${bat}/ai.ts`) },
      ),
      [`${bat}/ai.ts`]: `import './wing';\nexport const young = '${bat}/bat.prefab';`,
      [`${bat}/wing.ts`]: '',
      [`${bat}/bat.png`]: '',
      [`${bat}/bat.sheet`]: sheet('a'),
    });
    const editor = TestEditor.with(project('bat'), 'levels/level.scene');
    await editor.send('assets.move', { from: 'bat', to: 'actors/bat' });
    expect([editor.contents(), listed(editor)]).toEqual([project('actors/bat'), []]);
  });

  const cave = (folder: string) => ({
    'cave/level.scene': scene({ id: 's', ...sprite('art/t.png') }, instance('i', 'things/p.prefab')),
    'cave/things/p.prefab': prefab({ id: 'p', ...sprite(`${folder}art/t.png`) }),
    'cave/things/unused.prefab': prefab({ id: 'p', ...sprite('art/t.png') }),
    'cave/art/t.png': 'cave',
    'town/art/t.png': 'town',
  });
  const arrived = scene({ id: 's', ...sprite('cave/art/t.png') }, instance('i', 'cave/things/p.prefab'));

  test('a scene takes the meaning of its prefabs along, and leaves other prefabs alone', async () => {
    const editor = TestEditor.with(cave(''), 'cave/level.scene');
    await editor.send('assets.move', { from: 'cave/level.scene', to: 'town/level.scene' });
    expect(editor.contents()).toEqual({
      ...cave('cave/'),
      'cave/level.scene': undefined,
      'town/level.scene': arrived,
    });
  });

  test('so does Save As, which leaves the old file as it is', () => {
    const editor = TestEditor.with(cave(''), 'cave/level.scene');
    saveAs(editor.session, editor.document, 'town/level.scene');
    expect(editor.contents()).toEqual({ ...cave('cave/'), 'town/level.scene': arrived });
    expect([editor.document.dirty, listed(editor)]).toEqual([false, []]);
    expect(editor.notices).toEqual([expect.stringContaining('cave/things/p.prefab')]);
  });

  test('also when its own file has gone, and for a prefab', () => {
    const editor = TestEditor.with(cave(''), 'cave/level.scene');
    editor.changeOutside({ 'cave/level.scene': undefined });
    saveAs(editor.session, editor.document, 'town/level.scene');
    expect([editor.text(), editor.read('cave/things/p.prefab')]).toEqual([
      arrived,
      cave('cave/')['cave/things/p.prefab'],
    ]);
    saveAs(editor.session, editor.open('cave/things/unused.prefab'), 'town/copy.prefab');
    expect(editor.read('town/copy.prefab')).toBe(prefab({ id: 'p', ...sprite('cave/art/t.png') }));
  });

  test('whatever is moved, each scene goes on reaching the same content, or nothing changes', async () => {
    let seed = 7;
    const pick = <T>(items: readonly T[]) => items[(seed = (seed * 48271) % 2147483647) % items.length];
    const folders = ['', 'a/', 'b/', 'a/b/', 'b/a/'];
    /** The images that a scene shows, by a look-up of the test's own. */
    const shown = (files: Record<string, string>, path: string) => {
      const find = (name: string) => {
        for (const parts = path.split('/'); parts.pop();) {
          const text = files[[...parts, name].join('/')];
          if (text !== undefined) return text;
        }
      };
      const images = (text = '{"entities":[]}'): unknown[] =>
        JSON.parse(text).entities.map(({ prefab, components }) =>
          prefab ? images(find(prefab.source)) : find(components['sindri.sprite'].texture),
        );
      return images(files[path]);
    };
    let moved = 0;
    for (let round = 0; round < 120; round++) {
      const [home, other] = [pick(folders), pick(folders)];
      const [image, part] = [`${pick(folders)}t.png`, `${pick(folders)}p.prefab`];
      const level = scene(instance('i', part), { id: 's', ...sprite(image) });
      const files = {
        [`${pick(folders)}t.png`]: 'decoy',
        [pick([home, '']) + image]: 'image',
        [pick([home, '']) + part]: prefab({ id: 'p', ...sprite(image) }),
        [`${home}one.scene`]: level,
        [`${other}two.scene`]: level,
      };
      const scenes = Object.keys(files).filter(
        (path) =>
          path.endsWith('.scene') &&
          !shown(files, path).flat().includes(undefined) &&
          shown(files, path).flat().length === 2,
      );
      const from = pick([...Object.keys(files), 'a', 'b', 'a/b']);
      const to = `${pick([...folders, 'c/'])}${from.split('/').at(-1)}`;
      const editor = TestEditor.with(files);
      const done = await editor.send('assets.move', { from, to }).catch(() => undefined);
      if (!done) expect(editor.contents()).toEqual(files);
      for (const path of done ? scenes : []) {
        const now = `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
        expect(shown(editor.contents(), now), `${from} to ${to}`).toEqual(shown(files, path));
        moved += Number(done!.moved > 0);
      }
    }
    expect(moved).toBeGreaterThan(60);
  });
});

describe('A1: renaming frames', () => {
  const project = (a: string, b: string, cell = (name: string) => name.replace(' ', '%20')) => {
    const map = (texture: string, x: string, y: string) => ({
      'sindri.tilemap': { texture, columns: 2, rows: 1, palette: [x, y], tiles: [0, 1] },
      'kiln.tilemap': { solid: [x], animations: { [x]: [{ frame: y }] } },
    });
    const cells = { 0: `0=${cell(b)} 1=${cell(a)}/4` };
    const edits = {
      'components/sindri.tilemap/cells': { value: cells },
      'components/sindri.tilemap/palette/#1': { value: a },
      [`components/kiln.tilemap/solid/${b}`]: { value: true },
    };
    const items = { 'sindri.tilemap': { cells }, 'kiln.tilemap': { solid: { [b]: true } } };
    const clips = { a: { frames: [a, b, 'c'], seconds_per_frame: 0.5 } };
    return {
      't.png': '',
      't.sheet': sheet(a, b, 'c'),
      'other.png': '',
      'other.sheet': sheet('a', 'b'),
      'map.prefab': prefab({ id: 'map', components: map('t.png', a, b) }),
      'level.scene': scene(
        {
          id: 'a',
          name: 'a',
          components: { ...sprite(`t.png#${a}`).components, 'sindri.animation.sprite': { clips } },
        },
        { id: 'other', components: map('other.png', 'a', 'b') },
        instance('placed', 'map.prefab'),
      ),
      'levels/closed.scene': scene(
        instance('released', 'map.prefab', {
          overrides: { map: { components: { 'sindri.tilemap': { palette: { $items: { 0: b } } } } } },
        }),
        instance('painted', 'map.prefab', { overrides: { map: { components: { 'kiln.items': items } } } }),
        { id: 'target', editor: { build: { pins: { map: edits } } } },
        {
          id: 'built',
          parent: 'target',
          components: map('t.png', b, a),
          editor: { buildOwner: 'target', buildKey: 'map', buildNote: edits },
        },
      ),
      'blocks.tileset': `{"tiles": {"a": {"faces": {"top": {"sprite": "t.png#${a}"}}}}}`,
      'code.ts': `const exact = "t.png#${b}";\nconst bare = "a";\nconst apart = "other.png#a";`,
    };
  };
  const rename = (editor: TestEditor, a: string, b: string) =>
    editor.send('assets.saveSheet', {
      path: 't.sheet',
      text: sheet(a, b, 'c'),
      renames: [
        ['a', a],
        ['b', b],
      ],
    });

  test.each([
    ['tall grass', 'été'],
    ['b', 'a'],
  ])('to %s and %s reaches every use, open or not, and nothing of another sheet', async (a, b) => {
    const editor = TestEditor.with(project('a', 'b'));
    const { computed } = await rename(editor, a, b);
    expect(editor.contents()).toEqual(project(a, b));
    expect([editor.text(), editor.document.dirty, listed(editor)]).toEqual([
      project(a, b)['level.scene'],
      false,
      [],
    ]);
    expect(editor.entity('placed').components['sindri.tilemap']).toMatchObject({ palette: [a, b] });
    expect(computed).toMatchObject([{ file: 'code.ts', line: 2 }]);
  });

  test('strokes on a placed map and on a built one keep their sprites, also through a rebuild', async () => {
    const map = {
      'sindri.tilemap': { texture: 't.png', columns: 2, rows: 1, palette: ['c'], tiles: [0, 0] },
    };
    const code = `import { defineBuilder } from 'kiln';
      export default defineBuilder({ build({ spawn }) { spawn('map', { components: ${JSON.stringify(map)} }); } });`;
    const editor = TestEditor.with({
      ...{ 't.png': '', 't.sheet': sheet('a', 'b', 'c'), 'b.ts': code },
      'map.prefab': prefab({ id: 'map', components: map }),
      'level.scene': scene(instance('placed', 'map.prefab'), {
        id: 't',
        components: { 'kiln.builder': { source: 'b.ts' } },
      }),
    });
    const rebuild = async (seed: number) => {
      await editor.setField('t', 'kiln.builder', ['seed'], seed);
      await editor.settled();
    };
    await rebuild(1);
    await editor.send('builders.keepEdits', { target: 't', on: true });
    const maps = ['placed', editor.childrenOf('t')[0].id!];
    for (const entity of maps) {
      const ink = {
        kind: 'stamp',
        stamp: { columns: 1, rows: 1, tiles: [{ frame: 'a', flips: 0 }] },
      } as const;
      const at = [0.5, -0.5, 0] as const;
      await editor.send('tiles.paint', {
        entity,
        label: 'Paint',
        shape: 'path',
        origin: at,
        points: [at],
        ink,
        terrains: [],
      });
    }
    await rebuild(2);
    await editor.save();
    await rename(editor, 'x', 'y');
    await rebuild(3);
    const shown = maps
      .map((id) => tilemap.of(editor.entity(id).components)!)
      .map(({ tiles, palette }) => tiles.map((tile) => palette[tile!]).join());
    expect([shown, listed(editor)]).toEqual([['x,c', 'x,c'], []]);
  });

  test('unsaved edits follow and stay unsaved, and an undo that brings back an old name is a problem', async () => {
    const editor = TestEditor.with(project('a', 'b'));
    await editor.setField('a', 'sindri.sprite', ['texture'], 't.png#b');
    await rename(editor, 'x', 'y');
    expect([editor.payload('a', 'sindri.sprite'), editor.document.dirty]).toEqual([
      '{"texture":"t.png#y"}',
      true,
    ]);
    expect(editor.read('level.scene')).toBe(project('x', 'y')['level.scene']);
    editor.document.undo();
    expect(listed(editor)).toContainEqual(expect.objectContaining({ code: 'missing-frame', entity: 'a' }));
  });

  test('is all or nothing', async () => {
    const animations = { a: [], x: [] };
    const clash = { 'sindri.tilemap': { texture: 't.png' }, 'kiln.tilemap': { animations } };
    for (const [extra, reason] of [
      [{ 'broken.scene': '{"texture": "t.png#a",' }, /broken.scene mentions t.png/],
      [{ 'clash.scene': scene({ id: 'm', components: clash }) }, /clash.scene cannot follow. "a" and "x"/],
    ] as const) {
      const files = { ...project('a', 'b'), ...extra };
      const editor = TestEditor.with(files);
      await expect(rename(editor, 'x', 'y')).rejects.toThrow(reason);
      expect([editor.contents(), editor.steps]).toEqual([files, 0]);
    }
  });
});

describe('the editor, validate and export agree', () => {
  const holding = (components: object) => ({
    'level.scene': scene({ id: 'e', components }),
    'a.ts': '',
    't.png': '',
  });
  const property = (value: string) => holding(script('a.ts', { value }).components);
  const tiles = { texture: 't.png', columns: 1, rows: 1, palette: ['gone', 'spare'], tiles: [0] };

  test.each<[string, Record<string, string>, string, string, boolean?]>([
    ['a missing script', holding(script('gone.ts').components), 'error', 'missing-asset'],
    [
      'a missing font',
      holding({ 'sindri.ui.text': { text: '', font: 'gone.ttf' } }),
      'error',
      'missing-asset',
    ],
    ["a missing scene in a script's properties", property('gone.scene'), 'error', 'missing-asset'],
    [
      'a missing scene in code',
      { ...property(''), 'a.ts': 'const next = "gone.scene";' },
      'error',
      'missing-asset',
    ],
    ['a script that does not compile', { ...property(''), 'a.ts': 'let = = 1' }, 'error', 'syntax-error'],
    ['a newer project', { ...property(''), 'sindri.toml': 'format_version = 2' }, 'error', 'newer-version'],
    ['text that ends like an image', property('faces/owl.png'), 'warning', 'possible-asset'],
    ['a sentence that ends like a scene', property('Saved as slot.scene'), 'warning', 'possible-asset'],
    [
      "another editor's property",
      holding({ 'tiled.properties': { p: 'Owl.prefab' } }),
      'warning',
      'possible-asset',
    ],
    [
      'a missing frame',
      { ...property(''), ...holding(sprite('t.png#gone').components) },
      'warning',
      'missing-frame',
    ],
    ['a missing tile', holding({ 'sindri.tilemap': tiles }), 'warning', 'missing-frame', false],
  ])('on %s', (_, tree, severity, code, exportTells = true) => {
    const editor = TestEditor.with(tree);
    const expected = [{ severity, code }];
    expect(listed(editor)).toMatchObject(expected);
    expect(validate(editor.files, 'level.scene')).toMatchObject(expected);
    expect(collectGame(editor.files, 'level.scene').problems).toMatchObject(exportTells ? expected : []);
  });

  test('the editor follows a script and a sheet as they change', () => {
    const both = { ...script('a.ts').components, ...sprite('t.png#a').components };
    const editor = TestEditor.with({
      ...holding(both),
      'a.ts': 'const next = "two.scene";',
      't.sheet': sheet('b'),
    });
    const codes = () =>
      listed(editor)
        .map(({ code }) => code)
        .sort();
    expect(codes()).toEqual(['missing-asset', 'missing-frame']);
    editor.changeOutside({ 'two.scene': scene(), 't.sheet': sheet('a') });
    expect(codes()).toEqual([]);
    editor.changeOutside({ 'two.scene': undefined });
    expect(codes()).toEqual(['missing-asset']);
    editor.changeOutside({ 'a.ts': '' });
    expect(codes()).toEqual([]);
  });

  test('a tilemap past the size limit is named as such', () => {
    const files = holding({
      'sindri.tilemap': { ...tiles, palette: [], columns: 4097, rows: 4096, tiles: [] },
    });
    expect(validate(new MemoryFiles(files), 'level.scene')).toMatchObject([
      { severity: 'error', message: expect.stringContaining('limit of 16,777,216 tiles') },
    ]);
  });
});
