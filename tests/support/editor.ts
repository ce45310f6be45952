/**
 * The one editor that tests drive: a real session with the real sandbox, and the test in the place of the window and
 * of the watcher. Every change to every document, whoever makes it, is checked against the laws in `laws.ts`.
 */
import { expect, onTestFinished } from 'vitest';
import { stringifyJson } from '../../core/json/stringify';
import { decodeText, encodeText } from '../../core/json/text';
import type { Json, JsonPath } from '../../core/json/value';
import { IDENTITY } from '../../core/math';
import { MemoryFiles, type ProjectFiles } from '../../core/project';
import {
  REQUESTS,
  type ArgsOf,
  type EventName,
  type PayloadOf,
  type RequestName,
  type ResultOf,
} from '../../core/protocol/table';
import { createSession, type OpenDocument, type Session } from '../../core/session';
import type { Pace } from '../../core/session/jobs';
import { DiskBackups } from '../../electron/project/disk-backups';
import { DiskFiles } from '../../electron/project/disk-files';
import { createSandbox } from '../../electron/sandbox';
import { temporaryFolder, writeTree, type FileTree } from './folders';
import { Laws, savedText } from './laws';
import type { TestWindow } from './window';

export const sandbox = createSandbox();

type Args<N extends RequestName> = Omit<ArgsOf<N>, 'document'>;

/** Requests go to the active document. The members that are arrow functions can be taken off the object. */
export class TestEditor<Files extends ProjectFiles = MemoryFiles> {
  readonly session: Session;
  readonly events: [EventName, unknown][] = [];
  /** How often the sandbox has been asked to run something. */
  runs = 0;
  private readonly laws: Laws;
  private readonly store?: DiskBackups;

  /** A project in memory, with `first` open if it is there. */
  static with(files: FileTree, first = 'level.scene'): TestEditor {
    const editor = new TestEditor(new MemoryFiles(files));
    if (first in files) editor.open(first);
    return editor;
  }

  /** A project in a real folder, with backups, and nothing open. */
  static onDisk(files: FileTree): TestEditor<DiskFiles> {
    return new TestEditor(new DiskFiles(temporaryFolder(files)), temporaryFolder());
  }

  constructor(
    readonly files: Files,
    readonly backups?: string,
    pace?: Pace,
  ) {
    this.store = backups === undefined ? undefined : new DiskBackups(backups);
    this.session = createSession(files, {
      backups: this.store,
      pace,
      sandbox: {
        run: (...args) => (this.runs++, sandbox.run(...args)),
        warm: () => sandbox.warm(),
        dispose: () => undefined,
      },
    });
    this.laws = new Laws(this.session);
    this.session.events.on(
      (name, payload) => name === 'document.changed' || this.events.push([name, payload]),
    );
    this.session.attach();
    onTestFinished(() => {
      this.session.dispose();
      this.checkLaws();
    });
  }

  get document(): OpenDocument {
    return this.session.active!;
  }

  get world() {
    return this.document.world;
  }

  get on() {
    return { document: this.document.id };
  }

  /** How many steps can be undone. */
  get steps(): number {
    return this.document.history.position;
  }

  get labels(): string[] {
    return this.document.history.entries.slice(0, this.steps).map(({ label }) => label);
  }

  get problems(): string {
    return this.session.problems.map(({ message }) => message).join('\n');
  }

  get notices(): string[] {
    return this.heard('notice').map(({ message }) => message);
  }

  get placed() {
    return (
      this.heard('prefabs.placed').findLast(({ document }) => document === this.document.id)?.prefabs ?? []
    );
  }

  heard<N extends EventName>(name: N): PayloadOf<N>[] {
    return this.events.flatMap(([other, payload]) => (other === name ? [payload as PayloadOf<N>] : []));
  }

  last<N extends EventName>(name: N): PayloadOf<N> | undefined {
    return this.heard(name).at(-1);
  }

  /** Throws for the first law that a change has broken. Each request and each test ends with this. */
  checkLaws(): void {
    this.laws.check();
  }

  /** For pressing, dragging and typing. It is loaded on demand, since most tests need only requests. */
  async openWindow(): Promise<TestWindow> {
    const { TestWindow } = await import('./window');
    return TestWindow.open(this.session, () => this.checkLaws());
  }

  open = (path: string): OpenDocument => this.session.documentFiles.open(path);

  send = async <N extends RequestName>(name: N, args: Args<N> = {} as Args<N>): Promise<ResultOf<N>> => {
    const on = 'document' in REQUESTS[name].args.shape && this.session.active && this.on;
    const result = await this.session.request(name, { ...on, ...args } as ArgsOf<N>);
    this.checkLaws();
    return result;
  };

  /** Like `send`, for a request that must make exactly one step. It then really undoes and redoes it. */
  edit = async <N extends RequestName>(name: N, args: Args<N>): Promise<ResultOf<N>> => {
    const [before, steps] = [this.text(), this.steps];
    const result = await this.send(name, args);
    const after = this.text();
    expect(this.steps).toBe(steps + 1);
    this.document.undo();
    expect(this.text()).toBe(before);
    this.document.redo();
    expect(this.text()).toBe(after);
    this.checkLaws();
    return result;
  };

  /** Checks that a request is refused for this reason, and leaves no trace. */
  refused = async <N extends RequestName>(name: N, args: Args<N>, reason: RegExp): Promise<void> => {
    const [before, state] = [this.text(), this.document.history.state];
    await expect(this.send(name, args)).rejects.toThrow(reason);
    expect([this.text(), this.document.history.state]).toEqual([before, state]);
  };

  /** What a save would write. */
  text = (): string => savedText(this.world, this.document.kind);
  entity = (id: string) => this.world.get(this.world.require(id));
  payload = (id: string, key: string) => stringifyJson(this.entity(id).components[key]);
  poseOf = (id: string) => this.world.worldTransform(this.world.require(id));
  childrenOf = (id: string) =>
    [...this.world.childrenOf(this.world.require(id))].map((child) => this.world.get(child));

  move(entity: string, x: number, y: number): Promise<void> {
    const transform = { ...(this.entity(entity).transform ?? IDENTITY), position: [x, y, 0] as const };
    return this.send('edit.setTransforms', { transforms: [{ entity, transform }] });
  }

  setField(id: string, component: string, path: JsonPath, value: Json): Promise<void> {
    return this.send('edit.setField', { entities: [id], component, path, value });
  }

  remove(id: string): Promise<void> {
    return this.send('edit.delete', { entities: [id] });
  }

  /** Answers with the file's text. */
  async save({ id, path } = this.document, upgrade?: boolean): Promise<string> {
    await this.session.request('files.save', { document: id, upgrade });
    return this.read(path)!;
  }

  read(path: string): string | undefined {
    const bytes = this.files.read(path);
    return bytes && decodeText(bytes);
  }

  /** Every file's text, by path. */
  contents(): Record<string, string> {
    return Object.fromEntries(this.files.list().map((path) => [path, this.read(path)!]));
  }

  /** Another program writes these files, or deletes those given as undefined, and Kiln hears of it. */
  changeOutside(files: Record<string, string | undefined>): void {
    const paths = Object.keys(files);
    this.files.write(
      paths.map((path) => ({
        path,
        content: files[path] === undefined ? undefined : [encodeText(files[path])],
      })),
    );
    this.session.filesChanged({
      present: paths.filter((path) => files[path] !== undefined),
      removed: paths.filter((path) => files[path] === undefined),
    });
  }

  /** `changeOutside` for one file. Await it for the rebuilds that follow. */
  write(path: string, text: string | undefined): Promise<void> {
    this.changeOutside({ [path]: text });
    return this.settled();
  }

  settled(): Promise<void> {
    return this.session.builders.settled();
  }

  /** Ends this run as a crash after its latest backup would, and starts the next. */
  async crash(this: TestEditor<DiskFiles>, meanwhile: FileTree = {}): Promise<TestEditor<DiskFiles>> {
    await this.session.recovery.flush();
    this.session.dispose();
    this.store!.close({ discard: false });
    writeTree(this.files.root, meanwhile);
    return new TestEditor(new DiskFiles(this.files.root), this.backups);
  }
}
