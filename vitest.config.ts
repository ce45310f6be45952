import { defineConfig } from 'vitest/config';

const reports = process.env.KILN_TEST_REPORTS;

export default defineConfig({
  // Tests drive the window's stores, actions and tools. Its components are never drawn here, so they stand empty.
  plugins: [{ name: 'no-components', load: (id) => (id.endsWith('.vue') ? 'export default {}' : undefined) }],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/folders.ts',
    setupFiles: 'tests/support/setup.ts',
    // Loading Kiln takes longer than most files' tests, so files share their modules, and no core is kept idle.
    isolate: false,
    maxWorkers: '100%',
    // With more room for young objects, less of the time goes to collecting them.
    execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64'],
    restoreMocks: true,
    unstubGlobals: true,
    reporters: reports ? ['default', ['json', { outputFile: `${reports}/unit.json` }]] : ['default'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
