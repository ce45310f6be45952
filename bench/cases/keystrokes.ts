import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryFiles } from '../../core/project';
import { createSession, type Hosts, type Session } from '../../core/session';
import type { World } from '../../core/world';
import { check, medians, timed, type Figures } from '../figures';
import { builderText } from '../scenes';
import { attachMirror, open, sandboxed, startSession } from './project';

const SHARED_BUILD = 100;

/** From each edit of the script to the mirror: until `target` shows it, and until every target does. */
async function type(
  session: Session,
  mirror: World,
  target: string,
  count: number,
  rounds: number,
): Promise<Figures> {
  const height = (id: string): number | undefined => {
    const [child] = mirror.childrenOf(mirror.require(id));
    return child === undefined ? undefined : mirror.get(child).transform!.position[1];
  };
  const keystrokes: Figures[] = [];
  for (let lift = 2; keystrokes.length < rounds; lift++) {
    const before = height(target);
    const shown = new Promise<void>((resolve) => {
      const stop = session.events.on(() => {
        if (height(target) === before) return;
        stop();
        resolve();
      });
    });
    const first = await timed(async () => {
      await session.request('scripts.edit', { path: 'field.ts', text: builderText(count, lift) });
      await shown;
    });
    keystrokes.push({ first, all: first + (await timed(() => session.builders.settled())) });
    check(
      session.builders
        .of(session.active!)
        .targets.statuses()
        .every(({ state }) => state === 'current'),
      'every target is built',
    );
    await sleep(30);
  }
  session.dispose();
  return medians(keystrokes.slice(Math.ceil(rounds / 3)));
}

/** A keystroke in a builder of `count`, without a window. */
export async function keystroke(count: number): Promise<Figures> {
  const session = startSession(sandboxed());
  const { id: document } = await open(session, 'mixed.scene');
  const mirror = attachMirror(session);
  await session.request('scripts.edit', { path: 'field.ts', text: builderText(count, 1) });
  await session.request('builders.rebuild', { document });
  return type(session, mirror, 'target', count, 18);
}

/** A keystroke in a script that `count` targets share. Then one target `alone`, when the code is as warm. */
export async function sharedScript(count: number): Promise<Figures> {
  const hosts = sandboxed();
  return { ...(await shareAmong(count, hosts)), alone: (await shareAmong(1, hosts)).first };
}

/** Each target has its own seed, so each must run. */
async function shareAmong(count: number, hosts: Hosts): Promise<Figures> {
  const entities = Array.from({ length: count }, (_, seed) => ({
    id: `t${seed}`,
    transform_3d: { position: [0, 2 * seed, 0] },
    components: { 'kiln.builder': { source: 'field.ts', seed } },
  }));
  const files = new MemoryFiles({
    'a.scene': JSON.stringify({ format_version: 10, entities }),
    'field.ts': builderText(SHARED_BUILD, 1),
    'a.png': '',
  });
  const session = createSession(files, hosts);
  const { id: document } = await open(session, 'a.scene');
  const mirror = attachMirror(session);
  await session.request('builders.rebuild', { document });
  const { id } = entities[count >> 1];
  await session.request('builders.inView', { document, targets: [id] });
  return type(session, mirror, id, SHARED_BUILD, count > 100 ? 8 : 18);
}
