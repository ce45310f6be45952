import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeListedExports } from '../../core/export/listed';
import { ExportsOnSave } from '../../electron/export/on-save';
import { UserState } from '../../electron/main/user-state';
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
