import { spawnSync } from 'node:child_process';
import { medians, type Figures } from './figures';

const MARK = 'FIGURES ';

/** How a measuring process hands its figures back. */
export function figuresLine(json: string): string {
  return MARK + json;
}

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly folder: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** The medians over fresh processes, so that no run is warmed by the one before. */
export function measureProcess({ program, args, folder, env }: Command, runs: number): Figures {
  const results = Array.from({ length: runs }, () => {
    const run = spawnSync(program, args, { cwd: folder, env: { ...process.env, ...env }, encoding: 'utf8' });
    const output = `${run.stdout}\n${run.stderr}`;
    const line = output.split('\n').find((other) => other.includes(MARK));
    if (line === undefined) throw new Error(`${program} ${args.join(' ')} gave no figures:\n${output}`);
    return JSON.parse(line.slice(line.indexOf(MARK) + MARK.length)) as Figures;
  });
  return medians(results);
}
