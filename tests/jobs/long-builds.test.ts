import { expect, test } from 'vitest';
import { builder, scene, SCRIPT, target } from '../build/project';
import { TestEditor } from '../support/editor';
import { paced } from './support';

const COUNT = 400;
const script = (y: number) =>
  builder(`for (let i = 0; i < ${COUNT}; i++) spawn('s' + i, { position: [i, ${y}, 0] });`);
const FILES = { 'level.scene': scene(target('t'), { id: 'horse' }), [SCRIPT]: script(1) };
const heights = (editor: TestEditor) =>
  new Set(editor.childrenOf('t').map(({ transform }) => transform.position[1]));

test('a large build lands by a job, in one step, as it does without one', async () => {
  const [{ editor }, plain] = [paced(FILES), TestEditor.with(FILES)];
  await editor.edit('builders.rebuild', {});
  await plain.send('builders.rebuild');
  expect(editor.heard('progress').some(({ fraction }) => fraction > 0 && fraction < 1)).toBe(true);
  expect([editor.text(), editor.labels, editor.problems]).toEqual([
    plain.text(),
    plain.labels,
    plain.problems,
  ]);
});

test('cancelling its landing changes nothing, and is no failure', async () => {
  const { editor, meanwhile, cancel } = paced(FILES);
  const before = editor.text();
  void meanwhile(cancel, 3);
  await editor.send('builders.rebuild');
  await editor.settled();
  expect([editor.text(), editor.steps, editor.notices]).toEqual([before, 0, []]);
  expect(editor.last('builders.busy').busy).toBe(false);
});

test('an edit that is made while it lands comes after it', async () => {
  const { editor, meanwhile } = paced(FILES);
  await Promise.all([meanwhile(() => editor.move('horse', 3, 4), 3), editor.send('builders.rebuild')]);
  expect([editor.labels, editor.childrenOf('t').length]).toEqual([['Rebuild t', 'Move horse'], COUNT]);
});

test('it is planned again if the scene is reloaded meanwhile', async () => {
  const { editor, meanwhile } = paced(FILES);
  const reloaded = scene(target('t'), { id: 'horse', name: 'Mare' });
  void meanwhile(() => editor.changeOutside({ 'level.scene': reloaded }), 3);
  await editor.send('builders.rebuild');
  expect([editor.entity('horse').name, editor.childrenOf('t').length]).toEqual(['Mare', COUNT]);
});

test('it gives way to a script that changes meanwhile', async () => {
  const { editor, meanwhile } = paced(FILES);
  void meanwhile(() => editor.changeOutside({ [SCRIPT]: script(2) }), 3);
  await editor.send('builders.rebuild');
  await editor.settled();
  expect([editor.steps, heights(editor)]).toEqual([1, new Set([2])]);
});

test('a burst of typing is still one step, whose undo takes the text back', async () => {
  const { editor } = paced(FILES);
  await editor.send('builders.rebuild');
  for (const y of [2, 3]) {
    await editor.send('scripts.edit', { path: SCRIPT, text: script(y) });
    await editor.settled();
  }
  expect([editor.steps, heights(editor)]).toEqual([2, new Set([3])]);
  await editor.send('history.undo');
  expect([heights(editor), editor.session.scripts.text(SCRIPT)]).toEqual([new Set([1]), script(1)]);
});
