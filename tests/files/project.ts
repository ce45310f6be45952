import fs from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { EventName, PayloadOf } from '../../core/protocol/table';
import { createSession, type OpenDocument, type Session } from '../../core/session';
import { DiskBackups } from '../../electron/project/disk-backups';
import { DiskFiles } from '../../electron/project/disk-files';
import { temporaryFolder, writeTree, type FileTree } from '../support/folders';

/** A session on a real folder, with the test in the place of the watcher and of the window. */
export class TestProject {
  readonly session: Session;
  private readonly events: [EventName, unknown][] = [];
  private readonly store: DiskBackups;

  static with(files: FileTree): TestProject {
    return new TestProject(temporaryFolder(files), temporaryFolder());
  }

  constructor(
    readonly root: string,
    readonly backups: string,
  ) {
    this.store = new DiskBackups(backups);
    this.session = createSession(new DiskFiles(root), { backups: this.store });
    this.session.events.on((name, payload) => this.events.push([name, payload]));
    this.session.attach();
    onTestFinished(() => this.session.dispose());
  }

  async open(path: string): Promise<OpenDocument> {
    return this.session.document(await this.session.request('files.open', { path }));
  }

  save({ id }: OpenDocument, upgrade?: boolean): Promise<void> {
    return this.session.request('files.save', { document: id, upgrade });
  }

  read(path: string): string {
    return fs.readFileSync(join(this.root, path), 'utf8');
  }

  /** Another program writes these files, or deletes those given as undefined, and Kiln hears of it. */
  changeOutside(files: Record<string, string | undefined>): void {
    const paths = Object.keys(files);
    const [present, removed] = [
      paths.filter((path) => files[path] !== undefined),
      paths.filter((path) => files[path] === undefined),
    ];
    for (const path of present) writeTree(this.root, { [path]: files[path]! });
    for (const path of removed) fs.rmSync(join(this.root, path));
    this.session.filesChanged({ present, removed });
  }

  last<N extends EventName>(name: N): PayloadOf<N> | undefined {
    return this.events.findLast(([other]) => other === name)?.[1] as PayloadOf<N> | undefined;
  }

  /** Ends this run as a crash after its latest backup would, and starts the next. */
  async crash(meanwhile: FileTree = {}): Promise<TestProject> {
    await this.session.recovery.flush();
    this.session.dispose();
    this.store.close({ discard: false });
    writeTree(this.root, meanwhile);
    return new TestProject(this.root, this.backups);
  }
}

export function rename(document: OpenDocument, id: string, name: string): void {
  document.edit({ label: 'Rename' }, (tx) => tx.setName(tx.world.require(id), name));
}

export function namesIn({ world }: OpenDocument): Record<string, string | undefined> {
  return Object.fromEntries(world.entities().map(({ id, name }) => [id, name]));
}
