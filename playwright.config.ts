import { defineConfig } from '@playwright/test';

const reports = process.env.KILN_TEST_REPORTS;

export default defineConfig({
  testDir: 'e2e',
  globalSetup: ['./tests/support/folders.ts', './e2e/support/setup.ts'],
  // Windows on one display share the focus and the clipboard. More than two starve each other's software rendering.
  workers: process.platform === 'linux' && !process.env.KILN_TEST_DISPLAY ? 2 : 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: reports ? [['list'], ['json', { outputFile: `${reports}/e2e.json` }]] : 'list',
});
