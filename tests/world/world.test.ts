import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { listAt } from '../../core/json/long-list';
import { getPath } from '../../core/json/value';
import { angle2d, IDENTITY, position2d, withAngle2d, withPosition2d, withScale2d } from '../../core/math';
import { slotOf, topmost, World, type Handle } from '../../core/world';
import { pose } from '../support/worlds';

function family() {
  const world = new World();
  const a = world.spawn({ id: 'a' });
  const b = world.spawn({ id: 'b' }, a);
  const c = world.spawn({ id: 'c' }, b);
  return { world, a, b, c };
}

describe('handles', () => {
  it('detects a stale handle after its slot is reused', () => {
    const world = new World();
    const old = world.spawn({ name: 'old' });
    world.despawn(old);
    const next = world.spawn({ name: 'next' });
    expect(slotOf(next)).toBe(slotOf(old));
    expect(world.has(old)).toBe(false);
    expect(() => world.get(old)).toThrow(/no longer exists/);
    expect(() => world.update(old, { name: 'x' })).toThrow(/no longer exists/);
    expect(() => world.spawn({}, old)).toThrow(/no longer exists/);
    expect(world.get(next).name).toBe('next');
  });

  it('never issues a handle twice, also around a restore', () => {
    const world = new World();
    const first = world.spawn();
    const removed = world.despawn(first);
    const issued = new Set([first]);
    for (let i = 0; i < 3000; i++) {
      const handle = world.spawn();
      issued.add(handle);
      world.despawn(handle);
      world.restore(removed);
      world.despawn(first);
    }
    expect(issued.size).toBe(3001);
  });

  it('despawns a whole subtree and frees its ids', () => {
    const { world, a, b, c } = family();
    world.despawn(b);
    expect([world.has(a), world.has(b), world.has(c), world.size]).toEqual([true, false, false, 1]);
    expect(world.childrenOf(a).size).toBe(0);
    expect(world.find('c')).toBeUndefined();
  });

  it('refuses a second entity with one id', () => {
    const { world } = family();
    expect(() => world.spawn({ id: 'b' })).toThrow(/"b" is used twice/);
    expect(world.size).toBe(3);
  });
});

describe('hierarchy', () => {
  it('answers whether a move is legal without making it', () => {
    const { world, a, c } = family();
    const tracker = world.track();
    expect(world.checkSetParent(a, c)?.code).toBe('cycle');
    expect(world.checkSetParent(a, a)?.code).toBe('cycle');
    expect(world.checkSetParent(c, a)).toBeUndefined();
    expect(() => world.setParent(a, c)).toThrow(/inside itself/);
    expect(tracker.take()).toEqual([]);
  });

  it('keeps the local transform on setParent', () => {
    const world = new World();
    const parent = world.spawn({ transform: pose(10, 0) });
    const child = world.spawn({ transform: pose(1, 2) });
    world.worldTransform(child);
    world.setParent(child, parent);
    expect(world.get(child).transform).toEqual(pose(1, 2));
    expect(world.worldTransform(child).position).toEqual([11, 2, 0]);
  });

  it('carries children when a parent moves, turns or grows, skipping parents without a transform', () => {
    const { world, a, c } = family();
    world.setTransform(c, pose(1, 0, { scale: [2, 1] }));
    expect(world.worldTransform(c).position).toEqual([1, 0, 0]);
    world.setTransform(a, pose(5, 5, { degrees: 90, scale: [3, 2] }));
    const placed = world.worldTransform(c);
    expect(placed.position[0]).toBeCloseTo(5);
    expect(placed.position[1]).toBeCloseTo(8);
    expect(angle2d(placed)).toBeCloseTo(Math.PI / 2);
    expect(placed.scale).toEqual([6, 2, 1]);
  });

  it('handles a chain 10,000 deep and 100,000 children of one parent', () => {
    const world = new World();
    const chain = [world.spawn({ transform: pose(1, 0) })];
    while (chain.length < 10_000) chain.push(world.spawn({ transform: pose(1, 0) }, chain.at(-1)));
    for (let i = 0; i < 100_000; i++) world.spawn({}, chain[0]);
    expect(world.worldTransform(chain.at(-1)).position[0]).toBe(10_000);
    expect(topmost(world, chain.toReversed())).toEqual([chain[0]]);
    expect(world.despawn(chain[0])).toHaveLength(110_000);
  });
});

it('finds by id what a Map would, through any spawns, despawns and changes of id', () => {
  const ids = Array.from({ length: 40 }, (_, n) => `e${n}`);
  const steps = fc.array(fc.tuple(fc.constantFrom(...ids), fc.constantFrom(...ids)), {
    minLength: 150,
    maxLength: 150,
  });
  const law = fc.property(steps, (pairs) => {
    const [world, model] = [new World(), new Map<string, Handle>()];
    for (const [id, other] of pairs) {
      const handle = model.get(id);
      model.delete(id);
      if (handle === undefined) model.set(id, world.spawn({ id }));
      else if (model.has(other)) world.despawn(handle);
      else {
        world.update(handle, { id: other });
        model.set(other, handle);
      }
      if (ids.some((each) => world.find(each) !== model.get(each))) return false;
    }
    return true;
  });
  fc.assert(law, { seed: 1, numRuns: 30 });
});

it('has 2D accessors that leave Z alone', () => {
  const start = { ...IDENTITY, position: [0, 0, 7], scale: [1, 1, 3] } as const;
  const moved = withAngle2d(withScale2d(withPosition2d(start, [1, 2]), [4, 5]), 1);
  expect([moved.position, moved.scale]).toEqual([
    [1, 2, 7],
    [4, 5, 3],
  ]);
  expect(position2d(moved)).toEqual([1, 2]);
  expect(angle2d(moved)).toBeCloseTo(1);
});

it('a fork starts as its World, changes alone, and is left as it was when the World changes', () => {
  const world = new World();
  const a = world.spawn({ id: 'a' });
  const b = world.spawn({ id: 'b' }, a);
  const fork = world.fork();
  fork.despawn(b);
  const c = fork.spawn({ id: 'c' }, a);
  expect([fork.find('b'), fork.subtree(a), fork.size]).toEqual([undefined, [a, c], 2]);
  expect([world.find('b'), world.find('c'), world.subtree(a)]).toEqual([b, undefined, [a, b]]);
  const untouched = world.fork();
  world.spawn({ id: 'd' }, b);
  expect([fork.find('d'), fork.find('a'), [...fork.childrenOf(undefined)]]).toEqual([undefined, a, [a]]);
  world.despawn(a);
  expect([untouched.find('b'), untouched.find('d'), untouched.subtree(a)]).toEqual([b, undefined, [a, b]]);
});

describe('path patches', () => {
  const map = () => ({ tiles: new Array(5000).fill(0) });
  const paint = (world, handle, index) =>
    world.patchComponent(handle, 'map', [{ path: ['tiles', index], value: 1 }]);

  it('copies a large array once, not for every patch', () => {
    const world = new World();
    const original = map();
    const handle = world.spawn({ components: { map: original } });
    paint(world, handle, 1);
    const slice = vi.spyOn(Array.prototype, 'slice');
    for (let index = 2; index < 50; index++) {
      paint(world, handle, index);
      listAt(world.component(handle, 'map'), 'tiles').at(index);
      getPath(world.component(handle, 'map'), ['tiles', index]);
    }
    const copies = slice.mock.contexts.filter(({ length }) => length === 5000).length;
    slice.mockRestore();
    expect(copies).toBe(0);
    expect(original).toEqual(map());
  });

  it('does not paint through to a copy of the entity, or to a shared payload', () => {
    const world = new World();
    const handle = world.spawn({ components: { map: map() } });
    paint(world, handle, 1);
    const copy = world.spawn(world.get(handle));
    paint(world, handle, 2);
    const kept = world.component(handle, 'map');
    paint(world, handle, 3);
    expect(world.component(copy, 'map').tiles.slice(1, 4)).toEqual([1, 0, 0]);
    expect(kept.tiles.slice(1, 4)).toEqual([1, 1, 0]);
  });

  it('never changes a payload or a list that was read, whenever and however it is read', () => {
    const step = fc.record({ from: fc.nat(), index: fc.nat(3), how: fc.nat(4) });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
        const world = new World();
        const handle = world.spawn({ components: { map: map() } });
        const held = [{ payload: world.component(handle, 'map'), model: [0, 0, 0, 0] }];
        let { model } = held[0];
        steps.forEach(({ from, index, how }, value) => {
          const earlier = held[from % held.length];
          if (how === 0) held.push({ ...earlier, payload: { ...earlier.payload } });
          if (how === 1) world.setComponent(handle, 'map', earlier.payload);
          if (how === 1) model = earlier.model;
          if (how === 2) world.patchComponent(handle, 'map', [{ path: ['other'], value }]);
          world.patchComponent(handle, 'map', [{ path: ['tiles', index], value }]);
          model = model.with(index, value);
          held.push({ payload: world.component(handle, 'map'), model });
        });
        for (const { payload, model } of held)
          expect(model.map((_, index) => listAt(payload, 'tiles').at(index))).toEqual(model);
        for (const { payload, model } of held) expect(payload.tiles.slice(0, 4)).toEqual(model);
      }),
      { seed: 1 },
    );
  });

  it('changes nothing if one patch of several has no place', () => {
    const world = new World();
    const handle = world.spawn({ components: { map: map() } });
    paint(world, handle, 1);
    const patches = [
      { path: ['tiles', 2], value: 1 },
      { path: ['tiles', 9999], value: 1 },
    ];
    expect(() => world.patchComponent(handle, 'map', patches)).toThrow(/tiles.9999/);
    expect(world.component(handle, 'map').tiles[2]).toBe(0);
  });

  it('treats __proto__ as an ordinary key', () => {
    const world = new World();
    const handle = world.spawn({ components: { c: {} } });
    world.patchComponent(handle, 'c', [{ path: ['__proto__', 'x'], value: 1 }]);
    expect(JSON.stringify(world.component(handle, 'c'))).toBe('{"__proto__":{"x":1}}');
    expect({}.x).toBeUndefined();
  });
});
