import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { KilnError } from '../../../core/base/problem';
import { findEditor, launchFlags } from '../../runtime';
import { defineCommand } from '../command';

export default defineCommand({
  name: 'open',
  summary: 'Opens the editor on a folder, scene or prefab',
  operands: ['[path]'],
  options: { 'user-data-dir': { value: 'DIR', description: 'where the editor keeps settings and backups' } },
  async run(call) {
    const [path] = call.args;
    if (path !== undefined && !existsSync(path)) {
      throw new KilnError('missing-file', 'There is no such file or folder.', { file: path });
    }
    if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
      throw new KilnError('no-display', 'The editor needs a display, and DISPLAY is not set.');
    }
    const [program, ...args] = findEditor('The editor');
    for (const name of ['project', 'user-data-dir']) {
      const folder = call.option(name);
      if (folder !== undefined) args.push(`--${name}=${resolve(folder)}`);
    }
    const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
    const operands = path === undefined ? [] : [resolve(path)];
    const editor = spawn(program, [...args, ...launchFlags(), ...operands], {
      env,
      detached: true,
      stdio: 'ignore',
    });
    await once(editor, 'spawn');
    editor.unref();
  },
});
