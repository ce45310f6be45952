import fs from 'node:fs';
import { join } from 'node:path';
import { build } from 'electron-builder';
import manifest from '../../package.json' with { type: 'json' };
import { fromRoot } from '../root';
import { electronRuntime } from '../runtime';

const SHIPPED = ['out/main', 'out/preload', 'out/renderer', 'out/player', 'resources', 'LICENSE'];

/** Everything is bundled, so the staged app names no dependencies for electron-builder to collect. */
function stage(folder: string): void {
  fs.rmSync(folder, { recursive: true, force: true });
  for (const path of SHIPPED) fs.cpSync(fromRoot(path), join(folder, path), { recursive: true });
  const { name, productName, version, description, author, license, type, main } = manifest;
  const staged = { name, productName, version, description, author, license, type, main };
  fs.writeFileSync(join(folder, 'package.json'), JSON.stringify(staged, null, 2));
}

/** Makes the unpacked app for this system in `output`, and with `installers` its configured targets too. */
export async function packageApp(output: string, { installers = false } = {}): Promise<void> {
  const app = join(output, 'app');
  stage(app);
  const runtime = electronRuntime().folder;
  await build({
    projectDir: fromRoot(),
    dir: !installers,
    config: {
      directories: { app, output },
      electronDist: runtime,
      electronVersion: fs.readFileSync(join(runtime, 'version'), 'utf8').trim(),
      // Tells electron-builder that there are no node_modules to install or copy.
      beforeBuild: () => false,
    },
  });
  fs.rmSync(app, { recursive: true });
}
