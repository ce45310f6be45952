import { toProblem } from '../../base/problem';
import { documentKindOf } from '../../document';
import { concatBytes, decodeText, encodeText } from '../../json/text';
import type { OpenDocument } from '../open-document';
import type { Scripts } from '../scripts/scripts';
import type { Workspace } from '../workspace';
import { EditsSince, unpackBackup, type Backup, type BackupStore, type StoredBackup } from './backup';
import type { DocumentFiles } from './document-files';

const BACKUP_DELAY_MS = 400;
/** After a huge edit, backups thin out so as to take no more than this share of the time. */
const BUSY_SHARE = 0.1;

/** Backs up unsaved documents and scripts, and offers back what an earlier run left. Idle without a store. */
export class Recovery {
  private offers: StoredBackup[] = [];
  private readonly edits = new WeakMap<OpenDocument, EditsSince>();
  /** For each path with a backup, the state or the text that it holds. */
  private readonly held = new Map<string, string>();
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
    documentFiles.opened.on(({ document, content, agreed }) => {
      this.edits.set(document, new EditsSince(content));
      agreed.on((saved) => {
        this.edits.set(document, new EditsSince(saved));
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
    this.delay = Math.max(BACKUP_DELAY_MS, (Date.now() - started) / BUSY_SHARE);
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
    return failures.length === 0;
  }

  /** A backup that cannot be restored stays on offer. */
  async recover(restore: boolean): Promise<void> {
    const settled = new Set<StoredBackup>();
    for (const backup of this.offers) {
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

  private restore(backup: Backup): void {
    if (!documentKindOf(backup.path)) {
      const base = backup.base && decodeText(concatBytes(backup.base));
      return this.scripts.restore(backup.path, decodeText(concatBytes(backup.edits)), base);
    }
    const { document: edited, touched } = unpackBackup(backup);
    const files = this.documentFiles;
    const document = files.open(backup.path, { evenIfMissing: true });
    files.fileOf(document).restore(edited, backup.base);
    this.edits.set(document, new EditsSince(backup.base, touched));
  }

  /** A backup that is no longer needed goes at once: after a crash it would offer edits older than the file. */
  schedule(): void {
    if (!this.store) return;
    const unsaved = this.unsaved();
    for (const path of this.held.keys()) {
      if (unsaved.has(path)) continue;
      this.held.delete(path);
      this.store.remove(path);
    }
    if (unsaved.size > 0) this.timer ??= setTimeout(() => void this.flush(), this.delay);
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
    if (this.held.get(path) === state) return;
    this.held.set(path, state);
    try {
      await this.store?.put(backUp());
    } catch (error) {
      if (this.held.has(path)) this.held.set(path, '');
      throw error;
    }
  }

  private publish(): void {
    this.workspace.emit('files.recovery', { offers: this.offers.map(({ path, time }) => ({ path, time })) });
  }
}
