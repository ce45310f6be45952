import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { check, medians, sample, type Figures } from '../figures';
import { ratio } from '../report';
import { builderText, prefabText } from '../scenes';
import { seriesOf, type Suite } from '../suite';
import { untilDrawn } from './frames';
import { chooseFolder, parseTime } from './choose-folder';
import type { AppWindow } from './window';

const COUNTS = [1000, 10_000];

async function measureTyping(app: AppWindow): Promise<Figures> {
  const { page } = app;
  const code = page.getByRole('region', { name: 'Code' });
  await code.locator('.view-lines').click();
  await page.keyboard.press('Control+End');
  await sleep(6000);
  const keystrokes: Figures[] = [];
  while (keystrokes.length < 7) {
    const drawn = await untilDrawn(app, () => page.keyboard.press('1'), 1500);
    const { lastInput, lastInputDrawn, lastChange, lastChangeDrawn } = await page.evaluate(
      () => window.probe,
    );
    keystrokes.push({ drawn, echo: lastInputDrawn - lastInput, drawing: lastChangeDrawn - lastChange });
  }
  return medians(keystrokes);
}

export async function livePart(suite: Suite): Promise<void> {
  const results: Figures[] = [];
  for (const size of suite.sizes) {
    const project = suite.project(size);
    const { app } = await chooseFolder(suite, project, 'mixed.scene');
    const prefab = await sample(5, async (round) => {
      await sleep(1500);
      const start = Date.now();
      fs.writeFileSync(join(project, 'thing.prefab'), prefabText(round + 2));
      const drawn = await app.page.waitForFunction(
        (start) => {
          const at = performance.timeOrigin + window.probe.lastChangeDrawn;
          return at > start && at;
        },
        start,
        { polling: 100 },
      );
      return ((await drawn.jsonValue()) as number) - start;
    });
    const assets = app.page.getByRole('region', { name: 'Assets' });
    // The files of other parts may have pushed it out of view.
    await assets.getByRole('searchbox').fill('field.ts');
    await assets.getByText('field.ts', { exact: true }).dblclick();
    const typing: Figures = {};
    for (const count of COUNTS) {
      fs.writeFileSync(join(project, 'field.ts'), builderText(count, 2));
      const { drawn, echo, drawing } = await measureTyping(app);
      Object.assign(typing, { [count]: drawn, [`echo${count}`]: echo, [`drawing${count}`]: drawing });
      await app.request('scripts.discard', { path: 'field.ts' });
    }
    check(
      await app.page
        .getByText(`${(size * 1.01 + 13_001).toLocaleString('en')} entities`, { exact: true })
        .isVisible(),
      'the builder made 10,000',
    );
    await app.stop();
    results.push({ prefab, ...typing, parse: await parseTime(join(project, 'mixed.scene')) });
  }
  const { report } = suite;
  const [prefab, small, large] = ['prefab', '1000', '10000'].map((name) => seriesOf(results, name));
  report.table('to the viewport, inside a scene of (ms)', {
    'prefab saved, 1,000 instances': prefab,
    'keystroke, builder of 1,000': small,
    'of which drawing the 1,000': seriesOf(results, 'drawing1000'),
    'keystroke, builder of 10,000': large,
    'of which drawing the 10,000': seriesOf(results, 'drawing10000'),
    'the same keystroke to its own letter': seriesOf(results, 'echo10000'),
  });
  const [redrawn, parse] = [prefab, seriesOf(results, 'parse')].map((series) => suite.at(100_000, series));
  report.goal(
    'prefab saved to 1,000 instances redrawn inside 100,000, against JSON.parse',
    ratio(redrawn, parse),
    0.5,
  );
  const [smallLoop, largeLoop] = COUNTS.map((count) => suite.run('bareLoop', { count, runs: 3 }).loop);
  report.list('a bare QuickJS loop (ms)', { '1,000 records': smallLoop, '10,000 records': largeLoop });
  const claim = (what: string): string => `keystroke to viewport, builder of ${what}, against the bare loop`;
  report.goal(claim('10,000'), ratio(large[0], largeLoop), 2);
  report.goal(claim('1,000'), ratio(small[0], smallLoop), 3);
  report.goal(claim('1,000 inside 100,000'), ratio(suite.at(100_000, small), smallLoop), 3);
  report.goal('keystroke to viewport, ten times the entities built', ratio(large[0], small[0]), 12);
}
