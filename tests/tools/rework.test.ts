import fs from 'node:fs';
import { expect, test } from 'vitest';
import { TileReader } from '../../core/tiles';
import { useLayers } from '../../renderer/features/tiles/layer-list';
import { useTiles } from '../../renderer/features/tiles/store';
import { TestEditor } from '../support/editor';
import { block, level } from './scenes';
import { cell } from './tile-rows';

const tilemap = (rows: string[], more = {}) => ({
  'sindri.tilemap': {
    texture: 'tiles.png',
    columns: rows[0].length,
    rows: rows.length,
    palette: [...'0123456789'],
    tiles: [...rows.join('')].map((tile) => (tile === '.' ? null : Number(tile))),
    ...more,
  },
});

async function open(entities: object[], files = {}) {
  const editor = TestEditor.with({
    'level.scene': level(entities, 16),
    'tiles.png': fs.readFileSync('resources/examples/platformer/art/tiles.png'),
    'tiles.sheet': '{ "format_version": 1, "grid": { "columns": 8, "rows": 4 } }',
    ...files,
  });
  const ui = await editor.openWindow();
  const { world } = ui.stage.shown;
  /** The cells from the world's origin. A flipped tile has a tick. */
  const picture = (id: string, columns = 6, rows = 2) => {
    const map = new TileReader(world, world.require(id));
    const at = (column, row) => map.get(map.cellAt([...cell(column, row), 0]));
    const text = (tile) => (tile ? tile.frame + (tile.flips ? "'" : '') : '.');
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => text(at(column, row))).join(''),
    ).join(' ');
  };
  const place = (id: string) => world.worldTransform(world.require(id)).position.slice(0, 2);
  return { editor, ui, world, picture, place };
}

const ROOM = [
  { id: 'ground', name: 'Ground', components: tilemap(['1233', '4533']) },
  { id: 'trees', name: 'Trees', components: tilemap(['7..8', '....'], { layer: 1 }) },
  {
    id: 'frozen',
    name: 'Frozen',
    components: tilemap(['99', '99'], { layer: -1 }),
    editor: { locked: true },
  },
  { id: 'objects', components: {} },
  block('chest', [1.5, -1.5, 0], { parent: 'objects', editor: { order: 3 } }),
  block('sign', [3.5, -0.5, 0], { parent: 'objects', editor: { order: 4 } }),
  block('sky', [1, -1, -1], {}, { scale: [40, 20, 1] }),
];

test('one drag moves every layer and the entities on them, and the piece gives back what it passes over', async () => {
  const { editor, ui, picture, place } = await open(ROOM);
  await ui.select('ground');
  await ui.press('m');
  await ui.drag(cell(0, 0), cell(1, 1));
  await ui.drag(cell(0, 0), cell(2, 0));
  expect([picture('ground'), picture('trees'), picture('frozen')]).toEqual([
    '..12.. ..45..',
    '..78.. ......',
    '99.... 99....',
  ]);
  expect([place('chest'), place('sign'), place('sky')]).toEqual([
    [3.5, -1.5],
    [3.5, -0.5],
    [1, -1],
  ]);
  expect(editor.labels).toEqual(['Move tiles']);

  await ui.drag(cell(2, 0), cell(4, 0));
  expect([picture('ground'), picture('trees'), place('sign')]).toEqual([
    '..3312 ..3345',
    '...87. ......',
    [3.5, -0.5],
  ]);
  await ui.press('x');
  expect([picture('ground'), place('chest')]).toEqual(["..332'1' ..335'4'", [4.5, -1.5]]);
  await ui.press('x', 'z');
  expect([picture('ground'), place('chest')]).toEqual(["..334'1' ..335'2'", [4.5, -1.5]]);

  // The selection goes back with each step.
  await ui.press('Control+z', 'Control+z', 'Control+z', 'Control+z', 'Control+z');
  await ui.drag(cell(0, 0), cell(4, 0), { keys: ['Control'] });
  expect([picture('ground'), place('chest'), ui.stage.shown.world.size]).toEqual([
    '123312 453345',
    [1.5, -1.5],
    ROOM.length + 1,
  ]);
  await ui.drag(cell(4, 0), cell(4, 3), { beforeRelease: () => ui.press('Escape') });
  await ui.press('Delete');
  expect([picture('ground'), ui.stage.shown.world.size]).toEqual(['1233.. 4533..', ROOM.length]);
});

test('keys that come before a move is answered turn the same piece, and take nothing from under it', async () => {
  const { ui, picture, place } = await open(ROOM);
  await ui.select('ground');
  await ui.press('m');
  await ui.drag(cell(0, 0), cell(1, 1));
  await ui.drag(cell(0, 0), cell(2, 0));
  await ui.holding([], () => [...'zzxxzz'].forEach((key) => ui.key('keydown', key)));
  await ui.drag(cell(2, 0), cell(0, 0));
  expect([picture('ground', 4), picture('trees', 4), place('sign')]).toEqual([
    '1233 4533',
    '7..8 ....',
    [3.5, -0.5],
  ]);
});

test('cut, paste, wand, same tile, replace, and Ctrl+X after picking a block', async () => {
  const { editor, ui, picture, world } = await open(ROOM);
  const before = editor.text();
  await ui.select('ground');
  await ui.press('m');
  await ui.drag(cell(0, 0), cell(1, 1));
  await ui.press('Control+x');
  expect([picture('ground', 4), world.find('chest')]).toEqual(['..33 ..33', undefined]);
  await ui.press('Control+v');
  expect(editor.text()).toBe(before);

  await ui.press('Escape', 'i');
  await ui.drag(cell(0, 0), cell(1, 0));
  await ui.press('Control+x');
  expect([picture('ground', 4), picture('trees', 4)]).toEqual(['..33 4533', '7..8 ....']);
  await ui.select('trees');
  await ui.hover(cell(1, 1));
  await ui.press('Control+Shift+v');
  expect(picture('trees', 4)).toBe('7..8 .12.');

  await ui.press('Escape');
  await ui.select('ground');
  await ui.press('n');
  await ui.click(cell(3, 0));
  await ui.click(cell(0, 1), 'Shift');
  useTiles().brush = { stamp: { columns: 1, rows: 1, tiles: [{ frame: '6', flips: 0 }] } };
  await ui.press('Shift+B');
  expect(picture('ground', 4)).toBe('..66 6566');
  await ui.press('Escape', 'Shift+N');
  await ui.click(cell(0, 1));
  // Painting stays inside the selection.
  await ui.press('d');
  await ui.drag(cell(0, 1), cell(2, 1));
  expect(picture('ground', 4)).toBe('..66 .5.6');
  await ui.press('Escape', 'g');
  await ui.click(cell(0, 0), 'Control');
  expect(picture('ground', 4)).toBe('6666 6566');
});

test('the random brush, saved stamps, resizing and the layer list', async () => {
  const { editor, ui, picture, world } = await open(ROOM);
  const sizeOf = (id: string) => Object.values(new TileReader(world, world.require(id)).layout).slice(0, 2);
  await ui.select('ground');
  await ui.press('k');
  await ui.drag([4, -1], [9, -1]);
  await ui.drag([0, 0], [1, 3]);
  expect([sizeOf('ground'), sizeOf('trees'), sizeOf('frozen')]).toEqual([
    [8, 5],
    [8, 5],
    [2, 2],
  ]);
  expect(picture('ground')).toBe('.233.. .533..');

  const stamp = { columns: 2, rows: 1, tiles: ['1', '2'].map((frame) => ({ frame, flips: 0 })) };
  useTiles().brush = { stamp };
  await ui.run('Save Stamp…');
  await ui.answer('pair');
  expect(JSON.parse(Buffer.from(editor.session.files.read('tiles.sheet')).toString()).editor.stamps).toEqual({
    pair: { 0: '0=1 1=2' },
  });
  await ui.press('Shift+R', 'u');
  await ui.drag(cell(0, 0), cell(19, 1));
  expect(picture('ground', 20)).toMatch(/^[12]{20} [12]{20}$/);
  expect(picture('ground', 20)).toMatch(/11|22/);

  const layers = useLayers();
  const names = () => layers.all.map(({ name }) => name);
  await ui.run('Add Layer');
  expect([names(), picture(ui.selected[0])]).toEqual([
    ['Trees', 'Layer 4', 'Ground', 'Frozen'],
    '...... ......',
  ]);
  await layers.move(layers.all[2], 0);
  await ui.settled();
  expect(names()).toEqual(['Ground', 'Trees', 'Layer 4', 'Frozen']);
  expect(ui.stage.shown.scene.pick(ui.stage.shown.projection.toScreen([3.2, -0.5, 0]))[0]).toBe(
    world.require('ground'),
  );
});

const BUILDER = `import { defineBuilder } from 'kiln';
export default defineBuilder({ build({ spawn }) { spawn('map', { components: ${JSON.stringify(tilemap(['12', '34']))} }); } });`;

test.each([
  ['an instanced map', { id: 'room', prefab: { source: 'room.prefab' } }],
  ['a built map', { id: 'room', components: { 'kiln.builder': { source: 'room.ts' } } }],
  [
    'a value grid',
    {
      id: 'room',
      components: {
        'kiln.grid': {
          values: { 1: {}, 2: {}, 3: {}, 4: {} },
          legend: { a: '1', b: '2', c: '3', d: '4' },
          rows: ['ab', 'cd'],
        },
      },
    },
  ],
])('tiles are moved, cut and pasted on %s, and stay through a rebuild', async (_, room) => {
  const prefab = {
    format_version: 1,
    entities: [{ id: 'room' }, { id: 'map', parent: 'room', components: tilemap(['12', '34']) }],
  };
  const { editor, ui, picture, world } = await open([room], {
    'room.prefab': JSON.stringify(prefab),
    'room.ts': BUILDER,
  });
  const rebuild = async () => {
    await editor.send('builders.rebuild', {});
    await ui.settled();
  };
  await rebuild();
  if (room.components?.['kiln.builder'])
    await editor.send('builders.keepEdits', { target: 'room', on: true });
  const { id } = world.entities().find(({ handle }) => TileReader.of(world, handle));
  await ui.select(id);
  await ui.press('m');
  await ui.drag(cell(0, 0), cell(0, 1));
  await ui.drag(cell(0, 0), cell(-2, 0));
  await ui.drag(cell(-2, 0), cell(3, 0));
  await ui.press('Control+x');
  expect(picture(id)).toBe('.2.... .4....');
  await ui.press('Control+v');
  await rebuild();
  expect(picture(id)).toBe('.2.1.. .4.3..');
});
