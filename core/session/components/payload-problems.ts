import { WorldCheck, type Project } from '../../content';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';

/** Few enough that an edit which arrives meanwhile is not kept waiting. */
const ENTITIES_PER_TURN = 2000;
const QUIET_MS = 120;

/** Lists invalid payloads, missing assets and dangling references, in spare moments and only for a window. */
export class PayloadProblems {
  /** A document that is not here has yet to be checked from the start. */
  private readonly checks = new Map<OpenDocument, WorldCheck>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    const { hooks } = workspace;
    workspace.setProblems('project', project.problems);
    hooks.changed.on((document, changes) => this.checks.get(document)?.note(changes));
    hooks.closed.on((document) => {
      this.checks.delete(document);
      workspace.setProblems(`payloads:${document.id}`, []);
    });
    for (const hook of [hooks.opened, hooks.attached, hooks.changed]) hook.on(() => this.schedule(QUIET_MS));
    hooks.disposed.on(() => clearTimeout(this.timer));
  }

  filesChanged(): void {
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

  /** True once the document has nothing left to check. */
  private advance(document: OpenDocument): boolean {
    let check = this.checks.get(document);
    if (check?.path !== document.path) {
      check = new WorldCheck(this.project, document.world, document.path);
      this.checks.set(document, check);
    }
    const problems = check.advance(ENTITIES_PER_TURN);
    if (problems) this.workspace.setProblems(`payloads:${document.id}`, problems);
    return check.done;
  }
}
