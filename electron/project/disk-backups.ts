import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Backup, BackupStore, StoredBackup } from '../../core/session/files/backup';
import type { KeptContent } from '../../core/session/files/bytes';
import { fileError } from './file-errors';
import { stampOf } from './locate';
import { isInUse, renameOver } from './temporary';

/** A live run keeps touching its folder, which tells it from a new process with the same number. */
const HEARTBEAT_MS = 15_000;
const EXTENSION = '.backup';

/** The first line of a backup file. The edits follow it. */
interface Header {
  readonly path: string;
  readonly time: number;
  readonly removed: readonly string[];
  /** The file beside it that holds the base. It is written once for many backups, after the first of them. */
  readonly base?: string;
}

interface Base {
  readonly content: KeptContent;
  readonly file: string;
  /** Set while it is being written. */
  writing?: Promise<boolean>;
}

interface Slot {
  readonly file: string;
  latest: Backup;
  written?: Backup;
  /** The write that the next one waits for. Each file has its own, so a large one holds up no other. */
  queue: Promise<unknown>;
  base?: Base;
}

const namesIn = (folder: string): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
function remove(path: string): void {
  if (fs.existsSync(path)) fs.rmSync(path, { recursive: true, force: true });
}

/** The name goes at once. Freeing the space takes far longer, and another thread does it as it closes the file. */
function removeQuickly(file: string): void {
  if (process.platform === 'win32' || !fs.existsSync(file)) return remove(file);
  const handle = fs.openSync(file, 'r');
  fs.unlinkSync(file);
  fs.close(handle, () => undefined);
}

function* backupPieces(header: Header, edits: KeptContent): Generator<string | Uint8Array> {
  yield `${JSON.stringify(header)}\n`;
  yield* edits;
}

function readBackup(run: string, name: string): StoredBackup[] {
  try {
    const stamp = stampOf(join(run, name));
    const bytes = fs.readFileSync(join(run, name));
    const end = bytes.indexOf('\n');
    const { path, time, removed, base } = JSON.parse(bytes.toString('utf8', 0, end)) as Header;
    const baseMissing = base !== undefined && !fs.existsSync(join(run, base));
    const content = base === undefined || baseMissing ? undefined : [fs.readFileSync(join(run, base))];
    const discard = (): void => {
      // A run that was only stalled may have written a newer one since.
      if (stampOf(join(run, name)) === stamp) [name, base ?? name].forEach((file) => remove(join(run, file)));
    };
    return [{ path, time, removed, base: content, baseMissing, edits: [bytes.subarray(end + 1)], discard }];
  } catch (error) {
    console.warn(`Skipping the damaged backup ${join(run, name)}: ${(error as Error).message}`);
    return [];
  }
}

/** The backups of one project. Each run of the app has its own folder, so two windows never share a file. */
export class DiskBackups implements BackupStore {
  /** Whether another Kiln had this project open when this one opened it. */
  readonly openElsewhere: boolean;
  private readonly own: string;
  private readonly ended: string[];
  private readonly slots = new Map<string, Slot>();
  private readonly heartbeat = setInterval(() => this.touch(), HEARTBEAT_MS).unref();

  constructor(folder: string) {
    const runs = namesIn(folder).filter((name) => /^\d+-/.test(name));
    this.ended = runs
      .filter((name) => !isInUse(join(folder, name), parseInt(name)))
      .map((name) => join(folder, name));
    this.openElsewhere = this.ended.length < runs.length;
    this.own = join(folder, `${process.pid}-${randomUUID()}`);
    this.touch();
  }

  abandoned(): StoredBackup[] {
    return this.ended
      .flatMap((run) => {
        const names = namesIn(run).filter((name) => name.endsWith(EXTENSION));
        if (names.length === 0) remove(run);
        return names.flatMap((name) => readBackup(run, name));
      })
      .sort((a, b) => a.time - b.time);
  }

  put(backup: Backup): Promise<void> {
    const file = join(
      this.own,
      createHash('sha256').update(backup.path).digest('hex').slice(0, 16) + EXTENSION,
    );
    const slot: Slot = this.slots.get(backup.path) ?? { file, latest: backup, queue: Promise.resolve() };
    slot.latest = backup;
    this.slots.set(backup.path, slot);
    const written = slot.queue.then(() => this.writeEdits(slot));
    slot.queue = written.catch(() => undefined);
    return written
      .then(() => this.writeBase(slot))
      .catch((error: unknown) => Promise.reject(fileError('write', file, error)));
  }

  remove(path: string): void {
    const slot = this.slots.get(path);
    if (!slot) return;
    this.slots.delete(path);
    removeQuickly(slot.file);
    if (slot.base) removeQuickly(slot.base.file);
  }

  /** With `discard`, the user has saved their work or given it up, and nothing is kept. */
  close({ discard }: { discard: boolean }): void {
    clearInterval(this.heartbeat);
    if (!discard && this.slots.size > 0) return;
    this.slots.clear();
    remove(this.own);
  }

  private async writeEdits(slot: Slot): Promise<void> {
    const { latest, base: old } = slot;
    if (slot.written === latest) return;
    const { path, base: content, edits, removed } = latest;
    const base =
      content && (content === old?.content ? old : { content, file: join(this.own, `${randomUUID()}.base`) });
    const header: Header = { path, time: Date.now(), removed, base: base && basename(base.file) };
    const wanted = (): boolean => this.slots.get(path) === slot;
    if (!(await this.place(slot.file, backupPieces(header, edits), wanted))) return;
    Object.assign(slot, { written: latest, base });
    if (old && old !== base) remove(old.file);
  }

  /** It may be hundreds of megabytes, so the edits do not wait for it. */
  private async writeBase(slot: Slot): Promise<void> {
    const { base } = slot;
    if (!base || fs.existsSync(base.file)) return;
    const wanted = (): boolean => this.slots.get(slot.latest.path) === slot && slot.base === base;
    await (base.writing ??= this.place(base.file, base.content, wanted).finally(
      () => (base.writing = undefined),
    ));
  }

  private async place(
    file: string,
    pieces: Iterable<string | Uint8Array>,
    wanted: () => boolean,
  ): Promise<boolean> {
    if (!wanted()) return false;
    const draft = join(this.own, `${randomUUID()}.part`);
    try {
      await mkdir(this.own, { recursive: true });
      await writeFile(draft, pieces, { flush: true });
      // A save may have come in between. From here on nothing waits, so none can.
      if (wanted()) renameOver(draft, file);
      return wanted();
    } finally {
      remove(draft);
    }
  }

  private touch(): void {
    try {
      fs.mkdirSync(this.own, { recursive: true });
      fs.utimesSync(this.own, new Date(), new Date());
    } catch {
      // The first backup reports it.
    }
    // Another Kiln may have taken this one for dead, and discarded its backups.
    for (const { file, latest, written } of this.slots.values())
      if (written && !fs.existsSync(file)) this.put({ ...latest }).catch(() => undefined);
  }
}
