import { describe, expect, it } from 'vitest';
import { readDocument, writeDocument } from '../../core/document';
import { mergeDocuments } from '../../core/merge';
import { builder, Project, scene, SCENE, SCRIPT, target } from './project';

const PLANKS = builder(
  `const blocked = params.wary ? scene.findByTag('boat').length : 0;
  for (let i = blocked; i < params.length; i++) spawn('plank' + i, { position: [i, random('y') * 0] });`,
  { params: '{ length: 2, wary: false }' },
);
const LENGTH = ['params', 'length'];

const instance = (id: string, source = 'bridge.prefab', more = {}) => ({ id, prefab: { source }, ...more });

/** `bridge.prefab`, baked, has its builder on the root or on `deck`. The scene places it as `a` and `b`. */
async function bridges(where: 'root' | 'deck', { params = {}, files = {}, more = [] as object[] } = {}) {
  const own = target(where, { source: 'planks.ts', params }, where === 'deck' ? { parent: 'root' } : {});
  const entities = [
    own,
    ...(where === 'deck' ? [{ id: 'root' }] : []),
    { id: 'lamp', name: 'Lamp', parent: 'root' },
  ];
  const prefab = JSON.stringify({ format_version: 1, metadata: {}, entities });
  const level = scene(instance('a'), instance('b'), ...more);
  const project = await Project.open('', {
    [SCENE]: level,
    'bridge.prefab': prefab,
    'planks.ts': PLANKS,
    ...files,
  });
  await editPrefab(project, () => project.rebuild());
  const of = (id: string) => (where === 'root' ? id : `${id}/deck`);
  /** The planks that an instance shows, with a star on those that are the scene's own. */
  const planks = (id: string, from: Project = project) =>
    from
      .childrenOf(of(id))
      .filter(({ name }) => name?.startsWith('plank'))
      .map(({ name, link }) => name!.slice(5) + (link ? '' : '*'))
      .sort()
      .join(' ');
  const lengthen = (id: string, value: number) =>
    project.send('builders.configure', { target: of(id), path: LENGTH, value });
  return { project, of, planks, lengthen };
}

async function editPrefab(project: Project, change: () => Promise<unknown>, path = 'bridge.prefab') {
  await project.show(path);
  await change();
  await project.settled();
  await project.save();
  await project.show(SCENE);
}

/** The scene is what a bake would make of it. */
async function expectBaked(project: Project) {
  await project.settled();
  const text = project.text();
  const again = await project.reopen();
  expect(
    again.session.builders
      .of(again.document)
      .targets.ids.filter((id) => again.status(id).state !== 'current'),
  ).toEqual([]);
  await again.rebuild();
  expect(again.text()).toBe(text);
}

describe.each(['root', 'deck'] as const)('a builder on the %s of a prefab', (where) => {
  it('runs for the instance that overrides it, in one step, and Revert brings the prefab’s back', async () => {
    const { project, of, planks } = await bridges(where);
    const before = project.text();
    await project.edit('builders.configure', { target: of('a'), path: LENGTH, value: 4 });
    expect([planks('a'), planks('b')]).toEqual(['0* 1* 2* 3*', '0 1']);
    const saved = JSON.parse(project.text()).entities;
    expect(saved.find(({ id }) => id === 'b')).toEqual(instance('b'));
    expect(saved.find(({ id }) => id === 'a').prefab.removed).toHaveLength(2);
    const { overrides, added } = await project.send('prefabs.describe', { instance: 'a' });
    expect([overrides.map(({ field }) => field.kind), added]).toEqual([['component'], []]);

    const steps = project.steps;
    await project.send('prefabs.revert', {
      scopes: [{ instance: 'a', key: where, field: overrides[0].field }],
    });
    await project.settled();
    expect([project.text(), project.steps]).toEqual([before, steps + 1]);
    project.document.undo();
    await expectBaked(project);
  });

  it('Revert All takes the hand work too; Replace Prefab and Make Prefab keep the params', async () => {
    const { project, of, planks, lengthen } = await bridges(where);
    const before = project.text();
    await lengthen('a', 3);
    await project.remove(project.ids(of('a')).plank1);
    await project.send('prefabs.revert', { scopes: [{ instance: 'a' }] });
    await project.settled();
    expect(project.text()).toBe(before);

    await lengthen('a', 3);
    await project.send('prefabs.createVariant', { base: 'bridge.prefab', path: 'other.prefab' });
    await project.send('prefabs.replace', { instances: ['a'], path: 'other.prefab' });
    await project.settled();
    expect(planks('a')).toBe('0* 1* 2*');
    await project.send('prefabs.make', { entities: ['a'], path: 'made.prefab' });
    await project.settled();
    expect([planks('a'), project.entity(of('a')).editor, project.problems]).toEqual(['0 1 2', {}, '']);
    await project.send('prefabs.unpack', { instances: ['a'] });
    expect(planks('a')).toBe('0* 1* 2*');
    await expectBaked(project);
  });

  it('keeps the prefab’s pins, what hangs from its planks, and what the instance had done to them', async () => {
    const { project, of, planks, lengthen } = await bridges(where, { params: { length: 3 } });
    await editPrefab(project, async () => {
      await project.move(project.ids(where).plank0, 0, 7);
      await project.decide('keep', where);
      await project.send('edit.reparent', { entities: ['lamp'], parent: project.ids(where).plank0 });
    });
    const shown = (name: string) => project.childrenOf(of('a')).find((child) => child.name === name)!;
    await project.move(shown('plank1').id!, 1, 5);
    await project.remove(shown('plank2').id!);
    await lengthen('a', 4);
    expect(planks('a')).toBe('0* 1* 3*');
    expect([project.position('plank0', of('a')), project.position('plank1', of('a'))]).toEqual([
      [0, 7],
      [1, 5],
    ]);
    expect(project.childrenOf(shown('plank0').id!).map(({ name }) => name)).toEqual(['Lamp']);

    await project.send('prefabs.unpack', { instances: ['a'] });
    await project.rebuild();
    expect([planks('a'), project.position('plank0', of('a'))]).toEqual(['0* 1* 3*', [0, 7]]);
    expect(project.childrenOf(shown('plank0').id!)).toHaveLength(1);
    await expectBaked(project);
  });

  it('Apply bakes the prefab, pins included, and undo takes the file back', async () => {
    const { project, of, planks, lengthen } = await bridges(where);
    const file = project.read('bridge.prefab');
    await lengthen('a', 3);
    await project.move(project.ids(of('a')).plank2, 2, 9);
    await project.decide('keep', of('a'));
    await project.send('prefabs.apply', { instance: 'a' });
    await project.settled();
    expect([planks('a'), planks('b'), project.problems]).toEqual(['0 1 2', '0 1 2', '']);
    expect(project.childrenOf(of('b')).find(({ name }) => name === 'plank2')!.transform!.position).toEqual([
      2, 9, 0,
    ]);
    expect(JSON.parse(project.text()).entities).toEqual([instance('a'), instance('b')]);
    project.document.undo();
    expect([planks('a'), planks('b'), project.read('bridge.prefab')]).toEqual(['0* 1* 2*', '0 1', file]);
  });

  it('Apply from two instances bakes the params of the first, and the other keeps its own', async () => {
    const { project, planks, lengthen } = await bridges(where, { more: [instance('c')] });
    await lengthen('a', 3);
    await lengthen('b', 4);
    await project.settled();
    await project.send('prefabs.apply', { instance: 'a', others: [{ instance: 'b' }] });
    await project.settled();
    expect([...['a', 'b', 'c'].map((id) => planks(id)), project.problems]).toEqual([
      '0 1 2',
      '0* 1* 2* 3*',
      '0 1 2',
      '',
    ]);
    await expectBaked(project);
  });

  it('a variant made from an instance is baked with its params and pins', async () => {
    const { project, of, planks, lengthen } = await bridges(where);
    await lengthen('a', 3);
    await project.move(project.ids(of('a')).plank2, 2, 9);
    await project.decide('keep', of('a'));
    const before = project.text();
    await project.send('prefabs.variantFromInstance', { instance: 'a', path: 'long.prefab' });
    await project.settled();
    expect([planks('a'), planks('b'), project.problems]).toEqual(['0 1 2', '0 1', '']);
    expect(project.childrenOf(of('a')).find(({ name }) => name === 'plank2')!.transform!.position).toEqual([
      2, 9, 0,
    ]);
    expect(JSON.parse(project.text()).entities).toEqual([instance('a', 'long.prefab'), instance('b')]);
    project.document.undo();
    expect(project.text()).toBe(before);
    project.document.redo();
    await expectBaked(project);
  });

  it.each([
    ['builders.release', { target: where }, '0 1'],
    ['edit.removeComponent', { entities: [where], component: 'kiln.builder' }, ''],
  ] as const)(
    'drops an instance’s own output after %s in the prefab, open or closed',
    async (name, args, shown) => {
      const { project, planks, lengthen } = await bridges(where);
      await lengthen('a', 3);
      await project.save();
      const own = project.text();
      await editPrefab(project, () => project.send(name, args));
      expect([planks('a'), planks('b'), project.problems]).toEqual([shown, shown, '']);
      expect(JSON.parse(project.text()).entities.map(({ prefab }) => prefab)).toEqual(
        Array(2).fill({ source: 'bridge.prefab' }),
      );
      const followed = project.text();
      project.document.undo();
      expect(project.text()).toBe(own);

      const closed = await project.reopen();
      await expect.poll(() => closed.problems, { interval: 2 }).toContain('out of date');
      expect(planks('a', closed)).toBe('0* 1* 2*');
      await closed.rebuild();
      expect([closed.text(), closed.problems]).toEqual([followed, '']);
    },
  );

  it('follows its prefab, is copied with its output, and says when the prefab is out of date', async () => {
    const { project, of, planks, lengthen } = await bridges(where);
    await lengthen('a', 1);
    await editPrefab(project, () =>
      project.send('builders.configure', { target: where, path: LENGTH, value: 3 }),
    );
    expect([planks('a'), planks('b')]).toEqual(['0*', '0 1 2']);
    const [copy] = await project.send('edit.duplicate', { entities: ['a'] });
    await lengthen(copy, 2);
    expect([planks('a'), planks(copy)]).toEqual(['0*', '0* 1*']);

    await project.type(PLANKS.replace('i = blocked', 'i = 1'), 'planks.ts');
    expect([planks(copy), planks('b'), project.status(of('b')).state]).toEqual(['1*', '0 1 2', 'outdated']);
    expect(project.problems).toContain('its output in "bridge.prefab" is out of date');
  });

  it('runs for an instance as soon as the scene answers otherwise than the prefab did', async () => {
    const { project, planks } = await bridges(where, { params: { wary: true }, more: [{ id: 'boat' }] });
    const runs = project.runs;
    await project.move('a', 5, 5);
    await project.rebuild();
    expect([planks('a'), project.runs]).toEqual(['0 1', runs]);
    await project.send('edit.addComponent', { entities: ['boat'], component: 'sindri.tags' });
    await project.setField('boat', 'sindri.tags', ['tags'], ['boat']);
    await project.settled();
    expect(planks('a')).toBe('1*');
    await project.remove('boat');
    await project.settled();
    expect(planks('a')).toBe('0 1');
    project.document.undo();
    await expectBaked(project);
  });

  it('takes params from a variant, and from place()', async () => {
    const script = builder(
      `place('bridge.prefab', 'x', { params: { length: 3 } }); place('long.prefab', 'y');`,
    );
    const { project, of, planks } = await bridges(where, {
      files: { [SCRIPT]: script },
      more: [target('t')],
    });
    await project.send('prefabs.createVariant', { base: 'bridge.prefab', path: 'long.prefab' });
    const lengthen = () => project.send('builders.configure', { target: of('root'), path: LENGTH, value: 4 });
    await editPrefab(project, lengthen, 'long.prefab');
    await project.rebuild();
    const { x, y } = project.ids();
    expect([planks(x), planks(y), project.problems]).toEqual(['0* 1* 2*', '0 1 2 3', '']);

    await project.move(project.ids(of(x)).plank1, 1, 4);
    await project.decide('keep', of(x));
    await project.write(SCRIPT, builder(`place('long.prefab', 'y', { params: { length: 1 } });`));
    expect(planks(y)).toBe('0*');
    await project.write(SCRIPT, script);
    expect([planks(y), project.position('plank1', of(x))]).toEqual(['0 1 2 3', [1, 4]]);
    await expectBaked(project);
  });

  it('merges one side’s pin with the other’s params', async () => {
    const { project, of, planks, lengthen } = await bridges(where);
    await lengthen('a', 3);
    const read = () => readDocument(project.text(), { file: SCENE }).document;
    const [base, steps] = [read(), project.steps];
    await project.move(project.ids(of('a')).plank1, 1, 4);
    await project.decide('keep', of('a'));
    await project.send('builders.configure', { target: of('a'), path: ['seed'], value: 9 });
    const ours = read();
    project.document.goTo(steps);
    await lengthen('a', 4);
    const { document, conflicts } = mergeDocuments({ base, ours, theirs: read() });
    expect(conflicts).toEqual([]);
    await project.save();
    await project.write(SCENE, writeDocument(document));
    expect(project.status(of('a')).state).toBe('outdated');
    await project.rebuild();
    expect([planks('a'), project.position('plank1', of('a'))]).toEqual(['0* 1* 2* 3*', [1, 4]]);
  });
});

it('a builder names, moves and builds under an entity inside what it placed', async () => {
  const project = await Project.baked(
    builder(`const first = place('coin.prefab', 'first', { overrides: { sparkle: { position: [0, 2] } } });
    const link = { 'game.link': { to: first.inner('sparkle'), root: first.inner('coin') } };
    place('coin.prefab', 'second', { overrides: { sparkle: { components: link } } });
    spawn('glow', { parent: first.inner('sparkle') });`),
  );
  const { first, second } = project.ids();
  expect(project.poseOf(project.ids()['first/glow']).position).toEqual([0, 1, 0]);
  expect(project.entity(`${second}/sparkle`).components['game.link']).toEqual({
    to: `${first}/sparkle`,
    root: first,
  });
  await project.type(builder(`place('coin.prefab', 'first', { seed: 3 });`));
  expect(project.status().problem?.message).toContain('"coin.prefab" has no builder');
});

it('an instance’s own output goes when its target leaves the prefab, and comes back with it', async () => {
  const { project, planks, lengthen } = await bridges('deck');
  await lengthen('a', 3);
  await editPrefab(project, () => project.send('edit.delete', { entities: ['deck'] }));
  expect(project.childrenOf('a').map(({ name }) => name)).toEqual(['Lamp']);
  await editPrefab(project, async () => project.document.undo());
  expect([planks('a'), planks('b')]).toEqual(['0* 1* 2*', '0 1']);
  await expectBaked(project);
});
