import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from '@playwright/test';
import { SOFTWARE_GL_FLAGS } from '../../scripts/runtime';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));

/** The system's browser. Tests that need it skip without one. */
export const CHROMIUM = process.env.KILN_CHROMIUM ?? onPath.find((path) => existsSync(path));

export function launchChromium(args: readonly string[] = SOFTWARE_GL_FLAGS): Promise<Browser> {
  return chromium.launch({ executablePath: CHROMIUM, args: [...args] });
}
