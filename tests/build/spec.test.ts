import { describe, expect, it } from 'vitest';
import { notePreview, ownerOf, reconcile, run, sourceOf, takePreview } from '../../core/build';
import type { BuildRecord, CaptureScope, Lifecycle, Lifecycles, ReconcileOptions } from '../../core/build';
import { readDocument, writeDocument } from '../../core/document';
import { Transaction } from '../../core/history';
import { numberOf } from '../../core/json/value';
import { collapseWorld, loadWorld, PrefabLibrary } from '../../core/prefab';
import { World } from '../../core/world';
import { picture, pose } from '../support/worlds';

function worldWithTarget(): World {
  const world = new World();
  world.spawn({ id: 't', components: { 'kiln.builder': { source: 'saved.ts' } } });
  return world;
}

function land(world: World, records: readonly BuildRecord[], options?: ReconcileOptions, owner = 't') {
  const { result, undo } = Transaction.run(world, (tx) =>
    reconcile(tx, records, world.require('t'), owner, options),
  );
  return { ids: result, commands: undo.length };
}

function reloaded(world: World): World {
  const text = writeDocument(collapseWorld(world, 'scene'));
  return loadWorld(readDocument(text, { kind: 'scene' }).document, new PrefabLibrary());
}

/** Children of `base` with these names. */
function row(...names: string[]): BuildRecord[] {
  return run(new World(), ({ spawn }) => {
    const base = spawn({ name: 'base' });
    for (const name of names) spawn({ name }, base);
  });
}

/** A component that makes as many lamps as its payload says. */
const lamps: Lifecycle = (tx, entity, payload) => {
  const records = run(tx.world, ({ spawn }) => {
    for (let i = 0; i < (numberOf(payload) ?? 0); i++) spawn({ name: 'lamp' });
  });
  reconcile(tx, records, entity, tx.world.get(entity).id ?? 'captured', { source: 'lamps.ts' });
};
const lifecycles: Lifecycles = new Map([['game.lamps', lamps]]);

describe('run', () => {
  it('composes every entity that the builder created into records, and despawns them', () => {
    const world = worldWithTarget();
    const before = picture(world);
    const records = run(world, (scope) => {
      const base = scope.spawn({ name: 'base', transform: pose(1, 2) });
      const coin = world.spawn({ name: 'coin' }, base);
      world.setComponent(coin, 'game.value', { points: 5 });
      world.despawn(scope.spawn({ name: 'second thoughts' }));
    });
    expect(records).toMatchObject([
      { key: 'base', parent: undefined, transform: pose(1, 2) },
      { key: 'base/coin', parent: 'base', components: { 'game.value': { points: 5 } } },
    ]);
    expect(picture(world)).toEqual(before);
  });

  it('leaves nothing behind when the builder raises', () => {
    const world = worldWithTarget();
    world.spawn({ id: 'other' }, world.require('t'));
    const before = picture(world);
    const failing = ({ spawn }: CaptureScope): void => {
      const made = spawn({ name: 'a', components: { 'game.lamps': 2 } }, world.require('t'));
      world.setParent(world.require('other'), made);
      throw new Error('oops');
    };
    expect(() => run(world, failing, lifecycles)).toThrow('oops');
    expect(picture(world)).toEqual(before);
  });

  it('ranks same-named siblings in the order of creation, and escapes names', () => {
    const keys = row('crate', 'coin_3', 'crate', 'a/b', 'crate#2', 'crate').map(({ key }) => key);
    expect(keys.slice(1)).toEqual([
      'base/crate',
      'base/coin_3',
      'base/crate#2',
      'base/a\\/b',
      'base/crate\\#2',
      'base/crate#3',
    ]);
  });

  it('lists a parent before a child that was created earlier', () => {
    const records = run(new World(), ({ spawn, world }) =>
      world.setParent(spawn({ name: 'a' }), spawn({ name: 'b' })),
    );
    expect(records.map(({ key }) => key)).toEqual(['b', 'b/a']);
  });

  it('names the component, not what its lifecycle made, and runs the lifecycle again where the record lands', () => {
    const world = worldWithTarget();
    let seen = 0;
    const builder = ({ spawn, attach }: CaptureScope): void => {
      const post = spawn({ name: 'post' });
      attach(post, 'game.lamps', 2);
      seen = world.childrenOf(post).size;
    };
    const records = run(world, builder, lifecycles);
    expect([seen, world.size]).toEqual([2, 1]);
    expect(records).toMatchObject([{ key: 'post', components: { 'game.lamps': 2 } }]);

    const post = land(world, records, { lifecycles }).ids.get('post')!;
    const owners = [...world.childrenOf(world.require(post))].map((lamp) =>
      ownerOf(world, world.get(lamp).id!),
    );
    expect(owners).toEqual([post, post]);
    expect(sourceOf(world, post)).toBe('lamps.ts');
    expect(land(world, records, { lifecycles }).commands).toBe(0);

    land(world, [{ ...records[0], components: {} }], { lifecycles });
    expect(world.size).toBe(2);
  });
});

describe('reconcile', () => {
  it('writes the owner and key on each entity, and answers with the ids by key', () => {
    const world = worldWithTarget();
    const { ids } = land(world, row('coin_3'));
    const coin = world.get(world.require(ids.get('base/coin_3')!));
    expect(coin.editor).toEqual({ buildOwner: 't', buildKey: 'base/coin_3' });
    expect(coin.id).toMatch(/^coin-3-[a-z0-9]{10}$/);
    expect(world.get(world.get(coin.parent!).parent!).id).toBe('t');
  });

  it('keeps every other id when a line is dropped, inserted or moved, also after a reload', () => {
    let world = worldWithTarget();
    land(world, row('a', 'b', 'c'));
    // An id that no bake would give shows that the pair is read back, and the id not just derived again.
    world.update(world.entities().find(({ name }) => name === 'c')!.handle, { id: 'from-an-old-file' });
    const { ids: first } = land(world, row('a', 'b', 'c'));
    world = reloaded(world);
    const { ids } = land(world, row('c', 'new', 'a'));
    expect([ids.get('base/a'), ids.get('base/c')]).toEqual([first.get('base/a'), 'from-an-old-file']);
    expect(world.find(first.get('base/b')!)).toBeUndefined();
  });

  it('leaves alone what other owners and authors put under the target', () => {
    const world = worldWithTarget();
    world.spawn({ id: 'mine', name: 'base' }, world.require('t'));
    const other = land(world, row('a'), {}, 'other').ids;
    land(world, row('a'));
    land(world, []);
    expect(
      world
        .entities()
        .map(({ id }) => id)
        .sort(),
    ).toEqual(['mine', 't', ...other.values()].sort());
  });

  it('frees an entity that claims a key twice instead of deleting it', () => {
    const world = worldWithTarget();
    land(world, row());
    world.spawn({ id: 'zz', editor: { buildOwner: 't', buildKey: 'base' } }, world.require('t'));
    land(world, row());
    expect([world.size, ownerOf(world, 'zz')]).toEqual([3, undefined]);
  });

  it('copes with 100,000 siblings of one name, and with a deep chain', () => {
    const world = worldWithTarget();
    const crowd = run(world, ({ spawn }) => {
      for (let i = 0; i < 100_000; i++) spawn({ name: 'crate' });
    });
    expect(land(world, crowd).ids.has('crate#100000')).toBe(true);
    const chain = run(world, ({ spawn }) => {
      for (let i = 0, at = spawn({ name: 'a' }); i < 9_999; i++) at = spawn({ name: 'a' }, at);
    });
    land(world, chain);
    expect(world.size).toBe(10_001);
  });
});

describe('who states an entity', () => {
  it('ownerOf names the build, and nothing for an authored entity', () => {
    const world = worldWithTarget();
    const { ids } = land(world, row());
    world.spawn({ id: 'mine' }, world.require(ids.get('base')!));
    expect([ids.get('base')!, 'mine', 't', 'gone'].map((id) => ownerOf(world, id))).toEqual([
      't',
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('sourceOf gives what reconcile was passed, and the component after a reload', () => {
    const world = worldWithTarget();
    land(world, row(), { source: 'passed.ts' });
    expect([sourceOf(world, 't'), sourceOf(reloaded(world), 't')]).toEqual(['passed.ts', 'saved.ts']);
  });

  it('takePreview reads a note back exactly once, also after a reload', () => {
    const world = worldWithTarget();
    const id = land(world, row()).ids.get('base')!;
    const values = new Map([['name', { value: 'mine', built: 'base' }]]);
    Transaction.run(world, (tx) => notePreview(tx, id, values));
    const taken = Transaction.run(reloaded(world), (tx) => [takePreview(tx, id), takePreview(tx, id)]);
    expect(taken.result).toEqual([values, undefined]);
  });

  it('a value holds until the next run, which takes the note and sets the two side by side', () => {
    const world = worldWithTarget();
    const id = land(world, row()).ids.get('base')!;
    Transaction.run(world, (tx) => {
      tx.setName(world.require(id), 'mine');
      notePreview(tx, id, new Map([['name', { value: 'mine' }]]));
    });
    land(world, row());
    expect(world.get(world.require(id)).name).toBe('base');
    expect(world.get(world.require('t')).editor.build).toEqual({
      notes: { base: { name: { value: 'mine', built: 'base' } } },
    });
    expect(Transaction.run(world, (tx) => takePreview(tx, id)).result).toBeUndefined();
  });
});
