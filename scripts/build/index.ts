import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../root';
import { buildPlayer } from './player';

/** Each folder of `out`, with the sources that it is made from. */
const PARTS: Record<string, readonly string[]> = {
  main: ['core', 'electron', 'resources/templates'],
  preload: ['electron/preload'],
  renderer: ['core', 'renderer', 'resources/templates', 'resources/icons'],
  player: ['core', 'renderer/player', 'renderer/scene'],
};
const TOOLING = ['package.json', 'electron.vite.config.ts', 'scripts/build'];

function fingerprint(sources: readonly string[]): string {
  const hash = createHash('sha1');
  const paths = [...sources, ...TOOLING].map((source) => fromRoot(source));
  for (const path of paths) {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of fs.readdirSync(path)) paths.push(join(path, name));
    else if (stats) hash.update(path).update(fs.readFileSync(path));
  }
  return hash.digest('hex');
}

const stampOf = (part: string): string => fromRoot('out', part, '.sources');

/** Builds the parts of the app whose sources have changed since they were last built. */
export async function buildApp(): Promise<void> {
  const stale = Object.entries(PARTS)
    .map(([part, sources]) => ({ part, stamp: fingerprint(sources) }))
    .filter(({ part }) => part !== 'player' || fs.existsSync(fromRoot('renderer/player/main.ts')))
    .filter(
      ({ part, stamp }) => !fs.existsSync(stampOf(part)) || fs.readFileSync(stampOf(part), 'utf8') !== stamp,
    );
  if (stale.length === 0) return;
  process.env.KILN_BUILD_PARTS = stale.map(({ part }) => part).join();
  const { build } = await import('electron-vite');
  await build({ root: fromRoot(), logLevel: 'warn', ignoreConfigWarning: true });
  if (stale.some(({ part }) => part === 'player')) await buildPlayer();
  fs.chmodSync(fromRoot('out/main/cli.js'), 0o755);
  for (const { part, stamp } of stale) fs.writeFileSync(stampOf(part), stamp);
}
