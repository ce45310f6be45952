import { build } from 'esbuild';
import { fromRoot } from '../root';

/** Each is one classic script with nothing beside it, so that an exported page plays from any static host. */
export async function buildPlayer(): Promise<void> {
  await build({
    entryPoints: {
      'kiln-player': fromRoot('renderer/player/main.ts'),
      'kiln-picture': fromRoot('renderer/player/picture.ts'),
    },
    outdir: fromRoot('out/player'),
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta.url': 'location.href' },
    logLevel: 'warning',
  });
}
