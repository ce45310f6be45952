import fc from 'fast-check';
import { expect, it } from 'vitest';
import { builder, Project, scene, SCENE, target } from './project';

const COLUMNS = 6;
const at = (x: number, y: number) => ({ transform_3d: { position: [x, y, 0] } });
const tags = (...names: string[]) => ({ 'sindri.tags': { tags: names } });
const map = {
  texture: 'a.png',
  columns: COLUMNS,
  rows: 2,
  palette: ['grass', 'road'],
  tiles: Array(12).fill(0),
};

/** The nests come first by id, and read the forest. A fence in a prefab reads the houses too. */
const FILES = {
  [SCENE]: scene(
    target('a', { source: 'nests.ts' }),
    target('t', { params: { ground: 'ground' } }),
    { id: 'fence', prefab: { source: 'fence.prefab' } },
    { id: 'ground', ...at(-0.5, 0.5), components: { 'sindri.tilemap': map } },
    { id: 'h0', ...at(1, 0), components: tags('house') },
    { id: 'h1', ...at(4, 0), components: tags() },
    { id: 'rock', ...at(2, 0), components: tags('rock') },
  ),
  'fence.prefab': JSON.stringify({ format_version: 1, entities: [target('f', { source: 'fence.ts' })] }),
  'fence.ts': builder(
    `spawn('gate'); for (const house of scene.findByTag('house')) spawn(house.id, { position: house.position });`,
  ),
  'nests.ts': builder(
    `for (const tree of scene.findByTag('tree')) spawn(tree.name, { position: tree.position });`,
  ),
  'a.png': '',
};
const FOREST = builder(
  `for (let x = 0; x < ${COLUMNS}; x++) {
    if (params.ground.tiles.at([x, 0]) !== 'grass' || scene.findByTag('house').some((house) => house.distanceTo([x, 0]) < 0.5)) continue;
    place('coin.prefab', 'tree' + x, { position: [x, 0], components: { 'sindri.tags': { tags: ['tree'] } } });
  }`,
  { params: `{ ground: { type: 'entity' } }` },
);

async function woodland(): Promise<Project> {
  const project = await (await Project.open(FOREST, FILES)).show('fence.prefab');
  await project.rebuild();
  await project.save();
  await (await project.show(SCENE)).rebuild();
  await project.send('builders.keepEdits', { target: 't', on: true });
  return project;
}

const step = <Kind extends string>(...kinds: Kind[]) =>
  fc.record({ kind: fc.constantFrom(...kinds), n: fc.nat(COLUMNS - 1), which: fc.nat(1) });

it('after any edits, live rebuilds equal a fresh bake with the same pins, and a model of the forest', async () => {
  const steps = fc.array(step('move', 'drag', 'tag', 'paint', 'pin', 'undo'), { minLength: 3, maxLength: 7 });
  const property = fc.asyncProperty(steps, async (edits) => {
    const project = await woodland();
    const floor = project.steps;
    for (const { kind, n, which } of edits) {
      const house = `h${which}`;
      const tree = project.ids()[`tree${n}`];
      if (kind === 'move') await project.move(house, n, 0);
      if (kind === 'tag') await project.setField(house, 'sindri.tags', ['tags'], n % 2 ? ['house'] : []);
      if (kind === 'paint') await project.setField('ground', 'sindri.tilemap', ['tiles', n], which);
      if (kind === 'pin' && tree) await project.move(tree, n, 3);
      if (kind === 'undo' && project.steps > floor) project.document.undo();
      if (kind === 'drag') {
        await project.send('gesture.begin');
        await project.move(house, 0, 0);
        void project.settled();
        await project.move(house, n, 0);
        await project.send('gesture.end', { cancel: false });
      }
      await project.settled();
    }

    const houses = ['h0', 'h1'].filter((id) => project.payload(id, 'sindri.tags').includes('house'));
    const { tiles } = JSON.parse(project.payload('ground', 'sindri.tilemap'));
    const trees = [...Array(COLUMNS).keys()]
      .filter((x) => tiles[x] === 0 && houses.every((id) => project.poseOf(id).position[0] !== x))
      .map((x) => `tree${x}`);
    expect([project.keys(), project.keys('a')]).toEqual([trees, trees]);
    expect(project.keys('fence')).toEqual(houses.length > 0 ? ['gate', ...houses] : []);

    const saved = JSON.parse(project.text());
    const unbuilt = saved.entities
      .filter(({ editor }) => !editor?.buildOwner)
      .map(({ editor, ...entity }) => {
        const { pins, keepsEdits } = editor?.build ?? {};
        return {
          ...entity,
          prefab: entity.prefab && { source: entity.prefab.source },
          editor: keepsEdits && { build: { pins, keepsEdits } },
        };
      });
    const files = { ...FILES, [SCENE]: scene(...unbuilt), 'fence.prefab': project.read('fence.prefab')! };
    expect(JSON.parse((await Project.baked(FOREST, files)).text())).toEqual(saved);
  });
  await fc.assert(property, { seed: 13, numRuns: 7 });
}, 60_000);

it('an edit that no builder read runs nothing, and puts nothing out of date', async () => {
  const project = await woodland();
  const runs = project.runs;
  const property = fc.asyncProperty(
    step('rock', 'unread house', 'rename', 'tag', 'paint', 'tint'),
    async ({ kind, n, which }) => {
      if (kind === 'rock') await project.move('rock', n, which);
      if (kind === 'unread house') await project.move('h1', n, which);
      if (kind === 'rename') await project.send('edit.rename', { entities: ['h0'], name: `House ${n}` });
      if (kind === 'tag') await project.setField('h0', 'sindri.tags', ['tags'], ['house', `tag${n}`]);
      if (kind === 'paint') await project.setField('ground', 'sindri.tilemap', ['tiles', COLUMNS + n], which);
      if (kind === 'tint') await project.setField('ground', 'sindri.tilemap', ['layer'], n);
      await project.settled();
      expect([project.runs, ...['a', 't', 'fence'].map((id) => project.status(id).state)]).toEqual([
        runs,
        'current',
        'current',
        'current',
      ]);
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 40 });
}, 60_000);
