import { spawn, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type CDPSession, type Page } from '@playwright/test';
import ensureDisplay from '../../e2e/support/display';
import type { ArgsOf, RequestName } from '../../core/protocol/table';
import type { Bridge } from '../../core/protocol/wire';
import { electronRuntime, sandboxFlags, SOFTWARE_GL_FLAGS } from '../../scripts/runtime';
import { check } from '../figures';
import { installProbe } from './probe';

/** An Electron app that starts by itself and is only then connected to, so that no debugger slows its start. */
export class AppWindow {
  private devtools: CDPSession | undefined;

  private constructor(
    readonly page: Page,
    private readonly child: ChildProcess,
    private readonly spawnedAt: number,
  ) {}

  static async start(
    app: string,
    userData: string,
    args: readonly string[] = [],
    undisturbedMs = 0,
  ): Promise<AppWindow> {
    await ensureDisplay();
    const portFile = join(userData, 'DevToolsActivePort');
    fs.rmSync(portFile, { force: true });
    const flags = [
      ...sandboxFlags(),
      ...SOFTWARE_GL_FLAGS,
      `--user-data-dir=${userData}`,
      '--remote-debugging-port=0',
    ];
    const { executable } = electronRuntime();
    const env = { ...process.env, DISPLAY: process.env.KILN_TEST_DISPLAY };
    const spawnedAt = Date.now();
    const child = spawn(executable, [app, ...flags, ...args], { env, stdio: 'ignore' });
    const kill = (): void => void child.kill('SIGKILL');
    process.once('exit', kill);
    child.once('exit', () => process.off('exit', kill));
    await sleep(undisturbedMs);
    while (!fs.statSync(portFile, { throwIfNoEntry: false })?.size) {
      check(child.exitCode === null, 'the app starts');
      await sleep(50);
    }
    const browser = await chromium.connectOverCDP(
      `http://127.0.0.1:${parseInt(fs.readFileSync(portFile, 'utf8'))}`,
    );
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    page.setDefaultTimeout(120_000);
    return new AppWindow(page, child, spawnedAt);
  }

  /** Waits for a performance mark, and gives its time in milliseconds since 1970. */
  async timeOfMark(name: string): Promise<number> {
    const mark = await this.page.waitForFunction(
      (name) => {
        const [entry] = performance.getEntriesByName(name);
        return entry && performance.timeOrigin + entry.startTime;
      },
      name,
      { polling: 200 },
    );
    return mark.jsonValue();
  }

  async sinceLaunch(mark: string): Promise<number> {
    return (await this.timeOfMark(mark)) - this.spawnedAt;
  }

  async probe(): Promise<void> {
    // The loader that runs these sources wraps functions in a helper which the window lacks.
    await this.page.evaluate(`globalThis.__name = (value) => value; (${installProbe.toString()})()`);
  }

  async request<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<void> {
    const answer = await this.page.evaluate(
      ([name, args]) => (window as unknown as { kiln: Bridge }).kiln.request(name, args),
      [name, JSON.stringify(args)],
    );
    check((JSON.parse(answer) as { ok: boolean }).ok, `${name} succeeds, not ${answer}`);
  }

  /** Asked of the debugger directly, since Playwright's own way runs much script in the page. */
  async nextFrame(): Promise<void> {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    const expression = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';
    await this.devtools.send('Runtime.evaluate', { expression, awaitPromise: true });
  }

  async stop(): Promise<void> {
    const ended = new Promise((resolve) => this.child.once('exit', resolve));
    this.child.kill('SIGKILL');
    await ended;
  }
}
