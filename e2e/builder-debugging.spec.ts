import { expect, test } from './support';

const CAVE = `import { createGrid, debug, defineBuilder } from 'kiln';
import { twice } from 'maths';
import foes from './foes.csv';
import { check } from './lib';
export default defineBuilder({
  params: { size: 12 },
  build({ spawn, params }) {
    const cave = createGrid(params.size, 8).sprinkle(1, 0.4).step({ alive: 1, dead: 0, edge: 'dead' }).set(0, 0, 0);
    debug.grid(cave.distanceField([[0, 0]], { through: [0] }), { position: [-6, 4] });
    debug.box([8, 0], [2, 3], 'orange');
    debug.line([7, -3], [10, -2]);
    debug.point([9, 3]);
    debug.label([8, 2], foes[0].name);
    console.log('size', twice(params.size));
    console.table(foes);
    check(params.size);
    spawn('inner', { components: { 'kiln.builder': { source: 'inner.ts' } } });
  },
});
`;
const INNER = `export default { build({ spawn }: any) { spawn('leaf'); } };`;

const target = (name: string, size: number) => ({
  id: name,
  name,
  components: { 'kiln.builder': { source: 'cave.ts', params: { size }, limits: { seconds: 300 } } },
});

test('a builder can be watched, traced and stopped', async ({ launch }) => {
  const kiln = await launch({
    open: 'level.scene',
    files: {
      'level.scene': JSON.stringify({
        format_version: 10,
        entities: [target('North', 12), target('South', 5)],
      }),
      'cave.ts': CAVE,
      'inner.ts': INNER,
      'lib.ts': `export function check(size: number) {\n  if (size === 13) throw new Error('Unlucky');\n  while (size === 14);\n}`,
      'foes.csv': 'name;hp\nbat;3\norc;12\n',
      'node_modules/maths/package.json': '{ "types": "types/all.d.ts" }',
      'node_modules/maths/index.js': 'exports.twice = (n) => 2 * n;',
      'node_modules/maths/types/all.d.ts': `export * from './twice.js';`,
      'node_modules/maths/types/twice.d.ts': 'export function twice(n: number): number;',
    },
  });
  const { page, row } = kiln;
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const code = page.getByRole('region', { name: 'Code' });
  const output = code.getByRole('log', { name: 'Console' });
  const setSize = async (size: number): Promise<void> => {
    await inspector.getByRole('spinbutton', { name: 'Size', exact: true }).fill(String(size));
    await page.keyboard.press('Enter');
  };

  await test.step('the console by target, and what a run read', async () => {
    await row('North').click();
    await kiln.menu('Entity', 'Builder', 'Rebuild All');
    await expect(inspector.getByRole('group', { name: 'Last run' })).toContainText(
      /Ran in .*foes.csv.*package maths/,
    );
    await expect(output).toContainText(/North.*size 24.*South.*size 10/);
    await expect(code.getByRole('textbox', { name: /^Source of/ })).toBeAttached();
    await output.getByRole('combobox', { name: 'Console target' }).selectOption('South');
    await expect(output).not.toContainText('size 24');
    await expect(output.getByRole('row').last()).toHaveText('1orc12');
  });

  await test.step('packages and data have types, and a change to a package rebuilds', async () => {
    kiln.write('cave.ts', `${CAVE}export const wrong = () => twice(foes[0].hp);`);
    const problems = page.getByRole('region', { name: 'Problems' });
    await expect(problems).toContainText(/'string' is not assignable to parameter of type 'number'/, {
      timeout: 60_000,
    });
    await expect(problems).not.toContainText('Cannot find module');
    kiln.write('node_modules/maths/index.js', 'exports.twice = (n) => 200 * n;');
    await expect(output).toContainText('size 1000');
  });

  await test.step('an error has a stack that leads to its lines', async () => {
    await setSize(13);
    const stack = inspector.getByRole('list', { name: 'Call stack' });
    await expect(stack).toHaveText(/check\s*lib.ts:2\s*build\s*cave.ts:16/);
    await stack.getByRole('button').first().click();
    await expect(code.getByRole('tab', { selected: true })).toHaveText('lib.ts');
    await expect(output).toContainText('Unlucky (in "North")');
  });

  await test.step('a long run can be stopped', async () => {
    await setSize(14);
    const bar = page.getByRole('contentinfo');
    await expect(bar.getByRole('status')).toHaveText(/Running cave.ts: [1-9]/);
    await bar.getByRole('button', { name: 'Stop' }).click();
    await expect(bar.getByRole('progressbar')).toBeHidden();
    await expect(row('North')).toHaveAccessibleDescription('Out of date');
    await setSize(12);
    await expect(inspector).toContainText('Up to date');
  });

  await test.step('a parent shows that a nested builder failed', async () => {
    kiln.write('inner.ts', INNER.replace(`'leaf'`, 'nope'));
    await expect(row('North')).toHaveAccessibleDescription(/^A nested builder failed/);
    await expect(page.getByRole('region', { name: 'Problems' })).not.toContainText('Cannot find module');
    await inspector.getByRole('button', { name: 'Select It' }).click();
    await expect(inspector.getByRole('alert')).toContainText(`'nope' is not defined`);
  });
});
