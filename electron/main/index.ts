/** Loads as little as it can: no window opens until it has run. */
import { once } from 'node:events';
import { enableCompileCache, flushCompileCache } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, dialog, ipcMain, Menu } from 'electron';
import { PICTURE_FOLDER } from '../export/picture';
import { readArguments, type Launch } from './launch';
import { menuTitles } from './menu-template';
import { registerSchemes, serveAssets, servePage } from './protocols';
import { confinePages, limitPermissions } from './security';
import { UserState } from './user-state';
import { createWindow, keepPageLoaded } from './window';
import type { Windows } from './windows';

// Electron's Node is newer than the oldest that the typings are for.
declare module 'node:module' {
  function enableCompileCache(folder: string): void;
  function flushCompileCache(): void;
}

/** Chromium needs this thread for so long after the page's files were asked for. */
const PAGE_FILES_MS = 2;
/** Node would write its cache only at a clean exit. */
const CACHE_AFTER_MS = 2000;

/** Opens the first window, and loads the rest of this process while the page is busy with its own script. */
async function startWindows(first: (windows: Windows) => void): Promise<void> {
  const state = new UserState(app.getPath('userData'));
  const requests: unknown[][] = [];
  const hold = (...request: unknown[]): void => void requests.push(request);
  let windows: Windows | undefined = undefined;
  ipcMain.on('kiln:request', hold);
  limitPermissions();
  serveAssets((request) => windows?.serve(request));
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTitles(process.platform)));
  const served = servePage();
  const window = createWindow(state);
  keepPageLoaded(window);
  // Under `npm run dev`, Vite serves the page.
  await Promise.race([served.then(() => sleep(PAGE_FILES_MS)), once(ipcMain, 'kiln:request')]);

  enableCompileCache(join(state.folder, 'Main Cache'));
  setTimeout(flushCompileCache, CACHE_AFTER_MS);
  const loaded = await import('./windows');
  if (window.isDestroyed()) return;
  first((windows = new loaded.Windows(state, window)));
  ipcMain.off('kiln:request', hold);
  for (const request of requests) ipcMain.emit('kiln:request', ...request);
}

function runEditor(first: Launch): void {
  // The lock is the profile's, so another --user-data-dir is another instance.
  if (!app.requestSingleInstanceLock(first)) return app.exit(0);
  let early = [first];
  let open = (launch: Launch): void => void early.push(launch);
  app.on('second-instance', (_event, _words, _cwd, launch) => open(launch as Launch));
  // macOS names files in an event, even those that started the app.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    early = early.filter((launch) => (launch.path ?? launch.project) !== undefined);
    open({ path, cwd: first.cwd });
  });
  void app.whenReady().then(() =>
    startWindows((windows) => {
      open = (launch) => void windows.open(launch);
      early.forEach(open);
    }).catch((error: unknown) => {
      // The window is open by now, and would wait for ever.
      console.error(error);
      dialog.showErrorBox('Kiln cannot start', String(error));
      app.exit(1);
    }),
  );
}

const launch = readArguments();
if (launch.userData !== undefined) app.setPath('userData', launch.userData);
app.setAboutPanelOptions({ applicationName: 'Kiln', applicationVersion: app.getVersion() });
// Left alone, Electron builds a default menu only for ours to replace it.
Menu.setApplicationMenu(null);
// Chromium would refuse WebGL for good after the GPU was reset.
app.disableDomainBlockingFor3DAPIs();
registerSchemes();
confinePages();
const pictureFolder = process.env[PICTURE_FOLDER];
if (pictureFolder)
  void app
    .whenReady()
    .then(async () => (await import('../export/picture-page')).drawPictureAndExit(pictureFolder));
else runEditor(launch);
