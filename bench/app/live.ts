import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { check, medians, sample, type Figures } from '../figures';
import { builderText, prefabText } from '../scenes';
import { seriesOf, type Suite } from '../suite';
import { untilDrawn } from './frames';
import { chooseFolder } from './choose-folder';
import type { AppWindow } from './window';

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
    await app.page.getByRole('region', { name: 'Assets' }).getByText('field.ts').dblclick();
    const typing: Figures = {};
    for (const count of [1000, 10_000]) {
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
    results.push({ prefab, ...typing });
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
  report.goal('prefab saved to 1,000 instances redrawn', prefab.at(-1), 250, 'ms');
  report.goal('keystroke to viewport, builder of 1,000', small[0], 100, 'ms');
  report.goal('the same inside 100,000', suite.at(100_000, small), 100, 'ms');
  report.goal('keystroke to viewport, builder of 10,000', large[0], 500, 'ms');
}
