import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computed, nextTick, watchEffect } from 'vue';
import { IDENTITY } from '../../core/math';
import { World } from '../../core/world';
import { Stage } from '../../renderer/features/viewport/stage';
import { request, runAction, useDocuments, useSelection } from '../../renderer/shell/app';
import { liveWorld } from '../../renderer/shell/app/live-world';
import { TestEditor } from '../support/editor';

const SPRITE = { 'sindri.sprite': { texture: 'procedural:checkerboard' } };
const SCENE = JSON.stringify({
  format_version: 10,
  entities: ['hero', 'tree'].map((id, x) => ({
    id,
    transform_3d: { position: [x * 3, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
    components: SPRITE,
  })),
});
const at = (x, y = 0) => ({ ...IDENTITY, position: [x, y, 0] });
const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Opens two scenes, each with two sprites. The second is the active one. */
async function openTwo() {
  await TestEditor.with({ 'a.scene': SCENE, 'b.scene': SCENE }).openWindow();
  for (const path of ['a.scene', 'b.scene']) await request('files.open', { path });
  return useDocuments().all;
}

test('a move wakes what shows that entity, and nothing else', async () => {
  const [other, { id, live, selection }] = await openTwo();
  const documents = useDocuments();
  selection.select(['hero']);
  await request('edit.rename', { document: id, entities: ['tree'], name: 'Oak' });
  const readers = {
    hero: () => live.get(live.require('hero')),
    records: () => selection.current,
    placeless: () => [useSelection().entities, useSelection().primary],
    tree: () => live.get(live.require('tree')),
    size: () => live.size,
    header: () => live.header,
    ids: () => useSelection().ids,
    tabs: () => documents.all.map(({ path, dirty }) => [path, dirty]),
    path: () => documents.active.path,
    otherScene: () => other.live.entities(),
  };
  const woken = [];
  for (const [name, read] of Object.entries(readers)) watchEffect(() => (read(), woken.push(name)));
  woken.length = 0;
  await request('edit.setTransforms', { document: id, transforms: [{ entity: 'hero', transform: at(1) }] });
  await nextTick();
  expect(woken.sort()).toEqual(['hero', 'records']);
});

test('a stage without a window drags in the document that it is given, though another is active', async () => {
  const [given, active] = await openTwo();
  const stage = new Stage(() => given);
  stage.resize({ width: 400, height: 400 });
  stage.setCamera({ target: [0, 0, 0], zoom: 50 });
  await settle();
  stage.press({ screen: [200, 200] });
  stage.move({ screen: [200, 100], ctrl: false });
  stage.release({ screen: [200, 100], ctrl: false });
  await settle();
  const heroOf = ({ world }) => world.worldTransform(world.require('hero')).position;
  expect([heroOf(given), given.selection.ids, given.undoLabel]).toEqual([[0, 2, 0], ['hero'], 'Move hero']);
  expect([heroOf(active), active.selection.ids]).toEqual([[0, 0, 0], []]);

  active.selection.select(['tree']);
  await runAction('edit.delete');
  expect([given.world.size, active.world.size]).toEqual([2, 1]);
  stage.dispose();
});

test('after any edits, what was computed from the live World is what the mirror now says', () => {
  const index = fc.nat(5);
  const edits = fc.array(fc.tuple(fc.constantFrom('toggle', 'move', 'parent'), index, index), {
    maxLength: 30,
  });
  const questions = [0, 1, 2, 3, 4, 5].flatMap((n) =>
    [
      (world, handle) => world.get(handle),
      (world, handle) => world.worldTransform(handle).position,
      (world, handle) => new Set(world.childrenOf(handle)),
      (world, handle) => new Set(world.subtree(handle)),
      (world, handle) => world.isWithin(handle, world.find('e0')),
    ].map((ask) => (world) => (world.find(`e${n}`) === undefined ? 'gone' : ask(world, world.find(`e${n}`)))),
  );
  questions.push(
    (world) => world.size,
    (world) => world.entities(),
    (world) => new Set(world.childrenOf(undefined)),
  );
  fc.assert(
    fc.property(edits, (steps) => {
      const mirror = new World();
      for (const n of [0, 1, 2, 3]) mirror.spawn({ id: `e${n}` });
      const tracker = mirror.track();
      const live = liveWorld(mirror);
      const answers = questions.map((ask) => computed(() => ask(live.world)));
      for (const [kind, a, b] of steps) {
        const [handle, other] = [mirror.find(`e${a}`), mirror.find(`e${b}`)];
        if (handle === undefined) mirror.spawn({ id: `e${a}` }, other);
        else if (kind === 'toggle') mirror.despawn(handle);
        else if (kind === 'move') mirror.setTransform(handle, at(a + b));
        else if (!mirror.checkSetParent(handle, other)) mirror.setParent(handle, other);
        live.wake(tracker.take());
        expect(answers.map(({ value }) => value)).toEqual(questions.map((ask) => ask(mirror)));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
