import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../../scripts/root';
import { medians, type Figures } from '../figures';
import type { Suite } from '../suite';
import { writeBlankApp } from './blank-app';
import { chooseFolder, freshUserData } from './choose-folder';
import { AppWindow } from './window';

/** Each time is from starting the process to the end of the frame that shows the thing. */
export async function launchPart(suite: Suite): Promise<void> {
  const blank = writeBlankApp(
    join(suite.folder, 'blank'),
    '<script>requestAnimationFrame(() => setTimeout(() => performance.mark("drawn")))</script>',
  );
  const [blankData, kilnData] = [freshUserData(suite), freshUserData(suite)];
  const rounds: Figures[] = [];
  const launch = async (path: string, userData: string, marks: readonly string[]): Promise<number[]> => {
    // Chromium writes a page's storage after five seconds, which a first use lasts.
    const app = await AppWindow.start(path, userData, [], rounds.length === 0 ? 9000 : 4000);
    return Promise.all(marks.map((mark) => app.sinceLaunch(mark))).finally(() => app.stop());
  };
  while (rounds.length <= suite.runs) {
    const [window] = await launch(blank, blankData, ['drawn']);
    const [listed, drawn] = await launch(fromRoot(), kilnData, ['listed:level.scene', 'drawn:level.scene']);
    rounds.push({ blank: window, listed, drawn });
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
    "Kiln, to the example's hierarchy": later.listed,
    'Kiln, to the example drawn': later.drawn,
    'the same, the very first time': rounds[0].drawn,
    'folder of 20,000 files chosen, to the example drawn': time,
  });
  suite.report.goal('launch to a usable hierarchy, against a blank window', later.listed / later.blank, 1.5);
  suite.report.goal('launch to the first picture, against a blank window', later.drawn / later.blank, 2.5);
}
