import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

let source: string | undefined;

/**
 * `core/build/guest` as one expression, whose value is `runBuilder`. The app's build replaces this file with its
 * result; tests and benchmarks, which run the sources, bundle on first use.
 */
export function guestSource(): string {
  return (source ??= buildSync({
    entryPoints: [fileURLToPath(new URL('../../core/build/guest/runtime.ts', import.meta.url))],
    bundle: true,
    write: false,
    target: 'es2023',
    minifyWhitespace: true,
    globalName: 'guest',
    banner: { js: '(() => {' },
    footer: { js: 'return guest.runBuilder; })()' },
  }).outputFiles[0].text);
}
