import fs from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { fromRoot } from '../../scripts/root';

/** Writes the least Electron app that shows a page. Its path argument is the page's query. */
export function writeBlankApp(folder: string, body: string): string {
  const main = `const { app, BrowserWindow } = require('electron');
    app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadFile('index.html', { search: process.argv.at(-1) }));`;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'blank', main: 'main.cjs' }));
  fs.writeFileSync(join(folder, 'main.cjs'), main);
  fs.writeFileSync(join(folder, 'index.html'), `<!doctype html><body>${body}</body>`);
  return folder;
}

export async function writeBarePixiApp(folder: string): Promise<string> {
  const lib = {
    entry: fromRoot('bench/app/bare-pixi.ts'),
    formats: ['es' as const],
    fileName: (): string => 'page.js',
  };
  await build({
    configFile: false,
    logLevel: 'error',
    root: fromRoot(),
    build: { outDir: folder, emptyOutDir: false, lib },
  });
  return writeBlankApp(folder, '<script type="module" src="page.js"></script>');
}
