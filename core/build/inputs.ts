import { KilnError } from '../base/problem';
import { BUILD_LIMITS } from '../components/definitions/kiln-builder';
import { getPath, isJsonObject, numberOf, type Json } from '../json/value';
import { stringifyJson } from '../json/stringify';
import { fileKindOf, isPackagePath } from '../project';
import { readRules, writeRules } from '../rules';
import { isScriptPath, type CompiledModule, type Program, type ScriptCompiler } from './compile';
import { digest } from './keys';
import { withoutEntities } from './rule-layers/layer';
import type { RulesFile } from './rule-layers/run';
import type { BuildLimits } from './sandbox';
import { essenceOf } from './syntax';

/** Everything that decides what a builder's code does. */
export interface BuildInputs {
  /** As the component names it. */
  readonly source: string;
  readonly program: Program;
  /** Of a rule layer, which runs these and no code. */
  readonly rules?: RulesFile;
  /** JSON text. */
  readonly params: string;
  readonly seed: string;
  readonly limits: BuildLimits;
  /** Saved with the output. Comments, layout, file names and limits have no part in it. */
  readonly hash: string;
  /** Equal for two runs that give the same answer down to the line numbers. */
  readonly runKey: string;
  /** Asks for no records, but for the stack of every call. */
  readonly trace?: boolean;
}

interface Digests {
  readonly exact: string;
  readonly essence: string;
  readonly rules?: RulesFile;
}

/** Reads the inputs of the builders of one document. */
export class InputReader {
  private readonly digests = new Map<string, Digests & { source: string }>();

  constructor(
    private readonly compiler: ScriptCompiler,
    private readonly resolve: (source: string) => string | undefined,
  ) {}

  /** The project file that a `kiln.builder` payload names, if there is one. */
  scriptOf(payload: Json | undefined): string | undefined {
    const source = getPath(payload, ['source']);
    return typeof source === 'string' ? this.resolve(source) : undefined;
  }

  /** Compiles but runs nothing. `consulted` collects the files that matter, also when this throws. */
  read(payload: Json | undefined, consulted?: Set<string>): BuildInputs {
    const source = getPath(payload, ['source']);
    if (typeof source !== 'string' || source === '') {
      throw new KilnError('no-source', 'This builder has no script yet. Choose one as its source.');
    }
    const entry = this.resolve(source);
    if (entry === undefined)
      throw new KilnError('missing-script', `The builder "${source}" is not in the project.`);
    const program = this.compiler.compile(entry, consulted);
    const given = getPath(payload, ['params']);
    const params = JSON.stringify(isJsonObject(given) ? given : {}, sortKeys);
    const seed = stringifyJson(getPath(payload, ['seed']) ?? 0).replace(/\.0$/, '');
    const limit = (name: keyof typeof BUILD_LIMITS): number => {
      const { default: usual, min, max } = BUILD_LIMITS[name];
      return Math.min(max, Math.max(min, numberOf(getPath(payload, ['limits', name])) ?? usual));
    };
    const limits = { seconds: limit('seconds'), memoryMb: limit('memory_mb'), entities: limit('entities') };
    const digests = program.modules.map((module) => this.digestsOf(module));
    const settings = digests[0].rules ? withoutEntities(params) : params;
    const hash = digest([...digests.map(({ essence }) => essence), settings, seed].join('\n'));
    const runKey = [
      source,
      hash,
      params,
      ...digests.map(({ exact }) => exact),
      ...Object.values(limits),
    ].join('\n');
    return { source, program, rules: digests[0].rules, params, seed, limits, hash, runKey };
  }

  private digestsOf({ path, source }: CompiledModule): Digests {
    let known = this.digests.get(path);
    if (known?.source !== source) {
      const isWritten = isScriptPath(path) && !isPackagePath(path);
      const rules =
        fileKindOf(path) === 'rules' ? { path, text: source, rules: readRules(source, path) } : undefined;
      const essence = rules
        ? writeRules(rules.rules)
        : isWritten
          ? essenceOf(path, source)
          : source.replaceAll('\r\n', '\n');
      known = { source, rules, exact: digest(`${path}\n${source}`), essence: digest(essence) };
      this.digests.set(path, known);
    }
    return known;
  }
}

/** A file sorts keys and the editor appends them; the builder must not be able to tell. */
export function sortKeys(_key: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
