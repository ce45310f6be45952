import fs from 'node:fs';
import { build, type Plugin } from 'esbuild';
import { fromRoot } from '../root';

/** Leaves out the component definitions that expansion never asks about, and the inspector's words in the rest. */
const withoutEditor: Plugin = {
  name: 'without-editor',
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /^\./ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      if (pluginData || importer.includes('node_modules')) return undefined;
      if (importer === fromRoot('core/components/registry.ts') && path === './definitions')
        return { path: fromRoot('renderer/runtime/definitions.ts') };
      return { path: (await resolve(path, { resolveDir, kind, pluginData: true })).path, sideEffects: false };
    });
    onLoad({ filter: /[\\/]components[\\/]definitions[\\/]/ }, ({ path }) => ({
      loader: 'ts',
      contents: fs.readFileSync(path, 'utf8').replace(/\bdoc:\s*(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")/g, "doc: ''"),
    }));
  },
};

/** `kiln/runtime`, as one file that imports nothing. */
export async function buildRuntime(outfile: string): Promise<void> {
  await build({
    entryPoints: [fromRoot('renderer/runtime/index.ts')],
    outfile,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    plugins: [withoutEditor],
    logLevel: 'warning',
  });
}
