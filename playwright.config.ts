import { defineConfig } from '@playwright/test';

const reports = process.env.KILN_TEST_REPORTS;

export default defineConfig({
  testDir: 'e2e',
  globalSetup: ['./tests/support/folders.ts', './e2e/support/display.ts'],
  // One window at a time: software rendering takes every core it can get, and windows share the focus.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: reports ? [['list'], ['json', { outputFile: `${reports}/e2e.json` }]] : 'list',
});
