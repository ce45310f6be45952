import { createServer } from 'electron-vite';
import { buildApp, forgetBuild } from './build/index';
import { fromRoot } from './root';
import { electronRuntime, launchFlags } from './runtime';

await buildApp();
forgetBuild();
process.env.NODE_ENV = 'development';
process.env.ELECTRON_EXEC_PATH = electronRuntime().executable;
process.env.ELECTRON_CLI_ARGS = JSON.stringify([...launchFlags(), ...process.argv.slice(2)]);
await createServer({ root: fromRoot(), build: { watch: {} } }, {});
