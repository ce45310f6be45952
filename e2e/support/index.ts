import { test as base, expect } from '@playwright/test';
import { launchKiln, type Kiln, type LaunchOptions } from './app';

export { expect, type Kiln, type LaunchOptions };
export { temporaryFolder } from '../../tests/support/folders';

/** `launch` starts the app. Afterwards the app is ended, and an uncaught error in its window fails the test. */
export const test = base.extend<{ launch: (options?: LaunchOptions) => Promise<Kiln> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for the fixtures used.
  launch: async ({}, use, info) => {
    const running: Kiln[] = [];
    await use(async (options) => {
      const kiln = await launchKiln(options);
      running.push(kiln);
      return kiln;
    });
    if (info.status !== info.expectedStatus) {
      const path = info.outputPath('failure.png');
      await running
        .at(-1)
        ?.page.screenshot({ path, timeout: 10_000 })
        .catch(() => undefined);
    }
    for (const kiln of running) await kiln.kill();
    expect(running.flatMap((kiln) => kiln.errors)).toEqual([]);
  },
});
