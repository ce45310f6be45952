/** One process serves a profile, with a window for each project. A project is never open in two of them. */
import { app, type BrowserWindow, type ProtocolRequest, type ProtocolResponse } from 'electron';
import { Editor } from './editor';
import { handleFileRequests } from './file-requests';
import type { Launch } from './launch';
import { LeaveGuard } from './leaving';
import { NativeMenu } from './menu';
import { Projects } from './projects';
import { serveAsset } from './serve-asset';
import type { UserState } from './user-state';
import { createWindow, FIRST_HOST, keepPageLoaded } from './window';

/** What each folder of `electron` adds to each window. */
const features = import.meta.glob<(editor: Editor) => void>('../*/feature.ts', {
  eager: true,
  import: 'default',
});

interface EditorWindow {
  readonly editor: Editor;
  readonly projects: Projects;
  /** The host of its `kiln-asset:` addresses. */
  readonly host: string;
}

export class Windows {
  /** The one in front comes first. */
  private all: EditorWindow[] = [];
  private made = 1;

  /** `first` is loading the page already. */
  constructor(
    private readonly state: UserState,
    private readonly first: BrowserWindow,
  ) {}

  serve(request: ProtocolRequest): Promise<ProtocolResponse> {
    const { host } = new URL(request.url);
    return serveAsset(request, this.all.find((window) => window.host === host)?.editor.project?.files);
  }

  /** Does what a start of Kiln asks for, be it the first or one that was handed over. */
  async open({ path, project, cwd }: Launch): Promise<void> {
    const [front] = this.all;
    if (!front) {
      // The last window has closed, and the app is on its way out.
      if (this.first.isDestroyed()) return;
      const { editor, projects } = this.adopt(this.first, FIRST_HOST);
      return editor.guard(() => projects.openAtStart(path, project));
    }
    const wanted = path ?? project;
    if (wanted === undefined) return this.show(front);
    await front.editor.guard(() => {
      const place = front.projects.find(wanted, project, cwd);
      const window = this.holding(place.root) ?? this.holding(undefined) ?? this.create();
      this.show(window);
      return window.editor.guard(() => window.projects.enter(place));
    });
  }

  private holding(root: string | undefined): EditorWindow | undefined {
    return this.all.find(({ editor }) => editor.project?.files.root === root);
  }

  private create(): EditorWindow {
    const window = createWindow(this.state, this.all[0].editor.window);
    const host = `${FIRST_HOST}-${++this.made}`;
    keepPageLoaded(window, host);
    return this.adopt(window, host);
  }

  private adopt(frame: BrowserWindow, host: string): EditorWindow {
    const editor = new Editor(frame, this.state);
    const projects = new Projects(editor, new LeaveGuard(editor), (root) => {
      const holder = this.holding(root);
      if (holder && holder.editor !== editor) this.show(holder);
      return holder?.projects;
    });
    const window = { editor, projects, host };
    this.bringToFront(window);
    new NativeMenu(editor);
    handleFileRequests(editor);
    editor.router.handle('shell.editText', ({ command }) => editor.window.webContents[command]());
    editor.router.handle('shell.quit', () => this.all.forEach((other) => other.editor.window.close()));
    for (const install of Object.values(features)) install(editor);

    editor.window.on('focus', () => this.bringToFront(window));
    editor.window.on('closed', () => {
      editor.inFront = false;
      this.all = this.all.filter((other) => other !== window);
      if (this.all.length > 0) this.bringToFront(this.all[0]);
      else app.quit();
    });
    return window;
  }

  private show(window: EditorWindow): void {
    if (window.editor.window.isMinimized()) window.editor.window.restore();
    window.editor.window.focus();
    this.bringToFront(window);
  }

  private bringToFront(window: EditorWindow): void {
    if (window.editor.inFront) return;
    this.all = [window, ...this.all.filter((other) => other !== window)];
    for (const { editor } of this.all) editor.inFront = editor === window.editor;
    window.editor.cameToFront.emit();
  }
}
