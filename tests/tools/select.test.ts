import { beforeEach, expect, test } from 'vitest';
import { rowMenu } from '../../renderer/features/assets/menu';
import { moveInto } from '../../renderer/features/assets/operations';
import { useAssets } from '../../renderer/features/assets/store';
import { currentStage } from '../../renderer/features/viewport/current';
import { resolveMenu } from '../../renderer/kit/menus';
import { useViewport } from '../../renderer/shell/app';
import { HOME } from '../../renderer/shell/tools/camera';
import { TestEditor } from '../support/editor';
import type { TestWindow } from '../support/window';
import { block, BLOCKS, level, PIXELS } from './scenes';

/** A gizmo's arm, in units. */
const ARM = 72 / PIXELS;

let editor: TestEditor;
let ui: TestWindow;
beforeEach(async () => {
  editor = TestEditor.with(BLOCKS);
  ui = await editor.openWindow();
});

const transformOf = async (id: string) => (await ui.saved())[id].transform_3d;

test('H4: clicking, cycling and boxing leave the scene clean, and pass over what is locked', async () => {
  for (const id of ['front', 'behind', 'front']) {
    await ui.click([-6, 2]);
    expect(ui.selected).toEqual([id]);
  }
  await ui.drag([-5, -4], [0, -1]);
  expect(ui.selected.toSorted()).toEqual(['a', 'b']);
  await ui.click([0, 3]);
  expect([ui.selected, editor.document.dirty]).toEqual([[], false]);
});

test('a drag is one undo step, and Esc takes one back', async () => {
  await ui.drag([-6, 2], [-3, 3]);
  expect([editor.labels, editor.document.dirty]).toEqual([['Move front'], true]);
  await ui.press('Control+z');
  expect(editor.document.dirty).toBe(false);
  await ui.drag([-6, 2], [-3, 3], {
    beforeRelease: () => (expect(editor.document.dirty).toBe(true), ui.press('Escape')),
  });
  expect([editor.labels, editor.document.dirty]).toEqual([[], false]);
});

test('a drag of very many edits nothing until it ends, and the next starts from its result', async () => {
  const crowd = Array.from({ length: 301 }, (_, at) => block(`e${at}`, [at * 2, 0, 0]));
  await editor.session.request('files.write', { path: 'crowd.scene', text: level(crowd) });
  await editor.session.request('files.open', { path: 'crowd.scene' });
  await ui.select();
  currentStage.value!.setCamera({ ...HOME, zoom: PIXELS });
  await ui.press('Control+a');
  const placeOfLast = () => editor.world.get(editor.world.require('e300')).transform!.position;
  await ui.drag([0, 0], [1, 2], { beforeRelease: () => expect(editor.document.dirty).toBe(false) });
  await ui.drag([1, 2], [1, 4], { beforeRelease: () => ui.press('Escape') });
  await ui.drag([1, 2], [1, 3]);
  expect([placeOfLast(), editor.labels.length]).toEqual([[601, 3, 0], 2]);
});

test('snaps, locks an axis, keeps a locked Z, and counts every nudge however fast the key repeats', async () => {
  await ui.click([-6, 2]);
  await ui.drag([-6, 2], [-4.9, 2.3], { keys: ['Control', 'Shift'] });
  await ui.press('Shift+ArrowUp');
  expect(await transformOf('front')).toMatchObject({ position: [-5, 3, 0.5], z_locked: true });
  for (const [key, y] of Object.entries({ ArrowUp: 6, ArrowDown: 3 })) {
    await ui.holding(['Shift', key, key, key], () => undefined);
    expect((await transformOf('front')).position).toEqual([-5, y, 0.5]);
  }
});

test('drags a child along a world axis and stores the local result', async () => {
  await ui.click([4, 2]);
  await ui.drag([4 + ARM * 0.7, 2], [2 + ARM * 0.7, 3], { keys: ['Control'] });
  expect((await transformOf('child')).position).toEqual([1, 2, 0]);
});

test('turns and scales several entities about their middle', async () => {
  await ui.click([-4, -3]);
  await ui.click([-2, -2], 'Shift');
  await ui.press('e');
  await ui.drag([-3 + ARM, -2.5], [-3.05, -2.5 + ARM], { keys: ['Control'] });
  expect(await transformOf('a')).toMatchObject({
    position: [-2.5, -3.5, 0],
    rotation: [0, 0, 0.70710677, 0.70710677],
  });
  await ui.press('Control+z', 'r');
  await ui.drag([-3 + ARM, -2.5], [-3 + 2 * ARM, -2.5], { keys: ['Control'] });
  expect(await transformOf('b')).toMatchObject({ position: [-1, -2, 0], scale: [2, 1, 1] });
});

test('aligns, distributes, restacks and flips', async () => {
  await ui.select('a', 'b', 'c');
  for (const label of ['Align Bottom', 'Distribute Horizontally']) await ui.run(label);
  expect(editor.labels).toEqual(['Align 3 entities', 'Distribute 3 entities']);
  expect((await transformOf('b')).position).toEqual([-0.5, -3.5, 0]);
  await ui.click([3, -3.5]);
  await ui.press(']', 'Shift+H');
  const { c } = await ui.saved();
  expect([c.components['sindri.sprite'].layer, c.transform_3d.scale]).toEqual([1, [-1, 1, 1]]);
});

test('Alt-drag leaves the original, as one step', async () => {
  const copies = async () =>
    Object.values(await ui.saved())
      .filter(({ name }) => name === 'c')
      .map(({ transform_3d }) => transform_3d.position[0]);
  await ui.drag([3, -3.5], [6, -3.5], { keys: ['Alt', 'Control'] });
  expect(await copies()).toEqual([3, 6]);
  await ui.press('Control+z');
  expect(await copies()).toEqual([3]);
});

test('the stamp places a prefab, snapped', async () => {
  useAssets().reveal('crate.prefab');
  await ui.press('Shift+S', 's');
  await ui.click([1.1, 3.9]);
  expect(Object.values(await ui.saved()).filter(({ prefab }) => prefab)).toMatchObject([
    { prefab: { source: 'crate.prefab' }, transform_3d: { position: [1, 4, 0] } },
  ]);
});

test('the stamp follows its file to another folder, and lets go of one that is deleted', async () => {
  useAssets().reveal('crate.prefab');
  await moveInto(['crate.prefab'], 'props');
  await ui.press('s');
  await ui.click([1, 4]);
  expect((await ui.saved())[ui.selected[0]].prefab.source).toBe('props/crate.prefab');
  await editor.write('props/crate.prefab', undefined);
  await ui.settled();
  expect(useViewport().stamp).toBeUndefined();
});

test('Add to Scene puts a prefab on whole units', async () => {
  ui.stage.setCamera({ ...ui.stage.camera, target: [2.31, -0.8, 0] });
  const menu = resolveMenu(rowMenu({ path: 'crate.prefab', isFolder: false, depth: 0 }));
  await menu.find(({ label }) => label === 'Add to Scene').run();
  expect((await transformOf(ui.selected[0])).position).toEqual([2, -1, 0]);
});

test('zooms at the cursor, pans with two fingers, and frames', async () => {
  await ui.press('q');
  await ui.wheel([-4, -3], [0, -400]);
  expect(ui.stage.camera.zoom).toBe(2 * PIXELS);
  await ui.click([-4, -3]);
  expect(ui.selected).toEqual(['a']);
  await ui.wheel([-4, -3], [4 * PIXELS, -2 * PIXELS]);
  await ui.click([-4.3, -3]);
  expect(ui.selected).toEqual(['b']);
  await ui.press('f');
  await ui.select();
  await ui.click([0, 0]);
  expect(ui.selected).toEqual(['b']);
});
