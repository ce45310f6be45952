import { seriesOf, type Suite } from '../suite';

export function storagePart(suite: Suite): void {
  const results = suite.atEachSize('storage', { runs: 1 });
  suite.report.table(
    'entity storage (ms)',
    Object.fromEntries(
      Object.keys(results[0]).map((name) => [name.replace('.', ': '), seriesOf(results, name)]),
    ),
  );
}
