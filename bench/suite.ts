import { join } from 'node:path';
import { build } from 'vite';
import { fromRoot } from '../scripts/root';
import type { CaseName } from './cases';
import type { Figures } from './figures';
import { measureProcess } from './process';
import { Report, type Series } from './report';
import { writeProject } from './scenes';

export const BUNDLES = fromRoot('out/bench');

/** What the parts of one run share: the projects, the report and the way to run a case. */
export class Suite {
  readonly report: Report;

  constructor(
    readonly folder: string,
    readonly sizes: readonly number[],
    readonly runs: number,
  ) {
    this.report = new Report(sizes);
  }

  /** Cases are bundled as the product is, since a loader's wrappers would be measured too. */
  async prepare(): Promise<void> {
    for (const size of this.sizes) writeProject(this.project(size), size);
    const output = {
      outDir: BUNDLES,
      ssr: fromRoot('bench/cases/index.ts'),
      rolldownOptions: { output: { entryFileNames: 'case.js' } },
    };
    await build({ configFile: false, logLevel: 'error', root: fromRoot(), build: output });
  }

  project(size: number): string {
    return join(this.folder, String(size));
  }

  run(
    name: CaseName,
    {
      size = this.sizes[0],
      count = size,
      argument = '',
      runs = this.runs,
    }: { size?: number; count?: number; argument?: string; runs?: number } = {},
  ): Figures {
    const args = ['--expose-gc', join(BUNDLES, 'case.js'), name, String(count), argument];
    return measureProcess({ program: process.execPath, args, folder: this.project(size) }, runs);
  }

  atEachSize(name: CaseName, options: { argument?: string; runs?: number } = {}): Figures[] {
    return this.sizes.map((size) => this.run(name, { ...options, size }));
  }

  /** The figure at one size, if the run includes it. */
  at(size: number, series: Series): number | undefined {
    return series[this.sizes.indexOf(size)];
  }
}

export function seriesOf(results: readonly (Figures | undefined)[], name: string): Series {
  return results.map((figures) => figures?.[name]);
}
