import { electronRuntime } from '../../scripts/runtime';
import { startVirtualDisplay } from '../../scripts/runtime/display';

/** The first use of either may install it, which two workers must not do at once. */
export default async function setUp(): Promise<void> {
  electronRuntime();
  if (process.platform === 'linux' && !process.env.KILN_TEST_DISPLAY) (await startVirtualDisplay()).stop();
}
