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
    minify: true,
    globalName: 'guest',
    banner: { js: '(() => {' },
    footer: { js: 'return guest.runBuilder; })()' },
  }).outputFiles[0].text);
}

let worker: string | undefined;

/** For those who run the sources: the worker as one script, which starts many times faster than its files would. */
export function workerSource(): string {
  return (worker ??= buildSync({
    entryPoints: [fileURLToPath(new URL('./worker.ts', import.meta.url))],
    bundle: true,
    write: false,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['@jitl/*', 'quickjs-emscripten-core'],
    banner: { js: `require = require('node:module').createRequire(${JSON.stringify(import.meta.url)});` },
  }).outputFiles[0].text);
}
