import fs from 'node:fs';
import { fromRoot } from '../scripts/root';
import { expect, test } from './support';
import { dragOverCells, driveViewport } from './viewport-driver';

const MAP = { texture: 'tiles.png', columns: 16, rows: 10 };
const CAVE = `import { defineBuilder, fillTilemap } from 'kiln';
export default defineBuilder({ build({ spawn }) {
  const map = fillTilemap(${JSON.stringify(MAP)}, (_, row) => (row < 8 ? '9' : '2'));
  spawn('ground', { position: [-8, 5], components: { 'sindri.tilemap': map } });
} });`;
const room = { texture: 'tiles.png', columns: 4, rows: 2, palette: ['2'], tiles: Array(8).fill(0) };

const files = {
  'tiles.png': fs.readFileSync(fromRoot('resources/examples/platformer/art/tiles.png')),
  'tiles.sheet': JSON.stringify({ format_version: 1, grid: { columns: 8, rows: 4 } }),
  'cave.ts': CAVE,
  'room.prefab': JSON.stringify({
    format_version: 1,
    entities: [
      { id: 'room', name: 'Room', components: { 'sindri.tilemap': room, 'game.trap': { harm: 2 } } },
    ],
  }),
  'kiln.components.json': JSON.stringify({
    components: { 'game.trap': { fields: { harm: { kind: 'number', int: true } } } },
  }),
  'level.scene': JSON.stringify({
    format_version: 10,
    entities: [
      {
        id: 'cave',
        name: 'Cave',
        components: { 'kiln.builder': { source: 'cave.ts', limits: { seconds: 30 } } },
      },
    ],
  }),
};

test('cells painted on a built map or an instance are one entry, and can be kept', async ({ launch }) => {
  const kiln = await launch({ open: 'level.scene', files });
  const { page, row } = kiln;
  const { drag, screen, saved, drawn } = await driveViewport(kiln, 'level.scene', 16);
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const edits = inspector.getByRole('group', { name: 'Hand Edits', exact: true });
  const pins = inspector.getByRole('list', { name: 'Pins' });
  const at = (column: number, line: number) => [column - 7.5, 4.5 - line] as const;
  const rebuild = () => kiln.menu('Entity', 'Builder', 'Rebuild All');

  async function countOf(frame: string) {
    const map = Object.values(await saved()).find(({ name }) => name === 'ground').components[
      'sindri.tilemap'
    ];
    return map.tiles.filter((entry) => map.palette[entry] === frame).length;
  }

  /** Whether the overlay tints the middle of a cell. */
  async function isTinted(cell: readonly [number, number]) {
    await drawn();
    return page.evaluate(([x, y]) => {
      const canvases = [...document.querySelectorAll('[role=application][aria-label=Scene] canvas')];
      const canvas = canvases.at(-1) as HTMLCanvasElement;
      const { left, top } = canvas.getBoundingClientRect();
      const pixel = canvas
        .getContext('2d')
        .getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1);
      return pixel.data[3] > 0;
    }, screen(cell));
  }

  async function takeRectangle() {
    await page.getByRole('button', { name: 'Tile Rectangle' }).click();
    await page.getByRole('tab', { name: 'Tiles' }).click();
    await dragOverCells(page.getByRole('application', { name: 'Tile palette' }), [8, 4], [6, 0]);
  }

  await test.step('a painted rectangle is in view as one entry, and is tinted', async () => {
    await rebuild();
    await row('Cave').click();
    await row('Cave').press('ArrowRight');
    await row('ground').click();
    await takeRectangle();
    await drag(at(1, 1), at(7, 6));
    await page.getByRole('button', { name: 'Review painted cells' }).click();
    await expect(edits.getByRole('group', { name: /^ground/ })).toHaveText(/^42 cells/);
    await expect(edits.getByRole('button', { name: 'Keep', exact: true })).toBeInViewport({ ratio: 1 });
    expect([await isTinted(at(2, 2)), await isTinted(at(10, 2))]).toEqual([true, false]);
  });

  await test.step('a rebuild lists it, and Keep brings it back for good', async () => {
    await rebuild();
    await expect(edits).toContainText('The build painted over yours');
    expect(await countOf('6')).toBe(0);
    await edits.getByRole('button', { name: 'Keep', exact: true }).click();
    await expect(edits).toBeHidden();
    await rebuild();
    expect(await countOf('6')).toBe(42);
    expect(await isTinted(at(2, 2))).toBe(false);
    await pins.getByText('42 cells').hover();
    expect(await isTinted(at(2, 2))).toBe(true);
  });

  await test.step('with the switch on, nothing asks', async () => {
    await row('Cave').click();
    const keeps = inspector.getByRole('checkbox', { name: 'Keep hand edits without asking' });
    await expect(keeps).not.toBeChecked();
    await keeps.click();
    await expect(keeps).toBeChecked();
    await row('ground').click();
    await takeRectangle();
    await drag(at(10, 1), at(11, 2));
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await expect(pins).toContainText('46 cells');
    await expect(edits).toBeHidden();
    await rebuild();
    expect(await countOf('6')).toBe(46);
  });

  await test.step("an instance's cells are one override", async () => {
    await kiln.request('prefabs.place', { document: 1, path: 'room.prefab', position: [-8, 8, 0] });
    await row('Room').click();
    await takeRectangle();
    await drag(at(0, -3), at(2, -2));
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await inspector
      .getByRole('button', { name: /override/ })
      .first()
      .click();
    await expect(inspector.getByRole('list', { name: 'Overrides' })).toHaveText(
      /^Room\s*Tilemap › Cells\s*6 cells$/,
    );
  });

  await test.step('a renamed field takes its value along', async () => {
    await kiln.menu('Tools', 'Project Components');
    const dialog = page.getByRole('dialog', { name: 'Project Components' });
    await dialog.getByLabel('Type name').fill('game.spikes');
    await dialog.getByLabel('Name of field 1').fill('damage');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(inspector.getByRole('spinbutton', { name: 'Damage' })).toHaveValue('2');
    expect(JSON.parse(kiln.read('room.prefab')).entities[0].components['game.spikes']).toEqual({ damage: 2 });
  });
});
