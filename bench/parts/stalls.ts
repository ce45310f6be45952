import type { Suite } from '../suite';

export function stallsPart(suite: Suite): void {
  const { report } = suite;
  for (const side of [1000, 4096]) {
    const { opening, filling } = suite.run('fill', { count: side, runs: 1 });
    report.list(`a map of ${side} × ${side}, with its mirror (ms)`, { open: opening, fill: filling });
    report.goal(`fill of ${side} × ${side} tiles, against opening them`, filling / opening, 0.5);
  }
}
