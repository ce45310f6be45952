import { toProblem, type Place, type Problem } from '../base/problem';
import { ScriptCompiler } from '../build/compile';
import { stringLiterals } from '../build/syntax';
import { COMPONENTS_FILE, readDeclaredComponents, type ComponentRegistry } from '../components';
import { DocumentLocator, readDocument } from '../document';
import { compareUtf8, decodeText } from '../json/text';
import { prefabProblems, projectLibrary } from '../prefab';
import { extensionOf, FileIndex, fileKindOf, isBuiltInAsset, type ProjectFiles } from '../project';
import { sheetPathsOf } from '../sheet';
import { computedPaths, referencesFitting, TELLING_KINDS, type ComputedPath } from './computed-paths';
import { documentMentions, quotedMentions, tileSetMentions, type Mention } from './mentions';

/** A scene with all that it needs. */
export interface GameFiles {
  readonly scene: string;
  /** By project path, in a fixed order. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** With any error among them, the files are incomplete. */
  readonly problems: readonly Problem[];
}

/** Asset paths are looked up from the scene being played, also those written in its prefabs and scripts. */
interface Visit {
  readonly path: string;
  readonly scene: string;
}

const NOUNS: Readonly<Record<string, string>> = {
  prefab: 'prefab',
  scene: 'scene',
  image: 'image',
  script: 'script',
  tileset: 'tile set',
};

export interface CollectOptions {
  readonly index?: FileIndex;
  /** Takes every file that a computed path could name, even one with no fixed start. Not for what is shipped. */
  readonly generous?: boolean;
}

/** Follows every reference from a scene. It runs no code. */
export function collectGame(
  project: ProjectFiles,
  scene: string,
  { index = new FileIndex(project.list()), generous = false }: CollectOptions = {},
): GameFiles {
  return new Collector(project, index, generous).collect(scene);
}

class Collector {
  private readonly files = new Map<string, Uint8Array>();
  private readonly problems = new Map<string, Problem>();
  private readonly visits = new Map<string, Visit>();
  private readonly locators = new Map<string, DocumentLocator>();
  private readonly registry: ComponentRegistry;
  private readonly compiler: ScriptCompiler;

  constructor(
    private readonly project: ProjectFiles,
    private readonly index: FileIndex,
    private readonly generous: boolean,
  ) {
    this.registry = readDeclaredComponents(project.read(COMPONENTS_FILE)).registry;
    this.compiler = new ScriptCompiler((path) => {
      const bytes = index.has(path) ? project.read(path) : undefined;
      return bytes && decodeText(bytes);
    });
  }

  collect(scene: string): GameFiles {
    this.include(scene, scene);
    // A Map's iterator sees the visits that each visit adds.
    for (const visit of this.visits.values()) {
      try {
        this.visit(visit);
      } catch (error) {
        this.report(toProblem(error, { file: visit.path }));
      }
    }
    const files = new Map([...this.files].sort(([a], [b]) => compareUtf8(a, b)));
    return { scene, files, problems: [...this.problems.values()] };
  }

  private include(path: string, from: string): void {
    const scene = fileKindOf(path) === 'scene' ? path : from;
    this.visits.set(`${scene}\0${path}`, { path, scene });
  }

  private visit({ path, scene }: Visit): void {
    const bytes = this.files.get(path) ?? this.project.read(path);
    if (!bytes)
      return this.report({ severity: 'error', code: 'missing-asset', message: `"${path}" is missing.` });
    this.files.set(path, bytes);
    const seen = new Set<string>();
    for (const mention of this.mentionsIn({ path, scene }, bytes)) {
      const key = `${mention.certainty} ${mention.value}`;
      if (!seen.has(key)) this.follow(mention, scene);
      seen.add(key);
    }
  }

  private mentionsIn({ path, scene }: Visit, bytes: Uint8Array): Iterable<Mention> {
    const kind = fileKindOf(path);
    if (kind === 'tileset') return tileSetMentions(bytes, path);
    if (kind === 'script') return this.scriptMentions(path, scene, decodeText(bytes));
    if (extensionOf(path) === '.decay') return quotedMentions(decodeText(bytes), path);
    if (kind !== 'scene' && kind !== 'prefab') return [];

    const { document } = readDocument(bytes, { file: path });
    this.locators.set(path, new DocumentLocator(bytes, path));
    if (path === scene) {
      // Loops and deep nesting show only on expansion. Missing and broken files are met on the way.
      for (const problem of prefabProblems(document, projectLibrary(this.project, this.index, scene))) {
        if (problem.severity === 'error' && problem.code !== 'prefab-missing')
          this.report({ file: path, ...problem });
      }
    }
    return documentMentions(document, path, this.registry);
  }

  private scriptMentions(path: string, scene: string, text: string): Mention[] {
    for (const module of this.compiler.compile(path).modules) this.include(module.path, scene);
    const computed = computedPaths(path, text).flatMap((found) => this.computedMentions(found, scene));
    const literal = stringLiterals(path, text)
      .filter(({ value }) => !/^\.\.?\//.test(value) || TELLING_KINDS.has(fileKindOf(value)))
      .map(({ value, partial, line, column }): Mention => ({
        value,
        certainty: partial ? 'piece' : 'maybe',
        place: { file: path, line, column },
      }));
    return [...literal, ...computed];
  }

  private computedMentions(computed: ComputedPath, scene: string): Mention[] {
    const { pieces, place } = computed;
    const shown = pieces.join('*');
    const references = referencesFitting(computed, this.index, scene);
    if (references.length === 0) {
      this.warn('computed-path', `No file fits the computed path "${shown}".`, place);
    } else if (pieces[0] === '') {
      const advice = 'Begin it with a folder or a name, or write the paths out in full.';
      const message = `The computed path "${shown}" could be any such file, so an export will not follow it. ${advice}`;
      this.warn('computed-path', message, place);
      if (!this.generous) return [];
    }
    return references.map((value) => ({ value, certainty: 'maybe', place }));
  }

  private follow({ value, certainty, place }: Mention, scene: string): void {
    if (isBuiltInAsset(value) || (certainty !== 'asset' && !/\.\w+(#|$)/.test(value))) return;
    const found = this.index.resolveTexture(value, scene);
    const name = fileKindOf(value) === 'other' ? value.replace(/#[^#]*$/, '') : value;
    const kind = fileKindOf(found?.path ?? name);
    if (found) {
      this.include(found.path, scene);
      if (kind === 'image')
        this.includeSheet(found.frame === undefined ? value : value.slice(0, -found.frame.length - 1), scene);
      if (found.wrongCase) this.warn('wrong-case', `"${name}" is spelt "${found.path}" on disk.`, place);
    } else if (
      certainty === 'asset' ||
      (certainty === 'maybe' && TELLING_KINDS.has(kind) && extensionOf(name) !== '' && !name.includes(':'))
    ) {
      const message = `The ${NOUNS[kind] ?? 'file'} "${name}" is missing.`;
      this.report({ severity: 'error', code: 'missing-asset', message, ...place });
    }
  }

  private includeSheet(image: string, scene: string): void {
    const sheet = sheetPathsOf(image)
      .map((path) => this.index.resolve(path, scene))
      .find(Boolean);
    if (sheet) this.include(sheet.path, scene);
  }

  private warn(code: string, message: string, place: Place): void {
    this.report({ severity: 'warning', code, message, ...place });
  }

  private report(problem: Problem): void {
    const key = [problem.file, problem.message].join('\0');
    if (!this.problems.has(key))
      this.problems.set(key, this.locators.get(problem.file ?? '')?.locate(problem) ?? problem);
  }
}
