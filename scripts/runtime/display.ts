import { spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { installPackages } from './debian';

export interface Display {
  /** The value for DISPLAY. */
  readonly name: string;
  stop(): void;
}

/** Starts an X server that shows nothing, on a free display number. */
export async function startVirtualDisplay(): Promise<Display> {
  if (spawnSync('Xvfb', ['-help']).error) installPackages(['xvfb']);
  const args = ['-displayfd', '1', '-screen', '0', '1920x1080x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = (): void => void server.kill();
  process.once('exit', stop);
  const number = await new Promise<string>((resolve, reject) => {
    // Xvfb writes the newline apart from the number, and dies if the pipe is closed in between.
    createInterface(server.stdout).once('line', resolve);
    server.once('exit', (code) => reject(new Error(`Xvfb ended with status ${code}.`)));
  });
  server.stdout.destroy();
  server.unref();
  return { name: `:${number}`, stop };
}
