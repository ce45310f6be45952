import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { IDENTITY } from '../../core/math';
import type { ChangeSet } from '../../core/protocol/change-set';
import { applyChangeSet } from '../../core/protocol/mirror';
import { encodeEvent } from '../../core/protocol/wire';
import { createSession, type OpenDocument, type Session } from '../../core/session';
import { World } from '../../core/world';
import { DiskBackups } from '../../electron/project/disk-backups';
import { DiskFiles } from '../../electron/project/disk-files';
import { PackedContent } from '../../electron/project/packed-content';
import { check, timed, type Figures } from '../figures';
import { EARLIER_LEVELS, GROUP_SIZE, type Level } from '../scenes';
import { memory, open } from './project';

const PROJECT = 'editing';

/** With the time to move what `work` has made into the old heap, which a small scene would otherwise pay only later. */
function timedForGood(work: () => unknown): Promise<number> {
  const promote = (): void => [1, 2].forEach(() => void globalThis.gc!({ type: 'minor' }));
  promote();
  return timed(async () => {
    await work();
    promote();
  });
}

/** What JSON alone costs, with no checks and no object model. */
export async function floor(_count: number, file: string): Promise<Figures> {
  const before = memory();
  let parsed: unknown;
  const open = await timed(() => (parsed = JSON.parse(fs.readFileSync(file, 'utf8'))));
  const retained = memory().all - before.all;
  const save = await timed(() =>
    fs.writeFileSync('floor.json', JSON.stringify(parsed, null, 2), { flush: true }),
  );
  return { open, save, retained };
}

/** The app's main process, in a project of its own. What it tells the window is packed and serialised as for IPC. */
class Editor {
  private readonly session: Session;
  private readonly backups = new DiskBackups(`${PROJECT}-backups`);
  private sent: Buffer[] = [];

  constructor(files: readonly string[]) {
    fs.rmSync(PROJECT, { recursive: true, force: true });
    fs.mkdirSync(PROJECT);
    for (const file of ['a.png', 'thing.prefab', ...files])
      fs.writeFileSync(`${PROJECT}/${file}`, fs.readFileSync(file), { flush: true });
    this.session = createSession(new DiskFiles(PROJECT), { backups: this.backups });
    this.session.events.on((name, payload) => {
      const message = serialize(encodeEvent(name, payload));
      if (name === 'document.changed') this.sent.push(message);
    });
    this.session.attach();
  }

  /** Opens a file, moves all that is in it and saves it, then saves one more edit. */
  async workOn(file: string, count: number): Promise<Figures> {
    const { session } = this;
    const opening = await timedForGood(() => open(session, file));
    const document = session.active!;
    const mirror = await this.mirror(document, count);
    await this.idle();

    const save = (): Promise<number> => timed(() => session.request('files.save', { document: document.id }));
    moveEverything(document);
    await this.idle();
    const saving = await save();
    await session.request('edit.rename', { document: document.id, entities: ['e7'], name: 'Renamed' });
    await this.idle();
    const resave = await save();
    await this.idle();
    const text = fs.readFileSync(`${PROJECT}/${file}`, 'latin1');
    const isMoved = text.split('"position": [9.0, ').length - 1 === Math.ceil(count / GROUP_SIZE);
    check(text.split('"name": "Sprite').length === count && isMoved, `${file} is saved with every edit`);
    await session.request('files.close', { document: document.id });
    return { open: opening, mirror, save: saving, resave };
  }

  /** Opens a file, saves one edit, then moves everything and saves that. `after` is told of each step. */
  async editInSteps(
    file: string,
    after: (step: 'open' | 'save' | 'moved' | 'movedAndSaved') => void,
  ): Promise<void> {
    const { id: document } = await open(this.session, file);
    await this.idle();
    after('open');
    await this.session.request('edit.rename', { document, entities: ['e7'], name: 'Renamed' });
    await this.session.request('files.save', { document });
    await this.idle();
    after('save');
    moveEverything(this.session.active!);
    await this.idle();
    after('moved');
    await this.session.request('files.save', { document });
    await this.idle();
    after('movedAndSaved');
  }

  close(): void {
    this.backups.close({ discard: true });
  }

  /** How long the window takes to make its copy of what has just been opened. */
  private async mirror({ path, world }: OpenDocument, count: number): Promise<number> {
    const mirror = new World();
    const time = await timedForGood(() => applyChangeSet(mirror, deserialize(this.sent[0]) as ChangeSet));
    check(world.size >= count && mirror.size === world.size, `${path} opens whole`);
    return time;
  }

  /** Lets the editor do what it does while the user thinks, so that its memory is counted. */
  private async idle(): Promise<void> {
    this.sent = [];
    this.session.checks.flush();
    await this.session.recovery.flush();
    const content = this.session.documentFiles.fileOf(this.session.active!).content;
    if (content instanceof PackedContent) await content.packed;
    await sleep(20);
  }
}

function moveEverything(document: OpenDocument): void {
  document.edit({ label: 'Move everything' }, (tx) => {
    for (const { handle, link, transform = IDENTITY } of tx.world.entities()) {
      if (link && link.revision === undefined) continue;
      const [x, y, z] = transform.position;
      tx.setTransform(handle, { ...transform, position: [x + 1, y, z] });
    }
  });
}

async function inEditor(
  earlier: readonly Level[],
  file: string,
  work: (editor: Editor) => Promise<Figures>,
): Promise<Figures> {
  const others = earlier.map(({ name }) => `${name}.scene`);
  const editor = new Editor([...others, file]);
  for (const [index, other] of others.entries())
    await editor.workOn(other, earlier[index].groups.flat().length);
  return work(editor).finally(() => editor.close());
}

export function newEditor(count: number, file: string): Promise<Figures> {
  return inEditor([], file, (editor) => editor.workOn(file, count));
}

export function runningEditor(count: number, file: string): Promise<Figures> {
  return inEditor(EARLIER_LEVELS, file, (editor) => editor.workOn(file, count));
}

/** In a process of its own, since forced collections would disturb the times. */
export function retained(count: number, file: string): Promise<Figures> {
  return inEditor(EARLIER_LEVELS, file, async (editor) => {
    const [before, figures] = [memory().all, {} as Figures];
    await editor.editInSteps(file, (step) => (figures[step] = memory().all - before));
    return figures;
  });
}
