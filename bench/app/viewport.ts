import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { check, sample, type Figures } from '../figures';
import { ratio } from '../report';
import { seriesOf, type Suite } from '../suite';
import { writeBarePixiApp } from './blank-app';
import { perFrame, untilDrawn } from './frames';
import { chooseFolder, freshUserData, parseTime } from './choose-folder';
import { AppWindow } from './window';

/** Pans, zooms, drags and picks about `[x, y]`, where there is a sprite. */
async function measureViewport(app: AppWindow, [x, y]: readonly [number, number]): Promise<Figures> {
  const { mouse, keyboard } = app.page;
  const sway = (index: number): number => 10 + (index % 8) * 3;
  const dragging = async (button: 'left' | 'middle'): ReturnType<typeof perFrame> => {
    await mouse.move(x, y);
    await mouse.down({ button });
    const figures = await perFrame(app, (index) => mouse.move(x + sway(index), y));
    await mouse.move(x, y);
    await mouse.up({ button });
    return figures;
  };
  const pan = await dragging('middle');
  const zoom = await perFrame(app, (index) => mouse.wheel(0, index % 2 === 0 ? -50 : 50));
  const drag = await dragging('left');
  const spot = (index: number): [number, number] => [x - 100 - (index % 20) * 13, y + (index % 2) * 17];
  const pick = await perFrame(app, (index) => mouse.click(...spot(index)));
  const picked = await app.page.getByRole('textbox', { name: 'Name', exact: true }).inputValue();
  check(
    await app.page.getByRole('treeitem', { name: picked, exact: true, selected: true }).isVisible(),
    'both panels show what was picked',
  );

  const select = await sample(5, async (index) => {
    await sleep(400);
    await mouse.click(...spot(index));
    await app.nextFrame();
    return app.page.evaluate(() => window.probe.lastInputDrawn - window.probe.lastInput);
  });
  const move = await sample(5, () => untilDrawn(app, () => keyboard.press('ArrowUp')));
  const rename = await sample(3, async (index) => {
    await keyboard.press('F2');
    await app.page.locator('input:focus').fill(`Name ${index}`);
    return untilDrawn(app, () => keyboard.press('Enter'));
  });
  const remove = await sample(3, async (index) => {
    await mouse.click(...spot(index + 7));
    return untilDrawn(app, () => keyboard.press('Delete'));
  });

  await sleep(1000);
  await app.page.evaluate(() => (window.probe.frames = 0));
  await sleep(2000);
  const idle = await app.page.evaluate(() => window.probe.frames);
  return {
    pan: pan.script,
    zoom: zoom.script,
    drag: drag.viewport,
    dragMessages: drag.messages,
    dragAndPanels: drag.script,
    pick: pick.viewport,
    pickAndPanels: pick.script,
    raster: pan.raster,
    select,
    move,
    rename,
    remove,
    idle,
  };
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
    const parse = await parseTime(join(suite.project(size), 'level.scene'));
    results.push({ ...ours, open: time, parse, bareScript: theirs.script, bareRaster: theirs.raster });
  }
  const { report } = suite;
  const of = (name: string): ReturnType<typeof seriesOf> => seriesOf(results, name);
  report.table('a frame with up to 5,000 in view (ms)', {
    'script: pan': of('pan'),
    'script: zoom': of('zoom'),
    'script: drag, in the viewport': of('drag'),
    'script: drag, taking in messages': of('dragMessages'),
    'script: drag, with messages and the Inspector': of('dragAndPanels'),
    'script: pick, in the viewport': of('pick'),
    'script: pick, with the Inspector and Hierarchy': of('pickAndPanels'),
    'script: pan in bare Pixi': of('bareScript'),
    'raster: pan': of('raster'),
    'raster: pan in bare Pixi': of('bareRaster'),
  });
  const answers = { select: of('select'), move: of('move'), rename: of('rename'), delete: of('remove') };
  report.table('input to its frame (ms)', {
    ...answers,
    'folder chosen to the scene drawn': of('open'),
    'JSON.parse of it': of('parse'),
  });
  const against = (name: string, yardstick: string, size: number): number | undefined =>
    ratio(suite.at(size, of(name)), suite.at(size, of(yardstick)));
  const total = (name: string): number => results.reduce((sum, figures) => sum + figures[name], 0);
  const withPanels = (name: string): number => total(`${name}AndPanels`) / total(name);
  report.goal("select an entity, with the panels, against the viewport's share", withPanels('pick'), 3);
  report.goal("drag an entity, with the panels, against the viewport's share", withPanels('drag'), 1.5);
  for (const name of ['pan', 'zoom', 'drag', 'pick'])
    report.goal(
      `script time to ${name} at 100,000, against a pan in bare Pixi`,
      against(name, 'bareScript', 100_000),
      1,
    );
  report.goal('frames drawn in two idle seconds', of('idle').at(-1), 0, '');
  for (const [name, series] of Object.entries(answers))
    report.goal(
      `${name} at 100,000, against 1,000`,
      ratio(suite.at(100_000, series), suite.at(1000, series)),
      2,
    );
  report.goal('folder chosen to 100,000 drawn, against JSON.parse', against('open', 'parse', 100_000), 5.5);
}
