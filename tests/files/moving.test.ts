import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DiskFiles } from '../../electron/project/disk-files';
import { TestEditor } from '../support/editor';
import { temporaryFolder } from '../support/folders';
import { documentText } from './texts';

const COIN = documentText('prefab', [{ id: 'coin' }]);
const placing = (source: string) => documentText('scene', [{ id: 'c', prefab: { source } }]);

function linked() {
  const root = temporaryFolder({
    'prefabs/coin.prefab': COIN,
    'direct.scene': placing('prefabs/coin.prefab'),
    'through.scene': placing('levels/shared/coin.prefab'),
    'levels/node_modules/kept': '',
  });
  fs.symlinkSync('../prefabs', join(root, 'levels/shared'));
  fs.symlinkSync('nowhere', join(root, 'levels/dangling'));
  return { root, editor: new TestEditor(new DiskFiles(root)) };
}

test.each([
  ['levels', 'all/stages', 'all/stages/shared', '../../prefabs'],
  ['levels/shared', 'shared', 'shared', 'prefabs'],
  ['prefabs', 'things', 'levels/shared', '../things'],
  ['prefabs/coin.prefab', 'prefabs/gem.prefab', 'levels/shared', '../prefabs'],
  ['levels/shared/coin.prefab', 'levels/shared/gem.prefab', 'levels/shared', '../prefabs'],
])('moving %s to %s keeps the link a link, and every reference good', async (from, to, link, goal) => {
  const { root, editor } = linked();
  await editor.send('assets.move', { from, to });
  expect(fs.readlinkSync(join(root, link))).toBe(goal);
  for (const scene of ['direct.scene', 'through.scene'])
    expect(editor.read(JSON.parse(editor.read(scene)!).entities[0].prefab.source)).toBe(COIN);
  expect(fs.existsSync(join(root, from))).toBe(false);
});

test('a folder takes along what Kiln does not list', async () => {
  const { root, editor } = linked();
  await editor.send('assets.move', { from: 'levels', to: 'stages' });
  expect(fs.readdirSync(join(root, 'stages')).sort()).toEqual(['dangling', 'node_modules', 'shared']);
});

test.each(['utf8', 'utf16le'] as const)(
  'modes and %s byte order marks outlast a move and a save',
  async (encoding) => {
    const marked = (text: string) => Buffer.from(`\ufeff${text}`, encoding);
    const editor = TestEditor.onDisk({
      'old/coin.prefab': COIN,
      'old/a.scene': marked(placing('old/coin.prefab')),
      'old/run.sh': 'true',
      'b.ts': marked('// old'),
    });
    const at = (path: string) => join(editor.files.root, path);
    fs.chmodSync(at('old/run.sh'), 0o755);
    fs.chmodSync(at('old/a.scene'), 0o640);
    await editor.send('assets.move', { from: 'old', to: 'new' });
    await editor.send('scripts.edit', { path: 'b.ts', text: '// é' });
    await editor.send('scripts.save');
    expect(['new/run.sh', 'new/a.scene'].map((path) => fs.statSync(at(path)).mode & 0o777)).toEqual([
      0o755, 0o640,
    ]);
    expect(fs.readFileSync(at('new/a.scene'))).toEqual(marked(placing('new/coin.prefab')));
    expect(fs.readFileSync(at('b.ts'))).toEqual(marked('// é'));
  },
);

test.each([true, false])(
  'a moved script still needs its comparison (change reported: %s)',
  async (reported) => {
    const editor = TestEditor.with({ 'old/a.ts': '// base' });
    await editor.send('scripts.edit', { path: 'old/a.ts', text: '// mine' });
    if (reported) editor.changeOutside({ 'old/a.ts': '// theirs' });
    else editor.files.set('old/a.ts', '// theirs');
    await editor.send('assets.move', { from: 'old', to: 'new' });
    await expect(editor.send('files.saveAll')).rejects.toMatchObject({ code: 'script-changed' });
    expect(editor.session.scripts.unsaved).toMatchObject([
      { path: 'new/a.ts', text: '// mine', diskText: '// theirs' },
    ]);
  },
);

test('a path is refused while a tab or an unsaved script holds it', async () => {
  const scene = documentText('scene', []);
  const editor = TestEditor.with(
    { 'a.scene': scene, 'b.scene': scene, 'a.ts': '', 'b.ts': '// b' },
    'a.scene',
  );
  await editor.send('scripts.edit', { path: 'a.ts', text: '// a' });
  editor.changeOutside({ 'a.scene': undefined, 'a.ts': undefined });
  for (const kind of ['scene', 'ts'])
    await editor.refused('assets.move', { from: `b.${kind}`, to: `a.${kind}` }, /open in the editor/);
  expect(editor.files.list().sort()).toEqual(['b.scene', 'b.ts']);
});
