import fs from 'node:fs';
import { getPath } from '../../core/json/value';
import { IDENTITY } from '../../core/math';
import { MemoryFiles } from '../../core/project';
import { createSession } from '../../core/session';
import { check, median, sample, timed, type Figures } from '../figures';
import { builderText, prefabText } from '../scenes';
import { attachMirror, memory, open, sandboxed, startSession } from './project';

const EDITS = 600;

/** From the request to the updated mirror, over entities all across the scene. */
export async function edits(count: number): Promise<Figures> {
  const session = startSession();
  const { id: document } = await open(session, 'canonical.scene');
  const mirror = attachMirror(session);
  const requests: Record<string, (entity: string, n: number) => Promise<unknown>> = {
    move: (entity, n) =>
      session.request('edit.setTransforms', {
        document,
        transforms: [{ entity, transform: { ...IDENTITY, position: [n, -1, 0] } }],
      }),
    field: (entity, value) =>
      session.request('edit.setField', {
        document,
        entities: [entity],
        component: 'game.value',
        path: ['points'],
        value: -1 - value,
      }),
    remove: (entity) => session.request('edit.delete', { document, entities: [entity] }),
  };
  const figures: Figures = {};
  for (const [name, edit] of Object.entries(requests)) {
    const undos: number[] = [];
    figures[name] = await sample(EDITS, async (n) => {
      const entity = `e${(n * 7919) % count}`;
      const before = mirror.get(mirror.require(entity));
      const time = await timed(() => edit(entity, n));
      check(mirror.tryGet(before.handle) !== before, `${name} reaches the mirror`);
      undos.push(await timed(() => session.request('history.undo', { document })));
      return time;
    });
    figures[`${name}.undo`] = median(undos);
  }
  return figures;
}

/** From reading a changed prefab to its 1,000 instances in the mirror, and opening a scene of only those. */
export async function prefabReload(): Promise<Figures> {
  const session = startSession();
  await open(session, 'mixed.scene');
  const mirror = attachMirror(session);
  const reload = await sample(7, async (round) => {
    fs.writeFileSync('thing.prefab', prefabText(round + 2));
    const time = await timed(() => session.filesChanged({ present: ['thing.prefab'], removed: [] }));
    check(
      getPath(mirror.component(mirror.require('thing999'), 'game.value'), ['points']) === round + 2,
      'instances follow',
    );
    return time;
  });
  fs.writeFileSync('thing.prefab', prefabText(1));
  const instances = Array.from({ length: 1000 }, (_, n) => ({
    id: `thing${n}`,
    prefab: { source: 'thing.prefab' },
  }));
  const files = {
    'a.scene': JSON.stringify({ format_version: 10, entities: instances }),
    'thing.prefab': prefabText(1),
    'a.png': '',
  };
  const opening = await sample(7, () =>
    timed(async () => {
      const alone = createSession(new MemoryFiles(files));
      await open(alone, 'a.scene');
      check(attachMirror(alone).size === 3000, 'the instances open');
    }),
  );
  return { reload, opening };
}

/** A stroke of ten tiles, on a square map of `side` cells. */
export async function stroke(side: number): Promise<Figures> {
  const map = {
    texture: 'a.png',
    palette: ['0'],
    columns: side,
    rows: side,
    tiles: new Array(side * side).fill(null),
  };
  const scene = { format_version: 10, entities: [{ id: 'map', components: { 'sindri.tilemap': map } }] };
  const session = createSession(new MemoryFiles({ 'a.scene': JSON.stringify(scene), 'a.png': '' }));
  const { id: document } = await open(session, 'a.scene');
  attachMirror(session);
  const ink = { kind: 'stamp', stamp: { columns: 1, rows: 1, tiles: [{ frame: '0', flips: 0 }] } } as const;
  const time = await sample(99, (row) => {
    const points = [
      [0.5, -row - 0.5, 0],
      [9.5, -row - 0.5, 0],
    ] as const;
    const request = {
      document,
      entity: 'map',
      label: 'Paint',
      shape: 'path',
      origin: points[0],
      points,
      ink,
      terrains: [],
    } as const;
    return timed(() => session.request('tiles.paint', request));
  });
  check(session.active!.history.position === 99, 'each stroke is a step');
  return { stroke: time };
}

/** The heap after 100 rebuilds of 1,000 entities, and after 1,000 more. */
export async function rebuilds(): Promise<Figures> {
  const session = startSession(sandboxed());
  const { builders } = session;
  const { world } = await open(session, 'mixed.scene');
  let lift = 1;
  const heapAfter = async (rounds: number): Promise<number> => {
    for (let round = 0; round < rounds; round++) {
      await session.request('scripts.edit', { path: 'field.ts', text: builderText(1000, ++lift) });
      await builders.settled();
    }
    return memory().heap;
  };
  const figures = { early: await heapAfter(100), late: await heapAfter(1000) };
  check(world.childrenOf(world.require('target')).size === 1000, 'the builder ran');
  session.dispose();
  return figures;
}
