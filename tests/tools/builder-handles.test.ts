import fs from 'node:fs';
import { expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { level } from './scenes';

test('a fence follows its curve while a point is dragged, and loses a point that is double-clicked', async () => {
  const editor = TestEditor.with({ 'level.scene': level([], 16) });
  const ui = await editor.openWindow();
  const text = fs.readFileSync('resources/templates/builders/path.ts', 'utf8');
  const target = await editor.send('builders.create', { name: 'fence', text });
  const route = async () => (await ui.saved())[target].components['kiln.builder'].params?.route;
  await ui.select(target);
  expect(editor.world.size).toBe(22);

  await ui.drag([5, 1], [15, 1], {
    beforeRelease: () => expect(editor.world.size).toBeGreaterThanOrEqual(30),
  });
  expect((await route())[3]).toEqual([15, 1]);
  await ui.doubleClick([-2, 2]);
  expect(await route()).toHaveLength(3);
  await ui.press('Control+z', 'Control+z');
  expect([await route(), editor.world.size]).toEqual([undefined, 22]);
});
