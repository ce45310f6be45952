// `kiln/vite`: makes a `.scene` importable, with every file that it needs.
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { formatProblem } from '../../core/base/problem';
import { collectGame } from '../../core/export/collect';
import { fileKindOf, isPackagePath } from '../../core/project';
import { DiskFiles } from '../project/disk-files';
import { isInside, locate } from '../project/locate';
import type { Plugin, ViteDevServer } from 'vite';

const ROUTE = '/@kiln/';
/** One save can touch several files. */
const SETTLE_MS = 40;

interface Imported {
  readonly root: string;
  /** The real paths of its files. Undefined while it has an error, which any file might put right. */
  readonly paths?: ReadonlySet<string>;
  /** By digest. The dev server serves these and nothing else. */
  readonly served: ReadonlyMap<string, Uint8Array>;
}

/** The importer keeps the first object, which is told of each later one. */
function moduleCode(scene: string, urls: readonly string[]): string {
  return `const kept = import.meta.hot?.data ?? {};
const listeners = (kept.listeners ??= new Set());
const onChange = (listener) => (listeners.add(listener), () => void listeners.delete(listener));
export default Object.assign((kept.asset ??= { onChange }), { scene: ${JSON.stringify(scene)}, urls: { ${urls.join(', ')} } });
if (import.meta.hot) import.meta.hot.accept((next) => next && listeners.forEach((listener) => listener()));
`;
}

/** The Vite plug-in. It runs none of the project's code. */
export default function kiln(): { readonly name: string } {
  const imported = new Map<string, Imported>();
  const timers = new Map<string, NodeJS.Timeout>();
  let server: ViteDevServer | undefined;

  function refresh(changed: string): void {
    for (const [id, { root, paths }] of imported) {
      const matters = paths ? paths.has(changed) || fileKindOf(changed) === 'sheet' : true;
      const module = matters && isInside(root, changed) && server?.moduleGraph.getModuleById(id);
      if (!module) continue;
      clearTimeout(timers.get(id));
      timers.set(
        id,
        setTimeout(() => void server?.reloadModule(module), SETTLE_MS),
      );
    }
  }

  const plugin: Plugin = {
    name: 'kiln',
    enforce: 'pre',
    configureServer(started) {
      server = started;
      server.watcher.on('all', (_event, path) => refresh(path));
      server.middlewares.use(ROUTE, ({ url = '' }, response, next) => {
        const bytes = [...imported.values()].map(({ served }) => served.get(url.slice(1))).find(Boolean);
        if (bytes) response.setHeader('Content-Type', 'application/octet-stream').end(bytes);
        else next();
      });
    },
    handleHotUpdate: ({ modules }) => (modules.some(({ id }) => imported.has(id ?? '')) ? [] : undefined),
    load(id) {
      if (!/\.scene$/i.test(id)) return undefined;
      const { root, file } = locate(id);
      const game = collectGame(new DiskFiles(root), file);
      const errors = game.problems.filter(({ severity }) => severity === 'error');
      const files = [...game.files].filter(([path]) => fileKindOf(path) !== 'script' && !isPackagePath(path));
      const served = new Map<string, Uint8Array>();
      // An Aseprite file is shipped under its own name with `.png` added.
      const paths = files.flatMap(([path]) =>
        [path, path.replace(/\.png$/, '')].map((name) => join(root, name)),
      );
      imported.set(id, { root, served, paths: errors.length > 0 ? undefined : new Set(paths) });
      server?.watcher.add([...new Set([id, ...paths].map((path) => dirname(path)))]);
      if (errors.length > 0) this.error(errors.map(formatProblem).join('\n'));
      const urls = files.map(([path, source]) => {
        const key = `[${JSON.stringify(path)}]`;
        if (!server) {
          this.addWatchFile(join(root, path));
          return `${key}: import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: basename(path), source })}`;
        }
        const digest = createHash('sha256').update(source).digest('hex');
        served.set(digest, source);
        return `${key}: "${ROUTE}${digest}"`;
      });
      return moduleCode(file, urls);
    },
  };
  return plugin;
}
