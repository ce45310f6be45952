import type { LongWorkName } from '../cases/long-work';
import { seriesOf, type Suite } from '../suite';

const MOST_CELLS = 4096 * 4096;
const MILLION_CELLS = 1024 * 1024;

/** Each kind of work, and how many cells, entities or files it is given. */
const WORK: Readonly<Record<LongWorkName, readonly [label: string, count: number]>> = {
  fill: ['fill 4096 × 4096', MOST_CELLS],
  instanceFill: ["the same, an instance's map", MOST_CELLS],
  builtFill: ['the same, a built map', MOST_CELLS],
  randomFill: ['the same, with the random brush', MOST_CELLS],
  terrainFill: ['fill 1024 × 1024 with a terrain', MILLION_CELLS],
  ruleFill: ['fill 1024 × 1024 under rules', MILLION_CELLS],
  makePrefab: ['Make Prefab of 100,000', 100_000],
  unpack: ['unpack 100,000', 100_000],
  build: ['build 100,000', 100_000],
  duplicate: ['duplicate 100,000', 100_000],
  copy: ['copy 100,000', 100_000],
  paste: ['paste 100,000', 100_000],
  move: ['move 100,000, each by itself', 100_000],
  remove: ['delete 100,000', 100_000],
  rename: ['rename a folder of 5,000 placed prefabs', 5000],
  findUses: ['find uses in 5,000 prefabs', 5000],
  importTiled: ['import a .tmx of 100,000 objects', 100_000],
  importLdtk: ['import an .ldtk of 100,000 entities', 100_000],
};

export function stallsPart(suite: Suite): void {
  const { report } = suite;
  const { opening, filling } = suite.run('fill', { count: 1000 });
  report.list('a map of 1,000 × 1,000, with its mirror', { open: opening, fill: filling });
  report.goal('fill 1,000 × 1,000 tiles, against opening them', filling / opening, 0.5);

  const results = Object.entries(WORK).map(([argument, [label, count]]) => {
    const run = (share: number): ReturnType<Suite['run']> =>
      suite.run('stall', { count: Math.round(count * share), argument, runs: 1 });
    return [label, [run(0.1), run(1)]] as const;
  });
  const whole = results.map(([label, figures]) => [label, seriesOf(figures, 'whole')] as const);
  report.table('long work, at this percentage of its size', Object.fromEntries(whole), [10, 100]);
  report.columns(
    'at its full size',
    {
      'opening the scene': 'opening',
      'the work': 'whole',
      'its longest stall': 'longest',
      "the mirror's": 'intake',
      "undo's": 'undo',
    },
    Object.fromEntries(results.map(([label, [, full]]) => [label, full])),
  );
}
