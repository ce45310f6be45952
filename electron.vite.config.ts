import vue from '@vitejs/plugin-vue';
import { defineConfig, type UserConfig } from 'electron-vite';
import { CONTENT_POLICY } from './electron/main/content-policy';
import { lazyModules } from './scripts/build/lazy';
import { prebuiltMonaco } from './scripts/build/monaco';
import { sandboxParts } from './scripts/build/quickjs';
import { fromRoot } from './scripts/root';

/** The licences of the packages in a bundle ship beside it. */
const license = { fileName: 'licenses.md' };

/** One character beyond ASCII makes V8 decode and keep a whole script at two bytes to each. */
const charset = 'ascii';

const config: UserConfig = {
  main: {
    plugins: [sandboxParts(), lazyModules()],
    build: {
      // The command line and the sandbox share this build, and they run in plain Node too.
      target: 'node20',
      license,
      // Bundled code starts faster, and the packaged app needs no node_modules.
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          index: fromRoot('electron/main/index.ts'),
          cli: fromRoot('electron/cli/index.ts'),
          errand: fromRoot('electron/errands/process.ts'),
          'sandbox-worker': fromRoot('electron/sandbox/worker.ts'),
        },
        // Names stay, for the stacks in reports of faults.
        output: { chunkFileNames: '[name]-[hash].js', charset, minify: { mangle: false, compress: false } },
      },
    },
    // The UMD build of jsonc-parser hides its imports from bundlers.
    ssr: { resolve: { mainFields: ['module', 'main'] } },
  },
  preload: {
    build: {
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          index: fromRoot('electron/preload/index.ts'),
        },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: fromRoot('renderer'),
    plugins: [vue(), prebuiltMonaco()],
    server: { headers: { 'Content-Security-Policy': CONTENT_POLICY } },
    define: { __VUE_PROD_DEVTOOLS__: false },
    build: {
      outDir: fromRoot('out/renderer'),
      minify: true,
      license,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 4000,
      rolldownOptions: {
        input: fromRoot('renderer/index.html'),
        output: { charset },
        // Otherwise the window would load all that core's index files name, parsers of scripts and images included.
        treeshake: { moduleSideEffects: [{ test: /[\\/]core[\\/].*\.ts$/, sideEffects: false }] },
      },
    },
  },
};

// scripts/build/index.ts names the parts whose sources have changed.
const wanted = process.env.KILN_BUILD_PARTS?.split(',');
export default defineConfig(
  Object.fromEntries(Object.entries(config).filter(([part]) => wanted?.includes(part) ?? true)),
);
