import { KilnError, toProblem } from '../../base/problem';
import { documentKindOf } from '../../document';
import { concatBytes, decodeText, encodeText } from '../../json/text';
import type { OpenDocument } from '../open-document';
import type { Scripts } from '../scripts/scripts';
import type { Workspace } from '../workspace';
import { EditsSince, unpackBackup, type Backup, type BackupStore, type StoredBackup } from './backup';
import type { DocumentFiles } from './document-files';

const BACKUP_DELAY_MS = 400;
/** After a huge edit, backups thin out towards this share of the time, but never past the longest delay. */
const BUSY_SHARE = 0.2;
const LONGEST_DELAY_MS = 800;

/** Backs up unsaved documents and scripts, and offers back what an earlier run left. Idle without a store. */
export class Recovery {
  private offers: StoredBackup[] = [];
  private readonly edits = new WeakMap<OpenDocument, EditsSince>();
  /** For each path with a backup, the state or the text that it holds. */
  private readonly held = new Map<string, string>();
  /** The backups that are being written, or have failed. */
  private readonly writing = new Map<string, Promise<void>>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private delay = BACKUP_DELAY_MS;

  constructor(
    private readonly workspace: Workspace,
    private readonly documentFiles: DocumentFiles,
    private readonly scripts: Scripts,
    private store: BackupStore | undefined,
  ) {
    if (!store) return;
    const { hooks } = workspace;
    this.offers = store.abandoned();
    documentFiles.opened.on(({ document, content, rebased }) => {
      this.edits.set(document, new EditsSince(content));
      rebased.on((base, differing) => {
        this.edits.set(document, new EditsSince(base, differing));
        if (this.held.has(document.path)) this.held.set(document.path, '');
        this.schedule();
      });
    });
    hooks.changed.on((document, changes) => {
      this.edits.get(document)?.note(changes);
      this.schedule();
    });
    this.scripts.statusChanged.on(() => this.schedule());
    hooks.closed.on(() => this.schedule());
    hooks.attached.on(() => this.publish());
    hooks.disposed.on(() => {
      clearTimeout(this.timer);
      this.store = undefined;
    });
  }

  /** Backs up whatever has changed, and answers whether all of it is safe. */
  async flush(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const started = Date.now();
    const writes = [...this.unsaved()].map(([path, { state, backUp }]) => this.put(path, state, backUp));
    this.delay = Math.min(Math.max(BACKUP_DELAY_MS, (Date.now() - started) / BUSY_SHARE), LONGEST_DELAY_MS);
    const failures = (await Promise.allSettled(writes)).filter((result) => result.status === 'rejected');
    const causes = new Set(failures.map(({ reason }) => toProblem(reason).message));
    this.workspace.setProblems(
      'recovery',
      [...causes].map((cause) => ({
        severity: 'warning',
        code: 'backup-failed',
        message: `Unsaved work is not backed up. ${cause}`,
      })),
    );
    if (failures.length > 0) this.delay = LONGEST_DELAY_MS;
    this.schedule();
    return failures.length === 0;
  }

  /** Newest first. A backup that cannot be restored, or that would replace unsaved edits, stays on offer. */
  async recover(restore: boolean): Promise<void> {
    const settled = new Set<StoredBackup>();
    for (const backup of [...this.offers].reverse()) {
      this.workspace.guard(() => {
        if (restore) this.restore(backup);
        settled.add(backup);
      });
    }
    this.offers = this.offers.filter((backup) => !settled.has(backup));
    this.publish();
    // The old backups go only once the new ones have taken over.
    if (!restore || (await this.flush())) for (const backup of settled) backup.discard();
  }

  private restore(backup: StoredBackup): void {
    const { path } = backup;
    if (this.unsaved().has(path)) {
      const message = `${path} has newer unsaved edits, so its backup stays on offer. Save them, then choose File > Recover Unsaved Work to compare the two.`;
      throw new KilnError('unsaved', message, { file: path });
    }
    if (!documentKindOf(path)) {
      const base = backup.base && decodeText(concatBytes(backup.base));
      return this.scripts.restore(path, decodeText(concatBytes(backup.edits)), base);
    }
    const file = this.documentFiles.fileOf(this.documentFiles.open(path, { evenIfMissing: true }));
    // Without their base the edits go onto the file as it is, which then counts as an outside change.
    const base = backup.baseMissing && !file.document.failure ? file.content : backup.base;
    const { document: edited, touched } = unpackBackup({ ...backup, base });
    file.restore(edited, backup.base);
    this.edits.set(file.document, new EditsSince(base, touched));
  }

  /** A backup that is no longer needed goes at once: after a crash it would offer edits older than the file. */
  schedule(): void {
    if (!this.store) return;
    const unsaved = this.unsaved();
    const due = [...unsaved].filter(([path, { state }]) => this.held.get(path) !== state);
    for (const path of this.held.keys()) {
      // Work that has moved to another path keeps its old backup until it has a new one.
      const moving =
        !this.workspace.index.has(path) &&
        (due.length > 0 || [...unsaved.keys()].some((other) => this.writing.has(other)));
      if (unsaved.has(path) || moving) continue;
      this.held.delete(path);
      this.writing.delete(path);
      this.store.remove(path);
    }
    if (unsaved.size === 0) this.workspace.setProblems('recovery', []);
    if (due.length > 0) this.timer ??= setTimeout(() => void this.flush(), this.delay);
  }

  private unsaved(): Map<string, { readonly state: string; backUp(): Backup }> {
    const unsaved = new Map<string, { state: string; backUp(): Backup }>();
    for (const document of this.workspace.documents) {
      const edits = this.edits.get(document);
      if (!document.dirty || !edits) continue;
      const state = `${document.id}:${document.history.state}`;
      unsaved.set(document.path, { state, backUp: () => edits.backUp(document) });
    }
    for (const { path, text, base } of this.scripts.unsaved) {
      const backUp = (): Backup => ({
        path,
        base: base === undefined ? undefined : [encodeText(base)],
        edits: [encodeText(text)],
        removed: [],
      });
      unsaved.set(path, { state: `text:${text}`, backUp });
    }
    return unsaved;
  }

  private async put(path: string, state: string, backUp: () => Backup): Promise<void> {
    if (this.held.get(path) === state) return this.writing.get(path);
    this.held.set(path, state);
    const written = (async () => this.store?.put(backUp()))();
    this.writing.set(path, written);
    try {
      await written;
    } catch (error) {
      // The same edits would pass the same limit, so that failure stands until the next edit.
      if (this.held.has(path) && toProblem(error).code !== 'limit') this.held.set(path, '');
      throw error;
    }
    if (this.writing.get(path) === written) this.writing.delete(path);
  }

  private publish(): void {
    this.workspace.emit('files.recovery', { offers: this.offers.map(({ path, time }) => ({ path, time })) });
  }
}
