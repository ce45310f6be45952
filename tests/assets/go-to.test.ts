import { expect, test } from 'vitest';
import { useSelection } from '../../renderer/shell/app';
import { goToProblem } from '../../renderer/shell/assets/go-to';
import { TestEditor } from '../support/editor';

const SCENE = JSON.stringify({ format_version: 10, entities: [{ id: 'hero' }] });

test("a problem's entity is looked for in its own document alone", async () => {
  const editor = TestEditor.with({ 'level.scene': SCENE, 'lost.scene': SCENE, 'cave.scene': SCENE });
  const ui = await editor.openWindow();
  editor.files.set('lost.scene', undefined);
  for (const file of ['lost.scene', 'unlisted.scene']) {
    await goToProblem({ file, entity: 'hero' });
    expect(useSelection().ids, file).toEqual([]);
  }
  expect(ui.notices.splice(0)).toMatchObject([{ severity: 'error' }]);
  await goToProblem({ file: 'cave.scene', entity: 'hero' });
  expect([editor.document.path, useSelection().ids]).toEqual(['cave.scene', ['hero']]);
});
