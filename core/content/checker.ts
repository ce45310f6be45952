/**
 * The one checker. From a file it follows every reference, and says what is wrong on the way. It runs no code.
 * An export takes the files that it passes. `validate` goes the same way and looks closer at each, so whatever fails
 * an export fails it too. The editor asks the same questions of an open World, in `world-check.ts`.
 */
import { KilnError, toProblem, type Problem } from '../base/problem';
import { documentKindOf, DocumentLocator } from '../document';
import { fileKindOf, folderOf } from '../project';
import { TELLING_KINDS } from './computed-paths';
import { groupFindings, isForBuilder, judge, keyOf, type Finding, type Verdict } from './findings';
import { lineOf, mayNameFile, type Mention } from './mentions';
import type { Project } from './project';
import { PREFAB, roleOf, type FileRole, type Stop } from './roles';
import { Source } from './source';

export interface CheckOptions {
  /**
   * `placed` only looks for the images and prefabs of a document, and of the prefabs that it places.
   * `scene` follows all that one scene needs, and `game` goes on into the scenes that it names.
   * `everything` also checks what each of those files holds.
   */
  readonly depth: 'placed' | 'scene' | 'game' | 'everything';
  /** Takes every file that a computed path could name, even one with no fixed start. Not for what is shipped. */
  readonly generous?: boolean;
  /** Files that need no visit, and so lead nowhere. */
  readonly skip?: (path: string) => boolean;
  /** Hears of each file that is reached. */
  readonly reached?: (path: string, bytes: Uint8Array) => void;
}

export class Checker {
  private readonly visited = new Set<string>();
  private readonly reported = new Set<string>();
  private pending: { path: string; viewer: string }[] = [];

  constructor(
    private readonly project: Project,
    private readonly options: CheckOptions,
  ) {}

  /**
   * The problems of a file and of all that it leads to, less those that this checker has given before.
   * `from` is the document that uses it, if its paths are not looked up from its own folder.
   */
  check(entry: string | Source, from?: string): Problem[] {
    const given = typeof entry === 'string' ? undefined : entry;
    const file = typeof entry === 'string' ? entry : entry.file;
    const { refusal } = this.project;
    const found: Problem[][] = refusal && from === undefined ? [[refusal]] : [];
    this.include(file, from ?? file);
    // An array's iterator sees the files that each visit adds.
    for (const { path, viewer } of this.pending) {
      try {
        found.push(this.visit(path === file && given ? given : this.read(path, path === file), viewer));
      } catch (error) {
        found.push([toProblem(error, { file: path })]);
      }
    }
    this.pending = [];
    return this.news(found.flat());
  }

  /** The problems of the project file and of the component declarations. */
  checkProject(): Problem[] {
    return this.news(this.project.problems);
  }

  private news(problems: readonly Problem[]): Problem[] {
    return problems.filter(({ file, message }) => {
      const key = `${file}\0${message}`;
      return !this.reported.has(key) && this.reported.add(key);
    });
  }

  private include(path: string, from: string): void {
    const viewer = roleOf(path)?.viewer ? path : from;
    if ((this.options.depth === 'scene' && path === viewer) || this.options.skip?.(path)) return;
    // Documents in one folder find every path alike.
    const key = path === viewer ? path : `${folderOf(viewer)}\0${path}`;
    if (!this.visited.has(key)) this.pending.push({ path, viewer });
    this.visited.add(key);
  }

  private read(path: string, named: boolean): Source {
    const bytes = this.project.files.read(path);
    if (!bytes) throw new KilnError(named ? 'missing-file' : 'missing-asset', 'There is no such file.');
    this.options.reached?.(path, bytes);
    return new Source(this.project, path, bytes);
  }

  private visit(source: Source, viewer: string): Problem[] {
    const { depth, generous = false } = this.options;
    const role: FileRole | undefined =
      source.read && !documentKindOf(source.file) ? PREFAB : roleOf(source.file);
    const findings: Finding[] = [];
    const verdicts = new Map<string, Verdict>();
    const stop: Stop = {
      viewer,
      generous,
      thorough: depth === 'everything',
      include: (path) => this.include(path, viewer),
      report: (found) => void findings.push(found),
      follow: (mention) => {
        if (!this.concerns(mention)) return;
        const key = keyOf(mention);
        if (!verdicts.has(key)) verdicts.set(key, this.follow(mention, viewer));
        const { fault } = verdicts.get(key)!;
        if (!fault) return;
        const { line, column } = mention.span ? lineOf(source.text, mention.span.start - 1) : ({} as Problem);
        findings.push({ ...fault, entity: mention.entity?.id, path: mention.path, line, column });
      },
    };
    try {
      if (depth !== 'placed') role?.needs?.(source, stop);
      if (!role?.inert) role?.mentions?.(source, stop.follow, {});
      if (stop.thorough) role?.check?.(source, stop);
    } catch (error) {
      // A document that cannot be expanded fails again in the check, with the cause that is listed already.
      const problem = toProblem(error);
      if (!findings.some(({ code }) => code === problem.code)) findings.push(problem);
    }
    return this.locate(findings, source);
  }

  private concerns(mention: Mention): boolean {
    const { kind, asset, value, path, span } = mention;
    // No game reads an entity's pins and notes. Bare frame names are checked once the prefabs are expanded.
    if (!mayNameFile(mention) || (mention.entity && path![0] === 'editor')) return false;
    if (this.options.depth === 'placed')
      return kind === 'asset' && (asset === 'texture' || asset === 'prefab');
    if (isForBuilder(mention)) return this.options.depth === 'everything';
    // An import is looked up from its script, by the compiler.
    return !span || !/^\.\.?\//.test(value) || TELLING_KINDS.has(fileKindOf(value));
  }

  private follow(mention: Mention, viewer: string): Verdict {
    const verdict = judge(this.project, mention, viewer);
    const { target } = verdict;
    if (!target || isForBuilder(mention)) return verdict;
    if (this.options.depth === 'placed' && mention.asset !== 'prefab') return verdict;
    this.include(target.path, viewer);
    const written =
      target.frame === undefined ? mention.value : mention.value.slice(0, -target.frame.length - 1);
    const companions = roleOf(target.path)?.companions?.(written) ?? [];
    const companion = companions.map((path) => this.project.index.resolve(path, viewer)).find(Boolean);
    if (companion) this.include(companion.path, viewer);
    return verdict;
  }

  /** One line for each distinct fault, at the first entity that has it. */
  private locate(findings: readonly Finding[], { file, content }: Source): Problem[] {
    const locator = new DocumentLocator(content, file);
    return groupFindings(findings).map(({ first: { path, ...problem }, others }) => {
      const { entity, message } = problem;
      const here = { ...problem, file: problem.file ?? file };
      if (here.file !== file) return here;
      if (entity === undefined) return path ? { ...here, ...locator.placeOf(path) } : here;
      const plain = here.line !== undefined || this.options.depth === 'game';
      const named = plain || (others === '' && message.includes(`"${entity}"`));
      return locator.locate(
        named ? here : { ...here, message: `Entity "${entity}"${others}: ${message}` },
        path,
      );
    });
  }
}

/** For commands that go on all the same: warns of missing images and prefabs, and of paths in the wrong letter case. */
export function missingFiles(source: Source, { prefabs = true } = {}): Problem[] {
  const listed = ['wrong-case', 'missing-asset', ...(prefabs ? ['prefab-missing'] : [])];
  return new Checker(source.project, { depth: 'placed' })
    .check(source)
    .filter(({ code = '' }) => listed.includes(code))
    .map((problem) => ({ ...problem, severity: 'warning' }));
}
