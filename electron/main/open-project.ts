import { join } from 'node:path';
import { mainSceneOf } from '../../core/project/settings';
import { createSession, type Session } from '../../core/session';
import { EDITOR_PACE } from '../../core/session/jobs';
import { errand } from '../errands';
import { DiskBackups } from '../project/disk-backups';
import { DiskFiles } from '../project/disk-files';
import { isPackagePath } from '../../core/project';
import { ProjectWatcher } from '../project/watcher';
import { createSandbox } from '../sandbox';
import type { UserState } from './user-state';

const POLLING_NOTICE =
  'The system has run out of file watches, so Kiln now checks for outside changes once a second.';

/** A session on a folder of the disk, with what only the app adds: watching, backups and remembered tabs. */
export class OpenProject {
  readonly files: DiskFiles;
  readonly session: Session;
  private readonly backups: DiskBackups;
  private readonly sandbox = createSandbox();
  private readonly readAt = Date.now();
  private watcher: ProjectWatcher | undefined;

  constructor(
    root: string,
    private readonly state: UserState,
  ) {
    const folder = state.projectFolder(root);
    this.files = new DiskFiles(root);
    this.backups = new DiskBackups(join(folder, 'backups'));
    this.session = createSession(this.files, {
      sandbox: this.sandbox,
      backups: this.backups,
      pace: EDITOR_PACE,
      importer: (order) => errand('import', { ...order, root }),
    });
    this.session.setProblems('interrupted', this.files.interrupted);
    this.session.hooks.settled.on(() => this.startWatching());
  }

  get openElsewhere(): boolean {
    return this.backups.openElsewhere;
  }

  /** Opens the tabs of last time, and then `file` or else the main scene. */
  openDocuments(file?: string): void {
    const { session, files, state } = this;
    const { open, active } = state.tabsOf(files.root);
    const tabs = open.filter((path) => session.index.has(path));
    const first =
      file ?? tabs.find((path) => path === active) ?? tabs[0] ?? mainSceneOf(files, session.index.paths);
    const documents = session.documentFiles;
    for (const path of tabs) session.guard(() => documents.open(path, { activate: false }));
    if (first !== undefined) session.guard(() => documents.open(first));
    for (const hook of [session.hooks.activated, session.hooks.closed]) hook.on(() => this.rememberTabs());
  }

  /** Left until the window has its first picture, since it reads every folder. */
  private startWatching(): void {
    const { session, files } = this;
    if (this.watcher) return;
    void session.grownImages.start(this.state.imageNotesOf(files.root));
    this.watcher = new ProjectWatcher(
      files,
      {
        known: () => session.index.paths,
        changed: (paths) => this.filesChanged(paths),
        polling: () =>
          session.setProblems('watcher', [{ severity: 'warning', code: 'polling', message: POLLING_NOTICE }]),
      },
      this.readAt,
    );
  }

  /** Tells the session what has become of these files. */
  filesChanged(paths: readonly string[]): void {
    const { session, files } = this;
    const present = new Set(paths.filter((path) => files.has(path)));
    const removed = paths.filter(
      (path) => !present.has(path) && (session.index.has(path) || isPackagePath(path)),
    );
    if (present.size + removed.length > 0)
      session.guard(() => session.filesChanged({ present: [...present], removed }));
  }

  /** Unless it is discarded, unsaved work stays backed up and is offered at the next opening. */
  close({ discard }: { discard: boolean }): void {
    this.rememberTabs();
    void this.watcher?.close();
    this.session.dispose();
    this.sandbox.dispose();
    this.backups.close({ discard });
  }

  private rememberTabs(): void {
    const { documents, active } = this.session;
    this.state.rememberTabs(this.files.root, {
      open: documents.map(({ path }) => path),
      active: active?.path,
    });
  }
}
