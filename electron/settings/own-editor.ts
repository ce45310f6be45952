import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { OpenDialogOptions } from 'electron';
import { KilnError } from '../../core/base/problem';

/** Where a platform keeps its programs, and what they look like. */
export function programPicker(platform: NodeJS.Platform): OpenDialogOptions {
  const only = (extension: string): OpenDialogOptions => ({
    filters: [{ name: 'Programs', extensions: [extension] }],
  });
  if (platform === 'darwin') return { defaultPath: '/Applications', ...only('app') };
  return platform === 'win32' ? only('exe') : { defaultPath: '/usr/bin' };
}

/** A macOS application is a folder, which only `open` can start. */
export function editorCommand(program: string, file: string, platform: NodeJS.Platform): string[] {
  return platform === 'darwin' && program.endsWith('.app')
    ? ['/usr/bin/open', '-a', program, file]
    : [program, file];
}

/** No shell reads the file's name, and the program outlives Kiln. */
export async function startEditor(program: string, file: string): Promise<void> {
  const [command, ...args] = editorCommand(program, file, process.platform);
  try {
    const child = spawn(command, args, { detached: true, stdio: 'ignore' });
    await once(child, 'spawn');
    child.unref();
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'is not there' : 'cannot be run';
    throw new KilnError('own-editor', `Your editor, ${program}, ${cause}. Choose another in Settings.`);
  }
}
