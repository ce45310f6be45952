import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';

test('help lists every command, and each explains itself', () => {
  const { status, stdout } = kiln(['--help']);
  expect(status).toBe(0);
  for (const name of ['open', 'validate', 'fmt', 'bake', 'expand', 'export', 'merge', 'import']) {
    expect(stdout).toContain(`\n  ${name} `);
    expect(kiln([name, '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Usage: kiln ${name}`),
    });
  }
});

test.each([
  [[], 'Usage: kiln <command>'],
  [['polish'], "unknown command 'polish'"],
  [['validate'], 'is missing'],
  [['validate', 'a.scene', '--fast'], "'--fast'"],
  [['validate', 'a.scene', '--project', 'absent'], 'is not a folder'],
  [['export', 'a.scene'], '--out is missing'],
  [['open', 'a', 'b'], "unexpected argument 'b'"],
])('the wrong call %j exits with 2', (args, cause) => {
  expect(kiln(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('a problem names its file from the current folder, wherever the project begins', () => {
  const cwd = temporaryFolder({ 'game/kiln.json': '{}', 'game/levels/a.scene': '{\n  "format_version": x' });
  const { status, stderr } = kiln(['validate', 'game'], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^game\/levels\/a\.scene:2:21: /)]);
});

test('open starts the editor on the full path, and refuses a missing one', async () => {
  const cwd = temporaryFolder({ 'level.scene': '', editor: '#!/bin/sh\necho "$@" > arguments\n' });
  fs.chmodSync(join(cwd, 'editor'), 0o755);
  const env = { ...process.env, KILN_APP: join(cwd, 'editor'), DISPLAY: 'unused' };
  expect(kiln(['open', 'absent.scene'], { cwd, env }).status).toBe(1);
  expect(kiln(['open', 'level.scene'], { cwd, env }).status).toBe(0);
  await expect
    .poll(() => fs.readFileSync(join(cwd, 'arguments'), 'utf8'), { timeout: 30_000 })
    .toContain(join(cwd, 'level.scene'));
});
