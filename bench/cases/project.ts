import fs from 'node:fs';
import { join } from 'node:path';
import type { FileWrite } from '../../core/project';
import type { ChangeSet } from '../../core/protocol/change-set';
import { applyChangeSet } from '../../core/protocol/mirror';
import { decodeEvent, encodeEvent } from '../../core/protocol/wire';
import { createSession, type Hosts, type OpenDocument, type Session } from '../../core/session';
import { World } from '../../core/world';
import { DiskFiles } from '../../electron/project/disk-files';

/** Writes as the peers and the JSON floor do: straight to the file, with no wait for the disk. */
export class UnsyncedFiles extends DiskFiles {
  override write(writes: readonly FileWrite[]): void {
    for (const { path, content = [] } of writes) {
      const file = fs.openSync(join(this.root, path), 'w');
      fs.writevSync(file, [...content]);
      fs.closeSync(file);
    }
  }
}

export function startSession(hosts?: Hosts): Session {
  return createSession(new DiskFiles(process.cwd()), hosts);
}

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

/** The JavaScript heap and the buffers beside it, in megabytes, after a collection. */
export function memory(): { heap: number; buffers: number } {
  for (let pass = 0; pass < 2; pass++) globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { heap: heapUsed / 2 ** 20, buffers: arrayBuffers / 2 ** 20 };
}
