import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { gridOf } from '../../core/fields';
import { randomTile } from '../../core/tiles';
import { baseMap, grid, layer, project, RULES, ruleSet, stroke, TOPS } from '../rules/support';
import { paced } from './support';

const SIDE = 100;
const tilemap = {
  texture: 'tiles.png',
  palette: [],
  columns: SIDE,
  rows: SIDE,
  tiles: Array(SIDE * SIDE).fill(null),
};
const MAP = { id: 'map', components: { 'sindri.tilemap': tilemap } };
const ink = { kind: 'random', seed: 3, tiles: ['1', '2'].map((frame) => ({ frame, flips: 0, weight: 1 })) };
const scatter = { ...stroke('map', '1', [-2, -3], [SIDE, SIDE - 10], 'rectangle'), ink };

describe('a stroke of many cells', () => {
  const prefab = JSON.stringify({ format_version: 1, entities: [MAP] });

  test.each([
    ['a map', MAP],
    ["an instance's map", { id: 'map', prefab: { source: 'map.prefab' } }],
  ])('on %s shows its progress, and is one step that paints each cell', async (_, entity) => {
    const { editor } = paced(project([entity], { 'map.prefab': prefab }));
    await editor.edit('tiles.paint', scatter);
    expect(editor.heard('progress').some(({ fraction }) => fraction > 0 && fraction < 1)).toBe(true);
    const painted = gridOf(editor.entity('map').components);
    const wrong = [];
    for (let row = -3; row < SIDE; row++)
      for (let column = -2; column <= SIDE; column++)
        if (painted.at(column, row) !== (row > SIDE - 10 ? '' : randomTile(ink, column, row).frame))
          wrong.push([column, row]);
    expect(wrong).toEqual([]);
  });

  test('under rules gives what a fresh bake does', async () => {
    const entities = [grid('grid', Array(SIDE).fill('~'.repeat(SIDE))), layer('art', 'grid')];
    const { editor } = paced(project(entities, { [RULES]: ruleSet(TOPS) }));
    await editor.send('builders.rebuild');
    await editor.edit('tiles.paint', stroke('grid', 'wall', [0, 0], [0, 0], 'fill'));
    const art = gridOf(baseMap(editor).components);
    expect(Array.from({ length: SIDE }, (_, row) => art.at(5, row)).join('')).toBe('1'.padEnd(SIDE, '0'));
    const text = editor.text();
    await editor.send('builders.rebuild');
    expect(editor.text()).toBe(text);
  });

  test('leaves no trace when cancelled', async () => {
    const { editor, meanwhile, cancel } = paced(project([MAP], {}));
    void meanwhile(cancel);
    await editor.refused('tiles.paint', scatter, /Cancelled/);
  });

  test('comes before an edit that is made meanwhile, and lets a look through at once', async () => {
    const { editor, meanwhile } = paced(project([MAP], {}));
    const look = meanwhile(() => editor.send('history.list').then(() => editor.steps));
    const dot = meanwhile(
      () => editor.send('tiles.paint', { ...stroke('map', '7', [0, 0]), label: 'Dot' }),
      2,
    );
    await Promise.all([editor.send('tiles.paint', scatter), dot]);
    expect([await look, editor.labels]).toEqual([0, ['Paint', 'Dot']]);
    expect(gridOf(editor.entity('map').components).at(0, 0)).toBe('7');
  });

  test('keeps what a reload brings meanwhile', async () => {
    const { editor, meanwhile } = paced(project([MAP], {}));
    void meanwhile(() =>
      editor.changeOutside({ 'level.scene': project([{ ...MAP, name: 'Renamed' }], {})['level.scene'] }),
    );
    await editor.send('tiles.paint', scatter);
    const { name, components } = editor.entity('map');
    expect([name, gridOf(components).left]).toEqual(['Renamed', -2]);
  });
});

test('a stroke that is made while the rules are being run shows in their output', async () => {
  const entities = [grid('grid', Array(40).fill('~~')), layer('art', 'grid')];
  const { editor, meanwhile } = paced(project(entities, { [RULES]: ruleSet(TOPS) }));
  const painted = meanwhile(() => editor.send('tiles.paint', stroke('grid', 'wall', [0, 0], [0, 39])), 2);
  await Promise.all([editor.send('builders.rebuild'), painted]);
  await editor.settled();
  const art = gridOf(baseMap(editor).components);
  expect([art.at(0, 0), art.at(0, 39), art.at(1, 0)]).toEqual(['1', '0', '']);
});

describe('Make Prefab', () => {
  const files = project([{ id: 'cart' }, { id: 'wheel', parent: 'cart' }], {});
  const make = { entities: ['cart'], path: 'cart.prefab' };

  test.each([1, 2, 3])('writes nothing when cancelled at its pause %i', async (pauses) => {
    const { editor, meanwhile, cancel } = paced(files);
    void meanwhile(cancel, pauses);
    await editor.refused('prefabs.make', make, /Cancelled/);
    expect(editor.read('cart.prefab')).toBeUndefined();
  });

  test('hands the new ids to an edit that has waited', async () => {
    const { editor, meanwhile } = paced(files);
    await Promise.all([meanwhile(() => editor.move('wheel', 3, 4)), editor.send('prefabs.make', make)]);
    expect(editor.poseOf('cart/wheel').position).toEqual([3, 4, 0]);
  });
});

test('a move is whole or not begun, at whichever pause it is cancelled', async () => {
  const crate = { id: 'crate', components: { 'sindri.sprite': { texture: 'props/art.png' } } };
  const files = project([{ id: 'a', prefab: { source: 'props/crate.prefab' } }], {
    'props/crate.prefab': JSON.stringify({ format_version: 1, entities: [crate] }),
    'props/art.png': project([], {})['tiles.png'],
  });
  const { editor, meanwhile, cancel } = paced(files, true);
  const state = () => [
    fs.readdirSync(editor.files.root, { recursive: true }),
    editor.read('level.scene'),
    editor.text(),
  ];
  const before = state();
  let pauses = 1;
  for (; ; pauses++) {
    void meanwhile(cancel, pauses);
    const failure = await editor
      .send('assets.move', { from: 'props', to: 'things' })
      .then(() => undefined, String);
    if (!failure) break;
    expect([failure, state()]).toEqual([expect.stringContaining('Cancelled'), before]);
  }
  expect(pauses).toBeGreaterThan(5);
  expect(editor.read('things/crate.prefab')).toContain('things/art.png');
  expect(editor.text()).toContain('things/crate.prefab');
});

test('a move that has waited for another takes the new name of each of its files', async () => {
  const { editor, meanwhile } = paced(project([], { 'old/a.txt': 'a', 'old/b.txt': 'b' }));
  const both = { from: 'old/a.txt', to: 'a.txt', also: [['old/b.txt', 'b.txt']] };
  await Promise.all([
    meanwhile(() => editor.send('assets.move', both)),
    editor.send('assets.move', { from: 'old', to: 'new' }),
  ]);
  expect([editor.read('a.txt'), editor.read('b.txt')]).toEqual(['a', 'b']);
});

test('an update of the scenes that share rules writes none, at whichever pause it is cancelled', async () => {
  const files = project([grid('grid', ['#']), layer('art', 'grid')], { [RULES]: ruleSet(TOPS) });
  const text = files['level.scene'];
  const { editor, meanwhile, cancel } = paced({ ...files, 'a.scene': text, 'b.scene': text });
  for (let pauses = 1; ; pauses++) {
    void meanwhile(cancel, pauses);
    const outcome = await editor.send('rules.updateUsers', { layer: 'art' }).catch(String);
    if (typeof outcome !== 'string') break;
    expect([outcome, editor.read('a.scene')]).toEqual([expect.stringContaining('Cancelled'), text]);
  }
  expect([editor.read('a.scene'), editor.read('b.scene')]).not.toContain(text);
});

test('an update of the scenes that share rules reaches one that is closed meanwhile', async () => {
  const files = project([grid('grid', ['#']), layer('art', 'grid')], { [RULES]: ruleSet(TOPS) });
  const text = files['level.scene'];
  const { editor } = paced({ ...files, 'a.scene': text, 'b.scene': text });
  const { session } = editor;
  const open = session.documentFiles.open('b.scene', { activate: false });
  // The closed scenes have had their turn by the time that they are written.
  session.events.on(() => {
    if (editor.read('a.scene') !== text && session.documentAt('b.scene')) session.removeDocument(open);
  });
  const { updated } = await editor.send('rules.updateUsers', { layer: 'art' });
  expect([updated.includes('b.scene'), editor.read('b.scene')]).toEqual([true, editor.read('a.scene')]);
});

test('a project closes quietly while the rooms of its map are being read', async () => {
  const entities = ['a', 'b'].map((id) => ({ id, components: { 'kiln.place': { scene: 'level.scene' } } }));
  const { editor, meanwhile } = paced(
    project([], { 'land.worldmap': JSON.stringify({ format_version: 1, entities }) }),
  );
  const unhandled = vi.fn();
  process.on('unhandledRejection', unhandled);
  onTestFinished(() => void process.off('unhandledRejection', unhandled));
  editor.open('land.worldmap');
  await meanwhile(() => editor.session.dispose());
  await setImmediate();
  await setImmediate();
  expect(unhandled).not.toHaveBeenCalled();
});
