import { defineConfig } from 'vitest/config';

const reports = process.env.KILN_TEST_REPORTS;

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/folders.ts',
    reporters: reports ? ['default', ['json', { outputFile: `${reports}/unit.json` }]] : ['default'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
