import type { Suite } from '../suite';

export function rebuildsPart(suite: Suite): void {
  const { early, late } = suite.run('rebuilds', { runs: 1 });
  suite.report.list('heap while rebuilding 1,000 entities (MB)', {
    'after 100 rebuilds': early,
    'after 1,100': late,
  });
  suite.report.goal('heap after 1,000 more rebuilds', late / early, 1.1);

  const { library, plain } = suite.run('cave', { count: 256, runs: 1 });
  suite.report.list('a cave of 256 × 256 (ms)', {
    'grid library, in the sandbox': library,
    'plain Node': plain,
  });
  suite.report.goal('cave by the grid library, against the same loops in plain Node', library / plain, 2);

  const forest = suite.run('forestDrag', { count: 5000, runs: 1 });
  suite.report.list('a forest of 5,000 that reads the scene (ms)', {
    'whole build': forest.build,
    'one step of dragging a house': forest.step,
  });
  suite.report.goal('a step of the house, against a whole build', forest.step / forest.build, 0.5);
}
