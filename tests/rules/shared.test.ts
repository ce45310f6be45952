import { describe, expect, it } from 'vitest';
import { readRules, withRule, writeRules } from '../../core/rules';
import { baked, grid, layer, pattern, picture, RULES, ruleSet, stroke, TOPS } from './support';

const ROOM = [grid('ground', ['..', '#~']), layer('art', 'ground')];
const sceneOf = (entities) => JSON.stringify({ format_version: 10, entities });
const valuesIn = (editor, path) =>
  JSON.parse(editor.read(path)).entities.find(({ id }) => id === 'ground').components['kiln.grid'].values;

/** Two rooms and a painted instance of a third share the rules. One more grid has the same values, and no rules. */
async function rooms(files = {}) {
  const editor = await baked(ROOM, {
    [RULES]: ruleSet(TOPS),
    'pools.rules': ruleSet([{ pattern: pattern('@wet'), tiles: ['5'] }], {
      sets: { wet: ['wall', 'water'] },
    }),
    'cave.scene': sceneOf([...ROOM, layer('pools', 'ground', 'pools.rules')]),
    'hill.prefab': JSON.stringify({ format_version: 1, entities: ROOM }),
    'hills.scene': sceneOf([{ id: 'hill', prefab: { source: 'hill.prefab' } }]),
    'apart.scene': sceneOf([grid('ground', ['#'])]),
    ...files,
  });
  for (const path of ['cave.scene', 'hill.prefab', 'hills.scene']) {
    editor.open(path);
    if (path === 'hills.scene') await editor.send('tiles.paint', stroke('hill', 'wall', [1, 0]));
    else await editor.send('builders.rebuild');
    await editor.settled();
    await editor.save();
    await editor.send('files.close', {});
  }
  editor.open('level.scene');
  return editor;
}

it('pins a tile that an instance shows already, and gives it back', async () => {
  const editor = await rooms();
  await editor.write('plain.scene', sceneOf([{ id: 'hill', prefab: { source: 'hill.prefab' } }]));
  editor.open('plain.scene');
  await editor.edit('tiles.paint', stroke('hill/art', '1', [0, 1]));
  await editor.edit('tiles.paint', stroke('hill', undefined, [0, 1]));
  expect([editor.problems, picture(editor, 'hill/art')]).toEqual(['', ['. .', '1 .']]);
  await editor.edit('tiles.paint', stroke('hill', 'wall', [0, 1]));
  await editor.edit('tiles.paint', stroke('hill/art', undefined, [0, 1]));
  expect(editor.text()).not.toMatch(/pins|buildOwner/);
});

describe('rules that several scenes share', () => {
  it('carry a renamed value to their other grids, those grids’ rules, and instances', async () => {
    const editor = await rooms({ 'read.ts': "export const ground = 'wall';\n" });
    await editor.setField('ground', 'kiln.grid', ['stamps', 'post'], { 0: '0=wall 1=water' });
    await editor.save();
    const report = await editor.send('rules.renameValue', { entity: 'ground', name: 'wall', to: '!rock' });
    await editor.settled();
    expect(report).toMatchObject({
      rewritten: [RULES, 'cave.scene', 'hill.prefab', 'hills.scene', 'level.scene', 'pools.rules'],
      computed: [{ file: 'read.ts', line: 1 }],
    });
    for (const path of report.rewritten) expect(editor.read(path), path).not.toContain('wall');
    expect([editor.problems, picture(editor)]).toEqual(['', ['. .', '1 .']]);
    await editor.send('rules.updateUsers', { layer: 'art' });
    editor.open('hills.scene');
    expect([editor.problems, picture(editor, 'hill/art')]).toEqual(['', ['. 1', '1 .']]);
  });

  it('carry a renamed value into a scene that is saved as UTF-16', async () => {
    const editor = await rooms();
    editor.files.set('cave.scene', Buffer.from(`\ufeff${editor.read('cave.scene')}`, 'utf16le'));
    await editor.send('rules.renameValue', { entity: 'ground', name: 'wall', to: 'rock' });
    expect(Object.keys(valuesIn(editor, 'cave.scene'))).toEqual(['rock', 'water']);
    expect(editor.read('pools.rules')).not.toContain('wall');
  });

  it('carry a renamed value to a grid and a layer that meet only as the instances of a scene', async () => {
    const prefabOf = (root) => JSON.stringify({ format_version: 1, entities: [root] });
    const editor = await rooms({
      'bare.prefab': prefabOf(grid('ground', ['#'])),
      'art.prefab': prefabOf(layer('art', undefined)),
      'met.scene': sceneOf([
        { id: 'ground', prefab: { source: 'bare.prefab' } },
        { id: 'art', parent: 'ground', prefab: { source: 'art.prefab' } },
      ]),
    });
    await editor.send('rules.renameValue', { entity: 'ground', name: 'wall', to: 'rock' });
    expect(Object.keys(valuesIn(editor, 'bare.prefab'))).toEqual(['rock', 'water']);
  });

  it.each([
    [
      'has the new name',
      (text) => text.replace('"water":', '"rock": {}, "water":'),
      /cave.scene cannot follow.*one name/,
    ],
    ['does not open', (text) => text.slice(0, -9), /cave.scene may have the same value/],
  ])('rename nothing if a grid’s scene %s', async (_, spoil, cause) => {
    const editor = await rooms();
    await editor.write('cave.scene', spoil(editor.read('cave.scene')));
    await editor.refused('rules.renameValue', { entity: 'ground', name: 'wall', to: 'rock' }, cause);
    expect(editor.read(RULES) + editor.read('hill.prefab') + editor.text()).not.toContain('rock');
  });

  it('update closed scenes as a rebuild would, and give their grids a value that is new', async () => {
    const editor = await rooms();
    await editor.setField('ground', 'kiln.grid', ['values', 'lava'], { solid: true });
    const changed = withRule(readRules(editor.read(RULES)), 1, { tiles: ['7'], outside: 'lava' });
    await editor.send('rules.edit', { path: RULES, label: 'Edit', text: writeRules(changed) });
    expect(await editor.send('rules.updateUsers', { layer: 'art' })).toEqual({
      updated: ['hill.prefab', 'cave.scene', 'hills.scene'],
      problems: [],
    });
    expect([editor.read(RULES), valuesIn(editor, 'cave.scene').lava]).toEqual([
      writeRules(changed),
      { solid: true },
    ]);
    expect((await editor.send('rules.updateUsers', { layer: 'art' })).updated).toEqual([]);
    editor.open('hills.scene');
    expect([picture(editor, 'hill/art'), editor.problems]).toEqual([['. 7', '7 .'], '']);
    await editor.send('builders.rebuild');
    expect(editor.text()).toBe(editor.read('hills.scene'));
  });

  it('name a builder that reads them in a closed scene, where no code runs', async () => {
    const signs = `import { defineBuilder } from 'kiln';
      export default defineBuilder({
        params: { map: { type: 'entity' } },
        build({ params, spawn }) { spawn(String(params.map.tiles.at([0.5, -1.5]))); },
      });`;
    const reader = layer('signs', undefined, 'signs.ts', { map: 'ground' });
    const editor = await rooms({ 'signs.ts': signs, 'cave.scene': sceneOf([...ROOM, reader]) });
    await editor.send('rules.renameValue', { entity: 'ground', name: 'wall', to: 'rock' });
    expect((await editor.send('rules.updateUsers', { layer: 'art' })).problems).toMatchObject([
      { message: 'cave.scene: "signs" is out of date. Rebuild it there.' },
    ]);
  });

  it('copy what a value is like, and name the scene that cannot follow', async () => {
    const editor = await rooms({ 'lost.scene': sceneOf([layer('art', undefined)]) });
    await editor.setField('ground', 'kiln.grid', ['values', 'water', 'solid'], true);
    const { problems } = await editor.send('rules.shareValue', { entity: 'ground', name: 'water' });
    expect(['cave.scene', 'hill.prefab', 'apart.scene'].map((path) => valuesIn(editor, path).water)).toEqual([
      { solid: true },
      { solid: true },
      {},
    ]);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/^lost.scene: .*no grid/) }]);
  });
});
