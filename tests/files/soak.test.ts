import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { KilnError } from '../../core/base/problem';
import { readDocument, writeDocument } from '../../core/document';
import { IDENTITY } from '../../core/math';
import { collapseWorld } from '../../core/prefab';
import { MemoryFiles } from '../../core/project';
import type { ChangeSet } from '../../core/protocol/change-set';
import { applyChangeSet } from '../../core/protocol/mirror';
import { createSession, type OpenDocument } from '../../core/session';
import { unpackBackup, type Backup } from '../../core/session/files/backup';
import { World } from '../../core/world';
import { createSandbox } from '../../electron/sandbox';
import { documentText } from './texts';

const STEPS = 2000;
const SCENE = 'level.scene';

const coin = (n: number): string =>
  documentText('prefab', [
    { id: 'coin', components: { 'game.coin': { worth: n % 3 } } },
    ...(n % 4 === 3 ? [] : [{ id: 'sparkle', name: `Sparkle ${n % 2}`, parent: 'coin' }]),
  ]);
const chest = (n: number): string =>
  documentText('prefab', [
    { id: 'chest', name: `Chest ${n % 3}` },
    { id: 'loot', parent: 'chest', prefab: { source: 'coin.prefab' } },
  ]);
const builder = (n: number): string => `import { defineBuilder } from 'kiln';
  export default defineBuilder({ build({ spawn, place }) {
    const base = spawn('base', { position: [${n % 3}, 0] });
    for (let i = 0; i < ${n % 4}; i++) place('coin.prefab', 'coin_' + i, { parent: base });
    ${n % 7 === 6 ? 'throw new Error("broken");' : ''}
  } });`;
const level = (n: number): string =>
  documentText('scene', [
    { id: 'ground', name: `Ground ${n % 3}`, components: { 'game.cells': { cells: Array(1100).fill(0) } } },
    { id: 'row', components: { 'kiln.builder': { source: 'row.ts' } } },
    { id: 'coin-1', parent: 'ground', prefab: { source: 'coin.prefab' } },
    { id: 'chest-1', prefab: { source: 'chest.prefab' } },
  ]);

const textOf = ({ world, kind }: OpenDocument): string => writeDocument(collapseWorld(world, kind));

/** All that a mirror is meant to hold. */
function picture(world: World): unknown {
  const rows = world.entities().map(({ id, name, parent, transform, components, disabled, editor, link }) => {
    const parentId = parent === undefined ? undefined : world.get(parent).id;
    return [id, { name, parentId, transform, components, disabled, editor, link }] as const;
  });
  return [new Map(rows), world.header.metadata];
}

/** A session with a window's mirrors and a backup store, and the things that can happen to it. */
class Soak {
  readonly files = new MemoryFiles({
    [SCENE]: level(0),
    'coin.prefab': coin(0),
    'chest.prefab': chest(0),
    'row.ts': builder(2),
  });
  readonly session = createSession(this.files, {
    sandbox: createSandbox(),
    backups: {
      put: async (backup) => void this.backups.set(backup.path, backup),
      remove: (path) => this.backups.delete(path),
      abandoned: () => [],
    },
  });
  private readonly mirrors = new Map<number, World>();
  private readonly backups = new Map<string, Backup>();

  constructor() {
    const { session, mirrors } = this;
    session.events.on((name, payload) => {
      if (name === 'project.opened') mirrors.clear();
      if (name === 'notice') expect(payload).not.toMatchObject({ severity: 'error' });
      if (name !== 'document.changed') return;
      const changes = payload as ChangeSet;
      if (!mirrors.has(changes.document)) mirrors.set(changes.document, new World());
      applyChangeSet(mirrors.get(changes.document)!, changes);
    });
    session.attach();
  }

  actions(a: number, b: number): Record<string, () => unknown> {
    const { session } = this;
    const active = session.active!;
    const document = active.id;
    const ids = active.world.entities().map(({ id }) => id!);
    const [first, second] = [ids[a % ids.length], ids[b % ids.length]];
    const on = { document, entities: [first] };
    const move = (x: number): Promise<void> =>
      session.request('edit.setTransforms', {
        document,
        transforms: [{ entity: first, transform: { ...IDENTITY, position: [x / 7, b % 5, 0] } }],
      });
    return {
      add: () => session.request('edit.add', { document, name: `New ${b % 3}`, parent: first }),
      delete: () => session.request('edit.delete', on),
      rename: () => session.request('edit.rename', { ...on, name: `Name ${b % 5}` }),
      move: () => move(a % 50),
      reparent: () => session.request('edit.reparent', { ...on, parent: b % 4 === 0 ? undefined : second }),
      duplicate: () => ids.length < 60 && session.request('edit.duplicate', on),
      disable: () => session.request('edit.setFlag', { ...on, flag: 'disabled', value: b % 2 === 0 }),
      component: () =>
        session.request('edit.setComponent', { ...on, component: 'game.coin', payload: { worth: b % 3 } }),
      paint: () =>
        active.world.find('ground') !== undefined &&
        session.request('edit.setField', {
          document,
          entities: ['ground'],
          component: 'game.cells',
          path: ['cells', a % 1100],
          value: b % 3,
        }),
      drag: async () => {
        active.beginGesture();
        try {
          await move(1);
          this.changeOutside('coin.prefab', coin(b));
          await move(2);
        } finally {
          active.endGesture({ cancel: a % 3 === 0 });
        }
      },
      undo: () => active.undo(),
      undoSeveral: () => active.goTo(Math.max(0, active.history.position - (a % 6))),
      redo: () => active.redo(),
      type: () => session.request('scripts.edit', { path: 'row.ts', text: builder(a) }),
      rebuild: () => session.request('builders.rebuild', { document }),
      save: () => session.request('files.save', { document }),
      saveOver: async () => {
        await session.request('files.keepMine', { document });
        await session.request('files.save', { document });
      },
      revert: () => a % 3 === 0 && session.request('files.revert', { document }),
      changeCoin: () => this.changeOutside('coin.prefab', a % 12 < 2 ? [undefined, '{'][a % 12] : coin(b)),
      changeChest: () => this.changeOutside('chest.prefab', chest(a)),
      changeScene: () => a % 3 === 0 && this.changeOutside(SCENE, b % 5 === 0 ? '{' : level(b)),
      switchTab: () => session.request('files.open', { path: a % 4 === 0 ? 'chest.prefab' : SCENE }),
      newWindow: () => a % 5 === 0 && session.attach(),
    };
  }

  async check(): Promise<void> {
    await this.session.builders.settled();
    await this.session.recovery.flush();
    for (const document of this.session.documents) {
      const { id, path, world, dirty } = document;
      expect(picture(this.mirrors.get(id)!)).toEqual(picture(world));
      const kept = dirty
        ? unpackBackup(this.backups.get(path)!)
        : readDocument(this.files.read(path)!, { file: path });
      expect(writeDocument(kept.document), dirty ? 'the backup' : 'the file').toBe(textOf(document));
      if (dirty) readDocument(textOf(document), { file: path });
    }
  }

  private changeOutside(path: string, text: string | undefined): void {
    this.files.set(path, text);
    this.session.filesChanged(
      text === undefined ? { present: [], removed: [path] } : { present: [path], removed: [] },
    );
  }
}

test.each([1, 2, 3])(
  `seed %i: after each of ${STEPS} steps the mirror is the World, and clean means saved`,
  async (seed) => {
    const soak = new Soak();
    onTestFinished(() => soak.session.dispose());
    await soak.session.request('files.open', { path: SCENE });
    const numbers = fc.noBias(fc.tuple(fc.nat(), fc.nat(), fc.nat()));
    const done: string[] = [];
    const succeeded = new Set<string>();
    let cleanSteps = 0;
    for (const [choice, a, b] of fc.sample(numbers, { seed, numRuns: STEPS })) {
      const actions = Object.entries(soak.actions(a, b));
      const [name, action] = actions[choice % actions.length];
      done.push(name);
      try {
        await (async () => action())().then(
          () => succeeded.add(name),
          // A refusal is a fine answer to a random request. Any other error is a bug.
          (error: unknown) => error instanceof KilnError || Promise.reject(error),
        );
        await soak.check();
      } catch (error) {
        (error as Error).message += `\nat step ${done.length}, after ${done.slice(-8).join(', ')}`;
        throw error;
      }
      if (!soak.session.active!.dirty) cleanSteps++;
    }
    expect([...succeeded].sort()).toEqual(Object.keys(soak.actions(0, 0)).sort());
    expect(cleanSteps).toBeGreaterThan(STEPS / 20);
  },
);
