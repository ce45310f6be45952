import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readDocument, writeDocument } from '../../core/document';
import { check, type Figures } from '../figures';
import { ratio } from '../report';
import { seriesOf, type Suite } from '../suite';
import { untilDrawn } from './frames';
import { chooseFolder, parseTime } from './choose-folder';
import type { AppWindow } from './window';

const STEPS = 12;
/** Far enough in all that the drag brings new entities into view. */
const STEP_PIXELS = 16;
const SCENE = 'dragged.scene';

interface SavedEntity {
  readonly name: string;
  readonly parent?: string | null;
  readonly transform_3d: { readonly position: readonly number[] };
}

function entitiesIn(file: string): SavedEntity[] {
  return (JSON.parse(fs.readFileSync(file, 'utf8')) as { entities: SavedEntity[] }).entities;
}

/** The same sprites without their groups. */
function flattened(file: string): string {
  const entities = entitiesIn(file).flatMap((entity) => (entity.parent ? [{ ...entity, parent: null }] : []));
  return writeDocument(readDocument(JSON.stringify({ format_version: 10, entities }), { file }).document);
}

/** The time from an input to the frame that shows the scene after it. */
async function untilPainted(app: AppWindow, act: () => Promise<unknown>): Promise<number> {
  await act();
  await app.page.waitForFunction(() => window.probe.lastInputPainted > window.probe.lastInput, undefined, {
    polling: 50,
  });
  return app.page.evaluate(() => window.probe.lastInputPainted - window.probe.lastInput);
}

/** The longest that a timer in the window has to wait, until the next change to the scene has been drawn. */
function windowStall(app: AppWindow): Promise<number> {
  return app.page.evaluate(async () => {
    const start = performance.now();
    let longest = 0;
    // A drag of few ends without a change.
    while (window.probe.lastChangeDrawn < start && performance.now() < start + 3000) {
      const last = performance.now();
      await new Promise((resolve) => setTimeout(resolve));
      longest = Math.max(longest, performance.now() - last);
    }
    return longest;
  });
}

/** Drags upwards from the middle of the view, and keeps hold. */
async function dragSteps(app: AppWindow): Promise<{ first: number; step: number; raster: number }> {
  const { page } = app;
  const { x, y, width, height } = (await page.getByRole('application', { name: 'Scene' }).boundingBox())!;
  const moveTo = (step: number): Promise<void> =>
    page.mouse.move(x + width / 2, y + height / 2 - step * STEP_PIXELS);
  await moveTo(0);
  await page.mouse.down();
  await page.evaluate(() => (window.probe.waitsForRaster = true));
  const first = await untilPainted(app, () => moveTo(1));
  await page.evaluate(() => (window.probe.raster = 0));
  let total = first;
  for (let step = 2; step < STEPS + 2; step++) total += await untilPainted(app, () => moveTo(step));
  const { raster } = await page.evaluate(() => Object.assign(window.probe, { waitsForRaster: false }));
  return { first, step: total / (STEPS + 1), raster: raster / STEPS };
}

export async function measureDragAll(app: AppWindow, file: string): Promise<Figures> {
  const { page } = app;
  const original = fs.readFileSync(file, 'utf8');
  const before = entitiesIn(file);
  const settle = (): Promise<void> => sleep(500 + before.length / 50);
  await page.getByRole('application', { name: 'Scene' }).focus();
  await settle();
  await page.keyboard.press('Control+a');
  await app.nextFrame();
  const selectAll = await page.evaluate(() => window.probe.lastInputDrawn - window.probe.lastInput);
  await settle();
  const near = await dragSteps(app);
  // A drag of few has made its edit already, and its end changes nothing.
  const [endStall] = await Promise.all([windowStall(app), page.mouse.up()]);
  await app.request('files.save', { document: 1 });
  const end = await page.evaluate(
    () => Math.max(window.probe.lastChangeDrawn, window.probe.lastInputDrawn) - window.probe.lastInput,
  );
  const rises = entitiesIn(file).flatMap(({ parent, transform_3d }, index) =>
    parent ? [] : [transform_3d.position[1] - before[index].transform_3d.position[1]],
  );
  check(
    rises.every((rise) => rise > 1 && Math.abs(rise - rises[0]) < 0.01),
    'every root has moved alike',
  );
  await settle();
  const undo = await untilDrawn(app, () => page.keyboard.press('Control+z'));

  await settle();
  await untilPainted(app, () => page.keyboard.press('Shift+F'));
  await settle();
  const far = await dragSteps(app);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await app.request('files.save', { document: 1 });
  check(fs.readFileSync(file, 'utf8') === original, 'undo and Esc leave the scene as it was');
  return {
    selectAll,
    ...near,
    end: near.step + end,
    endStall,
    undo,
    farFirst: far.first,
    farStep: far.step,
    farRaster: far.raster,
  };
}

/** Select All and a drag, in a scene of groups of 100 and in one where every sprite is a root. */
export async function dragAllPart(suite: Suite): Promise<void> {
  for (const shape of ['grouped', 'flat']) {
    const results: Figures[] = [];
    for (const size of suite.sizes) {
      const project = suite.project(size);
      const [level, file] = ['level.scene', SCENE].map((name) => join(project, name));
      fs.writeFileSync(file, shape === 'flat' ? flattened(level) : fs.readFileSync(level));
      const parse = await parseTime(file);
      const { app } = await chooseFolder(suite, project, SCENE);
      results.push({ ...(await measureDragAll(app, file).finally(() => app.stop())), parse });
    }
    const of = (name: string): ReturnType<typeof seriesOf> => seriesOf(results, name);
    suite.report.table(`all selected, ${shape}: input to its frame (ms)`, {
      'Select All': of('selectAll'),
      'first step of a drag, 5,000 in view': of('first'),
      'a step, the first included': of('step'),
      'its raster': of('raster'),
      'its last step and its end': of('end'),
      "the window's longest stall in its end": of('endStall'),
      'its undo': of('undo'),
      'first step, all in view': of('farFirst'),
      'a step, all in view': of('farStep'),
      'its raster, all in view': of('farRaster'),
      'JSON.parse of the scene': of('parse'),
    });
    const slowest = results.map(({ step, farStep }) => Math.max(step, farStep));
    suite.report.goal(
      `one drag step with all 100,000 selected, ${shape}, against JSON.parse`,
      ratio(suite.at(100_000, slowest), suite.at(100_000, of('parse'))),
      0.1,
    );
  }
}
