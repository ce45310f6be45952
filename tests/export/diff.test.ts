import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { at, documentText } from '../play/support';
import { kiln } from '../support/cli';
import { temporaryFolder, writeTree } from '../support/folders';
import { git } from '../support/git';

const map = (palette, tiles) => ({
  id: 'map',
  components: { 'sindri.tilemap': { texture: 't.png', columns: 3, rows: 1, palette, tiles } },
});
const coin = (overrides) => ({ id: 'coin', prefab: { source: 'coin.prefab', overrides } });
const OLD = documentText([
  { id: 'gone' },
  { id: 'hero', name: 'Hero', ...at(1, 2) },
  map(['a', 'b'], [0, 0, 1]),
  coin({}),
  { id: 'fence', editor: { build: { hash: 'a' } } },
]);
const NEW = documentText([
  { id: 'hero', name: 'Hero', ...at(3, 2) },
  // Another order of the palette is no change.
  map(['b', 'a'], [null, null, 0]),
  coin({ root: { components: { 'game.coin': { worth: 5 } } } }),
  { id: 'fence', editor: { build: { hash: 'b' } } },
  { id: 'a-post', parent: 'fence', editor: { buildKey: 'post', buildOwner: 'fence' } },
  { id: 'new', name: '\u001b[2J' },
]);
const TEXT = `~ coin changed
    prefab.overrides.root.components.game.coin.worth: (none) → 5
- gone removed
~ Hero (hero) changed
    position: [1,2,0] → [3,2,0]
~ map changed
    2 cells:
      row 0, columns 0 to 1: a → (empty)
+ \\u001b[2J (new) added
In what builders and rules made:
+ a-post added
`;

it('says what changed by entity, field and cell, as JSON and through git', () => {
  const cwd = temporaryFolder({ "it's.scene": OLD, 'broken.scene': OLD, 'new.scene': NEW });
  const { entities } = JSON.parse(kiln(['diff', "it's.scene", 'new.scene', '--json'], { cwd }).stdout);
  expect(entities.find(({ id }) => id === 'map').cells).toEqual(
    [0, 1].map((column) => ({ column, row: 0, old: 'a', new: null })),
  );

  git(cwd, 'init');
  kiln(['git-setup'], { cwd });
  git(cwd, 'add', '.');
  writeTree(cwd, { "it's.scene": NEW, 'broken.scene': '{ oops\n' });
  fs.rmSync(join(cwd, 'new.scene'));
  const shown = git(cwd, 'diff').stdout;
  expect(shown).toContain(`diff --kiln a/it's.scene b/it's.scene\n${TEXT}`);
  expect(shown).toContain('\n+{ oops');
  expect(shown).toContain('- Hero (hero) removed');
}, 60_000);
