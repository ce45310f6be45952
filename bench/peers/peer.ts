import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { check, type Figures } from '../figures';
import { measureProcess } from '../process';
import type { Level } from '../scenes';

/** Each of `runs` processes opens and saves these levels in turn. The last is the one that is measured. */
export interface Workload {
  readonly levels: readonly Level[];
  readonly runs: number;
}

/** Another editor, run without a window and with its settings kept in a scratch folder. */
export class Peer {
  private readonly env: Record<string, string>;

  constructor(
    private readonly program: string,
    readonly folder: string,
  ) {
    const homes = ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_CACHE_HOME', 'XDG_RUNTIME_DIR'];
    this.env = { QT_QPA_PLATFORM: 'offscreen', ...Object.fromEntries(homes.map((name) => [name, folder])) };
    fs.mkdirSync(folder, { recursive: true });
  }

  /** Undefined if it is not installed. */
  get version(): string | undefined {
    const env = { ...process.env, ...this.env };
    return (
      spawnSync(this.program, ['--version'], { env, encoding: 'utf8' }).stdout?.split('\n')[0] || undefined
    );
  }

  write(files: Readonly<Record<string, string | Uint8Array>>): void {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(join(this.folder, name, '..'), { recursive: true });
      fs.writeFileSync(join(this.folder, name), content, { flush: true });
    }
  }

  measure(args: readonly string[], runs: number): Figures {
    return measureProcess({ program: this.program, args, folder: this.folder, env: this.env }, runs);
  }

  checkSaved({ name, groups }: Level, extension: string, mark: string): void {
    const [file, count] = [`${name}-saved.${extension}`, groups.flat().length];
    const found = fs.readFileSync(join(this.folder, file), 'utf8').split(mark).length - 1;
    check(found === count, `${file} holds ${count} entities, not ${found}`);
  }
}
