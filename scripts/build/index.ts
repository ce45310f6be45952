import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../root';
import { buildLibrary } from './library';
import { buildPlayer } from './player';

/** Each folder of `out`, with the sources that it is made from. */
const SOURCES = {
  main: ['core', 'electron', 'resources/templates', 'resources/script-api.json'],
  preload: ['electron/preload'],
  renderer: ['core', 'renderer', 'resources/templates', 'resources/icons'],
  player: ['core', 'renderer/player', 'renderer/drawing', 'renderer/runtime'],
  library: [
    'core',
    'renderer/drawing',
    'renderer/runtime',
    'electron/vite',
    'electron/project',
    'tsconfig.library.json',
  ],
};
const TOOLING = ['package-lock.json', 'electron.vite.config.ts', 'scripts/build'];

type Part = keyof typeof SOURCES;

function fingerprint(part: Part): string {
  const hash = createHash('sha1');
  const paths = [...SOURCES[part], ...TOOLING];
  for (const path of paths) {
    const stats = fs.statSync(fromRoot(path), { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of fs.readdirSync(fromRoot(path))) paths.push(join(path, name));
    else if (stats) hash.update(path).update(fs.readFileSync(fromRoot(path)));
  }
  return hash.digest('hex');
}

const stampOf = (part: Part): string => fromRoot('out', `.${part}`);

function isBuilt(part: Part, stamp: string): boolean {
  const present = fs.existsSync(fromRoot('out', part)) && fs.existsSync(stampOf(part));
  return present && fs.readFileSync(stampOf(part), 'utf8') === stamp;
}

/** Builds those of the parts whose sources have changed since they were last built. */
async function buildParts(parts: readonly Part[]): Promise<void> {
  const stamps = parts.map((part) => [part, fingerprint(part)] as const);
  const stale = new Map(stamps.filter(([part, stamp]) => !isBuilt(part, stamp)));
  for (const part of stale.keys()) fs.rmSync(stampOf(part), { force: true });
  if (stale.has('main') || stale.has('preload') || stale.has('renderer')) {
    process.env.KILN_BUILD_PARTS = [...stale.keys()].join();
    const { build } = await import('electron-vite');
    await build({ root: fromRoot(), logLevel: 'warn', ignoreConfigWarning: true });
    delete process.env.KILN_BUILD_PARTS;
    fs.chmodSync(fromRoot('out/main/cli.js'), 0o755);
  }
  if (stale.has('player')) await buildPlayer();
  if (stale.has('library')) await buildLibrary();
  for (const [part, stamp] of stale) fs.writeFileSync(stampOf(part), stamp);
}

/** Something else has written over the built app. */
export function forgetBuild(): void {
  for (const part of ['main', 'preload'] as const) fs.rmSync(stampOf(part), { force: true });
}

export function buildApp(): Promise<void> {
  return buildParts(['main', 'preload', 'renderer', 'player']);
}

/** The app and the library: all that the npm package holds. */
export function buildPackage(): Promise<void> {
  return buildParts(Object.keys(SOURCES) as Part[]);
}
