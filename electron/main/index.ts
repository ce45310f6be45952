import { app, Menu } from 'electron';
import { PICTURE_FOLDER } from '../export/picture';
import { drawPictureAndExit } from '../export/picture-page';
import { readArguments, type Launch } from './launch';
import { registerSchemes, serveSchemes } from './protocols';
import { confinePages, limitPermissions } from './security';
import { UserState } from './user-state';
import { Windows } from './windows';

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
  void app.whenReady().then(() => {
    const windows = new Windows(new UserState(app.getPath('userData')));
    limitPermissions();
    serveSchemes((host) => windows.filesOf(host));
    open = (launch) => void windows.open(launch);
    early.forEach(open);
  });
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
if (pictureFolder) void app.whenReady().then(() => drawPictureAndExit(pictureFolder));
else runEditor(launch);
