import fs from 'node:fs';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { _electron, expect, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import type * as Electron from 'electron';
import type { ArgsOf, RequestName, ResultOf } from '../../core/protocol/table';
import { decode, encode, unwrap, type Bridge, type Outcome } from '../../core/protocol/wire';
import { fromRoot } from '../../scripts/root';
import { electronRuntime, sandboxFlags, SOFTWARE_GL_FLAGS } from '../../scripts/runtime';
import { temporaryFolder, writeTree, type FileTree } from '../../tests/support/folders';
import ensureDisplay from './display';

export interface LaunchOptions {
  /** A folder of the checkout to copy as the project. With no `files` either, the platformer example. */
  readonly copy?: string;
  /** Files to write into the project. */
  readonly files?: FileTree;
  /** A folder to use in place, such as that of an earlier launch. */
  readonly project?: string;
  /** The path argument, from the project's folder. Null passes none. */
  readonly open?: string | null;
  readonly userData?: string;
  /** A packaged app to run instead of the build in `out`. */
  readonly executable?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** The real app, running on a throwaway project. */
export class Kiln {
  /** Uncaught errors in the window. */
  readonly errors: string[] = [];
  private readonly process: ChildProcess;

  constructor(
    readonly app: ElectronApplication,
    readonly page: Page,
    readonly project: string,
    readonly userData: string,
  ) {
    this.process = app.process();
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
  }

  /** An entity's row in the Hierarchy. */
  readonly row = (name: string): Locator =>
    this.page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem', { name, exact: true });

  path(file: string): string {
    return join(this.project, file);
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  /** Changes a file as another program would. */
  write(file: string, content: string | Uint8Array): void {
    writeTree(this.project, { [file]: content });
  }

  /** Sends a request over the bridge, as the window does. */
  async request<N extends RequestName>(name: N, args: ArgsOf<N>): Promise<ResultOf<N>> {
    const answer = await this.page.evaluate(
      ([name, args]) => (window as unknown as { kiln: Bridge }).kiln.request(name, args),
      [name, encode(args)],
    );
    return unwrap(decode(answer) as Outcome<ResultOf<N>>);
  }

  /**
   * Presses Ctrl+S until the active document, `file`, and the scripts are saved. It asks over the bridge, behind the
   * window's own requests: the title can be read before the last edit has even arrived.
   */
  async save(file: string): Promise<void> {
    await expect(async () => {
      await this.page.keyboard.press('Control+s');
      const unsaved = await this.request('files.unsaved', {});
      expect(unsaved.filter((path) => path === file || !/\.(scene|prefab|worldmap)$/.test(path))).toEqual([]);
    }).toPass({ timeout: 30_000, intervals: [50, 100, 500] });
  }

  /** Runs `work` in the main process, in a turn of its own: the inspector interrupts busy code, and can lose the answer. */
  inMain<Result, Arg = undefined>(
    work: (main: typeof Electron, arg: Arg) => Result,
    arg?: Arg,
  ): Promise<Awaited<Result>> {
    return this.app.evaluate(
      async (main, [source, arg]) => {
        await new Promise((resolve) => setTimeout(resolve));
        return eval(`(${source})`)(main, arg);
      },
      [String(work), arg] as [string, unknown],
    );
  }

  title(): Promise<string> {
    return this.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows().at(-1)?.getTitle() ?? '');
  }

  /** Clicks an item of the native menu, as in `menu('File', 'Save As')`, once it is there and enabled. */
  async menu(...labels: string[]): Promise<void> {
    await this.inMain(async ({ Menu }, labels) => {
      for (const deadline = Date.now() + 30_000; Date.now() < deadline;) {
        let items: Electron.MenuItem[] | undefined = Menu.getApplicationMenu()?.items;
        let item: Electron.MenuItem | undefined;
        for (const label of labels) {
          item = items?.find((other) => other.label.replace(/&(.)|…$/g, '$1') === label.replace(/…$/, ''));
          items = item?.submenu?.items;
        }
        if (item?.enabled) return void item.click();
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      throw new Error(`No enabled menu item ${labels.join(' > ')}`);
    }, labels);
  }

  /** Makes the native file and folder pickers answer with an absolute path; null cancels them. */
  async pickPath(path: string | null): Promise<void> {
    await this.inMain(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({
        canceled: path === null,
        filePaths: path === null ? [] : [path],
      });
      dialog.showSaveDialog = async () => ({ canceled: path === null, filePath: path ?? '' });
    }, path);
  }

  /** Starts Kiln on the same profile, as the desktop does to open a file. Answers with that process's status. */
  async startAgain(path: string): Promise<number> {
    const args = [fromRoot(), ...sandboxFlags(), `--user-data-dir=${this.userData}`, path];
    const env = { ...process.env, DISPLAY: process.env.KILN_TEST_DISPLAY ?? '' };
    const second = spawn(electronRuntime().executable, args, { env, stdio: 'ignore', timeout: 60_000 });
    return (await once(second, 'exit'))[0] as number;
  }

  /** Ends the app at once, as a crash would: nothing is asked and nothing is saved. */
  async kill(): Promise<void> {
    const child = this.process;
    if (child.exitCode !== null || child.signalCode !== null) return;
    const ended = new Promise((resolve) => child.once('exit', resolve));
    // Playwright starts the app as the leader of a process group, so this takes its helpers too.
    process.kill(process.platform === 'win32' ? child.pid! : -child.pid!, 'SIGKILL');
    await ended;
  }
}

function prepareProject({ project, copy, files }: LaunchOptions): string {
  const folder = project ?? join(temporaryFolder(), 'project');
  const source = copy ?? (project || files ? undefined : 'resources/examples/platformer');
  fs.mkdirSync(folder, { recursive: true });
  if (source) fs.cpSync(resolve(fromRoot(), source), folder, { recursive: true });
  writeTree(folder, files ?? {});
  return folder;
}

/** Starts the built app. Tests use the `launch` fixture instead, which also ends it. */
export async function launchKiln(options: LaunchOptions = {}): Promise<Kiln> {
  await ensureDisplay();
  const project = prepareProject(options);
  const userData = options.userData ?? temporaryFolder();
  const app = await _electron.launch({
    executablePath: options.executable ?? electronRuntime().executable,
    args: [
      ...(options.executable ? [] : [fromRoot()]),
      ...sandboxFlags(),
      ...SOFTWARE_GL_FLAGS,
      `--user-data-dir=${userData}`,
      ...(options.open === null ? [] : [join(project, options.open ?? '')]),
    ],
    cwd: project,
    env: { ...process.env, DISPLAY: process.env.KILN_TEST_DISPLAY ?? '', ...options.env },
    timeout: 120_000,
  });
  app.process().stderr?.on('data', (data: Buffer) => {
    if (/^\s+at |^\w*Error/m.test(data.toString())) process.stderr.write(data);
  });
  const kiln = new Kiln(app, await app.firstWindow({ timeout: 120_000 }), project, userData);
  // The window opens before the rest of the main process has loaded.
  await kiln.page.locator('main[aria-busy=false]').waitFor({ timeout: 120_000 });
  return kiln;
}
