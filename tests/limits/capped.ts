import { spawnSync } from 'node:child_process';
import { CLI, type CliResult } from '../support/cli';

/**
 * Runs `kiln` with 1 GB of memory. On Linux the system enforces that on the whole process, and also ends it after
 * a minute of CPU time, which only quadratic work reaches. Elsewhere only the JavaScript heap is capped.
 */
export function cappedKiln(cwd: string, ...args: string[]): CliResult {
  const node = [process.execPath, '--max-old-space-size=1024', CLI, ...args];
  const caps = 'ulimit -d 1048576 && ulimit -t 60 && ulimit -c 0 && exec "$@"';
  const [program, ...rest] = process.platform === 'linux' ? ['sh', '-c', caps, 'sh', ...node] : node;
  return spawnSync(program, rest, { cwd, maxBuffer: 2 ** 28, encoding: 'utf8' });
}

export function documentText(version: number, count: number, entity: (index: number) => object): string {
  const entities = Array.from({ length: count }, (_, index) =>
    JSON.stringify({ id: `e${index}`, ...entity(index) }),
  );
  return `{"format_version":${version},"entities":[\n${entities.join(',\n')}]}`;
}

export const chained = (index: number): object => (index === 0 ? {} : { parent: `e${index - 1}` });
