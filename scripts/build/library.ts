import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { fromRoot } from '../root';
import { buildRuntime } from './runtime';

/** Node's own module resolution, which many users' tsconfig selects, wants the file name in full. */
function completeImports(folder: string): void {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.d.ts')) continue;
    const file = join(folder, name);
    const text = fs
      .readFileSync(file, 'utf8')
      .replace(/(?<=(?:from |import\(|import )['"])\.[^'"]*/g, (path) =>
        fs.existsSync(join(dirname(file), `${path}.d.ts`)) ? `${path}.js` : `${path}/index.js`,
      );
    fs.writeFileSync(file, text);
  }
}

/** TypeScript wants the tag on each name. */
function markDeprecated(file: string): void {
  const tag = '\n/** @deprecated Internal to Kiln; kept for programs written against 0.1. */\n';
  const text = fs
    .readFileSync(file, 'utf8')
    .replace(/^export (type )?\{[^}]*\}/gm, (list) => list.replace(/[{,](?=\s*\w)/g, `$&${tag}`))
    .replace(/^export (?!(type )?\{)/gm, `${tag}$&`);
  fs.writeFileSync(file, text);
}

const isInstalled = (id: string): boolean =>
  id.startsWith('node:') ||
  Object.keys(manifest.dependencies).some((name) => `${id}/`.startsWith(`${name}/`));

/**
 * One file for each module, so that a game's bundler takes only what the game calls. Of the packages that are not
 * among `dependencies`, the one build that runs goes in too: most of what they would install is other builds.
 */
async function buildModules(outDir: string): Promise<void> {
  const entry = {
    index: fromRoot('core/index.ts'),
    pixi: fromRoot('renderer/drawing/index.ts'),
    vite: fromRoot('electron/vite/index.ts'),
  };
  await build({
    configFile: false,
    root: fromRoot(),
    logLevel: 'warn',
    build: {
      outDir,
      target: 'es2022',
      minify: false,
      license: { fileName: 'licenses.md' },
      lib: { entry, formats: ['es'] },
      rolldownOptions: {
        external: isInstalled,
        output: {
          preserveModules: true,
          preserveModulesRoot: fromRoot(),
          // npm packs no folder called node_modules.
          entryFileNames: ({ name }) => `${name.replace(/.*node_modules/, 'vendor')}.js`,
        },
      },
    },
  });
  fs.writeFileSync(join(outDir, 'package.json'), JSON.stringify({ type: 'module', sideEffects: false }));
}

export async function buildLibrary(): Promise<void> {
  const outdir = fromRoot('out/library');
  fs.rmSync(outdir, { recursive: true, force: true });
  await buildModules(outdir);
  await buildRuntime(join(outdir, 'runtime.js'));
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', fromRoot('tsconfig.library.json')], { stdio: 'inherit' });
  completeImports(join(outdir, 'types'));
  markDeprecated(join(outdir, 'types/core/deprecated.d.ts'));
}
