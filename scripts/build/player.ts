import { build } from 'esbuild';
import { fromRoot } from '../root';

/** One classic script with nothing beside it, so that an exported page plays from any static host. */
export async function buildPlayer(): Promise<void> {
  await build({
    entryPoints: [fromRoot('renderer/player/main.ts')],
    outfile: fromRoot('out/player/kiln-player.js'),
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.url': 'location.href' },
    logLevel: 'warning',
  });
}
