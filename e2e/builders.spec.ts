import { expect, test } from './support';
import { driveViewport } from './viewport-driver';

const GATE = `import { defineBuilder } from 'kiln';

const block = { 'sindri.shape': { fill: [1, 0.6, 0.2, 1] } } as const;

export default defineBuilder({
  params: { count: { value: 2, min: 1, max: 9, step: 1 } },
  build({ spawn, params, random }) {
    spawn('door', { position: [-2, 0], components: block });
    for (let i = 0; i < params.count; i++) {
      spawn(\`post_\${i}\`, { position: [i * 2, Math.round(random(i) * 100) / 100], components: block });
    }
  },
});
`;

const SCENE = JSON.stringify({
  format_version: 10,
  entities: [
    {
      id: 'gate',
      name: 'Gate',
      components: { 'kiln.builder': { source: 'gate.ts', limits: { seconds: 30 } } },
    },
  ],
});

test('code and hand edits work together', async ({ launch }) => {
  const kiln = await launch({
    open: 'level.scene',
    files: { 'level.scene': SCENE, 'gate.ts': GATE, 'empty.scene': '{ "format_version": 10 }' },
  });
  const { page, row } = kiln;
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const code = page.getByRole('region', { name: 'Code' });
  const button = (name: string) => inspector.getByRole('button', { name, exact: true });
  const number = (name: string) => inspector.getByRole('spinbutton', { name, exact: true });
  const enter = async (name: string, value: string): Promise<void> => {
    await number(name).fill(value);
    await number(name).press('Enter');
  };
  const rebuildAll = () => kiln.menu('Entity', 'Builder', 'Rebuild All');

  await test.step('a target that was never baked is out of date until it is rebuilt', async () => {
    await expect(row('Gate')).toHaveAccessibleDescription('Out of date');
    await row('Gate').click();
    await expect(number('Count')).toHaveValue('2');
    expect(await kiln.title()).not.toContain('●');
    await button('Rebuild').click();
    await expect(inspector).toContainText('Up to date');
    await row('Gate').press('ArrowRight');
    await expect(row('post_1')).toHaveAccessibleDescription('Built by Gate');
  });

  await test.step('a param rebuilds while it is dragged, as one undo step', async () => {
    const slider = inspector.getByRole('slider', { name: 'Count' });
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await slider.boundingBox())!;
    await page.mouse.move(x + width / 5, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width + 4, y + height / 2, { steps: 5 });
    await expect(row('post_8')).toBeVisible();
    await page.mouse.up();
    await row('Gate').click();
    await page.keyboard.press('Control+Z');
    await expect(number('Count')).toHaveValue('2');
    await expect(row('post_2')).toBeHidden();
  });

  await test.step('B3: a hand edit stands beside what the build says, and can be written to the code', async () => {
    await row('door').click();
    await expect(inspector.getByRole('group', { name: 'Built by' })).toContainText('gate.ts');
    await button('Go to Spawn Line').click();
    await expect(code.locator('.active-line-number')).toHaveText('8');
    await enter('Position X', '-5.5');
    await expect(inspector).toContainText('Yours holds until the next run');
    await rebuildAll();
    await expect(number('Position X')).toHaveValue('-2');
    await expect(inspector.getByRole('group', { name: 'door position' })).toContainText(
      /You set\s*-5.5, 0, 0\s*The build says\s*-2, 0, 0/,
    );
    await button('Write to code').click();
    await expect(number('Position X')).toHaveValue('-5.5');
    await expect(code.locator('.view-lines')).toContainText(/\[-5.5,\s0\]/);
  });

  await test.step('B5: a computed value is declined, and kept as a pin through a reroll', async () => {
    await row('post_1').click();
    await enter('Position Y', '4');
    await button('Write to code').click();
    await expect(inspector.getByRole('alert')).toContainText('computes 2 entities');
    await button('Keep it as a pin').click();
    await row('Gate').click();
    await button('Reroll Seed').click();
    await expect(number('Seed')).not.toHaveValue('0');
    await row('post_1').click();
    await expect(number('Position Y')).toHaveValue('4');
    await button('Remove pin on post_1 position').click();
    await expect(number('Position Y')).not.toHaveValue('4');
  });

  await test.step('hand edits are discarded all at once, or detached', async () => {
    await enter('Position X', '7');
    await enter('Scale X', '3');
    await button('Discard all').click();
    await expect(number('Scale X')).toHaveValue('1');
    await enter('Position X', '7');
    await button('Detach').click();
    await expect(inspector.getByRole('group', { name: 'Built by' })).toBeHidden();
    await rebuildAll();
    await page.keyboard.press('Control+S');
    await expect.poll(() => kiln.read('level.scene')).toMatch(/"suppressed": \{\s*"post_1": true/);
    await expect(row('post_1')).toHaveCount(1);
    expect(kiln.read('gate.ts')).toBe(GATE.replace('[-2, 0]', '[-5.5, 0]'));
  });

  await test.step('a pause holds rebuilds back', async () => {
    await code.getByRole('button', { name: 'Pause Live Rebuilds' }).click();
    kiln.write('gate.ts', GATE.replace("'door'", "'arch'"));
    await expect(row('Gate')).toHaveAccessibleDescription('Out of date');
    await code.getByRole('button', { name: 'Pause Live Rebuilds' }).click();
    await expect(row('arch')).toBeVisible();
  });

  await test.step('B1: an endless loop leaves the editor usable and the last good output in place', async () => {
    await row('Gate').click();
    await button('Limits…').click();
    await enter('Time', '1.5');
    await code.getByRole('textbox', { name: /^Source of/ }).press('Control+End');
    await page.keyboard.insertText('while (true) {}');
    await row('arch').click();
    await expect(number('Position X')).toHaveValue('-2');
    await expect(page.getByRole('region', { name: 'Problems' })).toContainText(
      /more than 1.5 s of work.*gate.ts:14/,
    );
    await expect(row('Gate')).toHaveAccessibleDescription(/^Build failed/);
  });

  await test.step('a new builder starts from a template, and the inspector follows its handles', async () => {
    await kiln.request('files.open', { path: 'empty.scene' });
    await expect(page.getByText('The scene is empty')).toBeVisible();
    const { drag } = await driveViewport(kiln, 'empty.scene', 16);
    await kiln.menu('Entity', 'New Builder…');
    await page.getByRole('radio', { name: 'Along a path' }).click();
    await page.getByRole('button', { name: 'Create' }).click();
    await expect(number('Route 2 X')).toHaveValue('-2');
    await expect(code.getByRole('tab', { selected: true })).toHaveText('fence.ts');
    await expect(page.getByText('22 entities')).toBeVisible();
    await page.getByRole('application', { name: 'Scene' }).press('0');
    await drag([5, 1], [15, 1], {
      beforeRelease: () => expect(page.getByText(/^3\d entities/)).toBeVisible(),
    });
    await expect.poll(async () => Math.round(Number(await number('Route 4 X').inputValue()))).toBe(15);
  });
});
