import { startVirtualDisplay } from '../../scripts/runtime/display';

/** On Linux, tests open their windows on a display of their own unless KILN_TEST_DISPLAY names one. */
export default async function ensureDisplay(): Promise<void> {
  if (process.platform === 'linux') process.env.KILN_TEST_DISPLAY ??= (await startVirtualDisplay()).name;
}
