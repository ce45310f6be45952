import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { app, dialog, type OpenDialogOptions } from 'electron';
import { KilnError } from '../../core/base/problem';
import { formatJson } from '../../core/json/stringify';
import { PROJECT_FILE } from '../../core/project';
import { settingsProblems } from '../../core/project/settings';
import { kindOfDocument } from '../../core/session/files/document-files';
import { DiskFiles } from '../project/disk-files';
import { findAbove, isFolder, isInside, locate, realPath } from '../project/locate';
import type { Editor } from './editor';
import { exampleCopy, FIRST_EXAMPLE, listExamples } from './examples';
import type { LeaveGuard } from './leaving';

const FIRST_SCENE = 'main.scene';

interface Place {
  readonly root: string;
  readonly file?: string;
}

/** The ways into a project and out of it. */
export class Projects {
  constructor(
    private readonly editor: Editor,
    private readonly leaving: LeaveGuard,
    /** Brings forward the window that has a project open, if one has. */
    private readonly showHolder: (root: string) => Projects | undefined,
  ) {
    const { router, state } = editor;
    router.handle('shell.welcome', () => ({
      recent: state.recentProjects.map((path) => ({ path, name: basename(path) })),
      examples: listExamples(),
    }));
    router.handle('shell.newProject', () => this.create());
    router.handle('shell.openFolder', () =>
      this.pick({ title: 'Open Folder', properties: ['openDirectory', 'createDirectory'] }),
    );
    router.handle('shell.openFile', () =>
      this.pick({
        title: 'Open Scene or Prefab',
        properties: ['openFile'],
        filters: [{ name: 'Scenes and prefabs', extensions: ['scene', 'prefab', 'worldmap', 'json'] }],
      }),
    );
    router.handle('shell.openRecent', ({ path }) => {
      if (!state.recentProjects.includes(path))
        throw new KilnError('missing-file', `${path} is not a recent project.`);
      return this.open(path);
    });
    router.handle('shell.openExample', ({ id }) => this.open(exampleCopy(id, state.folder)));
    router.handle('shell.closeProject', async () => {
      if (await leaving.confirm()) editor.closeProject();
    });
  }

  /** With no path, the last project, or else the first example. */
  async openAtStart(path?: string, root?: string): Promise<void> {
    const { state } = this.editor;
    await this.open(
      path ?? root ?? state.recentProjects[0] ?? exampleCopy(FIRST_EXAMPLE, state.folder),
      root,
    );
  }

  /** Opens a folder as a project, or a document in the project that it belongs to. */
  async open(path: string, root?: string): Promise<void> {
    await this.enter(this.find(path, root));
  }

  /** Throws for what cannot be opened. */
  find(path: string, root?: string, cwd = '.'): Place {
    if (!fs.existsSync(path)) throw new KilnError('missing-file', `There is no file or folder ${path}.`);
    const location = locate(path, root ?? (isFolder(path) ? path : this.rootOf(path, cwd)));
    const file = isFolder(path) ? undefined : location.file;
    if (file !== undefined) kindOfDocument(file);
    const newer = settingsProblems(new DiskFiles(location.root)).find(({ code }) => code === 'newer-version');
    if (newer) throw new KilnError('newer-version', `${newer.file}: ${newer.message}`);
    return { root: location.root, file };
  }

  async enter({ root, file }: Place): Promise<void> {
    const holder = this.showHolder(root);
    if (holder && holder !== this) return holder.enter({ root, file });
    const { project } = this.editor;
    if (project?.files.root === root) {
      if (file !== undefined) await project.session.request('files.open', { path: file });
    } else if (!project || (await this.leaving.confirm())) this.editor.openProject(root, file);
  }

  private rootOf(file: string, cwd: string): string {
    const folder = realPath(dirname(file));
    const { project, state } = this.editor;
    const candidates = [
      findAbove(folder),
      project?.files.root,
      ...state.recentProjects,
      realPath(cwd),
      findAbove(folder, ['.git']),
    ];
    // A desktop starts programs in the home folder or above it, which is nobody's project.
    const fits = (root?: string): boolean =>
      root !== undefined && isInside(root, folder) && !isInside(root, app.getPath('home'));
    return candidates.find(fits) ?? folder;
  }

  private async pick(options: OpenDialogOptions): Promise<void> {
    const { window, project } = this.editor;
    const { filePaths } = await dialog.showOpenDialog(window, {
      ...options,
      defaultPath: project?.files.root,
    });
    if (filePaths.length > 0) await this.open(filePaths[0]);
  }

  /** In a folder that exists already, only what is missing is added. */
  private async create(): Promise<void> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.editor.window, {
      title: 'New Project',
      buttonLabel: 'Create',
      nameFieldLabel: 'Project name',
      defaultPath: join(app.getPath('documents'), 'My Game'),
    });
    if (canceled) return;
    const holder = this.showHolder(realPath(filePath)) ?? this;
    if (holder !== this || !(await this.leaving.confirm())) return;
    fs.mkdirSync(filePath, { recursive: true });
    this.editor.openProject(filePath);
    const { session } = this.editor.requireProject();
    if (!session.active) await session.request('files.create', { path: FIRST_SCENE });
    await session.request('scripts.writeTypings', {});
    if (!session.index.has(PROJECT_FILE)) {
      const text = `${formatJson({ format_version: 1, main_scene: session.active?.path ?? FIRST_SCENE })}\n`;
      await session.request('files.write', { path: PROJECT_FILE, text });
    }
  }
}
