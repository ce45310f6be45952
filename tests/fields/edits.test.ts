import { describe, expect, it } from 'vitest';
import { cellsOf } from '../../core/build';
import { collider } from '../../core/components';
import { countCells, renameCells } from '../../core/fields';
import { stringifyJson } from '../../core/json/stringify';
import { builder, Project, SCENE, target } from '../build/project';
import { at, instance, prefab, scene } from '../prefab/files';
import { TestEditor } from '../support/editor';
import { paint, rows, seen, tilemap } from './maps';
import { sizeOfChanges } from '../support/laws';

const MAP = 'sindri.tilemap';
const spawning = (components: object) =>
  builder(`spawn('map', { components: ${JSON.stringify(components)} });`);
const map = (picture: string, palette?: string[]) => ({ [MAP]: tilemap(picture, palette) });
const room = (components: object) => prefab({ id: 'room', components });

function placing(components: object, patch?: object): TestEditor {
  const overrides = patch ? { overrides: { room: { components: patch } } } : {};
  return TestEditor.with({
    'room.prefab': room(components),
    'level.scene': scene(instance('r', 'room.prefab', overrides)),
  });
}

describe('a built map', () => {
  it('has one note, with the cells of every stroke before and after a run', async () => {
    const project = await Project.baked(spawning(map('gggg gggg')));
    const { map: id } = project.ids();
    await paint(project, id, { sprite: 'lava', from: [0, 0], to: [1, 1] });
    await project.rebuild();
    expect([rows(project, id), project.problems]).toEqual([
      'gggg gggg',
      expect.stringContaining('you painted 4 cells of "map"'),
    ]);
    await paint(project, id, { sprite: 'water', from: [1, 0], to: [2, 0] });
    const [note, ...others] = project.notes();
    expect([note.value, others]).toEqual([{ 0: '0=lava 1..2=water', 1: '0..1=lava' }, []]);
    expect(cellsOf(project.world, note)).toMatchObject({ map: { id } });
    await project.decide('keep');
    expect(rows(project, id)).toBe('lwwg llgg');
    await project.send('builders.unpin', { target: 't', pins: [{ key: 'map', field: note.field }] });
    await project.rebuild();
    expect(rows(project, id)).toBe('gggg gggg');
  });

  it('leaves no note once its cells are painted back', async () => {
    const project = await Project.baked(spawning(map('gd')));
    for (const sprite of ['lava', 'dirt']) await paint(project, project.ids().map, { sprite, from: [1, 0] });
    expect(project.notes()).toEqual([]);
  });

  it('keeps a size that was typed, and gives the cropped cells back when that is discarded', async () => {
    const project = await Project.baked(spawning(map('gdgd dddd')));
    const { map: id } = project.ids();
    await project.setField(id, MAP, ['columns'], 2);
    await project.decide('discard');
    expect(rows(project, id)).toBe('gdgd dddd');
    await project.setField(id, MAP, ['columns'], 2);
    await project.decide('keep');
    await project.type(spawning(map('ddd ggg ggg')));
    expect(rows(project, id)).toBe('dd gg gg');
  });

  it('stays where it was moved to, though painting had grown it to the left', async () => {
    const project = await Project.baked(spawning(map('gg')));
    const { map: id } = project.ids();
    await paint(project, id, { sprite: 'lava', from: [-2, 0] });
    await project.move(id, 8, 0);
    await project.rebuild();
    await project.decide('keep');
    expect(seen(project, id)).toEqual({ '8,0': 'lava', '10,0': 'grass', '11,0': 'grass' });
  });

  it('pins at once when its target keeps hand edits, which it does not at first', async () => {
    const project = await Project.baked(spawning(map('ggg')));
    const { map: id } = project.ids();
    await paint(project, id, { sprite: 'lava', from: [0, 0] });
    expect([project.notes().length, project.pins().length]).toEqual([1, 0]);
    await project.edit('builders.keepEdits', { target: 't', on: true });
    await paint(project, id, { sprite: 'water', from: [2, 0] });
    await project.move(id, 5, 0);
    expect([project.notes(), project.status().state]).toEqual([[], 'current']);
    await project.type(spawning(map('ddd')));
    expect([rows(project, id), project.position('map')]).toEqual(['ldw', [5, 0]]);
  });

  it('sends the window a stroke’s row, and not what was painted before', async () => {
    const project = await Project.baked(spawning(map(Array(60).fill('gd'.repeat(30)).join(' '))));
    const { map: id } = project.ids();
    await paint(project, id, { sprite: 'lava', from: [0, 0], to: [58, 59] });
    expect(countCells(cellsOf(project.world, project.notes()[0])!.cells)).toBe(59 * 60);
    let sent = 0;
    project.session.events.on(
      (name, changes) => void (name === 'document.changed' && (sent += sizeOfChanges(changes))),
    );
    await paint(project, id, { sprite: 'dirt', from: [4, 4] });
    expect(sent).toBeGreaterThan(0);
    expect(sent).toBeLessThan(400);
  });
});

describe('as saved by index', () => {
  const FIELD = `components/${MAP}`;
  const wide = (letter: string, columns = 8) => Array(3).fill(letter.repeat(columns)).join(' ');

  async function opened(list: 'pins' | 'notes', edits: object, shown: object): Promise<Project> {
    const editor = { buildOwner: 't', buildKey: 'map' };
    const entities = [
      target('t', {}, { editor: { build: { [list]: { map: edits } } } }),
      { id: 'm', name: 'map', parent: 't', components: shown, editor },
    ];
    return Project.open(spawning(map(wide('g'), ['grass'])), { [SCENE]: scene(...(entities as [])) });
  }
  const edits = {
    [`${FIELD}/palette`]: { value: ['grass', 'lava'] },
    [`${FIELD}/tiles/#9`]: { value: 1 },
  };

  it('pins keep their cell and sprite when the palette and the width change', async () => {
    const project = await opened('pins', edits, map('gggggggg glgggggg gggggggg', ['grass', 'lava']));
    expect(project.pins()).toMatchObject([
      { field: `${FIELD}/cells`, value: { 1: '1=lava' }, trouble: undefined },
    ]);
    await project.type(spawning(map(wide('w', 9), ['rock', 'water'])));
    expect(rows(project, 'm')).toBe('wwwwwwwww wlwwwwwww wwwwwwwww');
    await project.type(spawning(map(wide('r', 6), ['rock', 'water'])));
    expect(rows(project, 'm')).toBe('rrrrrr rlrrrr rrrrrr');
  });

  it('notes are one entry, which can be kept over another palette', async () => {
    const notes = {
      [`${FIELD}/palette`]: { value: ['grass', 'lava'], built: ['grass'] },
      [`${FIELD}/tiles/#9`]: { value: 1, built: 0 },
    };
    const project = await opened('notes', notes, map(wide('g'), ['grass']));
    expect(project.notes()).toMatchObject([{ value: { 1: '1=lava' }, built: { 1: '1=grass' } }]);
    await project.type(spawning(map(wide('w'), ['rock', 'water'])));
    await project.decide('keep');
    expect([rows(project, 'm'), project.notes()]).toEqual(['wwwwwwww wlwwwwww wwwwwwww', []]);
  });

  it('an override keeps its sprites, whether the prefab changed while the scene was closed or open', async () => {
    const patch = { [MAP]: { palette: { $items: { 2: 'lava' }, $length: 3 }, tiles: { $items: { 4: 2 } } } };
    const later = map('ggrw dddd', ['grass', 'dirt', 'water', 'rock']);
    expect(rows(placing(later, patch), 'r')).toBe('ggrw lddd');

    const editor = placing(map('gggg dddd'), patch);
    expect([rows(editor, 'r'), editor.text()]).toEqual(['gggg lddd', editor.read('level.scene')]);
    await editor.write('room.prefab', room(map('ggggw ddddw', ['grass', 'dirt', 'water'])));
    expect([rows(editor, 'r'), editor.document.dirty]).toEqual(['ggggw ldddw', true]);
  });

  it('a whole list of tiles finds its cells in a prefab that has grown', () => {
    const patch = { [MAP]: { palette: ['grass', 'dirt', 'lava'], tiles: [0, 0, 0, 2, 1, 1] } };
    expect(rows(placing(map('gggw dddw', ['grass', 'dirt', 'water']), patch), 'r')).toBe('gggw lddw');
  });

  it('a palette whose names were changed still recolours the map', () => {
    expect(rows(placing(map('gg dd'), { [MAP]: { palette: { $items: { 0: 'snow' } } } }), 'r')).toBe('ss dd');
  });
});

describe('an instance’s cells', () => {
  it('are reverted and applied apart from its other overrides', async () => {
    const editor = placing(map('gg'));
    await paint(editor, 'r', { sprite: 'lava!', from: [0, 0] });
    await editor.setField('r', MAP, ['layer'], 3);
    const scope = (member: string) => ({
      instance: 'r',
      key: 'room',
      field: { kind: 'component' as const, key: MAP, path: [member] },
    });
    await editor.edit('prefabs.revert', { scopes: [scope('layer')] });
    expect(seen(editor, 'r')).toEqual({ '0,0': 'lava!', '1,0': 'grass' });
    await editor.setField('r', MAP, ['layer'], 3);
    await editor.send('prefabs.apply', scope('cells'));
    expect(
      (await editor.send('prefabs.describe', { instance: 'r' })).overrides.map(({ value }) => value),
    ).toEqual(['3']);
    editor.open('room.prefab');
    expect(seen(editor, 'room')).toEqual({ '0,0': 'lava!', '1,0': 'grass' });
  });

  it('lie over those of a variant, also once it is unpacked', async () => {
    const cells = { 'kiln.items': { [MAP]: { cells: { 0: '-1=water' } } } };
    const editor = TestEditor.with({
      'room.prefab': room(map('gg')),
      'wet.prefab': prefab(instance('room', 'room.prefab', { overrides: { room: { components: cells } } })),
      'level.scene': scene(instance('r', 'wet.prefab', {}, at(0))),
    });
    await paint(editor, 'r', { sprite: 'lava', from: [-2, 0] });
    await editor.edit('prefabs.unpack', { instances: ['r'] });
    await editor.write('room.prefab', room(map('dd')));
    expect(seen(editor, 'r')).toEqual({ '-2,0': 'lava', '-1,0': 'water', '0,0': 'dirt', '1,0': 'dirt' });
  });

  it('wait while the prefab has no map, and follow a size that was typed', async () => {
    const editor = placing(map('ggg'));
    await paint(editor, 'r', { sprite: 'lava', from: [0, 0] });
    await editor.write('room.prefab', room({}));
    await editor.write('room.prefab', room(map('ddd')));
    expect(rows(editor, 'r')).toBe('ldd');
    for (const columns of [1, 4]) await editor.setField('r', MAP, ['columns'], columns);
    expect(rows(editor, 'r')).toBe('l...');
  });

  it('that ask for too large a map are refused, and malformed runs are passed over', () => {
    const withCells = (cells: object) => placing(map('gg'), { 'kiln.items': { [MAP]: { cells } } });
    expect(withCells({ 0: '0..999999999=lava' }).document.failure?.message).toMatch(/limit/);
    expect(rows(withCells({ 0: 'x=a 3..1=b 1=lava', row: '0=c', 1: 7 }), 'r')).toBe('gl');
  });

  it('can have their sprites renamed', () => {
    const rename = (name: string) => (name === 'a b' ? 'c/d' : undefined);
    expect(renameCells({ 0: '0..3=a%20b/1 4=e', right: 9 }, rename)).toEqual({
      0: '0..3=c%2Fd/1 4=e',
      right: 9,
    });
  });
});

it('tags that were edited by hand are written to the code as one list', async () => {
  const project = await Project.baked(
    builder(`spawn('a', { components: { 'sindri.tags': { tags: ['x', 'y'] } } });`),
  );
  await project.setField(project.ids().a, 'sindri.tags', ['tags'], ['y', 'z', 'w']);
  expect(await project.writeToCode()).toEqual([]);
  await project.settled();
  expect([project.script(), project.notes()]).toEqual([expect.stringMatching(/tags: \[.y., .z., .w.\]/), []]);
});

it('an override of a list item that the prefab no longer has is listed, and returns with the item', async () => {
  const KEY = 'sindri.physics2d.collider';
  const [piece] = JSON.parse(stringifyJson(collider.create())).pieces;
  const pieces = (count: number) => ({ [KEY]: { pieces: Array(count).fill(piece) } });
  const editor = placing(pieces(3), { [KEY]: { pieces: { $items: { 2: { friction: 0.25 } } } } });
  const frictions = () =>
    JSON.parse(editor.payload('r', KEY)).pieces.map(({ friction }: { friction: number }) => friction);
  await editor.write('room.prefab', room(pieces(1)));
  expect([frictions(), editor.problems]).toEqual([[0.5], expect.stringContaining('pieces[2]')]);
  await editor.send('edit.addComponent', { entities: ['r'], component: 'sindri.tags' });
  await editor.write('room.prefab', room(pieces(3)));
  expect(frictions()).toEqual([0.5, 0.5, 0.25]);
});

describe.each([
  ['tags', 'sindri.tags', 'tags', {}, ['a', 'b', 'c', 'd']],
  [
    'voxel edits',
    'sindri.voxel_world',
    'edits',
    {},
    [0, 1, 2, 3].map((x) => ({ at: [x, 0, 0], block: 'stone' })),
  ],
  [
    'volume cells',
    'sindri.tile_volume',
    'cells',
    { tileset: 'builtin:blocks' },
    [0, 1, 2, 3].map((x) => ({ position: [x, 0, 0], tile: 'stone' })),
  ],
])('%s go by what they are', (_, key, member, rest, [a, b, c, d]) => {
  const having = (...items: unknown[]) => ({ [key]: { ...rest, [member]: items } });
  const items = (editor: TestEditor, id: string) => JSON.parse(editor.payload(id, key))[member];

  it('in a pin', async () => {
    const project = await Project.baked(spawning(having(a, b)));
    await project.setField(project.ids().map, key, [member], [b, c]);
    await project.decide('keep');
    await project.type(spawning(having(d, b, a)));
    expect(items(project, project.ids().map)).toEqual([d, b, c]);
  });

  it('in an override', async () => {
    const editor = placing(having(a, b));
    await editor.setField('r', key, [member], [c, b]);
    expect(items(editor, 'r')).toEqual([c, b]);
    await editor.write('room.prefab', room(having(d, b, a)));
    expect(items(editor, 'r')).toEqual([d, b, c]);
    await editor.edit('prefabs.revert', { scopes: [{ instance: 'r' }] });
    expect([items(editor, 'r'), editor.text()]).toEqual([[d, b, a], editor.read('level.scene')]);
  });
});
