import { ratio } from '../report';
import { seriesOf, type Suite } from '../suite';

export function editsPart(suite: Suite): void {
  const { report } = suite;
  const results = suite.atEachSize('edits', { runs: Math.min(suite.runs, 3) });
  const edits = Object.fromEntries(
    Object.keys(results[0]).map((name) => [name.replace('.undo', ', undone'), seriesOf(results, name)]),
  );
  const reloads = suite.atEachSize('prefabReload', { runs: 1 });
  const reload = seriesOf(reloads, 'reload');
  report.table('request to updated mirror (ms)', {
    ...edits,
    'prefab with 1,000 instances reloaded': reload,
  });
  const costs = Object.values(edits).flatMap(
    (series) => ratio(suite.at(100_000, series), suite.at(1000, series)) ?? [],
  );
  report.goal(
    'dearest edit or undo at 100,000, against 1,000',
    costs.length > 0 ? Math.max(...costs) : undefined,
    2,
  );
  report.goal(
    'prefab read to 1,000 instances in the mirror, against opening a scene of those alone',
    ratio(reload.at(-1), reloads.at(-1)?.opening),
    2,
  );

  const [small, large] = [100, 1000].map((count) => suite.run('stroke', { count, runs: 1 }).stroke);
  report.list('ten-tile stroke to updated mirror (ms)', {
    'map of 100 × 100': small,
    'map of 1,000 × 1,000': large,
  });
  report.goal('stroke on 1,000 × 1,000 tiles, against 100 × 100', large / small, 2);

  const [few, many] = [32, 512].map((count) => suite.run('ruleStroke', { count, runs: 1 }).stroke);
  report.list('ten-cell stroke under 50 rules to updated mirror (ms)', {
    'grid of 32 × 32': few,
    'grid of 512 × 512': many,
  });
  report.goal('stroke under 50 rules on 512 × 512, against 32 × 32', many / few, 1.5);
}
