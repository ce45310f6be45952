// Adds up the reports that Vitest and Playwright leave in KILN_TEST_REPORTS.
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/reporters';
import { fromRoot } from './root';

interface Result {
  readonly name: string;
  readonly outcome: 'passed' | 'failed' | 'skipped';
}

function report<T>(name: string): T | undefined {
  const path = join(process.env.KILN_TEST_REPORTS ?? '', name);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as T;
  console.error(`No ${name}: those tests did not run.`);
  process.exitCode = 1;
  return undefined;
}

function unitResults({ name, status, assertionResults }: JsonTestResults['testResults'][number]): Result[] {
  const file = relative(fromRoot(), name);
  const results = assertionResults.map(({ fullName, status }): Result => ({
    name: `${file}: ${fullName}`,
    outcome: status === 'passed' || status === 'failed' ? status : 'skipped',
  }));
  // A file can fail with no failed test, as when it does not load.
  const unexplained = status === 'failed' && !results.some(({ outcome }) => outcome === 'failed');
  return unexplained ? [...results, { name: file, outcome: 'failed' }] : results;
}

function windowResults({ specs, suites = [] }: JSONReportSuite): Result[] {
  const own = specs.flatMap(({ file, title, tests }) =>
    tests.map(({ status, annotations }): Result => {
      const reason = annotations.find(({ type }) => type === 'skip')?.description;
      return {
        name: `e2e/${file}: ${title}${reason ? ` (${reason})` : ''}`,
        outcome: status === 'expected' ? 'passed' : status === 'skipped' ? status : 'failed',
      };
    }),
  );
  return [...own, ...suites.flatMap(windowResults)];
}

const results = [
  ...(report<JsonTestResults>('unit.json')?.testResults.flatMap(unitResults) ?? []),
  ...(report<JSONReport>('e2e.json')?.suites.flatMap(windowResults) ?? []),
];
const those = (outcome: Result['outcome']): Result[] =>
  results.filter((result) => result.outcome === outcome);

console.log([`${those('skipped').length} skipped`, ...those('skipped').map(({ name }) => name)].join('\n  '));
console.log(`${those('passed').length} passed, ${those('failed').length} failed`);
