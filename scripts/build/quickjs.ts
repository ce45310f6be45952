import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { guestSource } from '../../electron/sandbox/guest-source';

/** What the sandbox needs in the built app: the guest's code, and QuickJS's WebAssembly file beside the bundle. */
export function sandboxParts(): Plugin {
  return {
    name: 'sandbox-parts',
    load: {
      filter: { id: /sandbox\/guest-source\.ts$/ },
      handler: () =>
        `export const guestSource = () => ${JSON.stringify(guestSource())}, workerSource = undefined;`,
    },
    generateBundle() {
      const binary = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
      this.emitFile({ type: 'asset', fileName: 'emscripten-module.wasm', source: readFileSync(binary) });
    },
  };
}
