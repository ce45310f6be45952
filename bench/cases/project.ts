import type { ChangeSet } from '../../core/protocol/change-set';
import { applyChangeSet } from '../../core/protocol/mirror';
import { decodeEvent, encodeEvent } from '../../core/protocol/wire';
import { createSession, type Hosts, type OpenDocument, type Session } from '../../core/session';
import { World } from '../../core/world';
import { appPath } from '../../electron/paths';
import { DiskFiles } from '../../electron/project/disk-files';
import { createSandbox } from '../../electron/sandbox';

export function startSession(hosts?: Hosts): Session {
  return createSession(new DiskFiles(process.cwd()), hosts);
}

export const sandboxed = (): Hosts => ({ sandbox: createSandbox(appPath('out/main/sandbox-worker.js')) });

export async function open(session: Session, path: string): Promise<OpenDocument> {
  return session.document(await session.request('files.open', { path }));
}

/** Follows the session as a window does, with every event encoded and decoded. */
export function attachMirror(session: Session): World {
  const mirror = new World();
  session.events.on((name, payload) => {
    const received = decodeEvent(encodeEvent(name, payload));
    if (name === 'document.changed') applyChangeSet(mirror, received as ChangeSet);
  });
  session.attach();
  return mirror;
}

/** What stays after a collection, in megabytes: the JavaScript heap, and all with the buffers and strings beside it. */
export function memory(): { heap: number; all: number } {
  for (let pass = 0; pass < 2; pass++) globalThis.gc!();
  const { heapUsed, external, arrayBuffers } = process.memoryUsage();
  // `external` counts the buffers too, but for shared ones.
  return { heap: heapUsed / 2 ** 20, all: (heapUsed + Math.max(external, arrayBuffers)) / 2 ** 20 };
}
