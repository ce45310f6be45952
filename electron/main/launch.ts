import { resolve } from 'node:path';
import { appPath } from '../paths';
import { realPath } from '../project/locate';

/** What a start of Kiln asks for. Paths are absolute, since another process may carry it out. */
export interface Launch {
  readonly path?: string;
  readonly project?: string;
  readonly userData?: string;
  readonly cwd: string;
}

/** Chromium reads only `--name=value`, but people also type `--name value`. */
export function readArguments(): Launch {
  const words = process.argv
    .slice(1)
    .flatMap((word) => /^(--(?:project|user-data-dir))=(.*)$/s.exec(word)?.slice(1) ?? word);
  const take = (name: string): string | undefined => {
    const at = words.indexOf(name);
    return at < 0 ? undefined : resolve(words.splice(at, 2)[1] ?? '');
  };
  const options = { project: take('--project'), userData: take('--user-data-dir') };
  const operands = words.filter((word) => !word.startsWith('-'));
  // Run from its sources, Electron's first operand is the app itself.
  const isApp = (word: string): boolean => [appPath(), appPath('out/main/index.js')].includes(realPath(word));
  const path = operands.find((word, index) => index > 0 || !isApp(word));
  return { ...options, path: path && resolve(path), cwd: process.cwd() };
}
