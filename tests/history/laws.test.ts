import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KilnError } from '../../core/base/problem';
import { CommandHistory, type Transaction } from '../../core/history';
import { ExactNumber } from '../../core/json/value';
import { composeTransforms, IDENTITY } from '../../core/math';
import { applyChangeSet } from '../../core/protocol/mirror';
import { packChanges, packWorld } from '../../core/protocol/pack';
import { World } from '../../core/world';
import { same } from '../support/laws';
import { picture, pose } from '../support/worlds';

const IDS = ['a', 'b', 'c', '__proto__', '10', 'x/y'];
const VALUES = [1, new ExactNumber('1.0'), 'text', { deep: [1, null] }, { tiles: new Array(1024).fill(0) }];

const EDITS = [
  (tx, { id, other, n }) =>
    tx.spawn({ id, transform: pose(n), components: { map: VALUES[4] } }, tx.world.find(other)),
  (tx, { id }) => tx.despawn(tx.world.require(id)),
  (tx, { id, n }) => tx.setName(tx.world.require(id), n % 3 ? `name ${n}` : undefined),
  (tx, { id, n }) =>
    tx.setTransform(tx.world.require(id), {
      ...pose(n, 1, { z: n % 2, degrees: n * 30 }),
      zLocked: n % 5 === 0,
    }),
  (tx, { id, other }) => tx.setParent(tx.world.require(id), tx.world.find(other)),
  (tx, { id, other, n }) => tx.setComponent(tx.world.require(id), other, VALUES[n % 6]),
  (tx, { id, n }) => tx.patchComponent(tx.world.require(id), 'map', [{ path: ['tiles', n % 4], value: n }]),
  (tx, { id, n }) =>
    tx.patchComponent(tx.world.require(id), 'map', [{ path: ['a', 'b'], value: VALUES[n % 6] }]),
  (tx, { id, other }) =>
    tx.setComponent(tx.world.require(id), 'map', tx.world.component(tx.world.require(other), 'map')),
  (tx, { id, other, n }) => tx.setEditorKey(tx.world.require(id), other, VALUES[n % 4]),
  (tx, { id, n }) => tx.setFields(tx.world.require(id), { disabled: n % 2 === 0 }),
  (tx, { id, other }) => tx.setFields(tx.world.require(id), { id: other }),
];

const edit = fc.record({
  kind: fc.nat(EDITS.length - 1),
  id: fc.constantFrom(...IDS),
  other: fc.constantFrom(...IDS),
  n: fc.nat(30),
});
const step = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  mergeKey: fc.constantFrom(undefined, 'run', 'run'),
  restart: fc.boolean(),
  then: fc.constantFrom('go on', 'go on', 'go on', 'undo', 'redo'),
});

function foldedSlowly(world: World, handle) {
  if (handle === undefined) return IDENTITY;
  const { parent, transform } = world.get(handle);
  return transform ? composeTransforms(foldedSlowly(world, parent), transform) : foldedSlowly(world, parent);
}

it('undo and redo return to each numbered state, and the mirror follows throughout', () => {
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const world = new World();
    for (const id of IDS.slice(0, 4)) world.spawn({ id, components: { map: VALUES[4] } });
    const history = new CommandHistory(world);
    const mirror = new World();
    applyChangeSet(mirror, packWorld(1, world));
    const tracker = world.track();
    const states = new Map();
    const check = () => {
      const changes = packChanges(1, world, tracker.take(), false);
      if (changes) applyChangeSet(mirror, changes);
      const now = picture(world);
      same(picture(mirror), now, 'the mirror');
      same(now, states.get(history.state) ?? now, 'a state that came back');
      states.set(history.state, now);
      for (const { handle } of world.entities())
        expect(world.worldTransform(handle)).toEqual(foldedSlowly(world, handle));
    };
    check();
    for (const { edits, mergeKey, restart, then } of steps) {
      try {
        history.transact({ label: 'Edit', mergeKey, restart }, (tx: Transaction) => {
          for (const args of edits) EDITS[args.kind](tx, args);
        });
      } catch (error) {
        if (!(error instanceof KilnError)) throw error;
      }
      check();
      if (then !== 'go on' && history[then]()) check();
    }
    history.goTo(0);
    check();
    while (history.redo()) check();
  });
  fc.assert(property, { seed: 20, numRuns: 30 });
});
