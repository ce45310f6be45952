import fs from 'node:fs';
import { IDENTITY } from '../../core/math';
import { createSession } from '../../core/session';
import { DiskFiles } from '../../electron/project/disk-files';
import { check, sample, timed, type Figures } from '../figures';
import { memory, open, startSession, UnsyncedFiles } from './project';

const COPY = 'copy.scene';

/** What JSON alone costs, with no checks and no object model. */
export async function floor(_count: number, file: string): Promise<Figures> {
  const before = memory();
  let parsed: unknown;
  const parse = await timed(() => (parsed = JSON.parse(fs.readFileSync(file, 'utf8'))));
  const heap = memory().heap - before.heap;
  const stringify = await timed(() => fs.writeFileSync('floor.json', JSON.stringify(parsed, null, 2)));
  return { parse, stringify, heap };
}

export async function opening(count: number, file: string): Promise<Figures> {
  const session = startSession();
  const before = memory();
  const time = await timed(() => open(session, file));
  const after = memory();
  check(session.active!.world.size >= count, `${file} opens whole`);
  return { open: time, heap: after.heap - before.heap, buffers: after.buffers - before.buffers };
}

export async function saving(count: number, durability: string): Promise<Figures> {
  fs.copyFileSync('indented.scene', COPY);
  const session = createSession(new (durability === 'synced' ? DiskFiles : UnsyncedFiles)(process.cwd()));
  const document = await open(session, COPY);
  const save = (): Promise<number> => timed(() => session.request('files.save', { document: document.id }));
  document.edit({ label: 'Move everything' }, (tx) => {
    for (const { handle, transform = IDENTITY } of tx.world.entities()) {
      tx.setTransform(handle, {
        ...transform,
        position: [transform.position[0] + 1, transform.position[1], 0],
      });
    }
  });
  memory();
  const all = await save();
  const one = await sample(5, async (round) => {
    await session.request('edit.rename', { document: document.id, entities: ['e7'], name: `Round ${round}` });
    return save();
  });
  const text = fs.readFileSync(COPY, 'utf8');
  check(text.split('"points"').length - 1 === count && text.includes('Round 4'), 'the save holds everything');
  return { all, one };
}
