import { resolve } from 'node:path';
import { app, Menu } from 'electron';
import { PICTURE_FOLDER } from '../export/picture';
import { drawPictureAndExit } from '../export/picture-page';
import { appPath } from '../paths';
import { realPath } from '../project/locate';
import { Editor } from './editor';
import { handleFileRequests } from './file-requests';
import { LeaveGuard } from './leaving';
import { NativeMenu } from './menu';
import { Projects } from './projects';
import { registerSchemes, serveSchemes } from './protocols';
import { confinePages, limitPermissions } from './security';
import { UserState } from './user-state';
import { createWindow, keepPageLoaded } from './window';

/** What each folder of `electron` adds to the main process. */
const features = import.meta.glob<(editor: Editor) => void>('../*/feature.ts', {
  eager: true,
  import: 'default',
});

/** Chromium reads only `--name=value`, but people also type `--name value`. */
function readArguments(): { path?: string; project?: string; userData?: string } {
  const words = process.argv
    .slice(1)
    .flatMap((word) => /^(--(?:project|user-data-dir))=(.*)$/s.exec(word)?.slice(1) ?? word);
  const take = (name: string): string | undefined => {
    const at = words.indexOf(name);
    return at < 0 ? undefined : resolve(words.splice(at, 2)[1] ?? '');
  };
  const options = { project: take('--project'), userData: take('--user-data-dir') };
  const operands = words.filter((word) => !word.startsWith('-'));
  // Run from its sources, Electron's first operand is the app itself.
  const isApp = (word: string): boolean => [appPath(), appPath('out/main/index.js')].includes(realPath(word));
  const path = operands.find((word, index) => index > 0 || !isApp(word));
  return { ...options, path: path && resolve(path) };
}

function start(): void {
  const state = new UserState(app.getPath('userData'));
  const editor = new Editor(createWindow(state), state);
  limitPermissions();
  serveSchemes(() => editor.project?.files);
  keepPageLoaded(editor.window);

  const projects = new Projects(editor, new LeaveGuard(editor));
  new NativeMenu(editor);
  handleFileRequests(editor);
  editor.router.handle('shell.editText', ({ command }) => editor.window.webContents[command]());
  editor.router.handle('shell.quit', () => editor.window.close());
  for (const install of Object.values(features)) install(editor);

  app.on('open-file', (_event, path) => void editor.guard(() => projects.open(path)));
  editor.window.on('closed', () => app.quit());
  void editor.guard(() => projects.openAtStart(launch.path, launch.project));
}

const launch = readArguments();
if (launch.userData !== undefined) app.setPath('userData', launch.userData);
// macOS names the file that started the app in an event.
app.on('open-file', (event, path) => {
  event.preventDefault();
  launch.path = path;
});
app.setAboutPanelOptions({ applicationName: 'Kiln', applicationVersion: app.getVersion() });
// Left alone, Electron builds a default menu only for ours to replace it.
Menu.setApplicationMenu(null);
// Chromium would refuse WebGL for good after the GPU was reset.
app.disableDomainBlockingFor3DAPIs();
registerSchemes();
confinePages();
const pictureFolder = process.env[PICTURE_FOLDER];
void app.whenReady().then(() => (pictureFolder ? drawPictureAndExit(pictureFolder) : start()));
