import fs from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';
import { appPath } from '../paths';
import { SealedSession } from '../play/sealed-session';
import { ANSWER_FILE, PLAN_FILE } from './picture';

/** Draws the plan in `folder` in a page that nobody sees and that can reach nothing, and ends the process. */
export async function drawPictureAndExit(folder: string): Promise<void> {
  try {
    app.dock?.hide();
    const { session } = new SealedSession();
    const { webContents } = new BrowserWindow({
      show: false,
      webPreferences: { offscreen: true, sandbox: true, session },
    });
    webContents.on('render-process-gone', (_event, { reason }) => {
      console.error(`Its page ended (${reason}).`);
      app.exit(1);
    });
    await webContents.loadURL('about:blank');
    await webContents.executeJavaScript(fs.readFileSync(appPath('out/player/kiln-picture.js'), 'utf8'));
    const plan = fs.readFileSync(join(folder, PLAN_FILE), 'utf8');
    const answer: unknown = await webContents.executeJavaScript(
      `kilnPicture(JSON.parse(${JSON.stringify(plan)}))`,
    );
    fs.writeFileSync(join(folder, ANSWER_FILE), JSON.stringify(answer));
  } catch (error) {
    console.error((error as Error).message);
  }
  app.exit(0);
}
