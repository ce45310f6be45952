import type { Plugin } from 'vite';
import { fromRoot } from '../root';

/** Large modules that most runs never call, with the functions that Kiln takes from each. */
const LAZY = [
  { name: 'babel', source: '@babel/parser', functions: ['parse'] },
  { name: 'sucrase', source: 'sucrase', functions: ['transform'] },
  { name: 'png', source: fromRoot('core/sheet/png.ts'), functions: ['decodePng', 'encodePng'] },
  { name: 'xml', source: fromRoot('core/import/tiled/xml.ts'), functions: ['parseXml'] },
];
const STAND_IN = '\0lazy:';
const CHUNK = '\0lazy-chunk:';

/**
 * Loading those modules takes as long as the rest of a command's start. Their callers cannot wait for an `import()`,
 * so each gets a chunk of its own, which is required when one of its functions is first called.
 */
export function lazyModules(): Plugin {
  const names = new Map<string, string>();
  return {
    name: 'lazy-modules',
    enforce: 'pre',
    async buildStart() {
      for (const { name, source } of LAZY) {
        names.set((await this.resolve(source, CHUNK + name))!.id, name);
        this.emitFile({
          type: 'chunk',
          id: CHUNK + name,
          fileName: `${name}.js`,
          preserveSignature: 'strict',
        });
      }
    },
    resolveId: {
      filter: {
        id: new RegExp(`lazy-chunk:|^@babel/parser$|(^|/)(${LAZY.map(({ name }) => name).join('|')})$`),
      },
      async handler(source, importer) {
        if (source.startsWith(CHUNK)) return source;
        if (importer?.startsWith(CHUNK)) return undefined;
        const name = names.get((await this.resolve(source, importer))?.id ?? '');
        return name && STAND_IN + name;
      },
    },
    load: {
      filter: { id: /\0lazy/ },
      handler(id) {
        const { name, source, functions } = LAZY.find((lazy) => id.endsWith(`:${lazy.name}`))!;
        if (id.startsWith(CHUNK)) return `export { ${functions.join()} } from ${JSON.stringify(source)};`;
        return `import { createRequire } from 'node:module';
          let loaded;
          const load = () => (loaded ??= createRequire(import.meta.url)('./${name}.js'));
          ${functions.map((fn) => `export const ${fn} = (...args) => load().${fn}(...args);`).join('\n')}`;
      },
    },
  };
}
