import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { PNG } from 'pngjs';
import { fromRoot } from '../scripts/root';
import { writeTree } from '../tests/support/folders';
import { expect, temporaryFolder, test } from './support';
import { CHROMIUM, launchChromium } from './support/chromium';

const EXAMPLES = Object.fromEntries(
  [...fs.readFileSync(fromRoot('docs/library.md'), 'utf8').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)].map(
    ([, name, code]) => [name, code],
  ),
);
const promisedBy = (name: string): string[] =>
  [...EXAMPLES[name].matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);

/** Runs a program without what `npm test` puts in the environment, and giving way to the other worker's window. */
function run(cwd: string, command: string, ...args: string[]): string {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_|^FORCE_COLOR$/.test(name)),
  );
  const { status, stdout, stderr } = spawnSync('nice', [command, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function packed(): string {
  const folder = temporaryFolder();
  run(fromRoot(), 'npm', 'pack', '--silent', '--pack-destination', folder);
  return join(folder, fs.readdirSync(folder)[0]);
}

/** A repository of the working tree as it is, committed or not. */
function repository(): string {
  const folder = temporaryFolder();
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: fromRoot(),
  });
  for (const path of listed.toString().split('\0')) {
    if (path && fs.existsSync(fromRoot(path))) fs.cpSync(fromRoot(path), join(folder, path));
  }
  run(folder, 'git', 'init', '-q');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Kiln');
  return `git+${pathToFileURL(folder).href}`;
}

function compile(folder: string, files: string[], options: object): void {
  const compilerOptions = {
    strict: true,
    target: 'ES2022',
    module: 'NodeNext',
    typeRoots: [fromRoot('node_modules/@types')],
    ...options,
  };
  writeTree(folder, { 'tsconfig.json': JSON.stringify({ compilerOptions, files }) });
  run(folder, process.execPath, fromRoot('node_modules/typescript/bin/tsc'));
}

function useInNode(folder: string): void {
  const names = ['edit.ts', 'build.ts', 'play.ts'];
  compile(folder, names, { lib: ['ES2023'], types: ['node'] });
  for (const name of names) {
    expect(run(folder, process.execPath, name.replace(/ts$/, 'js')).trim().split('\n')).toEqual(
      promisedBy(name),
    );
  }
}

function useCommand(folder: string): void {
  const kiln = (...args: string[]): string => run(folder, join(folder, 'node_modules/.bin/kiln'), ...args);
  kiln('validate', 'game');
  kiln('bake', '--check', 'game/level.scene');
  kiln('export', 'game/level.scene', '--out', 'site', '--web');
  expect(fs.existsSync(join(folder, 'site/index.html'))).toBe(true);
  expect(fs.existsSync(join(folder, 'node_modules/electron'))).toBe(false);
}

async function useInBrowser(folder: string): Promise<void> {
  compile(folder, ['page.ts'], { lib: ['ES2023', 'DOM'], types: [], skipLibCheck: true });
  buildSync({
    entryPoints: [join(folder, 'page.js')],
    outfile: join(folder, 'bundle.js'),
    bundle: true,
    format: 'esm',
  });
  writeTree(folder, { 'index.html': '<!doctype html><body><script type="module" src="bundle.js"></script>' });
  const server = createServer(({ url = '' }, response) => {
    const file = join(folder, decodeURIComponent(url));
    response.writeHead(
      fs.existsSync(file) ? 200 : 404,
      url.endsWith('.js') ? { 'Content-Type': 'text/javascript' } : {},
    );
    response.end(fs.existsSync(file) ? fs.readFileSync(file) : '');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const printed = page.waitForEvent('console', (message) => message.type() === 'log');
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
    expect([(await printed).text()]).toEqual(promisedBy('page.ts'));
    const colours = async (): Promise<number> => {
      const { data } = PNG.sync.read(await page.locator('canvas').screenshot());
      return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
    };
    await expect.poll(colours).toBeGreaterThan(20);
  } finally {
    await browser.close();
    server.close();
  }
}

for (const [origin, source] of Object.entries({ 'npm pack': packed, 'a git URL': repository })) {
  test(`installed from ${origin}, the library and the command work`, async () => {
    test.setTimeout(900_000);
    const folder = temporaryFolder({ ...EXAMPLES, 'package.json': '{ "type": "module" }' });
    run(folder, 'npm', 'install', '--prefer-offline', source());
    fs.cpSync(join(folder, 'node_modules/kiln/resources/examples/platformer'), join(folder, 'game'), {
      recursive: true,
    });
    useInNode(folder);
    useCommand(folder);
    test.skip(!CHROMIUM, 'The Pixi example needs Chromium.');
    await useInBrowser(folder);
  });
}
