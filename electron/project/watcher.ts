import { join } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { isIgnored, type DiskFiles } from './disk-files';
import { errorCode } from './file-errors';
import { findAbove, isInside, stampOf, toProjectPath } from './locate';

/** One saved file is passed on almost at once. Several at a time suggest that more are coming. */
const QUIET_MS = { single: 25, burst: 300 };
const LONGEST_WAIT_MS = 5000;
/** When to look again for a change that followed too closely to get an event of its own. */
const SECOND_LOOK_MS = 120;
const POLLING_MS = 1000;

export interface WatchListener {
  /** The files known so far, to find what changed before watching began. */
  known(): Iterable<string>;
  /** These files may have been added, changed or deleted. */
  changed(paths: string[]): void;
  /** The system has no watches left, so changes are now found by polling. */
  polling(): void;
}

/** Turns file system events into batches of hints: one batch for a whole checkout. */
export class ProjectWatcher {
  /** Settles once everything is being watched. */
  readonly ready: Promise<void>;
  private watcher: FSWatcher | undefined;
  private readonly pending = new Set<string>();
  private firstHintAt = 0;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;
  /** `node_modules` is too large to watch, and an install replaces its folders, so what scripts import is polled. */
  private readonly packagePoll = setInterval(() => {
    for (const path of this.files.changedPackageFiles()) this.hint(path);
  }, POLLING_MS).unref();

  /** Files changed after `since`, when the project was read, count as changes. */
  constructor(
    private readonly files: DiskFiles,
    private readonly listener: WatchListener,
    private readonly since = Date.now(),
  ) {
    this.ready = new Promise((resolve) => this.start('auto', resolve));
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.packagePoll);
    clearTimeout(this.timer);
    await this.watcher?.close();
  }

  private start(backend: 'auto' | 'polling', onReady: () => void): void {
    const { root } = this.files;
    const watcher = (this.watcher = watch(root, {
      backend,
      pollingInterval: POLLING_MS,
      pollingBinaryInterval: POLLING_MS,
      atomic: false,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path) => isInside(root, path) && isIgnored(toProjectPath(root, path)),
    }));
    let unseen: Set<string> | undefined = new Set(this.listener.known());
    watcher.on('all', (event, absolute, stats) => {
      if (event === 'addDir' || event === 'unlinkDir') return;
      const path = toProjectPath(root, absolute);
      const unchanged = event === 'add' && unseen?.delete(path) && (stats?.ctimeMs ?? 0) < this.since - 20;
      if (!unchanged) this.hint(path);
    });
    watcher.on('ready', () => {
      for (const path of unseen ?? []) if (!this.files.has(path)) this.hint(path);
      unseen = undefined;
      onReady();
    });
    watcher.on('error', (error) => {
      if (backend === 'polling' || this.watcher !== watcher) return;
      if (!['ENOSPC', 'EMFILE', 'ENFILE'].includes(errorCode(error))) return;
      void watcher.close();
      this.start('polling', onReady);
      this.listener.polling();
    });
  }

  private hint(path: string): void {
    if (this.closed) return;
    if (this.pending.size === 0) this.firstHintAt = Date.now();
    this.pending.add(path);
    this.wait(this.pending.size > 1 ? QUIET_MS.burst : QUIET_MS.single);
  }

  private wait(quiet: number): void {
    clearTimeout(this.timer);
    const left = this.firstHintAt + LONGEST_WAIT_MS - Date.now();
    this.timer = setTimeout(() => this.flush(), Math.max(0, Math.min(quiet, left)));
  }

  /** Git holds its index lock for as long as a checkout or a merge writes files. */
  private gitIsWriting(): boolean {
    const locked = findAbove(this.files.root, ['.git/index.lock']) !== undefined;
    return locked && Date.now() < this.firstHintAt + LONGEST_WAIT_MS;
  }

  private flush(): void {
    if (this.gitIsWriting()) return this.wait(QUIET_MS.burst);
    const stamp = (path: string): string => stampOf(join(this.files.root, path));
    const stamps = new Map([...this.pending].map((path) => [path, stamp(path)]));
    this.pending.clear();
    setTimeout(() => {
      for (const [path, before] of stamps) if (stamp(path) !== before) this.hint(path);
    }, SECOND_LOOK_MS).unref();
    const paths = [...stamps.keys()]
      .flatMap((path) => [path, ...this.files.aliasesOf(path)])
      .filter((path) => !this.files.isOwnWrite(path));
    if (paths.length > 0) this.listener.changed(paths);
  }
}
