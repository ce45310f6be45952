import { describe, expect, it } from 'vitest';
import { builder, Project, SCRIPT } from './project';

describe('a builder with helper functions', () => {
  const POST = `function post(name: string, x: number) { return spawn(name, { position: [x, 0] }); }`;

  it.each([
    `function make() { return spawn('a', { position: [@, 0] }); } make();`,
    `${POST} post('b', 1); post('a', @); post('c', 1);`,
    `const at = (name, position = [0, 0]) => spawn(name, { position }); at('a', [@, 0]); at('b');`,
    `${POST} const gate = (x) => { return post('a', x)!; }; gate(@); post('b', 1);`,
  ])('writes to the literal that only this entity comes from in %s', async (body) => {
    const project = await Project.baked(builder(body.replace('@', '1')));
    await project.move(project.ids().a, 9, 0);
    expect(await project.writeToCode()).toEqual([]);
    expect([project.script(), project.position('a'), project.notes()]).toEqual([
      builder(body.replace('@', '9')),
      [9, 0],
      [],
    ]);
  });

  it.each([
    [`${POST} post('a', 1); post('b', 1);`, [1, 4], /computes 2 entities/],
    [`${POST} for (const name of ['a', 'b']) post(name, 1);`, [9, 0], /computes 2 entities/],
    [
      `function pair(x) { spawn('a', { position: [x, 0] }); spawn('b', { position: [x, 1] }); } pair(1);`,
      [9, 0],
      /comes from x/,
    ],
    [`spawn(('a'));`, [9, 0], /tried the change/],
    [
      `function make(x) { spawn('a', { position: [x, 0] }); spawn('b', { scale: arguments[0] }); } make(1);`,
      [9, 0],
      /tried the change/,
    ],
  ])('B5: declines %s, and keeps the edit', async (body, [x, y], reason) => {
    const project = await Project.baked(builder(body));
    await project.move(project.ids().a, x, y);
    expect(await project.writeToCode()).toMatchObject([{ reason: expect.stringMatching(reason) }]);
    expect([project.script(), project.position('a'), project.notes().length]).toEqual([
      builder(body),
      [x, y],
      1,
    ]);
  });

  it('points out what a returned call made from its own lines only', async () => {
    const project = await Project.baked(
      builder(`function make() {\nreturn spawn('a', {\n});\n}\nspawn('b'); make;\nmake();`),
    );
    const madeAt = (line: number): Promise<readonly string[]> =>
      project.session.request('builders.madeAt', { ...project.on, path: SCRIPT, line });
    const { a, b } = project.ids();
    expect(await Promise.all([3, 5, 6, 8, 9].map(madeAt))).toEqual([[], [a], [a], [b], [a]]);
  });

  it.each([`"./bob's art"`, String.raw`'./bob\'s art'`])('imports them from %s', async (path) => {
    const script = builder('spawn(name());', { top: `import { name } from ${path};` });
    const project = await Project.baked(script, {
      "builders/bob's art.ts": `export const name = () => 'a';`,
    });
    expect(project.keys()).toEqual(['a']);
  });
});

describe('undecided values go with the entities that leave a build', () => {
  it.each<[string, (project: Project) => Promise<void>]>([
    ['Detach on the parent’s note', (project) => project.decide('detach', 't', project.notes().slice(0, 1))],
    [
      'Detach from Builder',
      (project) => project.session.request('builders.detach', { ...project.on, ids: [project.ids().base] }),
    ],
    [
      'Convert to Plain Entities',
      (project) => project.session.request('builders.release', { ...project.on, target: 't' }),
    ],
  ])('%s', async (_, leave) => {
    const project = await Project.baked(builder(`spawn('flag', { parent: spawn('base') });`));
    const ids = [project.ids().base, project.ids()['base/flag']];
    for (const id of ids) await project.move(id, 5, 6);
    await project.rebuild();
    await leave(project);
    expect(project.keys()).toEqual([]);
    for (const id of ids) expect(project.entity(id).transform!.position).toEqual([5, 6, 0]);
  });
});

it.each([
  [
    `spawn('a', { components: { loot: { drops: new Map([[1, 2]]) } } });`,
    {},
    /components.loot.drops of "a" is a Map/,
  ],
  [`spawn('a', { components: { loot: new Float32Array(2) } });`, {}, /is a Float32Array/],
  [`spawn('a', { rotation: [0, 0, 0, 0] });`, {}, /all zeros/],
  [
    `ring();`,
    { top: `import { ring } from 'kiln';` },
    /"ring" is imported from a file that does not export it/,
  ],
  [``, { params: `{ exit: { type: 'point' } }` }, /"exit" needs a default/],
])('says what is wrong with %s %j', async (body, options, message) => {
  const project = await Project.baked(
    builder(`spawn('good');`, { params: `{ n: { type: 'number', value: 1 } }` }),
  );
  await project.type(builder(body, options));
  expect([project.status().problem?.message, project.keys()]).toEqual([
    expect.stringMatching(message),
    ['good'],
  ]);
});

it('H3: undoing a run of typing takes back its first keystrokes too, which changed no entity', async () => {
  const project = await Project.baked(builder(`spawn('a');`));
  const [steps, line] = [project.steps, `spawn('b');`];
  for (let round = 0; round < 2; round++) {
    for (let typed = 1; typed <= line.length; typed++)
      await project.type(builder(`spawn('a');${line.slice(0, typed)}`));
    expect([project.keys(), project.steps]).toEqual([['a', 'b'], steps + 1]);
    project.document.undo();
    expect([project.script(), project.keys(), project.status().state]).toEqual([
      builder(`spawn('a');`),
      ['a'],
      'current',
    ]);
  }
});

it('a pinned tile stays the same tile when the first cell of a filled map changes', async () => {
  const filled = (first: string): string =>
    builder(`const map = fillTilemap({ texture: 'a.png', columns: 5, rows: 4 }, (x, y) => x + y === 0 ? '${first}' : x % 2 ? 'rock' : 'dirt');
      spawn('map', { components: { 'sindri.tilemap': map } });`);
  const project = await Project.baked(filled('dirt'));
  await project.setField(project.ids().map, 'sindri.tilemap', ['tiles', 2], 1);
  await project.decide('keep');
  await project.type(filled('rock'));
  const { palette, tiles } = project.built('map').components['sindri.tilemap'] as {
    palette: string[];
    tiles: number[];
  };
  expect(tiles.slice(0, 5).map((tile) => palette[tile])).toEqual(['rock', 'rock', 'rock', 'rock', 'dirt']);
});

it.each([`{ value: 5, max: 3 }`, `{ type: 'colour', value: [1, 1, 1] }`])(
  'points at the param declared as %s',
  async (declaration) => {
    const project = await Project.baked(builder(''));
    await project.type(builder('', { params: `{ fine: 1,\n  odd: ${declaration} }` }));
    expect(project.status().problem).toMatchObject({ code: 'bad-param', line: 3, column: 3 });
  },
);
