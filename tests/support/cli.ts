import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { fromRoot } from '../../scripts/root';

/** The built command line; `npm run build` makes it. */
export const CLI = fromRoot('out/main/cli.js');

export interface CliResult {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function kiln(args: readonly string[], options: SpawnSyncOptions = {}): CliResult {
  return spawnSync(process.execPath, [CLI, ...args], { maxBuffer: 2 ** 28, ...options, encoding: 'utf8' });
}
