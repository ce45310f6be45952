import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChangeSet } from '../../core/protocol/change-set';
import { applyChangeSet } from '../../core/protocol/mirror';
import { encodeEvent } from '../../core/protocol/wire';
import { createSession, type Session } from '../../core/session';
import { EDITOR_PACE } from '../../core/session/jobs';
import { World } from '../../core/world';
import { errand } from '../../electron/errands';
import { appPath } from '../../electron/paths';
import { DiskBackups } from '../../electron/project/disk-backups';
import { DiskFiles } from '../../electron/project/disk-files';
import { createSandbox } from '../../electron/sandbox';
import { MemoryFiles } from '../../core/project';
import { check, timed, type Figures } from '../figures';
import { LONG_WORK, SCENE, type LongWork, type LongWorkName } from './long-work';
import { attachMirror, open } from './project';

/** Long enough for the checks that follow a change to begin. */
const AFTERMATH_MS = 200;

/** Opening a full square map of `side` cells, and then one click of Fill on all of it, each up to the mirror. */
export async function fill(side: number): Promise<Figures> {
  const work = LONG_WORK.fill(side * side);
  const session = createSession(new MemoryFiles({ ...work.files, 'a.png': '' }), { pace: EDITOR_PACE });
  let mirror = new World();
  const opening = await timed(async () => {
    await open(session, SCENE);
    mirror = attachMirror(session);
  });
  const filling = await timed(() => work.run(session, session.active!.id));
  check(work.isDone(mirror, session), 'the map is filled');
  return { opening, filling };
}

/** The time that work takes, and the longest that a timer had to wait during it or the backup and checks after it. */
async function watched(
  session: Session,
  work: () => Promise<unknown>,
): Promise<[whole: number, stall: number]> {
  let [last, longest] = [performance.now(), 0];
  const ticker = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 1);
  const whole = await timed(async () => {
    await work();
    await session.builders.settled();
  });
  await sleep(AFTERMATH_MS);
  check(await session.recovery.flush(), 'the work is backed up');
  await sleep(2);
  clearInterval(ticker);
  return [whole, longest];
}

/** The main process as the app sets it up. The mirror is another process's, so it is timed by itself afterwards. */
export async function stall(count: number, name: string): Promise<Figures> {
  const work: LongWork = LONG_WORK[name as LongWorkName](count);
  const folder = fs.mkdtempSync(join('..', 'stall-'));
  for (const [path, content] of Object.entries({ 'a.png': fs.readFileSync('a.png'), ...work.files })) {
    fs.mkdirSync(dirname(join(folder, 'project', path)), { recursive: true });
    fs.writeFileSync(join(folder, 'project', path), content);
  }
  const files = new DiskFiles(join(folder, 'project'));
  const session = createSession(files, {
    sandbox: createSandbox(appPath('out/main/sandbox-worker.js')),
    backups: new DiskBackups(join(folder, 'backups')),
    pace: EDITOR_PACE,
    importer: (order) => errand('import', { ...order, root: files.root }),
  });
  const sent: ChangeSet[] = [];
  session.events.on((event, payload) => {
    const encoded = encodeEvent(event, payload);
    if (event === 'document.changed') sent.push(encoded as ChangeSet);
  });
  session.attach();
  const mirror = new World();
  const showChanges = (): void => sent.splice(0).forEach((changes) => applyChangeSet(mirror, changes));

  let opening = await timed(() => open(session, SCENE));
  const { id: document, history } = session.active!;
  await work.prepare?.(session, document);
  session.checks.flush();
  await session.recovery.flush();
  showChanges();
  const { position } = history;
  const [whole, longest] = await watched(session, () => work.run(session, document));
  const intake = await timed(showChanges);
  check(work.isDone(mirror, session), `${name} is done`);
  const [, undo] =
    history.position > position
      ? await watched(session, () => session.request('history.undo', { document }))
      : [];
  if (work.makes) opening = await timed(() => open(session, work.makes!));
  session.dispose();
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  return { opening, whole, longest, intake, ...(undo && { undo }) };
}
