import { describe, expect, it, vi } from 'vitest';
import { ownerOf, sourceOf } from '../../core/build';
import { sandbox } from '../support/editor';
import { builder, coinPrefab, Project, scene, SCENE, SCRIPT, target } from './project';

const row = (count: number | string, y = 0): string =>
  builder(`for (let i = 0; i < ${count}; i++) spawn('c' + i, { position: [i, ${y}] });`, {
    params: '{ count: 3 }',
  });
const coins = builder(`for (let i = 0; i < 2; i++) place('coin.prefab', 'coin_' + i, { position: [i, 1] });`);

describe('live rebuilds', () => {
  it('opening a scene runs no code, and shows a stale output as out of date', async () => {
    const project = await Project.baked(row(2));
    project.files.set(SCRIPT, 'while (true) {}');
    const again = await project.reopen();
    expect([again.runs, again.keys(), again.status().state, again.document.dirty]).toEqual([
      0,
      ['c0', 'c1'],
      'outdated',
      false,
    ]);
    expect([ownerOf(again.world, again.ids().c0), sourceOf(again.world, 't')]).toEqual(['t', SCRIPT]);
  });

  it('follows typing, keeping ids and handles', async () => {
    const project = await Project.baked(row(2));
    const { id, handle } = project.built('c1');
    await project.type(row(3, 5));
    expect(project.built('c1')).toMatchObject({ id, handle, transform: { position: [1, 5, 0] } });
    expect([project.keys().length, project.status().state]).toEqual([3, 'current']);
  });

  it('H3: a long burst of typing is one undo step, which takes the text back too', async () => {
    const project = await Project.baked(row(2));
    const [bytes, steps] = [project.text(), project.steps];
    for (let i = 0; i < 150; i++) await project.type(i % 3 === 1 ? `${row(i)} spawn(` : row(3, i));
    const [typed, text, runs] = [project.text(), project.script(), project.runs];
    expect(project.steps).toBe(steps + 1);
    project.document.undo();
    await project.settled();
    expect([project.text(), project.script(), project.document.dirty, project.status().state]).toEqual([
      bytes,
      row(2),
      false,
      'current',
    ]);
    project.document.redo();
    await project.settled();
    expect([project.text(), project.script(), project.runs]).toEqual([typed, text, runs]);
  });

  it('undo leaves a buffer alone that has changed since, and the target is out of date', async () => {
    const project = await Project.baked(row(2));
    await project.type(row(3));
    await project.session.request('builders.pause', { paused: true });
    await project.type(row(4));
    project.document.undo();
    expect([project.keys().length, project.script(), project.status().state]).toEqual([
      2,
      row(4),
      'outdated',
    ]);
    await project.session.request('builders.pause', { paused: false });
    await project.settled();
    expect(project.keys().length).toBe(4);
  });

  it('a script that many targets share shows first on the one in view, and ends as one step all the same', async () => {
    const named = (name: string): string => builder(`spawn('${name}', { position: [random(), 0] });`);
    const ids = Array.from({ length: 6 }, (_, seed) => `t${seed}`);
    const level = scene(...ids.map((id, seed) => target(id, { seed })));
    const project = await Project.open(named('tower'), { [SCENE]: level });
    await project.rebuild();
    await project.send('edit.setFlag', {
      entities: [project.built('tower', 't3').id!],
      flag: 'locked',
      value: true,
    });
    await project.send('builders.inView', { targets: ['gone', 't3'] });
    const [bytes, steps] = [project.text(), project.steps];
    const shown: string[][] = [];
    project.session.hooks.changed.on(
      () => void shown.push(ids.filter((id) => project.keys(id)[0] === 'tow')),
    );
    await project.type(named('tow'));
    expect([shown, project.steps]).toEqual([[['t3'], ids], steps + 1]);
    await project.type(named('tower'));
    expect([project.text(), project.steps]).toEqual([bytes, steps]);

    // Undone while only the preview has landed.
    const stop = project.session.hooks.changed.on(() => {
      stop();
      queueMicrotask(() => project.document.undo());
    });
    await project.type(named('keep'));
    expect([project.text(), project.script()]).toEqual([bytes, named('tower')]);
  });

  it('a large build checks what a keystroke changes, and finds a late NaN at its line', async () => {
    const field = (value: string): string =>
      builder(
        `for (let i = 0; i < 300; i++)\nspawn('c' + i, { components: { n: { value: i < 299 ? i : ${value} } } });`,
      );
    const project = await Project.baked(field('1'));
    await project.type(field('NaN'));
    expect(project.status().problem).toMatchObject({ code: 'not-finite', line: 5 });
    await project.type(field('null'));
    expect([project.built('c298'), project.built('c299')].map(({ components }) => components.n)).toEqual([
      { value: 298 },
      { value: null },
    ]);
  });

  it('a half-typed name destroys nothing', async () => {
    const named = (name: string): string => builder(`spawn('${name}', { position: [3, 0] });`);
    const project = await Project.baked(named('tower'));
    const { id } = project.built('tower');
    await project.session.request('edit.add', { ...project.on, parent: id, name: 'flag' });
    await project.session.request('edit.setFlag', {
      ...project.on,
      entities: [id!],
      flag: 'locked',
      value: true,
    });
    const [bytes, steps] = [project.text(), project.steps];
    for (const name of ['towe', 'tow', 'towe', 'tower']) await project.type(named(name));
    expect([project.text(), project.steps]).toEqual([bytes, steps]);
  });

  it('an unchanged result adds no undo step, and saving records that it is up to date', async () => {
    const project = await Project.baked(row(2));
    const steps = project.steps;
    await project.rebuild();
    const runs = project.runs;
    await project.type(`// A comment.\r\n${row(2).replaceAll('\n', '\r\n')}`);
    expect(project.runs).toBe(runs);
    await project.type(row('1 + 1'));
    expect([project.steps, project.document.dirty, project.status().state]).toEqual([
      steps,
      false,
      'current',
    ]);
    expect((await project.reopen()).status().state).toBe('current');
  });

  it('a new line of code adds only its own entity to the file', async () => {
    const project = await Project.baked(builder(`spawn('a');\nspawn('b');`));
    const entitiesOf = (): { id: string }[] =>
      JSON.parse(project.text()).entities.filter(({ id }: { id: string }) => id !== 't');
    const before = entitiesOf();
    await project.type(builder(`spawn('new');\nspawn('a');\nspawn('b');`));
    expect(entitiesOf().filter(({ id }) => id !== project.ids().new)).toEqual(before);
  });

  it('a newer keystroke supersedes a running build, whose result never lands', async () => {
    const project = await Project.baked(row(1));
    const seen: number[] = [];
    project.session.hooks.changed.on(() => seen.push(project.keys().length));
    const runs = project.runs;
    await project.session.request('scripts.edit', { path: SCRIPT, text: builder(`spawn('x'); for (;;) {}`) });
    await expect.poll(() => project.runs).toBe(runs + 1);
    await project.type(row(4));
    expect([seen, project.status().state]).toEqual([[4], 'current']);
  });

  it('pausing stops a build that is running', async () => {
    const project = await Project.baked(row(1));
    const runs = project.runs;
    await project.session.request('scripts.edit', { path: SCRIPT, text: builder('for (;;) {}') });
    await expect.poll(() => project.runs).toBe(runs + 1);
    const saved = project.save();
    await project.session.request('builders.pause', { paused: true });
    await saved;
    expect([project.keys(), project.status().state]).toEqual([['c0'], 'outdated']);
  });

  it('a save does not wait for looping builders, however many', async () => {
    const targets = Array.from({ length: 10 }, (_, seed) => target(seed ? `t${seed}` : 't', { seed }));
    const project = await Project.baked(row(1), { [SCENE]: scene(...targets) });
    await project.send('scripts.edit', { path: SCRIPT, text: builder('for (;;) {}') });
    await project.send('edit.rename', { entities: ['t'], name: 'Renamed' });
    expect(await project.save()).toContain('Renamed');
    expect([project.read(SCRIPT), project.last('builders.busy')!.busy]).toEqual([
      builder('for (;;) {}'),
      true,
    ]);
    await project.type(row(2));
    expect([project.keys(), project.document.dirty]).toEqual([['c0', 'c1'], true]);
  });

  it('waits for a drag to end', async () => {
    const project = await Project.baked(row(1), { [SCENE]: scene(target('t'), { id: 'rock' }) });
    const runs = project.runs;
    project.document.beginGesture();
    await project.move('rock', 1, 1);
    await project.session.request('scripts.edit', { path: SCRIPT, text: row(2) });
    await expect.poll(() => project.runs).toBe(runs + 1);
    await sandbox.run({
      modules: [{ code: '', imports: {} }],
      params: '{}',
      seed: '',
      limits: { seconds: 9, memoryMb: 128, entities: 1 },
    });
    expect(project.keys()).toEqual(['c0']);
    project.document.endGesture();
    await project.settled();
    expect(project.keys()).toEqual(['c0', 'c1']);
  });

  it('rebuilds only the active document, and another when it becomes active', async () => {
    const project = await Project.baked(row(1));
    project.files.set('other.scene', project.text());
    await project.write('other.scene', project.text());
    const first = project.document;
    await project.show('other.scene');
    await project.type(row(2));
    expect([first.world.size, project.session.builders.of(first).targets.statusOf('t').state]).toEqual([
      2,
      'outdated',
    ]);
    expect((await project.show(SCENE)).keys()).toEqual(['c0', 'c1']);
  });

  it('keeps the last good output of one target while another that shares the script goes on', async () => {
    const script = (n: number): string =>
      builder(
        `if (params.strict && ${n} > 2) throw new Error('no');\nfor (let i = 0; i < ${n}; i++) spawn('c' + i);`,
      );
    const project = await Project.baked(script(1), {
      [SCENE]: scene(target('t'), target('u', { params: { strict: true } })),
    });
    await project.type(script(2));
    await project.type(script(3));
    expect([project.keys('t').length, project.keys('u').length, project.status('u').state]).toEqual([
      3,
      2,
      'failed',
    ]);
  });

  it('B2: each target owns its own output after a reload and a duplicate', async () => {
    const project = await (await Project.baked(coins)).reopen();
    await project.move(project.ids().coin_0, 7, 7);
    await project.decide('keep');
    const [copy] = await project.session.request('edit.duplicate', { ...project.on, entities: ['t'] });
    await project.rebuild();
    expect([project.world.size, project.keys(copy), project.position('coin_0', copy)]).toEqual([
      10,
      ['coin_0', 'coin_1'],
      [7, 7],
    ]);
    await project.type(builder(''));
    expect(project.world.size).toBe(2);
  });

  it('a built entity copied alone becomes an authored one', async () => {
    const project = await Project.baked(row(1));
    const [copy] = await project.session.request('edit.duplicate', {
      ...project.on,
      entities: [project.ids().c0],
    });
    await project.type(row(0));
    expect([ownerOf(project.world, copy), project.world.size]).toEqual([undefined, 2]);
  });

  it('B4: inserting a scattered object moves no other', async () => {
    const script = (...names: string[]): string =>
      builder(
        names
          .map((name) => `spawn('${name}', { position: [random('${name}x'), random('${name}y')] });`)
          .join('\n'),
      );
    const project = await Project.baked(script('a', 'b', 'c'));
    const before = ['a', 'b', 'c'].map((key) => project.built(key));
    await project.type(script('a', 'new', 'b', 'c'));
    expect(['a', 'b', 'c'].map((key) => project.built(key))).toEqual(before);
    expect(new Set(project.keys().flatMap((key) => project.position(key))).size).toBe(8);
  });
});

describe('params', () => {
  const set = (project: Project, value: number, path = ['params', 'count']): Promise<void> =>
    project.session.request('builders.configure', { ...project.on, target: 't', path, value });

  it('rebuild while dragged, as one undo step that Esc takes back', async () => {
    const project = await Project.baked(row('params.count'));
    const [bytes, steps] = [project.text(), project.steps];
    project.document.beginGesture();
    for (const count of [1, 5]) {
      await set(project, count);
      expect(project.keys().length).toBe(count);
    }
    const last = set(project, 6);
    project.document.endGesture();
    await last;
    expect([project.keys().length, project.steps]).toEqual([6, steps + 1]);
    project.document.undo();

    project.document.beginGesture();
    const late = set(project, 9);
    project.document.endGesture({ cancel: true });
    await late;
    expect([project.text(), project.steps]).toEqual([bytes, steps]);
  });

  it('a new seed changes the random numbers, and the old one brings them back', async () => {
    const project = await Project.baked(builder(`spawn('a', { position: [random(), Math.random()] });`));
    const before = project.position('a');
    await set(project, 5, ['seed']);
    expect(project.position('a')).not.toEqual(before);
    await set(project, 0, ['seed']);
    expect(project.position('a')).toEqual(before);
  });

  it('become controls, without changing the scene', async () => {
    const params = `{ n: 2, gap: { value: 1, min: 0, max: 4, step: 0.5 }, on: true, text: 'a', kind: { value: 'a', options: ['a', 'b'] },
      tint: { type: 'color', value: [1, 0, 0, 1] }, item: { type: 'prefab', value: '' }, at: { type: 'point', value: [0, 1] },
      route: { type: 'path', value: [[0, 0]], smooth: true } }`;
    const project = await Project.open(builder(`spawn('a');`, { params }));
    await project.session.request('builders.inspect', { ...project.on, target: 't' });
    const specs = project.last('builders.status')!.targets[0].params!;
    expect(specs.map(({ field }) => field.kind)).toEqual([
      'number',
      'number',
      'boolean',
      'text',
      'choice',
      'color',
      'asset',
      'vector',
      'list',
    ]);
    expect([specs[1].field, specs[8].handle]).toMatchObject([
      { control: 'slider', max: 4 },
      { kind: 'path', smooth: true },
    ]);
    expect([project.world.size, project.document.dirty]).toEqual([1, false]);
  });
});

describe('dependencies', () => {
  it('an import that changes, in Kiln or outside, rebuilds what uses it', async () => {
    const top = `import { y } from '../lib/layout'; import data from './data.json';`;
    const files = {
      'lib/layout.ts': `export { y } from './deep.js';`,
      'lib/deep.js': 'export const y = 1;',
      'builders/data.json': '{"x": 2}',
    };
    const project = await Project.baked(builder(`spawn('a', { position: [data.x, y] });`, { top }), files);
    await project.type('export const y = 5;', 'lib/deep.js');
    await project.write('builders/data.json', '{"x": 9}');
    expect(project.position('a')).toEqual([9, 5]);
    await project.write('lib/layout.ts', undefined);
    expect(project.status().problem?.code).toBe('import-missing');
    await project.write('lib/layout.ts', 'export const y = 7;');
    expect(project.position('a')).toEqual([9, 7]);
  });

  it('a placed prefab is saved as an instance, and follows its file', async () => {
    const project = await Project.baked(coins);
    const saved = JSON.parse(project.text()).entities.find(({ name }: { name: string }) => name === 'coin_1');
    expect(saved).toMatchObject({
      prefab: { source: 'coin.prefab' },
      transform_3d: { position: [1, 1, 0], scale: [0.5, 0.5, 1] },
    });
    expect(ownerOf(project.world, `${saved.id}/sparkle`)).toBe('t');

    await project.write('coin.prefab', coinPrefab({ tint: [1, 0, 0, 1] }));
    expect([project.built('coin_1').components, project.document.dirty]).toMatchObject([
      { 'sindri.sprite': { tint: [1, 0, 0, 1] } },
      false,
    ]);
    const steps = project.steps;
    await project.write('coin.prefab', coinPrefab({ scale: 2 }));
    expect([project.built('coin_1').transform!.scale, project.steps]).toEqual([[2, 2, 1], steps + 1]);
  });

  it('a missing prefab loses nothing', async () => {
    const project = await Project.baked(
      builder(
        `place('coin.prefab', 'coin', { position: [1, 1], components: { 'sindri.sprite': { layer: 2 } } });`,
      ),
    );
    const bytes = project.text();
    await project.write('coin.prefab', undefined);
    await project.rebuild();
    expect(project.text()).toBe(bytes);
  });

  it('a payload can name another built entity, or the target', async () => {
    const follow = (who: string): string =>
      `{ components: { 'sindri.camera.behavior': { follow: { target: ${who} } } } }`;
    const project = await Project.baked(
      builder(`const hero = spawn('hero'); spawn('a', ${follow('hero')}); spawn('b', ${follow('target')});`),
    );
    const followed = ['a', 'b'].map((key) => project.built(key).components['sindri.camera.behavior']);
    expect(followed).toEqual([{ follow: { target: project.ids().hero } }, { follow: { target: 't' } }]);
  });
});

describe('nested builders', () => {
  const INNER = 'builders/inner.ts';
  const outer = (...names: string[]): string =>
    builder(
      names
        .map(
          (name, i) =>
            `spawn('${name}', { components: { 'kiln.builder': { source: '${INNER}', params: { count: ${i + 1} } } } });`,
        )
        .join('\n'),
    );

  it('own their output, land in one step, and rebuild by themselves', async () => {
    const project = await Project.baked(outer('a', 'b'), { [INNER]: row('params.count') });
    const { a, b } = project.ids();
    expect([project.keys(), project.keys(a), project.keys(b), project.steps]).toEqual([
      ['a', 'b'],
      ['c0'],
      ['c0', 'c1'],
      1,
    ]);
    await project.move(a, 4, 4);
    const runs = project.runs;
    await project.type(row('params.count', 8), INNER);
    // Had the outer builder run, it would have put `a` back.
    expect([project.runs - runs, project.position('c1', b), project.position('a')]).toEqual([
      2,
      [1, 8],
      [4, 4],
    ]);
    await project.type(outer('a'));
    expect(project.world.size).toBe(3);
  });

  it('are found without touching the World, which changes once', async () => {
    const project = await Project.open(outer('a', 'b'), { [INNER]: row('params.count') });
    const spawn = vi.spyOn(project.world, 'spawn');
    const despawn = vi.spyOn(project.world, 'despawn');
    await project.rebuild();
    expect([project.world.size, spawn.mock.calls.length, despawn.mock.calls.length]).toEqual([6, 5, 0]);
  });

  it('run also where the author has pinned one on a built entity', async () => {
    const project = await Project.baked(row(1), { [INNER]: row('params.count') });
    const { c0 } = project.ids();
    await project.send('edit.setComponent', {
      entities: [c0],
      component: 'kiln.builder',
      payload: { source: INNER },
    });
    await project.decide('keep');
    await project.type(row(0));
    await project.save();
    await project.type(row(1));
    expect(project.keys(project.ids().c0)).toEqual(['c0', 'c1', 'c2']);
  });

  it('keep their pins while the outer builder does not make them', async () => {
    let project = await Project.baked(outer('a'), { [INNER]: row(1) });
    const { a } = project.ids();
    await project.move(project.ids(a).c0, 6, 6);
    await project.decide('keep', a);
    await project.type(outer());
    project = await project.reopen();
    await project.type(outer('a'));
    expect(project.position('c0', a)).toEqual([6, 6]);
  });

  it('fail as a whole, and recover when the inner script is mended', async () => {
    const project = await Project.baked(outer(), { [INNER]: builder(`throw new Error('inner');`) });
    const bytes = project.text();
    await project.type(outer('a'));
    expect([project.text(), project.status().problem]).toMatchObject([bytes, { file: INNER, line: 4 }]);
    await project.type(row(2), INNER);
    expect(project.world.size).toBe(4);
  });

  it('bake into a prefab, whose instances run nothing until they are given other params', async () => {
    const prefab = JSON.stringify({ format_version: 1, entities: [target('t')] });
    const files = {
      'fence.prefab': prefab,
      [SCENE]: scene({ id: 'fence', prefab: { source: 'fence.prefab' } }),
    };
    const project = await (await Project.open(row('params.count'), files)).show('fence.prefab');
    await project.rebuild();
    await project.save();
    await project.show(SCENE);
    const runs = project.runs;
    await project.rebuild();
    expect([project.world.size, project.runs]).toEqual([4, runs]);
    await project.setField('fence', 'kiln.builder', ['params', 'count'], 2);
    await project.settled();
    expect([project.world.size, project.keys('fence')]).toEqual([3, ['c0', 'c1']]);

    await project.session.request('prefabs.unpack', { ...project.on, instances: ['fence'] });
    await project.setField('fence', 'kiln.builder', ['params', 'count'], 1);
    await project.settled();
    expect([project.world.size, project.keys('fence')]).toEqual([2, ['c0']]);
  });
});

describe('code and entities', () => {
  const script = builder(`function tree(name) {
  spawn(name, {
    position: [1, 2] });
}
tree('oak');
tree('elm'); console.log('made', { trees: 2 });
place('coin.prefab', 'coin');`);

  it('a line leads to what it made, and an entity to its line, also after reopening', async () => {
    const project = await (await Project.baked(script)).reopen();
    const { oak, elm, coin } = project.ids();
    const madeAt = (line: number) =>
      project.session.request('builders.madeAt', { ...project.on, path: SCRIPT, line });
    expect([await madeAt(5), await madeAt(6), await madeAt(9), await madeAt(1)]).toEqual([
      [oak, elm],
      [oak, elm],
      [elm],
      [],
    ]);
    const place = await project.session.request('builders.spawnedAt', {
      ...project.on,
      id: `${coin}/sparkle`,
    });
    expect(place).toMatchObject({ file: SCRIPT, line: 10 });
    expect(project.last('builders.log')).toMatchObject({
      script: SCRIPT,
      lines: [{ text: 'made {"trees":2}', line: 9 }],
    });
  });
});
