import { startVirtualDisplay } from '../../scripts/runtime/display';

/** On Linux, each worker opens its windows on a display of its own, unless KILN_TEST_DISPLAY names one. */
export default async function ensureDisplay(): Promise<void> {
  if (process.platform === 'linux') process.env.KILN_TEST_DISPLAY ??= (await startVirtualDisplay()).name;
}
