import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { PNG } from 'pngjs';
import * as vite from 'vite';
import { DiskFiles } from '../electron/project/disk-files';
import { fromRoot } from '../scripts/root';
import { picture } from '../tests/import/maps';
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

/** A red square under the game's own blue circle, and a green one over it. */
function keyScene(door: string): object {
  const square = (id: string, layer: number, size: number): object => ({
    ...{ id, name: id, transform_3d: { scale: [size, size, 1] } },
    components: { 'sindri.sprite': { texture: `${id}.png`, layer } },
  });
  const key = { id: 'key', components: { 'game.key': { door } } };
  return {
    format_version: 10,
    entities: [square('under', 0, door === 'over' ? 11 : 8), square('over', 1, 2), key],
  };
}

async function useWithVite(installed: string): Promise<void> {
  const folder = join(installed, 'vite');
  const plain = (color: number[]): Buffer => picture(2, 2, () => [...color, 255]);
  writeTree(folder, {
    'main.ts': EXAMPLES['main.ts'],
    'index.html': '<!doctype html><body style="margin: 0"><script type="module" src="main.ts"></script>',
    'vite.config.js':
      "import kiln from 'kiln/vite'; export default { plugins: [kiln()], logLevel: 'error' };",
    'game/kiln.json': '{ "format_version": 1 }',
    'game/kiln.components.json': JSON.stringify({
      components: { 'game.key': { fields: { door: { kind: 'entity' } } } },
    }),
    'game/level.scene': JSON.stringify(keyScene('under')),
    'game/under.png': plain([255, 0, 0]),
    'game/over.png': plain([0, 255, 0]),
  });
  writeTree(folder, {
    'components.d.ts': run(folder, join(installed, 'node_modules/.bin/kiln'), 'types', 'game'),
  });
  const bundler = { module: 'ESNext', moduleResolution: 'bundler', noEmit: true, skipLibCheck: true };
  compile(folder, ['main.ts', 'components.d.ts'], { ...bundler, lib: ['ES2023', 'DOM'], types: [] });

  const config = {
    root: folder,
    server: { host: '127.0.0.1', port: 0 },
    preview: { host: '127.0.0.1', port: 0 },
  };
  const dev = await (await vite.createServer(config)).listen();
  const browser = await launchChromium();
  let built: vite.PreviewServer | undefined;
  try {
    const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
    const expectShown = async (title: string, colours: string): Promise<void> => {
      await expect(page).toHaveTitle(title, { timeout: 90_000 });
      const fromCentre = async (): Promise<string> => {
        const { data } = PNG.sync.read(await page.screenshot());
        return [160, 185, 210, 235]
          .map((x) => data.toString('hex', (90 * 320 + x) * 4, (90 * 320 + x) * 4 + 3))
          .join();
      };
      await expect.poll(fromCentre, { timeout: 30_000 }).toBe(colours);
    };
    await page.goto(dev.resolvedUrls!.local[0], { timeout: 90_000 });
    await expectShown('Opens under', '00ff00,0000ff,ff0000,000000');
    await page.evaluate('window.sameLife = true');
    // As the editor saves.
    new DiskFiles(join(folder, 'game')).write([
      { path: 'level.scene', content: [Buffer.from(JSON.stringify(keyScene('over')))] },
    ]);
    await expectShown('Opens over', '00ff00,0000ff,ff0000,ff0000');
    writeTree(folder, { 'game/over.png': plain([255, 255, 0]) });
    await expectShown('Opens over', 'ffff00,0000ff,ff0000,ff0000');
    expect(await page.evaluate('window.sameLife')).toBe(true);

    await vite.build(config);
    built = await vite.preview(config);
    await page.goto(built.resolvedUrls!.local[0]);
    await expectShown('Opens over', 'ffff00,0000ff,ff0000,ff0000');
  } finally {
    await browser.close();
    await Promise.all([dev.close(), built?.close()]);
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
    if (source === packed) await useWithVite(folder);
  });
}
