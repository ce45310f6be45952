import fs from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fromRoot } from '../../scripts/root';
import { sample, timed } from '../figures';
import { GROUP_SIZE } from '../scenes';
import type { Suite } from '../suite';
import { AppWindow } from './window';

const IN_VIEW = 5000;

export function freshUserData(suite: Suite): string {
  return fs.mkdtempSync(join(suite.folder, 'user-'));
}

export function parseTime(file: string): Promise<number> {
  const text = fs.readFileSync(file, 'utf8');
  return sample(5, () => timed(() => JSON.parse(text)));
}

/** Opens a project as Open Folder does once the folder is chosen, and gives the time to its first complete picture. */
export async function chooseFolder(
  suite: Suite,
  project: string,
  scene: string,
): Promise<{ app: AppWindow; time: number; zoom: number }> {
  const userData = freshUserData(suite);
  fs.writeFileSync(join(project, 'kiln.json'), JSON.stringify({ format_version: 1, main_scene: scene }));
  // The recent list is the way to a folder that needs no native dialog.
  fs.writeFileSync(join(project, 'empty.scene'), '{ "format_version": 10 }');
  const app = await AppWindow.start(fromRoot(), userData, [join(project, 'empty.scene')]);
  await app.timeOfMark('drawn:empty.scene');
  const box = (await app.page.getByRole('application', { name: 'Scene' }).boundingBox())!;
  const zoom = box.height / (IN_VIEW / GROUP_SIZE);
  const key = `viewport.camera:${basename(project)}/${scene}`;
  const rows = Math.min(IN_VIEW, Number(basename(project)) || IN_VIEW) / GROUP_SIZE;
  await app.page.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [key, JSON.stringify({ zoom, target: [GROUP_SIZE / 2, rows / 2, 0] })],
  );
  await app.request('files.close', { document: 1 });
  await app.request('shell.closeProject', {});
  await sleep(2000);
  const start = Date.now();
  await app.request('shell.openRecent', { path: project });
  const time = (await app.timeOfMark(`drawn:${scene}`)) - start;
  await app.probe();
  return { app, time, zoom };
}
