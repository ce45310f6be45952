import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fallbackServes, runtimeIn } from '../../electron/runtime';
import { fromRoot } from '../../scripts/root';
import { kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';
import { git } from '../support/git';

test('an autocrlf checkout passes the checks, and still fails them once it is wrong', () => {
  const [origin, cwd] = [temporaryFolder(), temporaryFolder()];
  fs.cpSync(fromRoot('resources/examples/platformer'), origin, { recursive: true });
  for (const command of ['init', 'add .', 'commit -m First']) git(origin, ...command.split(' '));
  git(cwd, 'clone', '-c', 'core.autocrlf=true', origin, '.');
  const text = fs.readFileSync(join(cwd, 'level.scene'), 'utf8');
  expect(text).toContain('\r\n');
  for (const command of ['fmt', 'bake'])
    expect(kiln([command, '--check', '.'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  fs.writeFileSync(join(cwd, 'level.scene'), text.replace('\r\n', '\r\n\r\n'));
  expect(kiln(['fmt', '--check', 'level.scene'], { cwd }).stderr).toContain('level.scene:2:');
});

test.skipIf(process.platform === 'win32').each([
  ['kiln', 'kiln', 'kiln-editor', 'resources'],
  ['macos/kiln', 'Contents/Resources/bin/kiln', 'Contents/MacOS/Kiln', 'Contents/Resources'],
  ['windows/kiln', 'bin/kiln', 'Kiln.exe', 'resources'],
])('the packaged %s runs the command line on the app’s binary', (script, place, binary, resources) => {
  const top = join(fs.realpathSync(temporaryFolder()), 'My Apps');
  for (const path of [place, binary]) fs.mkdirSync(dirname(join(top, path)), { recursive: true });
  fs.copyFileSync(fromRoot(`resources/bin/${script}`), join(top, place));
  fs.writeFileSync(join(top, binary), '#!/bin/sh\nprintf "%s|" "$ELECTRON_RUN_AS_NODE" "$@"', {
    mode: 0o755,
  });
  expect(execFileSync(join(top, place), ['a b'], { encoding: 'utf8' })).toBe(
    `1|${join(top, resources, 'app/out/main/cli.js')}|a b|`,
  );
});

test.each([
  ['linux', 'electron'],
  ['win32', 'electron.exe'],
  ['darwin', 'Electron.app/Contents/MacOS/Electron'],
] as const)('an unpacked Electron is found on %s', (platform, executable) => {
  const folder = temporaryFolder({ [executable]: '' });
  expect(runtimeIn(folder, platform)?.executable).toBe(join(folder, executable));
});

test('the fallback runtime stands in for its own major alone', () => {
  expect(['41.10.7', '42.0.0'].map(fallbackServes)).toEqual([true, false]);
});
