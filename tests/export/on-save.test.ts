import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { finish } from '../../core/base/steps';
import { writeListedExports } from '../../core/export/listed';
import { runListed } from '../../electron/export/listed';
import { ExportsOnSave } from '../../electron/export/on-save';
import { UserState } from '../../electron/main/user-state';
import { useProject } from '../../renderer/shell/app';
import { documentText } from '../play/support';
import { TestEditor } from '../support/editor';
import { temporaryFolder } from '../support/folders';

it('exports each save, into no folder of others that the user has not picked, and reports failures', async () => {
  const [outside, linked] = [temporaryFolder(), temporaryFolder()];
  const listed = ['out', outside, 'link', '.git/hooks'].map(
    (out) => ({ source: 'level.scene', format: 'json', out }) as const,
  );
  const { session } = TestEditor.onDisk({ 'kiln.exports.json': writeListedExports(listed) });
  const { root } = session.files;
  fs.symlinkSync(linked, join(root, 'link'));
  const exports = new ExportsOnSave(session, root, new UserState(temporaryFolder()));
  let failures: string[] = [];
  session.events.on((name, { source, problems } = {}) => {
    if (name === 'problems.changed' && source === 'export-on-save')
      failures = problems.map(({ message }) => message);
  });
  const save = (entity) =>
    session.writeFiles([{ path: 'level.scene', content: [Buffer.from(documentText([entity]))] }]);
  const idIn = (folder) => JSON.parse(fs.readFileSync(join(folder, 'level.json'), 'utf8')).entities[0].id;

  save({ id: 'first' });
  save({ id: 'second' });
  await exports.running;
  expect(idIn(join(root, 'out'))).toBe('second');
  expect([fs.readdirSync(outside), fs.readdirSync(linked), fs.existsSync(join(root, '.git'))]).toEqual([
    [],
    [],
    false,
  ]);
  expect(failures).toEqual(Array(3).fill(expect.stringContaining('you have not picked it')));

  exports.replace([{ ...listed[0], out: exports.allow(outside) }]);
  await exports.running;
  expect([idIn(outside), failures]).toEqual(['second', []]);

  save({ id: 'third', components: { 'sindri.sprite': { texture: 'gone.png' } } });
  await exports.running;
  expect([idIn(outside), failures]).toEqual([
    'second',
    [expect.stringMatching(/was not exported.*"gone.png" is missing/)],
  ]);
}, 60_000);

it('leaves an export inside the project out of moves and searches, so that it can be replaced', async () => {
  const editor = TestEditor.onDisk({
    'kiln.exports.json': writeListedExports([{ source: 'level.scene', format: 'json', out: 'out' }]),
    'things/box.prefab': documentText([{ id: 'box' }], 1),
    'level.scene': documentText([{ id: 'box', prefab: { source: 'things/box.prefab' } }]),
  });
  const { root } = editor.files;
  const refresh = (source) => {
    const exports = [{ source, format: 'json', out: 'out', folder: join(root, 'out') }] as const;
    expect(finish(runListed({ root, exports }))).toEqual([[]]);
    editor.session.index.add('out/.kiln-export.json');
    editor.session.index.add('out/level.json');
  };
  refresh('level.scene');
  const uses = await editor.send('assets.uses', { path: 'things/box.prefab' });
  expect(uses.map(({ file }) => file)).toEqual(['level.scene']);
  await editor.send('assets.move', { from: 'things', to: 'props' });
  await editor.send('assets.move', { from: 'level.scene', to: 'cave.scene' });
  expect(editor.read('out/level.json')).toContain('things/box.prefab');
  expect(editor.read('kiln.exports.json')).toContain('"cave.scene"');
  refresh('cave.scene');
  expect(editor.read('out/cave.json')).toContain('props/box.prefab');
});

it('offers no exported copy to choose, also of an export that is made while the window is open', async () => {
  const editor = TestEditor.with({ 'level.scene': documentText([]) });
  await editor.openWindow();
  const files = [{ export: 'level.scene', path: 'level.scene', sha256: '' }];
  editor.changeOutside({
    'out/level.scene': documentText([]),
    'out/mine.scene': documentText([]),
    'out/.kiln-export.json': JSON.stringify({ format_version: 1, files }),
  });
  await editor.settled();
  expect(useProject().authored).toEqual(['level.scene', 'out/mine.scene']);
});
