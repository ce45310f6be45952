/**
 * A program is a script and all that it imports: other scripts, data files and packages, each turned into a CommonJS
 * module. Compiling runs nothing, and notes every path that it looked at, found or not. Those are the program's inputs.
 */
import { KilnError, type Place } from '../base/problem';
import { decodeText } from '../json/text';
import { setKey } from '../json/value';
import { fileKindOf, folderOf, isPackagePath, joinPath, normalisePath } from '../project';
import type { FileIndex, ProjectFiles } from '../project';
import { isDataPath, translateData } from './modules/data';
import { packageTypes, type PackageTypes } from './modules/package-types';
import { findInPackages, findPackage, isBareName, isNodeModule } from './modules/packages';
import { packageNameOf, type PackageFiles } from './modules/packages';
import { columnFinder, translateCode, type Translation } from './modules/translate';

export interface CompiledModule {
  readonly path: string;
  readonly source: string;
  /** The body of a CommonJS module, using `require`, `exports` and `module`. Its lines are the source's. */
  readonly code: string;
  /** What the code finds as `module.bytes`. */
  readonly bytes?: Uint8Array;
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

/** Where data files and packages are read from. */
export interface ImportedFiles {
  readonly files: Pick<ProjectFiles, 'read' | 'otherNamesOf'>;
  readonly index: Pick<FileIndex, 'has'>;
}

/** Data files are bytes, and all others text. */
type Content = string | Uint8Array | undefined;

const API_MODULE = 'kiln';
const SCRIPT_FILE = /\.(ts|js|json|rules)$/i;

export function isScriptPath(path: string): boolean {
  return SCRIPT_FILE.test(path);
}

/** Code that the project's authors wrote, as opposed to data and packages. */
export function isOwnCode(path: string): boolean {
  return fileKindOf(path) === 'script' && !isPackagePath(path);
}

/** Turns a script and the project files it imports into plain JavaScript. It runs none of them. */
export class ScriptCompiler {
  private readonly translations = new Map<string, { content: Content; result: Translation | KilnError }>();
  private readonly programs = new Map<string, { program: Program; seen: Map<string, Content> }>();
  /** Data files and packages, which are read once until `forget` names them. */
  private readonly kept = new Map<string, Content>();

  constructor(
    private readonly read: ReadScript,
    private readonly imported?: ImportedFiles,
  ) {}

  /** For files as they are saved. */
  static over(imported: ImportedFiles): ScriptCompiler {
    return new ScriptCompiler((path) => {
      const bytes = imported.index.has(path) ? imported.files.read(path) : undefined;
      return bytes && decodeText(bytes, path);
    }, imported);
  }

  /** One that reads other text for some scripts. */
  withTexts(read: ReadScript): ScriptCompiler {
    return new ScriptCompiler((path) => read(path) ?? this.read(path), this.imported);
  }

  /** These files have changed. */
  forget(paths: Iterable<string>): void {
    for (const path of paths) this.kept.delete(path);
  }

  /** Adds to `consulted` every path whose appearance or change could alter the result, also on failure. */
  compile(entry: string, consulted = new Set<string>()): Program {
    const known = this.programs.get(entry);
    let seen = known?.seen ?? new Map<string, Content>();
    try {
      if (known && this.isUnchanged(seen)) return known.program;
      const program = this.link(entry, (seen = new Map()));
      this.programs.set(entry, { program, seen });
      return program;
    } finally {
      for (const path of seen.keys()) consulted.add(path);
    }
  }

  /** The declarations of the packages that these scripts import. */
  typesFor(scripts: ReadonlyMap<string, string>): PackageTypes {
    return packageTypes(
      scripts,
      this.packageFiles((path) => this.load(path)),
    );
  }

  private isUnchanged(seen: ReadonlyMap<string, Content>): boolean {
    try {
      return [...seen].every(([path, content]) => this.load(path) === content);
    } catch {
      // Linking meets the same refusal, and knows which import it belongs to.
      return false;
    }
  }

  private link(entry: string, seen: Map<string, Content>): Program {
    const look = (path: string): Content => {
      // Noted first, since reading may throw.
      if (!seen.has(path)) seen.set(path, undefined).set(path, this.load(path));
      return seen.get(path);
    };
    if (!isScriptPath(entry)) throw new KilnError('bad-script', `"${entry}" is not a .ts or .js file.`);
    if (look(entry) === undefined)
      throw new KilnError('missing-script', `The script "${entry}" does not exist.`);

    // Rules run natively, so there is nothing to translate.
    if (fileKindOf(entry) === 'rules')
      return { entry, modules: [{ path: entry, source: look(entry) as string, code: '', imports: {} }] };

    const packages = this.packageFiles(look);
    const modules: CompiledModule[] = [];
    const reached = new Set([entry]);
    // A Set's iterator sees what is added.
    for (const path of reached) {
      const { requests, ...translation } = this.translate(path, look(path)!);
      const imports: Record<string, string> = {};
      for (const { specifier, line } of requests) {
        if (specifier === API_MODULE) continue;
        // A package may try for what is not there and do without, so it fails only when it runs.
        const found = isPackagePath(path)
          ? findInPackages(specifier, path, packages)
          : resolveImport(specifier, path, line, (other) => look(other) !== undefined, packages);
        if (found === undefined) continue;
        setKey(imports, specifier, found);
        reached.add(found);
      }
      modules.push({ path, ...translation, imports });
    }
    return { entry, modules };
  }

  private packageFiles(load: (path: string) => Content): PackageFiles {
    return {
      text: (path) => (isDataPath(path) ? undefined : (load(path) as string | undefined)),
      otherNamesOf: (path) => this.imported?.files.otherNamesOf?.(path) ?? [],
    };
  }

  private load(path: string): Content {
    if (!isPackagePath(path) && !isDataPath(path)) return this.read(path);
    if (!this.kept.has(path)) {
      const isListed = isPackagePath(path) || this.imported?.index.has(path);
      const bytes = isListed ? this.imported?.files.read(path) : undefined;
      this.kept.set(path, bytes && !isDataPath(path) ? decodeText(bytes, path) : bytes);
    }
    return this.kept.get(path);
  }

  private translate(path: string, content: string | Uint8Array): Translation {
    let known = this.translations.get(path);
    if (known?.content !== content) {
      try {
        const result =
          typeof content === 'string' ? translateCode(path, content) : translateData(path, content);
        known = { content, result };
      } catch (error) {
        if (!(error instanceof KilnError)) throw error;
        known = { content, result: error };
      }
      this.translations.set(path, known);
    }
    if (known.result instanceof KilnError) throw known.result;
    return known.result;
  }
}

const columnFinders = new WeakMap<CompiledModule, ReturnType<typeof columnFinder>>();

/** Where a place in a module's `code` is in its source. Lines and columns count from 1. */
export function originalPlace(
  module: CompiledModule,
  line: number,
  column = 1,
): Required<Omit<Place, 'entity'>> {
  const { path: file, source } = module;
  if (isPackagePath(file)) return { file, line: Math.max(1, line), column };
  if (!isOwnCode(file) || line < 1) return { file, line: 1, column: 1 };
  if (!columnFinders.has(module)) columnFinders.set(module, columnFinder(file, source));
  return { file, line, column: columnFinders.get(module)!(line, column) };
}

/** The project file that an import in `file` stands for, if there is one. */
export function findImport(
  specifier: string,
  file: string,
  exists: (path: string) => boolean,
): string | undefined {
  try {
    return resolveImport(specifier, file, 1, exists, { text: () => undefined, otherNamesOf: () => [] });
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
  packages: PackageFiles,
): string {
  const refuse = (code: string, cause: string): KilnError =>
    new KilnError(code, `Cannot import "${specifier}": ${cause}`, { file, line, column: 1 });
  const outside = (): KilnError => refuse('import-outside-project', 'it lies outside the project.');
  try {
    if (isBareName(specifier)) {
      const found = findInPackages(specifier, file, packages);
      if (found !== undefined) return found;
      throw refuse('import-package', whyNoPackage(specifier, file, packages));
    }
    const base = /^\.\.?([/\\]|$)/.test(specifier)
      ? normalisePath(joinPath(folderOf(file), specifier))
      : undefined;
    if (base === undefined) throw outside();
    const index = joinPath(base, 'index');
    // A script such as `rooms.txt.ts` comes before the data file `rooms.txt`.
    const candidates = isScriptPath(base)
      ? [base, base.replace(/\.js$/, '.ts')]
      : [`${base}.ts`, `${base}.js`, `${base}.json`, `${index}.ts`, `${index}.js`];
    const found = [...candidates, ...(isDataPath(base) ? [base] : [])].find(exists);
    if (found !== undefined) return found;
    throw refuse(
      'import-missing',
      'the project has no such .ts, .js, .json, .csv, .txt, .png or .sheet file.',
    );
  } catch (error) {
    // A link leads there.
    throw error instanceof KilnError && error.code === 'outside-project' ? outside() : error;
  }
}

function whyNoPackage(specifier: string, file: string, packages: PackageFiles): string {
  const name = packageNameOf(specifier);
  if (findPackage(name, file, packages))
    return `the package "${name}" has no such entry, or has one only for Node or a browser.`;
  if (isNodeModule(specifier)) return 'it is part of Node, and scripts run without Node.';
  return `the project's node_modules has no "${name}". Run "npm install ${name}" in its folder, or write ./ before a file's name.`;
}
