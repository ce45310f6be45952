import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeDocument } from '../../core/document';
import { worldMapDocument } from '../../core/rooms';
import { fromRoot } from '../../scripts/root';
import { check, timed } from '../figures';
import type { Suite } from '../suite';
import { perFrame } from './frames';
import { AppWindow } from './window';

/** Larger than the example's level, so that no two overlap. */
const CELL = [100, 40] as const;

/** A map of copies of the example's level, each a file of its own. */
function writeMap(project: string, count: number): void {
  fs.cpSync(fromRoot('resources/examples/platformer'), project, { recursive: true });
  const columns = Math.ceil(Math.sqrt(count / 2));
  const rooms = Array.from({ length: count }, (_, index) => {
    const name = `room-${index}`;
    fs.copyFileSync(join(project, 'level.scene'), join(project, `${name}.scene`));
    const position = [(index % columns) * CELL[0], Math.floor(index / columns) * CELL[1]] as const;
    return { id: name, name, scene: `${name}.scene`, position, depth: 0 };
  });
  fs.writeFileSync(join(project, 'all.worldmap'), writeDocument(worldMapDocument({ rooms })));
}

/** Every room is in view. */
export async function worldMapPart(suite: Suite): Promise<void> {
  const results = [];
  for (const count of [10, 200]) {
    const project = join(suite.folder, `rooms-${count}`);
    writeMap(project, count);
    const userData = fs.mkdtempSync(join(suite.folder, 'user-'));
    const app = await AppWindow.start(fromRoot(), userData, [join(project, 'all.worldmap')]);
    const { page } = app;
    const pictures = await app.sinceLaunch('room-pictures');
    check(await page.getByText(`${count} rooms. Select one`).isVisible(), `the map has ${count} rooms`);
    await sleep(3000);
    await app.probe();
    const { x, y, width, height } = (await page.getByRole('application', { name: 'Scene' }).boundingBox())!;
    const sway = (index: number): Promise<void> =>
      page.mouse.move(x + width / 2 + 10 + (index % 8) * 9, y + height / 2);
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down({ button: 'middle' });
    const { script } = await perFrame(app, sway);
    const steps = 40;
    const whole = await timed(async () => {
      for (let index = 0; index < steps; index++) await sway(index).then(() => app.nextFrame());
    });
    await app.stop();
    results.push({ pictures, script, frame: whole / steps });
  }
  const [few, many] = results;
  suite.report.list('a world map (ms)', {
    'script: pan 10 rooms': few.script,
    'script: pan 200 rooms': many.script,
    'whole step: pan 10 rooms': few.frame,
    'whole step: pan 200 rooms': many.frame,
    'launch to 10 pictures': few.pictures,
    'launch to 200 pictures': many.pictures,
  });
  suite.report.goal('script time to pan 200 rooms, against 10', many.script / few.script, 1.5);
  suite.report.goal('a whole step of that pan', many.frame / few.frame, 1.5);
}
