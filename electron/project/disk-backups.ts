import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Backup, BackupStore, StoredBackup } from '../../core/session/files/backup';
import type { Content } from '../../core/session/files/bytes';
import { fileError } from './file-errors';
import { isRunning, renameOver } from './temporary';

/** A live run keeps touching its folder, which tells it from a new process with the same number. */
const HEARTBEAT_MS = 15_000;
const SILENT_MS = 60_000;
const EXTENSION = '.backup';

/** The first line of a backup file. The edits follow it. */
interface Header {
  readonly path: string;
  readonly time: number;
  readonly removed: readonly string[];
  /** The file beside it that holds the base, which is written once for many backups. */
  readonly base?: string;
}

interface Slot {
  readonly file: string;
  latest: Backup;
  base?: { readonly content: Content; readonly name: string };
}

const namesIn = (folder: string): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
function remove(path: string): void {
  if (fs.existsSync(path)) fs.rmSync(path, { recursive: true, force: true });
}

function readBackup(run: string, name: string): StoredBackup[] {
  try {
    const bytes = fs.readFileSync(join(run, name));
    const end = bytes.indexOf('\n');
    const { path, time, removed, base } = JSON.parse(bytes.toString('utf8', 0, end)) as Header;
    const content = base === undefined ? undefined : [fs.readFileSync(join(run, base))];
    const discard = (): void => [name, base ?? name].forEach((file) => remove(join(run, file)));
    return [{ path, time, removed, base: content, edits: [bytes.subarray(end + 1)], discard }];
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
  private queue: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    const runs = namesIn(folder).filter((name) => /^\d+-/.test(name));
    const isLive = (name: string): boolean => {
      const pid = parseInt(name);
      const touched = fs.statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return pid !== process.pid && isRunning(pid) && touched > Date.now() - SILENT_MS;
    };
    this.ended = runs.filter((name) => !isLive(name)).map((name) => join(folder, name));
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
    const slot = this.slots.get(backup.path) ?? { file, latest: backup };
    slot.latest = backup;
    this.slots.set(backup.path, slot);
    const written = this.queue.then(() => (slot.latest === backup ? this.write(slot, backup) : undefined));
    this.queue = written.catch(() => undefined);
    return written.catch((error: unknown) => Promise.reject(fileError('write', file, error)));
  }

  remove(path: string): void {
    const slot = this.slots.get(path);
    if (!slot) return;
    this.slots.delete(path);
    remove(slot.file);
    if (slot.base) remove(join(this.own, slot.base.name));
  }

  /** With `discard`, the user has saved their work or given it up, and nothing is kept. */
  close({ discard }: { discard: boolean }): void {
    clearInterval(this.heartbeat);
    if (!discard && this.slots.size > 0) return;
    this.slots.clear();
    remove(this.own);
  }

  private async write(slot: Slot, { path, base: content, edits, removed }: Backup): Promise<void> {
    const wanted = (): boolean => this.slots.get(path) === slot;
    if (!wanted()) return;
    const old = slot.base;
    const base = content && (content === old?.content ? old : { content, name: `${randomUUID()}.base` });
    const header: Header = { path, time: Date.now(), removed, base: base?.name };
    const draft = `${slot.file}.part`;
    try {
      await mkdir(this.own, { recursive: true });
      if (base && base !== old) await writeFile(join(this.own, base.name), base.content, { flush: true });
      await writeFile(draft, [`${JSON.stringify(header)}\n`, ...edits], { flush: true });
      // A save may have come in between. From here on nothing waits, so none can.
      if (!wanted()) return;
      renameOver(draft, slot.file);
      slot.base = base;
    } finally {
      remove(draft);
      for (const unused of [old, base])
        if (unused && unused !== slot.base) remove(join(this.own, unused.name));
    }
  }

  private touch(): void {
    try {
      fs.mkdirSync(this.own, { recursive: true });
      fs.utimesSync(this.own, new Date(), new Date());
    } catch {
      // The first backup reports it.
    }
  }
}
