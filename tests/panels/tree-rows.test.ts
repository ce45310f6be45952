import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { World } from '../../core/world';
import { dropTargetAt } from '../../renderer/features/hierarchy/drop-target';
import { entityFilter } from '../../renderer/features/hierarchy/search';
import { TreeRows } from '../../renderer/features/hierarchy/tree-rows';

const outline = (tree: TreeRows) => tree.rows.map((row) => `${tree.depthOf(row)} ${tree.world.get(row).id}`);

test('after any edits and folds, the rows are those of a fresh layout', () => {
  const step = fc.tuple(
    fc.constantFrom('spawn', 'spawn', 'despawn', 'reparent', 'order', 'rename', 'crowd'),
    fc.nat(),
    fc.nat(),
  );
  const property = fc.property(
    fc.array(fc.tuple(fc.array(step, { maxLength: 6 }), fc.nat()), { maxLength: 25, size: 'max' }),
    (batches) => {
      const world = new World();
      const tracker = world.track();
      const folds = new Map<string, boolean>();
      const filter = entityFilter('x');
      const [tree, found] = [new TreeRows(world, folds), new TreeRows(world, folds, filter)];
      const pick = (n: number) => world.entities()[n % (world.size + 1)]?.handle;
      let made = 0;
      for (const [steps, toggled] of batches) {
        for (const [kind, a, b] of steps) {
          const [one, other] = [pick(a), pick(b)];
          if (kind === 'spawn') world.spawn({ id: `${b % 9}-${made++}` }, one);
          else if (kind === 'crowd')
            for (let i = 0; i < (b % 25 ? 0 : 110); i++) world.spawn({ id: `x${made++}` }, one);
          else if (one === undefined) continue;
          else if (kind === 'despawn') world.despawn(one);
          else if (kind === 'order') world.update(one, { editor: { order: b % 3 } });
          else if (kind === 'rename') world.update(one, { name: b % 2 ? 'x' : 'y' });
          else if (!world.checkSetParent(one, other)) world.setParent(one, other);
        }
        const changes = tracker.take();
        tree.apply(changes);
        found.apply(changes);
        const handle = pick(toggled);
        if (handle !== undefined) tree.setExpanded([handle], toggled % 3 > 0);
        expect(outline(tree)).toEqual(outline(new TreeRows(world, folds)));
        expect(outline(found)).toEqual(outline(new TreeRows(world, folds, filter)));
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 200 });
});

test('S1: among 100,000 siblings, an edit reads only a few entities', () => {
  const world = new World();
  for (let i = 0; i < 100_000; i++) world.spawn({ id: `e${i}`, name: 'same' });
  const tree = new TreeRows(world, new Map());
  const tracker = world.track();
  world.update(world.require('e7'), { name: 'other' });
  world.despawn(world.require('e500'));
  world.spawn({ id: 'e5000a' });
  world.setParent(world.require('e9'), world.require('e8'));
  const reads = vi.spyOn(world, 'get');
  tree.apply(tracker.take());
  expect(reads.mock.calls.length).toBeLessThan(100);
  expect(tree.rows).toHaveLength(99_999);
});

test('the end of a chain 10,000 deep can be revealed', () => {
  const world = new World();
  let last = world.spawn({ id: 'root' });
  for (let i = 1; i < 10_000; i++) last = world.spawn({ id: `e${i}` }, last);
  const tree = new TreeRows(world, new Map());
  expect(tree.rows).toHaveLength(1);
  tree.reveal(last);
  expect([tree.indexOf(last), tree.depthOf(last)]).toEqual([9999, 9999]);
});

test('a drop goes inside a row, or beside it at its edges', () => {
  const world = new World();
  const a = world.spawn({ id: 'a' });
  const child = world.spawn({ id: 'child' }, a);
  const tree = new TreeRows(world, new Map());
  expect(dropTargetAt(tree, 0.1)).toMatchObject({ parent: undefined, order: { side: 'before', sibling: a } });
  expect(dropTargetAt(tree, 0.5)).toMatchObject({ parent: a, side: 'inside' });
  expect(dropTargetAt(tree, 0.9)).toMatchObject({ parent: a, order: { side: 'before', sibling: child } });
  expect(dropTargetAt(tree, 5)).toEqual({ side: 'inside' });
});
