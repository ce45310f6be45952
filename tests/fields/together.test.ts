/** Painted cells where they meet the rest of the editor: copies, prefabs, reloads and builders. */
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readDocument, writeDocument } from '../../core/document';
import { collectGame } from '../../core/export';
import { mergeDocuments } from '../../core/merge';
import { builder, Project } from '../build/project';
import { at, instance, prefab, scene } from '../prefab/files';
import { TestEditor } from '../support/editor';
import { paint, seen, tilemap } from './maps';

const MAP = 'sindri.tilemap';
const map = (picture: string) => ({ [MAP]: tilemap(picture) });
const room = (picture: string) => prefab({ id: 'room', components: map(picture) });
const spawning = (picture: string) =>
  builder(`spawn('map', { components: ${JSON.stringify(map(picture))} });`);
const PAINTED = { '-1,0': 'lava', '0,0': 'grass', '1,0': 'water' };
const REBASED = { ...PAINTED, '0,0': 'dirt' };
const maps = (editor: TestEditor) =>
  editor.world
    .entities()
    .filter(({ components }) => MAP in components)
    .map(({ id }) => seen(editor, id!));

async function painted<T extends TestEditor>(editor: T, id: string): Promise<T> {
  await paint(editor, id, { sprite: 'lava', from: [-1, 0] });
  await paint(editor, id, { sprite: 'water', from: [1, 0] });
  return editor;
}

describe('an instance that was painted and grown to the left', () => {
  const placed = (files = {}) =>
    painted(
      TestEditor.with({
        'room.prefab': room('gg'),
        'level.scene': scene(instance('r', 'room.prefab')),
        ...files,
      }),
      'r',
    );

  it('is duplicated', async () => {
    const editor = await placed();
    await editor.send('edit.duplicate', { entities: ['r'] });
    await editor.write('room.prefab', room('dd'));
    expect(maps(editor)).toEqual([REBASED, REBASED]);
  });
  it('is made into a prefab', async () => {
    const editor = await placed();
    await editor.send('prefabs.make', { entities: ['r'], path: 'sub/wet.prefab' });
    expect(maps(editor)).toEqual([PAINTED]);
    await editor.write('room.prefab', room('dd'));
    expect(maps(editor)).toEqual([REBASED]);
  });
  it('is replaced', async () => {
    const editor = await placed({ 'other.prefab': room('dd') });
    await editor.send('prefabs.replace', { instances: ['r'], path: 'other.prefab' });
    expect(maps(editor)).toEqual([REBASED]);
  });
  it('is applied, which moves no other instance', async () => {
    const editor = await placed({
      'level.scene': scene(instance('r', 'room.prefab'), instance('s', 'room.prefab')),
    });
    await editor.send('prefabs.apply', { instance: 'r' });
    expect(maps(editor)).toEqual([PAINTED, PAINTED]);
  });
  it('is reverted', async () => {
    const editor = await placed();
    await editor.send('prefabs.revert', { scopes: [{ instance: 'r' }] });
    expect(maps(editor)).toEqual([{ '0,0': 'grass', '1,0': 'grass' }]);
  });
  it('has its prefab grown, then undoes that', async () => {
    const editor = await placed();
    const level = editor.document;
    editor.open('room.prefab');
    await paint(editor, 'room', { sprite: 'dirt', from: [-3, -1] });
    await editor.save();
    editor.open(level.path);
    await editor.settled();
    expect(maps(editor)).toEqual([{ ...PAINTED, '-3,-1': 'dirt' }]);
    editor.document.undo();
    await paint(editor, 'r', { sprite: 'lava', from: [0, 0] });
    await editor.send('prefabs.update');
    expect(maps(editor)).toEqual([{ ...PAINTED, '-3,-1': 'dirt', '0,0': 'lava' }]);
  });
  it('has its tile size changed in the prefab', async () => {
    const editor = await placed();
    await editor.write(
      'room.prefab',
      prefab({ id: 'room', components: { [MAP]: { ...tilemap('gg'), tile_size: [2, 2] } } }),
    );
    expect(editor.entity('r').transform!.position[0]).toBe(-2);
  });
  it('has a palette entry typed', async () => {
    const editor = await placed();
    await editor.setField('r', MAP, ['palette', 0], 'snow');
    expect(maps(editor)).toEqual([{ ...PAINTED, '0,0': 'snow' }]);
  });
});

describe('when a prefab’s map grows left and up, nothing moves', () => {
  const LAMP = { id: 'lamp', parent: 'room', ...at(1) };
  const FILES = {
    'room.prefab': prefab({ id: 'room', components: map('gg') }, LAMP),
    'wing.prefab': prefab({ id: 'wing' }, instance('in', 'room.prefab', {}, { parent: 'wing', ...at(30) })),
    'level.scene': scene(
      instance('bare', 'room.prefab'),
      instance('own', 'room.prefab', { overrides: { lamp: at(4) } }, at(10, 5)),
      instance('r', 'room.prefab', {}, at(0)),
      instance('w', 'wing.prefab'),
      ...['bare', 'own', 'r', 'w/in'].map((parent, n) => ({ id: `guest${n}`, parent, ...at(2, n) })),
    ),
  };
  /** Where the grass shows, and where every other entity stands. */
  const places = (editor: TestEditor) =>
    Object.fromEntries(
      editor.world
        .entities()
        .map(({ id, components }) => [
          id,
          MAP in components
            ? Object.entries(seen(editor, id!)).filter(([, tile]) => tile === 'grass')
            : editor.poseOf(id!).position,
        ]),
    );
  const reopened = (editor: TestEditor) =>
    TestEditor.with(Object.fromEntries(Object.keys(FILES).map((file) => [file, editor.read(file)])));

  it('in a scene that is open or closed, however often', async () => {
    const editor = await painted(TestEditor.with(FILES), 'r');
    const before = places(editor);
    for (const from of [
      [-3, -1],
      [-4, -3],
    ] as [number, number][]) {
      await editor.save();
      editor.open('room.prefab');
      await paint(editor, 'room', { sprite: 'dirt', from });
      await editor.save();
      const closed = reopened(editor);
      expect([places(closed), closed.problems]).toEqual([
        before,
        expect.stringMatching(/room.prefab has grown/),
      ]);
      const shipped = TestEditor.with(Object.fromEntries(collectGame(closed.files, 'level.scene').files));
      expect(places(shipped)).toEqual(before);
      await closed.save();
      expect([closed.read('level.scene'), closed.problems]).toEqual([closed.text(), '']);
      editor.open('level.scene');
      await editor.settled();
      expect(places(editor)).toEqual(before);
    }
    await editor.save();
    const saved = reopened(editor);
    expect([places(saved), saved.problems]).toEqual([before, '']);
    // The engine puts the first cell at the saved position.
    const own = JSON.parse(editor.read('level.scene')).entities.find(({ id }) => id === 'own');
    expect(own.transform_3d.position).toEqual([6, 8, 0]);
  });

  it('through a merge of two branches that each saved the scene after it grew', async () => {
    const editor = TestEditor.with(FILES);
    editor.open('room.prefab');
    await paint(editor, 'room', { sprite: 'dirt', from: [-3, -1] });
    await editor.save();
    const files = { ...FILES, 'room.prefab': editor.read('room.prefab') };
    const [ours, theirs, both] = [0, 1, 2].map(() => TestEditor.with(files));
    for (const each of [ours, both]) await painted(each, 'r');
    for (const each of [theirs, both]) await each.move('bare', 3, 3);
    const read = (text: string) => readDocument(text).document;
    const sides = { base: read(FILES['level.scene']), ours: read(ours.text()), theirs: read(theirs.text()) };
    const { document, conflicts } = mergeDocuments(sides);
    expect(conflicts.map(({ entity }) => entity)).toEqual([]);
    expect(places(TestEditor.with({ ...files, 'level.scene': writeDocument(document) }))).toEqual(
      places(both),
    );
  });

  it.each(['before', 'after'])(
    'through a merge with a branch that never saw it grow, given the prefab from %s',
    async (when) => {
      const [grown, other, both] = [0, 1, 2].map(() => TestEditor.with(FILES));
      for (const editor of [other, both]) {
        await editor.move('own', 3, 3);
        await editor.move('r/lamp', 5, 1);
        await editor.move('guest3', 7, 1);
        await editor.send('edit.reparent', { entities: ['guest0'], parent: 'r' });
      }
      grown.open('room.prefab');
      await paint(grown, 'room', { sprite: 'dirt', from: [-3, -1] });
      await grown.save();
      await grown.settled();
      grown.open('level.scene');
      await grown.settled();
      const [base, ...branches] = [FILES['level.scene'], grown.text(), other.text()].map(
        (text) => readDocument(text).document,
      );
      const prefabs = (when === 'after' ? grown : other).session.prefabs.libraryFor('level.scene');
      for (const [ours, theirs] of [branches, branches.toReversed()]) {
        const { document, conflicts } = mergeDocuments({ base, ours, theirs, prefabs });
        const files = {
          ...FILES,
          'room.prefab': grown.read('room.prefab'),
          'level.scene': writeDocument(document),
        };
        expect([conflicts, places(TestEditor.with(files))]).toEqual([[], places(both)]);
      }
    },
  );

  it('where a builder has placed it, with or without a run', async () => {
    const script = builder(`
      const hall = place('room.prefab', 'hall', { position: [10, 5], overrides: { lamp: { position: [4, 0] } } });
      spawn('door', { parent: hall, position: [1, 0] });
      const wing = place('wing.prefab', 'wing', { overrides: { in: { position: [40, 0] } } });
      spawn('rug', { parent: wing.inner('in'), position: [1, 0] });`);
    const parts = { 'room.prefab': FILES['room.prefab'], 'wing.prefab': FILES['wing.prefab'] };
    const project = await Project.baked(script, parts);
    const [before, baked] = [places(project), project.text()];
    await project.show('room.prefab');
    await paint(project, 'room', { sprite: 'dirt', from: [-3, -1] });
    await project.save();
    await project.show('level.scene');
    expect(places(project)).toEqual(before);
    parts['room.prefab'] = project.read('room.prefab')!;
    const closed = await Project.open(script, { ...parts, 'level.scene': baked });
    expect([places(closed), places(await Project.baked(script, parts))]).toEqual([before, before]);
  });

  it('through Apply, Unpack and Duplicate, or while the prefab is missing', async () => {
    const editor = await painted(TestEditor.with(FILES), 'r');
    const [grass] = places(editor).own;
    const { guest1, guest3 } = places(editor);
    await editor.send('prefabs.apply', { instance: 'r' });
    const applied = places(editor);
    expect(applied).toMatchObject({ own: [grass], guest1, guest3 });
    await editor.send('prefabs.unpack', { instances: ['w'] });
    expect(places(editor)).toEqual(applied);
    const [copy] = await editor.send('edit.duplicate', { entities: ['own'] });
    expect(places(editor)[copy]).toEqual([grass]);
    await editor.save();

    const lost = TestEditor.with({ 'level.scene': editor.read('level.scene') });
    await lost.move('own', 0, 0);
    await lost.write('room.prefab', editor.read('room.prefab'));
    expect(lost.poseOf('own').position).toEqual([0, 0, 0]);
    const { id: placed } = await editor.send('prefabs.place', { path: 'room.prefab', position: [7, 7, 0] });
    expect(editor.poseOf(placed).position).toEqual([7, 7, 0]);
  });

  it('when an instance is then cut and pasted, or made into a prefab', async () => {
    const editor = await painted(TestEditor.with(FILES), 'r');
    await editor.send('prefabs.apply', { instance: 'r' });
    const all = () => Object.values(places(editor)).map(String).sort();
    const before = all();
    const text = await editor.send('edit.copy', { entities: ['own'], cut: true });
    await editor.send('edit.delete', { entities: ['own'] });
    const entities = await editor.send('edit.paste', { text });
    expect(all()).toEqual(before);
    await editor.send('prefabs.make', { entities, path: 'own.prefab' });
    expect(all()).toEqual(before);
    editor.open('own.prefab');
    expect(editor.problems).toBe('');
  });

  it('or when an instance that grew loses its map and is reverted', async () => {
    const editor = TestEditor.with(FILES);
    const before = places(editor);
    await painted(editor, 'r');
    await editor.send('edit.removeComponent', { entities: ['r'], component: MAP });
    await editor.send('prefabs.revert', { scopes: [{ instance: 'r' }] });
    expect(places(editor)).toEqual(before);
  });
});

it('children of a built map stay where they are as it grows', async () => {
  const project = await Project.baked(
    builder(
      `spawn('door', { parent: spawn('map', { components: ${JSON.stringify(map('gg'))} }), position: [1, 0] });`,
    ),
  );
  await painted(project, project.ids().map);
  const x = () => project.poseOf(project.childrenOf(project.ids().map)[0].id!).position[0];
  expect([x(), project.notes().length]).toEqual([1, 1]);
  await project.decide('keep');
  await project.rebuild();
  expect(x()).toBe(1);
});

describe.each([
  ['spawned', spawning, (project: Project, picture: string) => project.type(spawning(picture))],
  [
    'placed',
    () => builder(`place('room.prefab', 'map');`),
    (project: Project, picture: string) => project.write('room.prefab', room(picture)),
  ],
])('a map that a builder has %s', (_, script, rebase) => {
  const built = async () => {
    const project = await Project.baked(script('gg'), { 'room.prefab': room('gg') });
    return painted(project, project.ids().map);
  };
  it('keeps its cells over another base', async () => {
    const project = await built();
    expect(project.notes().length).toBe(1);
    await rebase(project, 'dd');
    await project.rebuild();
    await project.decide('keep');
    expect(maps(await project.reopen())).toEqual([REBASED]);
  });
  it('is as built once its cells are discarded', async () => {
    const project = await built();
    await project.decide('discard');
    expect(maps(project)).toEqual([{ '0,0': 'grass', '1,0': 'grass' }]);
  });
  it('is detached with cells that were only listed', async () => {
    const project = await built();
    await project.rebuild();
    await project.decide('detach');
    await project.rebuild();
    expect(maps(project)).toEqual([PAINTED]);
  });
  it('has its pins copied with its target', async () => {
    const project = await built();
    await project.decide('keep');
    await project.send('edit.duplicate', { entities: ['t'] });
    await rebase(project, 'dd');
    await project.rebuild();
    expect(maps(project)).toEqual([REBASED, REBASED]);
  });
  it('in a prefab lists the strokes of an instance that is unpacked', async () => {
    const project = await built();
    await project.decide('keep');
    const { id } = await project.send('prefabs.make', { entities: ['t'], path: 'sub/t.prefab' });
    expect(maps(project)).toEqual([PAINTED]);
    const inner = project.world.entities().find(({ components }) => MAP in components)!.id!;
    await paint(project, inner, { sprite: 'lava', from: [0, 0] });
    await project.send('prefabs.unpack', { instances: [id] });
    await project.rebuild();
    await project.decide('keep', id);
    expect(maps(project)).toEqual([{ ...PAINTED, '0,0': 'lava' }]);
  });
  it('in a prefab lists the strokes that are applied to it', async () => {
    const project = await built();
    await project.decide('keep');
    const { id } = await project.send('prefabs.make', { entities: ['t'], path: 't.prefab' });
    const inner = project.world.entities().find(({ components }) => MAP in components)!.id!;
    await paint(project, inner, { sprite: 'lava', from: [0, 0] });
    await project.send('prefabs.apply', { instance: id });
    await project.show('t.prefab');
    await project.rebuild();
    const t = project.world.entities().find(({ components }) => 'kiln.builder' in components)!.id!;
    await project.decide('keep', t);
    expect(maps(project)).toEqual([{ ...PAINTED, '0,0': 'lava' }]);
  });
  it('has pinned cells painted over and erased', async () => {
    const project = await built();
    await project.send('builders.keepEdits', { target: 't', on: true });
    await paint(project, project.ids().map, { sprite: 'grass', from: [1, 0] });
    await paint(project, project.ids().map, { sprite: '', from: [0, 0] });
    await project.rebuild();
    expect(maps(project)).toEqual([{ '-1,0': 'lava', '1,0': 'grass' }]);
  });
  it('gets its cells back after a run without it', async () => {
    const project = await built();
    await project.type(builder(''));
    await project.type(script('gg'));
    await project.decide('keep');
    expect(maps(project)).toEqual([PAINTED]);
  });
});

it('what an instance moved or removed of a builder’s output outlasts unpacking and a run', async () => {
  const project = await Project.baked(
    builder(`for (const key of 'abc') spawn(key); place('coin.prefab', 'coin');`),
  );
  const built = project.ids();
  const { id } = await project.send('prefabs.make', { entities: ['t'], path: 't.prefab' });
  await project.move(`${id}/${built.a}`, 3, 4);
  await project.move(`${id}/${built.coin}/sparkle`, 5, 6);
  await project.remove(`${id}/${built.b}`);
  await project.edit('prefabs.unpack', { instances: [id] });
  await project.rebuild();
  expect(
    project
      .notes(id)
      .map(({ key }) => key)
      .sort(),
  ).toEqual(['a', 'coin']);
  await project.decide('keep', id);
  expect([project.keys(id), project.position('a', id)]).toEqual([
    ['a', 'c', 'coin'],
    [3, 4],
  ]);
  expect(project.childrenOf(project.ids(id).coin)[0].transform!.position).toEqual([5, 6, 0]);
});

describe('an entity that the author put under a map stays where it is', () => {
  async function lodge(editor: TestEditor, parent: string): Promise<() => number> {
    await editor.send('edit.add', { name: 'mine', parent });
    const { id } = editor.childrenOf(parent)[0];
    await editor.move(id!, 2, 0);
    await painted(editor, parent);
    return () => editor.poseOf(id!).position[0];
  }

  it('when the cells that grew an instance are reverted', async () => {
    const editor = TestEditor.with({
      'room.prefab': room('gg'),
      'level.scene': scene(instance('r', 'room.prefab')),
    });
    const x = await lodge(editor, 'r');
    await editor.edit('prefabs.revert', { scopes: [{ instance: 'r' }] });
    expect(x()).toBe(2);
  });

  it.each([spawning('gg'), builder(`place('room.prefab', 'map');`)])(
    'through a run, Keep and Discard (%#)',
    async (script) => {
      const project = await Project.baked(script, { 'room.prefab': room('gg') });
      const x = await lodge(project, project.ids().map);
      await project.decide('discard');
      const places = [x()];
      await painted(project, project.ids().map);
      for (const step of [() => project.rebuild(), () => project.decide('keep'), () => project.rebuild()])
        places.push(await step().then(x));
      expect(places).toEqual([2, 2, 2, 2]);
    },
  );
});

describe('the check after a stroke', () => {
  const opened = (...frames: string[]) =>
    TestEditor.with({
      't.png': '',
      't.sheet': JSON.stringify({
        format_version: 1,
        grid: { columns: frames.length, rows: 1, names: frames },
      }),
      'level.scene': scene({ id: 'm', components: { [MAP]: { ...tilemap('gg'), texture: 't.png' } } }),
    });
  const checked = (editor: TestEditor) => (editor.session.checks.flush(), editor.problems);

  it('reads a sound map again only for a new sprite', async () => {
    const editor = opened('grass', 'dirt');
    checked(editor);
    const validate = vi.spyOn(editor.session.project.registry, 'validate');
    onTestFinished(() => validate.mockRestore());
    await paint(editor, 'm', { sprite: 'dirt', from: [0, 0] });
    expect([checked(editor), validate.mock.calls]).toEqual(['', []]);
    await paint(editor, 'm', { sprite: 'lava', from: [0, 0] });
    expect(checked(editor)).toContain('no sprite named "lava"');
  });

  it('follows a missing sprite of the palette in and out of use', async () => {
    const editor = opened('grass');
    expect(checked(editor)).toBe('');
    await paint(editor, 'm', { sprite: 'dirt', from: [0, 0] });
    expect(checked(editor)).toContain('no sprite named "dirt"');
    editor.document.undo();
    expect(checked(editor)).toBe('');
  });
});
