import fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import type { Plugin } from 'vite';
import { fromRoot } from '../root';

const WORKERS = new Map([
  ['monaco-editor/editor/editor.worker', 'editor.worker'],
  ['monaco-editor/language/typescript/ts.worker', 'ts.worker'],
  ['monaco-editor/language/json/json.worker', 'json.worker'],
]);
const WORKER_PREFIX = '\0monaco-worker:';
const LOAD_STYLES = `await new Promise((done) => document.head.append(Object.assign(
  document.createElement('link'),
  { rel: 'stylesheet', href: new URL('index.css', import.meta.url).href, onload: done, onerror: done },
)));`;

async function bundleMonaco(): Promise<string> {
  const manifest = fs.readFileSync(fromRoot('node_modules/monaco-editor/package.json'), 'utf8');
  const folder = fromRoot(
    'node_modules/.cache',
    `monaco-${(JSON.parse(manifest) as { version: string }).version}`,
  );
  if (fs.existsSync(folder)) return folder;
  const outdir = `${folder}.${process.pid}`;
  const common: BuildOptions = { outdir, bundle: true, minify: true, logLevel: 'error' };
  const { resolve } = createRequire(import.meta.url);
  await build({ ...common, entryPoints: [...WORKERS].map(([from, out]) => ({ in: resolve(from), out })) });
  await build({
    ...common,
    entryPoints: { index: resolve('monaco-editor/index.js') },
    format: 'esm',
    splitting: true,
    loader: { '.ttf': 'file' },
  });
  fs.appendFileSync(join(outdir, 'index.js'), LOAD_STYLES);
  if (fs.existsSync(folder)) fs.rmSync(outdir, { recursive: true });
  else fs.renameSync(outdir, folder);
  return folder;
}

/** Monaco outweighs the rest of the window many times, so it is bundled once a version and then copied. */
export function prebuiltMonaco(): Plugin {
  return {
    name: 'prebuilt-monaco',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^monaco-editor/ },
      handler(id) {
        if (id === 'monaco-editor') return { id: '/monaco/index.js', external: 'absolute' };
        const worker = WORKERS.get(id.replace(/(\.js)?\?worker$/, ''));
        if (worker === undefined) this.error(`Import 'monaco-editor' or one of its workers, not '${id}'.`);
        return WORKER_PREFIX + worker;
      },
    },
    load: {
      filter: { id: /monaco-worker:/ },
      handler: (id) =>
        `export default function (options) { return new Worker('/monaco/${id.slice(WORKER_PREFIX.length)}.js', options); }`,
    },
    async writeBundle({ dir }) {
      fs.cpSync(await bundleMonaco(), join(dir!, 'monaco'), { recursive: true });
      for (const name of ['LICENSE', 'ThirdPartyNotices.txt']) {
        fs.copyFileSync(fromRoot('node_modules/monaco-editor', name), join(dir!, 'monaco', name));
      }
    },
  };
}
