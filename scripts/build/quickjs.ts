import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

/** QuickJS looks for its WebAssembly file beside its own script, which is now in our bundle. */
export function quickjsBinary(): Plugin {
  return {
    name: 'quickjs-binary',
    generateBundle() {
      const binary = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
      this.emitFile({ type: 'asset', fileName: 'emscripten-module.wasm', source: readFileSync(binary) });
    },
  };
}
