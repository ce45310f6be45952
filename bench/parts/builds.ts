import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../../scripts/root';
import { check, sample, timed, type Figures } from '../figures';
import { builderText } from '../scenes';
import type { Suite } from '../suite';

export async function rebuildsPart(suite: Suite): Promise<void> {
  const { report } = suite;
  const { early, late } = suite.run('rebuilds', { runs: 1 });
  report.list('heap while rebuilding 1,000 entities (MB)', {
    'after 100 rebuilds': early,
    'after 1,100': late,
  });
  report.goal('heap after 1,000 more rebuilds', late / early, 1.1);

  /** Reports the `rows` of a case at about a tenth of its work and at all of it, and answers with the latter. */
  async function tenfold(
    title: string,
    counts: readonly [number, number],
    measure: (count: number) => Figures | Promise<Figures>,
    rows: Readonly<Record<string, string>>,
  ): Promise<Figures> {
    const results = [await measure(counts[0]), await measure(counts[1])];
    const series = Object.entries(rows).map(
      ([name, label]) => [label, results.map((result) => result[name])] as const,
    );
    report.table(title, Object.fromEntries(series), counts);
    return results[1];
  }
  const once = (name: Parameters<Suite['run']>[0]) => (count: number) => suite.run(name, { count, runs: 1 });

  const cave = await tenfold('a cave with a side of (ms)', [81, 256], once('cave'), {
    library: 'grid library, in the sandbox',
    plain: 'plain Node',
  });
  report.goal('cave by the grid library, against the same loops in plain Node', cave.library / cave.plain, 2);

  const forest = await tenfold('a forest that reads the scene (ms)', [500, 5000], once('forestDrag'), {
    build: 'whole build',
    step: 'one step of dragging a house',
  });
  report.goal('a step of the house, against a whole build', forest.step / forest.build, 0.5);

  await tenfold('a keystroke in a builder of (ms)', [1000, 10_000], once('keystroke'), {
    all: 'to the mirror',
  });

  const shared = await tenfold('a keystroke in a script shared by (ms)', [50, 500], once('sharedScript'), {
    first: 'to the target in view',
    all: 'to every target',
    alone: 'with one target',
  });

  report.goal('first visible result of 500 targets, against one target', shared.first / shared.alone, 3);

  const startUp = await bakeTime(suite, 1);
  const bakes = async (count: number): Promise<Figures> => ({
    kiln: (await bakeTime(suite, count)) - startUp,
    ...suite.run('plainBake', { count }),
  });
  const bake = await tenfold('making and writing (ms)', [2000, 20_000], bakes, {
    kiln: 'kiln bake, less start-up',
    plain: 'plain Node',
  });
  report.list('start-up (ms)', { 'kiln bake of one entity': startUp });
  report.goal('kiln bake of 20,000, less start-up, against plain Node', bake.kiln / bake.plain, 6);
}

function bakeTime(suite: Suite, count: number): Promise<number> {
  const folder = fs.mkdtempSync(join(suite.folder, 'bake-'));
  const scene = join(folder, 'a.scene');
  const entities = [{ id: 'target', components: { 'kiln.builder': { source: 'field.ts' } } }];
  fs.copyFileSync(join(suite.project(suite.sizes[0]), 'a.png'), join(folder, 'a.png'));
  fs.writeFileSync(join(folder, 'field.ts'), builderText(count, 2));
  return sample(suite.runs, async () => {
    fs.writeFileSync(scene, JSON.stringify({ format_version: 10, entities }));
    const time = await timed(() =>
      execFileSync(process.execPath, [fromRoot('out/main/cli.js'), 'bake', scene]),
    );
    check(fs.readFileSync(scene, 'utf8').split('buildKey').length === count + 1, `${count} were baked`);
    return time;
  });
}
