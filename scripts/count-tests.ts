// Adds up the reports that Vitest and Playwright leave in KILN_TEST_REPORTS.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function report<T>(name: string): T | undefined {
  const path = join(process.env.KILN_TEST_REPORTS ?? '', name);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as T;
  console.error(`No ${name}: those tests did not run.`);
  process.exitCode = 1;
  return undefined;
}

const unit = report<{ numPassedTests: number; numFailedTests: number }>('unit.json');
const e2e = report<{ stats: { expected: number; unexpected: number; flaky: number } }>('e2e.json')?.stats;
const passed = (unit?.numPassedTests ?? 0) + (e2e?.expected ?? 0);
const failed = (unit?.numFailedTests ?? 0) + (e2e?.unexpected ?? 0) + (e2e?.flaky ?? 0);
console.log(`${passed} passed, ${failed} failed`);
