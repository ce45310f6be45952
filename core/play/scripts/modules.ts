import { KilnError, toProblem, type Problem } from '../../base/problem';
import { originalPlace, type CompiledModule, type ScriptCompiler } from '../../build/compile';
import { getKey } from '../../json/value';
import * as kiln from './kiln';
import { isScript, type ScriptDefinition } from './script';

type ModuleFunction = (require: (specifier: string) => unknown, exports: object, module: object) => void;

/** The code starts on the wrapper's own line, so its lines stay the source's. */
const WRAPPER = '(function (require, exports, module) {';
const STACK_FRAME = /kiln-script:\/\/\/(\S+?):(\d+):(\d+)/;

/** Compiles and runs script files in this realm, each once, and finds where their errors came from. */
export class ScriptModules {
  private readonly compiled = new Map<string, CompiledModule>();
  private readonly running = new Map<string, { exports: Record<string, unknown> }>();

  constructor(
    private readonly compiler: ScriptCompiler,
    private readonly busy: <T>(work: () => T) => T,
  ) {}

  /** Whether a script has imported this file. */
  uses(path: string): boolean {
    return this.compiled.has(path);
  }

  load(path: string): ScriptDefinition {
    if (!this.compiled.has(path)) {
      for (const module of this.busy(() => this.compiler.compile(path)).modules)
        this.compiled.set(module.path, module);
    }
    const definition = this.run(path).default;
    if (isScript(definition)) return definition;
    throw new KilnError('not-a-script', 'A gameplay script must have `export default defineScript({ … })`.', {
      file: path,
      line: 1,
    });
  }

  /** Places an error at the innermost line of script that it passed through, or else in `file`. */
  describe(error: unknown, file: string | undefined): Problem {
    const problem = { ...toProblem(error, { file }), code: 'script-error' };
    if (problem.line !== undefined) return problem;
    const frame = error instanceof Error ? STACK_FRAME.exec(error.stack ?? '') : null;
    const module = frame && this.compiled.get(decodeURIComponent(frame[1]));
    if (!frame || !module) return problem;
    const [line, column] = [Number(frame[2]), Number(frame[3])];
    return { ...problem, ...originalPlace(module, line, line === 1 ? column - WRAPPER.length : column) };
  }

  private run(path: string): Record<string, unknown> {
    const known = this.running.get(path);
    if (known) return known.exports;
    const { code, imports, bytes } = this.compiled.get(path)!;
    const module = { exports: {}, bytes };
    const require = (specifier: string): unknown => {
      const imported = getKey(imports, specifier);
      if (imported !== undefined) return this.run(imported);
      if (specifier === 'kiln') return { ...kiln };
      throw new Error(`Cannot import "${specifier}": write an import statement for a project file.`);
    };
    // Entered first, so that files which import each other see what is there so far.
    this.running.set(path, module);
    try {
      // A quote would void the whole sourceURL.
      const url = `kiln-script:///${encodeURIComponent(path).replaceAll("'", '%27')}`;
      const body = globalThis.eval(`${WRAPPER}${code}\n})\n//# sourceURL=${url}`) as ModuleFunction;
      body(require, module.exports, module);
    } catch (error) {
      this.running.delete(path);
      throw error;
    }
    return module.exports;
  }
}
