import { ipcMain, type BrowserWindow, type IpcMainEvent } from 'electron';
import { KilnError, toProblem } from '../../core/base/problem';
import { Signal } from '../../core/base/signal';
import { fileNameOf } from '../../core/project';
import { Router } from '../../core/protocol/router';
import type { EventName, PayloadOf } from '../../core/protocol/table';
import { decode, encode, encodeEvent, type Outcome } from '../../core/protocol/wire';
import { unsavedPaths } from '../../core/session/files/save';
import { isFolder, realPath } from '../project/locate';
import { OpenProject } from './open-project';
import type { UserState } from './user-state';

const OPEN_TWICE =
  'This project is open in another window too. What one saves reaches the other as an outside change.';

/** Left to a window for its first picture, before checks and watching compete with it. */
const FIRST_PICTURE_MS = 700;

/** The window and the project in it. Requests that need Electron go to `router`, the rest to the session. */
export class Editor {
  readonly router = new Router(() => this.project?.session.jobs);
  /** Heard before any document opens. */
  readonly projectOpened = new Signal<[project: OpenProject]>();
  readonly projectClosing = new Signal<[project: OpenProject]>();
  readonly cameToFront = new Signal<[]>();
  /** Whether this is the window that had the focus last. The menu is that one's. */
  inFront = false;
  project: OpenProject | undefined;
  /** Whether a page is there to hear events. */
  listening = false;
  /** Notices from before there was a page to show them. */
  private readonly early: PayloadOf<'notice'>[] = [];

  constructor(
    readonly window: BrowserWindow,
    readonly state: UserState,
  ) {
    const page = window.webContents;
    const hear = ({ sender, senderFrame }: IpcMainEvent, id: unknown, name: unknown, args: unknown): void => {
      if (sender !== page || senderFrame !== page.mainFrame) return;
      void this.answer(name, args).then((answer) => {
        if (!page.isDestroyed()) page.send('kiln:answer', id, answer);
      });
    };
    ipcMain.on('kiln:request', hear);
    window.on('closed', () => ipcMain.off('kiln:request', hear));
    this.router.handle('shell.attach', () => this.attach());
    page.on('render-process-gone', () => this.detach());
    window.on('closed', () => this.detach());
  }

  emit<N extends EventName>(name: N, payload: PayloadOf<N>): void {
    if (this.listening) this.window.webContents.send('kiln:event', name, encodeEvent(name, payload));
    else if (name === 'notice') this.early.push(payload as PayloadOf<'notice'>);
  }

  /** Runs work that no request is waiting for, so that a failure still reaches the user. */
  async guard(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.emit('notice', { severity: 'error', message: toProblem(error).message });
    }
  }

  requireProject(): OpenProject {
    if (!this.project) throw new KilnError('no-project', 'No project is open.');
    return this.project;
  }

  /** Unsaved work in the project that is open now is dropped; asking first is the caller's job. */
  openProject(folder: string, file?: string): void {
    if (!isFolder(folder)) throw new KilnError('missing-file', `There is no folder ${folder}.`);
    const root = realPath(folder);
    this.emit('progress', { task: 'project', label: `Opening ${file ?? root}` });
    try {
      const project = new OpenProject(root, this.state);
      this.release({ discard: true });
      this.project = project;
      project.session.events.on((name, payload) => {
        this.emit(name, payload as never);
        this.showTitle();
      });
      this.projectOpened.emit(project);
      project.openDocuments(file);
      this.state.recentProjects = [root, ...this.state.recentProjects];
      if (this.listening) this.attach();
    } finally {
      this.emit('progress', { task: 'project' });
    }
    if (this.project?.openElsewhere) this.emit('notice', { severity: 'warning', message: OPEN_TWICE });
  }

  closeProject({ discard = true } = {}): void {
    this.release({ discard });
    this.emit('project.opened', undefined);
    this.showTitle();
  }

  private release(options: { discard: boolean }): void {
    if (!this.project) return;
    this.projectClosing.emit(this.project);
    this.project.close(options);
    this.project = undefined;
  }

  private async answer(name: unknown, args: unknown): Promise<string> {
    try {
      if (typeof name !== 'string' || typeof args !== 'string')
        throw new KilnError('bad-request', 'A request is text.');
      const router = this.router.has(name) ? this.router : this.requireProject().session.router;
      return encode(await router.dispatch(name, decode(args)));
    } catch (error) {
      return encode({ ok: false, problem: toProblem(error) } satisfies Outcome);
    }
  }

  private attach(): void {
    this.listening = true;
    if (this.project) this.project.session.attach(FIRST_PICTURE_MS);
    else this.emit('project.opened', undefined);
    for (const notice of this.early.splice(0)) this.emit('notice', notice);
  }

  private detach(): void {
    this.listening = false;
    if (this.project) this.project.session.attached = false;
  }

  private showTitle(): void {
    if (this.window.isDestroyed()) return;
    const session = this.project?.session;
    const active = session?.active;
    const names = [active && fileNameOf(active.path), session?.files.name, 'Kiln'].filter(Boolean);
    const unsaved = active?.dirty || session?.scripts.unsaved.length;
    const title = `${unsaved ? '● ' : ''}${names.join(' — ')}`;
    if (title === this.window.getTitle()) return;
    this.window.setTitle(title);
    this.window.setDocumentEdited(session !== undefined && unsavedPaths(session).length > 0);
  }
}
