import { spawn } from 'node:child_process';
import { buildApp } from './build/index';
import { fromRoot } from './root';
import { electronRuntime, launchFlags } from './runtime';

await buildApp();
// npm runs scripts in the checkout, but a relative path is meant from where it was typed.
const app = spawn(electronRuntime().executable, [fromRoot(), ...launchFlags(), ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
app.on('exit', (code) => process.exit(code ?? 1));
