import { GREATEST_LOWER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { transform, type Options } from 'sucrase';
import { KilnError, type Place } from '../base/problem';
import { setKey } from '../json/value';

export interface CompiledModule {
  readonly path: string;
  readonly source: string;
  /** The body of a CommonJS module, using `require`, `exports` and `module`. Its lines are the source's. */
  readonly code: string;
  /** The project file behind each import. `kiln` is not among them: whoever runs the code supplies it. */
  readonly imports: Readonly<Record<string, string>>;
}

export interface Program {
  readonly entry: string;
  /** The entry first, then everything it imports, however indirectly. */
  readonly modules: readonly CompiledModule[];
}

/** The text of a project file, or undefined if there is none. */
export type ReadScript = (path: string) => string | undefined;

interface Translation {
  readonly source: string;
  readonly code: string;
  readonly requests: readonly { readonly specifier: string; readonly line: number }[];
}

const API_MODULE = 'kiln';
const SCRIPT_FILE = /\.(ts|js|json)$/i;

export function isScriptPath(path: string): boolean {
  return SCRIPT_FILE.test(path);
}

/** Turns a script and the project files it imports into plain JavaScript. It runs none of them. */
export class ScriptCompiler {
  private readonly translations = new Map<string, Translation>();

  constructor(private readonly read: ReadScript) {}

  /** Adds to `consulted` every path whose appearance or change could alter the result, also on failure. */
  compile(entry: string, consulted = new Set<string>()): Program {
    const sources = new Map<string, string>();
    const exists = (path: string): boolean => {
      consulted.add(path);
      const source = sources.get(path) ?? this.read(path);
      if (source !== undefined) sources.set(path, source);
      return source !== undefined;
    };
    if (!isScriptPath(entry)) throw new KilnError('bad-script', `"${entry}" is not a .ts or .js file.`);
    if (!exists(entry)) throw new KilnError('missing-script', `The script "${entry}" does not exist.`);

    const modules: CompiledModule[] = [];
    // Resolving an import adds to `sources`, and a Map's iterator sees what is added.
    for (const [path, source] of sources) {
      const { code, requests } = this.translate(path, source);
      const imports: Record<string, string> = {};
      for (const { specifier, line } of requests) {
        if (specifier === API_MODULE) continue;
        setKey(imports, specifier, resolveImport(specifier, path, line, exists));
      }
      modules.push({ path, source, code, imports });
    }
    return { entry, modules };
  }

  private translate(path: string, source: string): Translation {
    const known = this.translations.get(path);
    if (known?.source === source) return known;
    const translation = isJsonPath(path) ? translateJson(path, source) : translateScript(path, source);
    this.translations.set(path, translation);
    return translation;
  }
}

const traceMaps = new WeakMap<CompiledModule, TraceMap>();

/** Where a place in a module's `code` is in its source. Lines and columns count from 1. */
export function originalPlace(
  module: CompiledModule,
  line: number,
  column = 1,
): Required<Omit<Place, 'entity'>> {
  if (isJsonPath(module.path) || line < 1) return { file: module.path, line: 1, column: 1 };
  let map = traceMaps.get(module);
  if (!map) {
    const options = { ...optionsFor(module.path), sourceMapOptions: { compiledFilename: module.path } };
    const { mappings } = transform(module.source, options).sourceMap!;
    map = new TraceMap({ version: 3, sources: ['source'], names: [], mappings });
    traceMaps.set(module, map);
  }
  const found = originalPositionFor(map, {
    line,
    column: Math.max(0, column - 1),
    bias: GREATEST_LOWER_BOUND,
  });
  return { file: module.path, line, column: (found.column ?? 0) + 1 };
}

function isJsonPath(path: string): boolean {
  return /\.json$/i.test(path);
}

function optionsFor(path: string): Options {
  const transforms: Options['transforms'] = /\.ts$/i.test(path) ? ['typescript', 'imports'] : ['imports'];
  return { transforms, disableESTransforms: true, filePath: path };
}

function translateScript(path: string, source: string): Translation {
  try {
    let { code } = transform(source, optionsFor(path));
    // With the author's own uses of the word masked, each `require` that is left stands for an import.
    const masked = source.replaceAll('require(', 'requirE(');
    const scanned = masked === source ? code : transform(masked, optionsFor(path)).code;
    const requests = scanned.split('\n').flatMap((text, index) =>
      Array.from(text.matchAll(/\brequire\((['"])(.*?)\1\)/g), ([call, , written]) => {
        const specifier = unescaped(written);
        // Sucrase puts the path between single quotes as it was written, whatever it holds.
        if (written.includes("'"))
          code = code.replaceAll(call, () => `require(${JSON.stringify(specifier)})`);
        return { specifier, line: index + 1 };
      }),
    );
    return { source, code, requests };
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    const cause = message.replace(`Error transforming ${path}: `, '').replace(/ \(\d+:\d+\)$/, '');
    throw new KilnError('syntax-error', `Syntax error: ${cause}`, { file: path, ...lineAndColumn(loc) });
  }
}

/** The value of the text between a string's quotes. */
function unescaped(written: string): string {
  return written.replace(/\\(u[\da-f]{4}|.)/gi, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : escape,
  );
}

function lineAndColumn(loc: { line: number; column: number } | undefined): Place {
  return { line: loc?.line ?? 1, column: loc?.column ?? 1 };
}

function translateJson(path: string, source: string): Translation {
  try {
    JSON.parse(source);
  } catch (error) {
    const { message } = error as Error;
    const lines = source.slice(0, Number(/position (\d+)/.exec(message)?.[1] ?? 0)).split('\n');
    const place = { file: path, line: lines.length, column: lines[lines.length - 1].length + 1 };
    throw new KilnError('syntax-error', `This is not valid JSON: ${message}`, place);
  }
  return { source, code: `module.exports = JSON.parse(${JSON.stringify(source)});`, requests: [] };
}

/** The project file that an import in `file` stands for, if there is one. */
export function findImport(
  specifier: string,
  file: string,
  exists: (path: string) => boolean,
): string | undefined {
  try {
    return resolveImport(specifier, file, 1, exists);
  } catch (error) {
    if (error instanceof KilnError) return undefined;
    throw error;
  }
}

function resolveImport(
  specifier: string,
  file: string,
  line: number,
  exists: (path: string) => boolean,
): string {
  const refuse = (code: string, cause: string): KilnError =>
    new KilnError(code, `Cannot import "${specifier}": ${cause}`, { file, line, column: 1 });
  const outside = 'it lies outside the project.';
  if (/^([/\\]|[a-z]:[/\\]|file:)/i.test(specifier)) throw refuse('import-outside-project', outside);
  if (!/^\.\.?(\/|$)/.test(specifier)) {
    throw refuse(
      'import-package',
      `a script imports "${API_MODULE}" and project files (./name), not packages.`,
    );
  }
  const segments = file.split('/').slice(0, -1);
  for (const segment of specifier.split(/[/\\]/)) {
    if (segment === '..' && segments.pop() === undefined) throw refuse('import-outside-project', outside);
    if (segment !== '..' && segment !== '.' && segment !== '') segments.push(segment);
  }
  const base = segments.join('/');
  const index = [...segments, 'index'].join('/');
  const candidates = isScriptPath(base)
    ? [base, base.replace(/\.js$/, '.ts')]
    : [`${base}.ts`, `${base}.js`, `${base}.json`, `${index}.ts`, `${index}.js`];
  const found = candidates.find(exists);
  if (found === undefined) throw refuse('import-missing', 'the project has no such .ts, .js or .json file.');
  return found;
}
