import type { Problem } from '../../base/problem';
import { Checker, roleOf, WorldCheck, type Project } from '../../content';
import { fileKindOf } from '../../project';
import type { FileBatch } from '../hooks';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';

/** Few enough that an edit which arrives meanwhile is not kept waiting. */
const ENTITIES_PER_TURN = 2000;
const QUIET_MS = 120;

/** Lists invalid payloads, missing assets and dangling references, in spare moments and only for a window. */
export class PayloadProblems {
  /** A document that is not here has yet to be checked from the start. */
  private readonly checks = new Map<OpenDocument, WorldCheck>();
  /** By document and file: what is wrong inside a script, or another file that a payload names. */
  private readonly inner = new Map<string, readonly Problem[]>();
  private fileCount = 0;
  /** Entities have come or gone, which references from other scenes may name. */
  private idsChanged = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    const { hooks } = workspace;
    workspace.setProblems('project', project.problems);
    hooks.changed.on((document, changes) => {
      this.checks.get(document)?.note(changes);
      this.idsChanged ||= changes.some(({ before, after }) => before?.id !== after?.id);
    });
    hooks.closed.on((document) => {
      this.checks.delete(document);
      this.idsChanged = true;
      this.schedule(QUIET_MS);
      workspace.setProblems(`payloads:${document.id}`, []);
    });
    for (const hook of [hooks.opened, hooks.settled, hooks.changed]) hook.on(() => this.schedule(QUIET_MS));
    hooks.disposed.on(() => clearTimeout(this.timer));
  }

  filesChanged({ paths }: FileBatch): void {
    const { index } = this.project;
    // Saving a scene is the commonest change, and alters nothing inside other files.
    const onlyScenes = [...paths].every((path) => index.has(path) && roleOf(path)?.viewer);
    if (!onlyScenes || index.paths.size !== this.fileCount) this.inner.clear();
    this.workspace.setProblems('project', this.project.problems);
    for (const [document, check] of this.checks) if (check.outdated) this.checks.delete(document);
    this.schedule(QUIET_MS);
  }

  /** Brings the problems up to date at once. */
  flush(): void {
    for (const document of this.workspace.documents) while (!this.advance(document));
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    if (!this.workspace.attached) return;
    this.timer = setTimeout(() => this.workspace.guard(() => this.turn()), delay);
  }

  private turn(): void {
    const { documents } = this.workspace;
    if (documents.some(({ gestureKey }) => gestureKey !== undefined)) this.schedule(QUIET_MS);
    else if (!documents.every((document) => this.advance(document))) this.schedule(0);
  }

  private within(file: string, document: string): readonly Problem[] {
    if (!roleOf(file)?.mentions) return [];
    const key = `${document}\0${file}`;
    if (!this.inner.has(key)) {
      const isSheet = fileKindOf(file) === 'sheet';
      const found = new Checker(this.project, { depth: isSheet ? 'everything' : 'scene' }).check(
        file,
        document,
      );
      // A sheet that cannot be read at all is reported by what draws it.
      const problems = isSheet ? found.filter(({ severity }) => severity === 'warning') : found;
      // Whether a computed path can be followed matters only to an export.
      this.inner.set(
        key,
        problems.filter(({ code }) => code !== 'computed-path'),
      );
      this.fileCount = this.project.index.paths.size;
    }
    return this.inner.get(key)!;
  }

  /** True once the document has nothing left to check. */
  private advance(document: OpenDocument): boolean {
    if (this.idsChanged)
      for (const [other, check] of this.checks) if (check.outdated) this.checks.delete(other);
    this.idsChanged = false;
    let check = this.checks.get(document);
    if (check?.path !== document.path) {
      check = new WorldCheck(this.project, document.world, document.path, (file) =>
        this.within(file, document.path),
      );
      this.checks.set(document, check);
    }
    const problems = check.advance(ENTITIES_PER_TURN);
    if (problems) this.workspace.setProblems(`payloads:${document.id}`, problems);
    return check.done;
  }
}
