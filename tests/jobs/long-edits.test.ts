import { describe, expect, test } from 'vitest';
import { IDENTITY } from '../../core/math';
import { project } from '../rules/support';
import { TestEditor } from '../support/editor';
import { paced } from './support';

const COUNT = 300;
const parts = Array.from({ length: COUNT }, (_, index) => ({
  id: `part${index}`,
  name: `Part ${index}`,
  parent: 'cart',
  transform_3d: { position: [index, 0, 0] },
  components: { 'game.link': { target: 'cart' } },
}));
const CART = [{ id: 'cart' }, ...parts];
const ids = parts.map(({ id }) => id);
const FILES = project([...CART, { id: 'horse' }, { id: 'placed', prefab: { source: 'wagon.prefab' } }], {
  'wagon.prefab': JSON.stringify({ format_version: 1, entities: CART }),
});
const transforms = ids.map((entity, x) => ({ entity, transform: { ...IDENTITY, position: [x, 5, 0] } }));

const EDITS = [
  ['edit.duplicate', { entities: ['cart', 'placed'] }],
  ['edit.paste', { text: JSON.stringify({ format_version: 10, entities: CART }) }],
  ['edit.paste', { text: project([{ id: 'one', prefab: { source: 'wagon.prefab' } }], {})['level.scene'] }],
  ['edit.delete', { entities: ['cart'] }],
  ['edit.setTransforms', { transforms }],
  [
    'edit.setField',
    { entities: ids.map((id) => `placed/${id}`), component: 'game.link', path: ['n'], value: 1 },
  ],
  ['edit.group', { entities: ids }],
  ['edit.reparent', { entities: ids, parent: 'horse' }],
  ['prefabs.place', { path: 'wagon.prefab', parent: 'cart' }],
  ['prefabs.unpack', { instances: ['placed'] }],
  ['prefabs.make', { entities: ['cart'], path: 'cart.prefab' }],
] as const;

/** The entities, whatever random ids they were given and however those sort them. */
function shapeOf(editor: TestEditor): string[] {
  return JSON.parse(editor.text())
    .entities.map(({ editor: _, ...entity }) => JSON.stringify(entity).replace(/-\d[0-9a-z]{5}\b/g, ''))
    .sort();
}

describe.each(EDITS)('%s of many entities (%#)', (name, args) => {
  test('shows its progress, and is one step that ends as it does without a job', async () => {
    const { editor } = paced(FILES);
    await editor.edit(name, args);
    const fractions = editor.heard('progress').flatMap(({ fraction }) => fraction ?? []);
    expect(new Set(fractions).size).toBeGreaterThan(3);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    const plain = TestEditor.with(FILES);
    await plain.send(name, args);
    expect([shapeOf(editor), editor.labels]).toEqual([shapeOf(plain), plain.labels]);
  });

  test('leaves no trace, at whichever pause it is cancelled', async () => {
    const { editor, meanwhile, cancel } = paced(FILES);
    const state = () => [editor.world.entities(), editor.steps, editor.read('cart.prefab')];
    const [entities, ...rest] = state();
    let pauses = 1;
    for (; ; pauses++) {
      void meanwhile(cancel, pauses);
      const failure = await editor.send(name, args).then(() => undefined, String);
      if (!failure) break;
      const [now, ...others] = state();
      expect([failure, others]).toEqual([expect.stringContaining('Cancelled'), rest]);
      expect(now.length === entities.length && now.every((one, at) => one === entities[at])).toBe(true);
    }
    expect([pauses > 5, editor.steps]).toEqual([true, 1]);
  });

  test('comes before an edit that is made meanwhile', async () => {
    const { editor, meanwhile } = paced(FILES);
    await Promise.all([meanwhile(() => editor.move('horse', 3, 4), 4), editor.send(name, args)]);
    expect([editor.steps, editor.labels[1], editor.poseOf('horse').position]).toEqual([
      2,
      'Move horse',
      [3, 4, 0],
    ]);
  });

  test('keeps what a reload brings meanwhile', async () => {
    const { editor, meanwhile } = paced(FILES);
    const scene = FILES['level.scene'].replace('"id":"horse"', '"id":"horse","name":"Mare"');
    void meanwhile(() => editor.changeOutside({ 'level.scene': scene }), 5);
    await editor.send(name, args);
    expect([editor.entity('horse').name, editor.steps]).toEqual(['Mare', 2]);
  });
});

test('an edit of a few is made before its request returns, without a job', () => {
  const { editor } = paced(FILES);
  const opening = editor.heard('progress');
  void editor.move('horse', 3, 4);
  void editor.send('edit.duplicate', { entities: ['horse'] });
  expect([editor.steps, editor.heard('progress')]).toEqual([2, opening]);
});

test('a long edit that a guard refuses changes nothing', async () => {
  const { editor } = paced(project([...CART, { id: 'lost', prefab: { source: 'lost.prefab' } }], {}));
  const args = { entities: [...ids, 'lost'], component: 'game.mark', payload: {} };
  await editor.refused('edit.setComponent', args, /did not load/);
});

test('the long edits of one drag are one step, which Esc takes back', async () => {
  const { editor } = paced(FILES);
  const before = editor.text();
  const drag = (cancel: boolean) =>
    Promise.all([
      editor.send('gesture.begin'),
      editor.send('edit.duplicate', { entities: ['cart'] }),
      editor.send('edit.setTransforms', { transforms }),
      editor.send('gesture.end', { cancel }),
    ]);
  await drag(true);
  expect([editor.steps, editor.text()]).toEqual([0, before]);
  await drag(false);
  expect([editor.steps, editor.poseOf('part1').position]).toEqual([1, [1, 5, 0]]);
  editor.document.undo();
  expect(editor.text()).toBe(before);
});

test('the steps before a long edit can still be undone and redone', async () => {
  const { editor } = paced(FILES);
  const first = editor.text();
  await editor.remove('part3');
  await editor.move('part4', 1, 1);
  await editor.send('prefabs.make', { entities: ['cart'], path: 'cart.prefab' });
  const last = editor.text();
  editor.document.goTo(0);
  expect(editor.text()).toBe(first);
  editor.document.goTo(3);
  expect(editor.text()).toBe(last);
});

test('a long Make Prefab also mends an instance that was waiting for its file', async () => {
  const { editor } = paced(project([...CART, { id: 'old', prefab: { source: 'cart.prefab' } }], {}));
  await editor.send('prefabs.make', { entities: ['cart'], path: 'cart.prefab' });
  expect([editor.childrenOf('old').length, editor.childrenOf('cart').length]).toEqual([COUNT, COUNT]);
  expect(editor.entity('cart/part1').link.source).toBe('cart.prefab');
});

test('a position moves an entity, and leaves the rest of its transform', async () => {
  const transform_3d = { position: [1, 1, 0], rotation: [0, 0, 1, 0], scale: [2, 3, 1] };
  const editor = TestEditor.with(project([{ id: 'a', transform_3d }, { id: 'b' }], {}));
  const position = [4, 5, 0];
  await editor.edit('edit.setTransforms', { transforms: ['a', 'b'].map((entity) => ({ entity, position })) });
  expect([editor.poseOf('a'), editor.poseOf('b')]).toEqual([
    { ...transform_3d, position },
    { ...IDENTITY, position },
  ]);
});

test('a large scene follows a moved prefab in one step, or not at all if that is cancelled', async () => {
  const { editor, meanwhile, cancel } = paced(FILES);
  const move = { from: 'wagon.prefab', to: 'props/dray.prefab' };
  const before = editor.text();
  let pauses = 1;
  for (; ; pauses++) {
    void meanwhile(cancel, pauses);
    if (await editor.send('assets.move', move).catch(() => false)) break;
    expect([editor.text(), editor.read(move.to), editor.steps]).toEqual([before, undefined, 0]);
  }
  expect([pauses > 10, editor.steps, editor.document.dirty, editor.problems]).toEqual([true, 1, false, '']);
  expect(editor.entity('placed/part1').link.source).toBe(move.to);
  expect(editor.read('level.scene')).toContain(move.to);
  expect(editor.placed).toMatchObject([{ source: move.to, behind: 0 }]);
});

test('a copy of many entities is a job that can be cancelled, and gives the text that it does without one', async () => {
  const { editor, meanwhile, cancel } = paced(FILES);
  const copy = { entities: ['cart', 'placed'] };
  expect(await editor.send('edit.copy', copy)).toBe(await TestEditor.with(FILES).send('edit.copy', copy));
  void meanwhile(cancel);
  await expect(editor.send('edit.copy', copy)).rejects.toThrow('Cancelled');
});
