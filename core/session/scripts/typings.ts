import scriptApi from '../../../resources/script-api.json';
import { DATA_TYPINGS } from '../../build/modules/data';
import { payloadTypes, type ComponentRegistry } from '../../components';
import { encodeText } from '../../json/text';
import { fileKindOf, type FileKind, type FileWrite } from '../../project';

export const TYPINGS_FILE = 'kiln.d.ts';
export const TYPINGS_MARK = '// Written by Kiln';
const TSCONFIG_FILE = 'tsconfig.json';

/** A union of more paths than this slows completion down more than it helps. */
const MAX_PATHS = 5000;

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    lib: ['ES2023'],
    types: [],
    module: 'ESNext',
    moduleResolution: 'Bundler',
    strict: true,
    allowJs: true,
    resolveJsonModule: true,
    allowImportingTsExtensions: true,
    isolatedModules: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['**/*.ts'],
};

/** The text of `kiln.d.ts` for a project with these files and components. */
export function projectTypings(paths: Iterable<string>, registry: ComponentRegistry): string {
  const all = [...paths].sort();
  const union = (kind: FileKind): string =>
    all
      .filter((path) => fileKindOf(path) === kind && !path.endsWith('.d.ts'))
      .slice(0, MAX_PATHS)
      .map((path) => `\n    | ${JSON.stringify(path)}`)
      .join('') + '\n    | (string & {})';
  const assetTypes: Record<string, string> = {
    texture: 'ImagePath',
    prefab: 'PrefabPath',
    script: 'ScriptPath',
  };
  const payloads = payloadTypes(registry.all, { assetType: (kind) => assetTypes[kind] ?? 'string' });
  return `${TYPINGS_MARK} (Tools > Write Script Typings). Changes made here are lost when it is written again.

declare module "kiln" {
  /** A prefab of the project. */
  export type PrefabPath =${union('prefab')};
  /** An image of the project. Add \`#name\` for one sprite of its sheet. */
  export type ImagePath =${union('image')};
  /** A script of the project. */
  export type ScriptPath =${union('script')};

  /** Not checked: a script knows better than Kiln what it stored. */
  type Untyped = any;

${[payloads, ...scriptApi].join('\n').replace(/^(?=.)/gm, '  ')}
}

type KilnConsole = import("kiln").ScriptConsole;
interface Console extends KilnConsole {}
declare var console: Console;

${DATA_TYPINGS}
`;
}

/** What lets another editor complete and check a project's scripts. A `tsconfig.json` that exists is kept. */
export function typingsFiles(paths: ReadonlySet<string>, registry: ComponentRegistry): FileWrite[] {
  const typings = { path: TYPINGS_FILE, content: [encodeText(projectTypings(paths, registry))] };
  const tsconfig = { path: TSCONFIG_FILE, content: [encodeText(`${JSON.stringify(TSCONFIG, null, 2)}\n`)] };
  return paths.has(TSCONFIG_FILE) ? [typings] : [typings, tsconfig];
}
