import fs from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fromRoot } from '../../scripts/root';
import { medians, type Figures } from '../figures';
import { GROUP_SIZE } from '../scenes';
import { seriesOf, type Suite } from '../suite';
import { writeBarePixiApp, writeBlankApp } from './blank-app';
import { measureViewport, perFrame } from './frames';
import { AppWindow } from './window';

const IN_VIEW = 5000;

function freshUserData(suite: Suite): string {
  return fs.mkdtempSync(join(suite.folder, 'user-'));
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

export async function launchPart(suite: Suite): Promise<void> {
  const blank = writeBlankApp(
    join(suite.folder, 'blank'),
    '<script>requestAnimationFrame(() => performance.mark("drawn"))</script>',
  );
  const [blankData, kilnData] = [freshUserData(suite), freshUserData(suite)];
  const launch = async (path: string, userData: string, mark: string): Promise<number> => {
    const app = await AppWindow.start(path, userData, [], 4000);
    return app.sinceLaunch(mark).finally(() => app.stop());
  };
  const rounds: Figures[] = [];
  while (rounds.length <= suite.runs) {
    rounds.push({
      blank: await launch(blank, blankData, 'drawn'),
      kiln: await launch(fromRoot(), kilnData, 'drawn:level.scene'),
    });
  }
  const later = medians(rounds.slice(1));

  const crowded = join(suite.folder, 'crowded');
  fs.cpSync(fromRoot('resources/examples/platformer'), crowded, { recursive: true });
  for (let i = 0; i < 20_000; i++) {
    if (i % 100 === 0) fs.mkdirSync(join(crowded, `more/${i / 100}`), { recursive: true });
    fs.copyFileSync(
      join(suite.project(suite.sizes[0]), 'a.png'),
      join(crowded, `more/${Math.floor(i / 100)}/${i}.png`),
    );
  }
  const { app, time } = await chooseFolder(suite, crowded, 'level.scene');
  await app.stop();
  suite.report.list('start (ms)', {
    'blank Electron window': later.blank,
    'Kiln, to the example drawn': later.kiln,
    'Kiln, the very first time': rounds[0].kiln,
    'folder of 20,000 files chosen, to the example drawn': time,
  });
  suite.report.goal('launch, against a blank window', later.kiln / later.blank, 1.5);
}

export async function framesPart(suite: Suite): Promise<void> {
  const barePixi = await writeBarePixiApp(join(suite.folder, 'pixi'));
  const results: Figures[] = [];
  for (const size of suite.sizes) {
    const { app, time, zoom } = await chooseFolder(suite, suite.project(size), 'level.scene');
    const { x, y, width, height } = (await app.page
      .getByRole('application', { name: 'Scene' })
      .boundingBox())!;
    await sleep(2000);
    const ours = await measureViewport(app, [x + width / 2 + zoom / 2, y + height / 2 + zoom / 2]);
    await app.stop();

    const bare = await AppWindow.start(barePixi, freshUserData(suite), [
      `count=${size}&width=${width}&height=${height}&zoom=${zoom}`,
    ]);
    await bare.timeOfMark('drawn');
    await bare.probe();
    const theirs = await perFrame(bare, (index) => bare.page.mouse.move(100 + index, 100));
    await bare.stop();
    results.push({ ...ours, open: time, bareScript: theirs.script, bareRaster: theirs.raster });
  }
  const { report } = suite;
  const of = (name: string): ReturnType<typeof seriesOf> => seriesOf(results, name);
  report.table('a frame with up to 5,000 in view (ms)', {
    'script: pan': of('pan'),
    'script: zoom': of('zoom'),
    'script: drag, in the viewport': of('drag'),
    'script: drag, with messages and the Inspector': of('dragAndPanels'),
    'script: pick, in the viewport': of('pick'),
    'script: pick, with the Inspector and Hierarchy': of('pickAndPanels'),
    'script: pan in bare Pixi': of('bareScript'),
    'raster: pan': of('raster'),
    'raster: pan in bare Pixi': of('bareRaster'),
  });
  const answers = { select: of('select'), move: of('move'), rename: of('rename'), delete: of('remove') };
  report.table('input to its frame (ms)', { ...answers, 'folder chosen to the scene drawn': of('open') });
  for (const name of ['pan', 'zoom', 'drag', 'dragAndPanels', 'pick', 'pickAndPanels']) {
    const claim = `script time to ${name.replace('AndPanels', ', with panels,')} at 100,000`;
    report.goal(claim, suite.at(100_000, of(name)), 4, 'ms');
  }
  report.goal('frames drawn in two idle seconds', of('idle').at(-1), 0, '');
  for (const [name, series] of Object.entries(answers))
    report.goal(`${name} at 10,000`, suite.at(10_000, series), 100, 'ms');
  report.goal('folder chosen to 100,000 drawn', suite.at(100_000, of('open')), 3000, 'ms');
}
