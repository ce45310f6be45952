import { expect, test } from './support';
import { picture } from './support/picture';

const builder = (count: string, comment = ''): string => `import { defineBuilder } from 'kiln';
import { gap } from './shared';
import settings from './settings.json';

export default defineBuilder({
  build({ spawn }) {
    const count = ${count};
    for (let i = 0; i < count; i++) spawn(\`post_\${i}\`, { position: [i * gap, settings.height] });
    console.log('made', count);
  },
});
${comment}`;

test('a builder is edited in the code pane', async ({ launch }) => {
  const kiln = await launch({
    open: 'level.scene',
    files: {
      'level.scene': JSON.stringify({
        format_version: 10,
        entities: [
          { id: 'row', name: 'Row', components: { 'kiln.builder': { source: 'builders/row.ts' } } },
          { id: 'hero', name: 'Hero', components: { 'kiln.script': { source: 'hero.ts' } } },
        ],
      }),
      'builders/row.ts': builder('2'),
      'builders/shared.ts': '/** The distance between posts. */\nexport const gap = 2;\n',
      'builders/settings.json': '{ "height": 1 }',
      'prefabs/lamp.prefab': '{ "format_version": 1, "entities": [{ "id": "lamp" }] }',
      'hero.ts': 'export const speed = 3;\n',
    },
  });
  const { page } = kiln;
  const { keyboard } = page;
  const code = page.getByRole('region', { name: 'Code' });
  const text = code.locator('.view-lines');
  const problems = page.getByRole('region', { name: 'Problems' }).getByRole('option');
  const hierarchy = page.getByRole('tree', { name: 'Hierarchy' });
  const output = code.getByRole('log', { name: 'Console' });
  const goToEndOfLine = async (line: number): Promise<void> => {
    await code.getByRole('textbox', { name: /^Source of/ }).press('Control+Home');
    for (let at = 1; at < line; at++) await keyboard.press('ArrowDown');
    await keyboard.press('End');
  };

  await test.step('Monaco loads only when a selected entity has a source to show', async () => {
    await expect(code).toContainText('No script is open');
    expect(await page.evaluate(() => 'MonacoEnvironment' in self)).toBe(false);
    await hierarchy.getByRole('treeitem', { name: 'Hero' }).click();
    await expect(text).toContainText('speed');
    await hierarchy.getByRole('treeitem', { name: 'Row' }).click();
    await expect(text).toContainText('defineBuilder');
    await expect(code.getByRole('tab')).toHaveText(['hero.ts', 'row.ts']);
  });

  await test.step('typing rebuilds, prints beside the code, and Ctrl+Z undoes the text', async () => {
    await goToEndOfLine(7);
    await keyboard.press('ArrowLeft');
    await keyboard.type('+3');
    await expect(output).toContainText('made 5');
    await expect(page.getByText('7 entities')).toBeVisible();
    await keyboard.press('Control+Z');
    await expect(output).toContainText('made 2');
    await expect(page.getByText('4 entities')).toBeVisible();
    await kiln.menu('Edit', 'Redo');
    await expect(output).toContainText('made 5');
  });

  await test.step('the cursor on a spawn line points out what it made', async () => {
    const highlighted = hierarchy.locator('.highlighted');
    const overlay = (): Promise<string> =>
      page.locator('canvas.overlay').evaluate(async (canvas: HTMLCanvasElement) => {
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        return canvas.toDataURL();
      });
    const plain = await overlay();
    const leaveTheLine = () => keyboard.press('ArrowDown');
    const leaveTheEditor = () =>
      page.getByRole('region', { name: 'Assets' }).getByPlaceholder('Search').focus();
    for (const leave of [leaveTheLine, leaveTheEditor]) {
      await goToEndOfLine(8);
      await expect(highlighted).toHaveText(['post_0', 'post_1', 'post_2', 'post_3', 'post_4']);
      await expect.poll(async () => (await overlay()) === plain).toBe(false);
      await leave();
      await expect(highlighted).toHaveCount(0);
      await expect.poll(async () => (await overlay()) === plain).toBe(true);
    }
  });

  await test.step('a run-time error shows at its line, and a click on the problem goes there', async () => {
    await goToEndOfLine(9);
    await keyboard.insertText(' throw new Error("no " + "posts");');
    await expect(code.locator('.view-line', { hasText: 'throw' })).toContainText(/no\sposts/);
    await expect(page.getByText('7 entities')).toBeVisible();
    await picture(code, 'code-pane');
    await code.getByRole('tab', { name: 'hero.ts' }).click();
    await problems.filter({ hasText: 'builders/row.ts:9' }).click();
    await expect(code.locator('.active-line-number')).toHaveText('9');
    await keyboard.press('Control+/');
    await expect(problems).toHaveCount(0);
  });

  await test.step('types come from the API, the project’s files and its imports', async () => {
    await goToEndOfLine(12);
    await keyboard.insertText('const wrong: string = gap + settings.height;');
    await expect(problems).toHaveText([/Type 'number' is not assignable to type 'string'/]);
    for (let at = 0; at < ' + settings.height;'.length + 1; at++) await keyboard.press('ArrowLeft');
    await expect(async () => {
      const cursor = (await code.locator('.cursor').first().boundingBox())!;
      await page.mouse.move(cursor.x - 3, cursor.y + 8, { steps: 3 });
      await expect(page.getByText('The distance between posts.')).toBeVisible({ timeout: 3000 });
    }).toPass({ timeout: 30_000 });
    await keyboard.press('Control+/');

    await goToEndOfLine(6);
    for (let at = 0; at < ' }) {'.length; at++) await keyboard.press('ArrowLeft');
    await keyboard.insertText(', place');
    await keyboard.press('End');
    await keyboard.type(" place('");
    await keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('prefabs/lamp.prefab');
    await keyboard.press('Enter');
    await keyboard.press('Control+S');
    await expect.poll(() => kiln.read('builders/row.ts')).toContain("place('prefabs/lamp.prefab')");
  });

  await test.step('an outside change is taken when clean, and compared when there are edits', async () => {
    kiln.write('builders/row.ts', builder('6'));
    await expect(output).toContainText('made 6');
    await goToEndOfLine(12);
    await keyboard.insertText('// mine');
    await expect(code.getByRole('tab', { name: 'row.ts' })).toHaveAccessibleDescription('Unsaved');
    kiln.write('builders/row.ts', builder('8', '// theirs'));
    await code.getByRole('button', { name: 'Compare' }).click();
    const comparison = page.getByRole('dialog', { name: 'Compare row.ts' });
    await expect(comparison).toContainText('theirs');
    await expect(comparison).toContainText('mine');
    await comparison.getByRole('button', { name: 'Take Theirs' }).click();
    await expect(output).toContainText('made 8');
    await code.getByRole('textbox', { name: /^Source of/ }).press('Control+Z');
    await expect(output).toContainText('made 6');
  });

  await test.step('closing a tab with edits asks first', async () => {
    await keyboard.press('Control+W');
    await page.getByRole('button', { name: 'Don’t Save' }).click();
    await expect(code.getByRole('tab')).toHaveText(['hero.ts']);
    expect(kiln.read('builders/row.ts')).toBe(builder('8', '// theirs'));
  });

  await test.step('a tab follows its file to a new name', async () => {
    await page.getByRole('region', { name: 'Assets' }).getByRole('treeitem', { name: 'hero.ts' }).click();
    await keyboard.press('F2');
    await page.getByRole('dialog').getByRole('textbox').fill('fox.ts');
    await keyboard.press('Enter');
    await expect(code.getByRole('tab')).toHaveText(['fox.ts']);
    await expect(text).toContainText('speed');
  });
});
