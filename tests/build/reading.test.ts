import { describe, expect, it } from 'vitest';
import { builder, Project, scene, SCENE, SCRIPT, target } from './project';

const at = (x: number, y: number, scale = [1, 1, 1]) => ({ transform_3d: { position: [x, y, 0], scale } });
const tagged = (tag: string, more = {}) => ({ components: { 'sindri.tags': { tags: [tag] }, ...more } });
const HOUSE = {
  id: 'house',
  name: 'House',
  ...at(1, 0),
  ...tagged('house', { 'kiln.outline': { shape: 'rect' } }),
};
const GROUND = {
  id: 'ground',
  ...at(-0.5, 0.5),
  components: {
    'sindri.tilemap': {
      texture: 'tiles.png',
      columns: 6,
      rows: 2,
      palette: ['grass', 'road'],
      tiles: Array(12).fill(0),
    },
  },
};
const FOREST = builder(
  `const houses = scene.findByTag('house');
  for (let x = 0; x < 6; x++) {
    if (params.ground?.tiles.at([x, 0]) !== 'grass' || houses.some((house) => house.distanceTo([x, 0]) < 0.25)) continue;
    spawn('tree' + x, { position: [x, 0], components: { 'sindri.tags': { tags: ['tree'] } } });
  }`,
  { params: `{ ground: { type: 'entity' } }` },
);
const NESTS = builder(
  `for (const tree of scene.findByTag('tree')) spawn('nest_' + tree.name, { position: tree.position });`,
);

function level(...more: object[]) {
  const forest = target('t', { params: { ground: 'ground' } });
  return { [SCENE]: scene(forest, HOUSE, GROUND, { id: 'rock', ...at(9, 9) }, ...more), 'nests.ts': NESTS };
}

/** What a builder logs of a scene, as JSON. */
async function seen(expression: string, entities: object[], files = {}, payload = {}, rest = {}) {
  const params = `{ many: { type: 'entities' }, one: { type: 'entity' } }`;
  const script = builder(`console.log(JSON.stringify(${expression}));`, { params });
  const project = await Project.open(script, {
    [SCENE]: scene(target('t', payload, rest), ...entities),
    ...files,
  });
  await project.rebuild();
  expect(project.status().problem).toBeUndefined();
  return JSON.parse(project.last('builders.log')!.lines[0].text);
}

describe('what a builder sees', () => {
  it('entities by id, name, tag, component and param, in its own space', async () => {
    const entities = [
      { id: 'b', name: 'Well', ...at(12, 4), ...tagged('wet') },
      { id: 'a', name: 'Bucket', parent: 'b', ...at(2, 0), ...tagged('wet', { 'game.load': { kg: 3 } }) },
      { id: 'c', disabled: true, ...tagged('wet') },
    ];
    const expression = `[scene.findByTag('wet'), scene.findByComponent('game.load'), scene.find('Well').children,
      scene.find('a').parent.name, scene.find('a').position, scene.find('a').get('game.load'), scene.find('b').hasTag('wet'),
      scene.find('nobody') ?? 'none', params.many, params.one ?? 'unset', scene.find('b') === params.many[0]]`;
    expect(
      await seen(expression, entities, {}, { params: { many: ['b', 'a'] } }, at(10, 0, [2, 2, 1])),
    ).toEqual([
      ...[['a', 'b'], ['a'], ['a'], 'Well', [2, 2], { kg: 3 }, true, 'none', ['b', 'a'], 'unset', true],
    ]);
  });

  it('the outline, or else the collider, the picture or the children', async () => {
    const sprite = { 'sindri.sprite': { texture: 'tiles.png#0' } };
    const collider = {
      'sindri.physics2d.collider': { shape: { shape: 'circle', radius: 0.5 }, offset: [0, 0], rotation: 0 },
    };
    const path = {
      'kiln.outline': {
        shape: 'path',
        points: [
          [0, 0],
          [0, 4],
          [4, 4],
        ],
      },
    };
    const entities = [
      { id: 'a', ...at(0, 0), components: { ...sprite, ...collider, ...path } },
      { id: 'b', ...at(0, 0, [2, 2, 1]), components: { ...sprite, ...collider } },
      { id: 'c', ...at(0, 0) },
      { id: 'd', parent: 'c', ...at(0, 0, [2, 4, 1]), components: sprite },
    ];
    const files = {
      'tiles.png': '',
      'tiles.sheet': '{"format_version":1,"anchor":"bottom","grid":{"columns":1,"rows":1}}',
    };
    const expression = `['a', 'b', 'c'].map((id) => scene.find(id)).map((e) => [e.distanceTo([3, 0]), e.contains([0.5, 2]), e.bounds.min, e.bounds.max])`;
    expect(await seen(expression, entities, files)).toEqual([
      [3, false, [0, 0], [4, 4]],
      [2, false, [-1, -1], [1, 1]],
      [2, true, [-1, 0], [1, 4]],
    ]);
  });

  it('tiles, with what their sheet says of them', async () => {
    const tiles = { grass: { tags: ['soft'], data: { cost: 2 } } };
    const sheet = {
      format_version: 1,
      grid: { columns: 2, rows: 1, names: ['grass', 'road'] },
      editor: { tiles },
    };
    const expression = `((t) => [t.columns, t.rows, t.get(5, 1), t.get(6, 1), t.at([-9, 0]), t.centre(2, 1), t.cellAt([2, -1]),
      t.hasTag(t.at([0, 0]), 'soft'), t.hasTag('road', 'soft'), t.data('grass')])(scene.find('ground').tiles)`;
    expect(
      await seen(expression, [GROUND], { 'tiles.png': '', 'tiles.sheet': JSON.stringify(sheet) }),
    ).toEqual([...[6, 2, 'grass', null, null, [2, -1], [2, 1], true, false, { cost: 2 }]]);
  });

  it('a long list, which is saved as one query', async () => {
    const many = Array.from({ length: 40 }, (_, i) => ({ id: `e${i}`, ...at(i, 0), ...tagged('tree') }));
    const project = await Project.baked(NESTS, { [SCENE]: scene(target('t'), ...many) });
    expect(project.status().reads).toEqual(['Tagged tree: name, position']);
    await project.move('e0', 0, 5);
    await project.settled();
    expect(project.position('nest_')).toEqual([0, 5]);
  });
});

describe('following the scene', () => {
  it('rebuilds in dependency order, in the step of the edit, and only for what was read', async () => {
    const project = await Project.baked(FOREST, level(target('a', { source: 'nests.ts' })));
    expect(project.keys('a')).toEqual([0, 2, 3, 4, 5].map((x) => `nest_tree${x}`));
    const [before, steps, ids, runs] = [project.text(), project.steps, project.ids(), project.runs];

    await project.move('rock', 3, 0);
    await project.send('edit.rename', { entities: ['house'], name: 'Home' });
    await project.setField('ground', 'sindri.tilemap', ['tiles', 7], 1);
    await project.settled();
    expect(project.runs).toBe(runs);
    project.document.goTo(steps);

    await project.move('house', 3, 0);
    await project.settled();
    expect(project.keys('a')).toEqual([0, 1, 2, 4, 5].map((x) => `nest_tree${x}`));
    expect([project.ids().tree0, project.runs, project.labels.slice(steps)]).toEqual([
      ids.tree0,
      runs + 2,
      ['Move House'],
    ]);
    project.document.undo();
    expect([project.text(), project.status().state, project.status('a').state]).toEqual([
      before,
      'current',
      'current',
    ]);

    await project.setField('ground', 'sindri.tilemap', ['tiles', 4], 1);
    await project.settled();
    expect(project.keys()).not.toContain('tree4');
  });

  it('follows a drag while it lasts, and a cancelled one leaves nothing', async () => {
    const project = await Project.baked(FOREST, level());
    const before = project.text();
    await project.send('gesture.begin');
    await project.move('house', 2, 0);
    const running = project.settled();
    await project.move('house', 4, 0);
    await running;
    expect(project.keys()).toEqual([0, 1, 2, 3, 5].map((x) => `tree${x}`));
    await project.move('house', 5, 0);
    await project.send('gesture.end', { cancel: true });
    await project.settled();
    expect([project.text(), project.status().state]).toEqual([before, 'current']);
  });

  it('is out of date after reopening, without a run, and an unrelated edit leaves it so', async () => {
    const first = await Project.baked(FOREST, level());
    await first.send('builders.pause', { paused: true });
    await first.move('house', 3, 0);
    const project = await first.reopen();
    await project.move('rock', 0, 0);
    await project.settled();
    expect([project.status().state, project.runs]).toEqual(['outdated', 0]);
  });

  it('waits for the builder whose output it cannot do without, nested or not', async () => {
    const needy = builder(`spawn('sign', { position: scene.find('tree0').position });`);
    const outer = builder(`spawn('inner', { components: { 'kiln.builder': { source: 'needy.ts' } } });`);
    const more = [target('a', { source: 'needy.ts' }), target('b', { source: 'outer.ts' })];
    const project = await Project.baked(FOREST, { ...level(...more), 'needy.ts': needy, 'outer.ts': outer });
    expect([project.keys('a'), project.keys(project.ids('b').inner)]).toEqual([['sign'], ['sign']]);
    await project.move('house', 0, 0);
    await project.settled();
    expect([project.status('a').problem?.line, project.keys('a')]).toEqual([4, ['sign']]);
    await project.move('house', 2, 0);
    await project.settled();
    expect(['a', 'b'].map((id) => project.status(id).state)).toEqual(['current', 'current']);
    expect(project.problems).not.toMatch(/undefined/);
  });
});

it('an entity param follows a copy, and stays out of a prefab as an override', async () => {
  const project = await Project.baked(FOREST, level());
  const [forest, ground] = await project.send('edit.duplicate', { entities: ['t', 'ground'] });
  expect(project.payload(forest, 'kiln.builder')).toContain(ground);
  await project.send('prefabs.make', { entities: ['t'], path: 'forest.prefab' });
  await project.settled();
  expect(project.read('forest.prefab')).toContain('"ground": ""');
  await project.move('house', 3, 0);
  await project.settled();
  expect([project.keys(), project.status().state]).toEqual([
    [0, 1, 2, 4, 5].map((x) => `tree${x}`),
    'current',
  ]);
});

describe('bad input', () => {
  it('a deleted entity param keeps the last good output, until it is back', async () => {
    const project = await Project.baked(FOREST, level());
    await project.remove('ground');
    await project.settled();
    expect(project.problems).toContain('t: The param "Ground" names "ground", which is not in the scene.');
    expect(project.keys()).toHaveLength(5);
    project.document.undo();
    expect(project.status()).toMatchObject({ state: 'current', problem: undefined });
    await project.send('builders.configure', {
      target: 't',
      path: ['params', 'ground'],
      value: project.ids().tree0,
    });
    expect(project.status().problem?.code).toBe('param-entity-own');
  });

  it.each([
    ['feed each other', `spawn('a', { components: TAG('a') }); scene.findByTag('b');`],
    ['undo each other', `if (scene.findByTag('b').length === 0) spawn('a', { components: TAG('a') });`],
  ])('builders that %s are refused by name, until one stops', async (_, body) => {
    const top = `const TAG = (tag) => ({ 'sindri.tags': { tags: [tag] } });`;
    const project = await Project.open(builder(body, { top }), {
      [SCENE]: scene(target('t'), target('u', { source: 'u.ts' })),
      'u.ts': builder(`if (scene.findByTag('a').length) spawn('b', { components: TAG('b') });`, { top }),
    });
    await project.rebuild();
    expect(project.status().problem?.message).toMatch(/in a circle: "(t|u)" → "(t|u)" → "(t|u)"/);
    expect([project.keys(), project.keys('u')]).toEqual([[], []]);
    await project.type(builder(`spawn('a', { components: TAG('a') });`, { top }), SCRIPT);
    expect([project.keys('u'), project.status('u').state]).toEqual([['b'], 'current']);
  });
});
