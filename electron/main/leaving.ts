import { dialog } from 'electron';
import { unsavedPaths } from '../../core/session/files/save';
import type { Editor } from './editor';

/** Stands between unsaved work and whatever would close its project. */
export class LeaveGuard {
  private answer: ((proceed: boolean) => void) | undefined;
  private hung = false;
  private closing = false;

  constructor(private readonly editor: Editor) {
    const { window, router } = editor;
    router.handle('shell.leave', ({ proceed }) => this.answer?.(proceed));
    window.webContents.on('render-process-gone', () => this.answer?.(false));
    window.on('unresponsive', () => (this.hung = true));
    window.on('responsive', () => (this.hung = false));
    window.on('closed', () => editor.closeProject({ discard: this.closing }));
    window.on('close', (event) => {
      if (this.closing || (this.unsaved().length === 0 && !editor.project?.session.jobs.isBusy)) return;
      event.preventDefault();
      void editor.guard(async () => {
        this.closing = await this.confirm();
        if (this.closing) window.close();
      });
    });
  }

  /** Whether the project may close: nothing is unsaved, or the user has saved it or given it up. */
  async confirm(): Promise<boolean> {
    // A job, and the edits and saves that wait for it, are work too. The window shows it, with Cancel.
    await this.editor.project?.session.jobs.settled();
    if (this.unsaved().length === 0) return true;
    if (this.hung || !this.editor.listening) return this.askNatively();
    if (this.answer) return false;
    const proceed = await new Promise<boolean>((resolve) => {
      this.answer = resolve;
      this.editor.emit('shell.leaving', undefined);
    });
    this.answer = undefined;
    return proceed;
  }

  private unsaved(): string[] {
    return this.editor.project ? unsavedPaths(this.editor.project.session) : [];
  }

  private async askNatively(): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.editor.window, {
      type: 'warning',
      message: 'Save your changes?',
      detail: this.unsaved().join('\n'),
      buttons: ['Save', "Don't Save", 'Cancel'],
      cancelId: 2,
    });
    if (response === 0) await this.editor.project?.session.request('files.saveAll', {});
    return response !== 2;
  }
}
