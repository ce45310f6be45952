import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path inside the checkout. */
export function fromRoot(...parts: string[]): string {
  return join(fileURLToPath(new URL('..', import.meta.url)), ...parts);
}
