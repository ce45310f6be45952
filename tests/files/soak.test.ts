// `KILN_SOAK=1-50 npx vitest run tests/files/soak` runs those seeds.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TestEditor } from '../support/editor';
import { Run } from './soak/author';
import { Desk } from './soak/desk';
import { baked, mergeRound } from './soak/merging';
import { FILES } from './soak/project';

const [first, last = first] = process.env.KILN_SOAK?.split('-').map(Number) ?? [];
// In seed 15 a prefab regains an entity that has a pin.
const SEEDS = first === undefined ? [1, 15] : Array.from({ length: last - first + 1 }, (_, n) => first + n);
const STEPS = 150;
const ROUNDS = 8;
const WEIGHTS = { paint: 8, rename: 2, move: 2, setField: 2, keep: 2, configure: 2 };

/** New ids follow the seed too, since authors choose entities in id order. */
function seeded(seed: number): Run {
  const [dice, { random }] = [new Run(~seed), Math];
  Math.random = () => dice.below(2 ** 32) / 2 ** 32;
  onTestFinished(() => void (Math.random = random));
  return new Run(seed);
}

test.each(SEEDS)(`seed %i: nothing that an author does in ${STEPS} steps is lost`, async (seed) => {
  // A kill leaves the system's buffers alone, and waiting for the disk would take most of the time.
  const flushes = vi.spyOn(fs, 'fsyncSync').mockReturnValue();
  onTestFinished(() => flushes.mockRestore());
  const run = seeded(seed);
  const desk = await new Desk(run, TestEditor.onDisk(FILES) as never, new Map()).open();
  const actions = () => ({
    ...desk.sceneActions,
    ...desk.scriptActions,
    ...desk.prefabActions,
    ...desk.fileActions,
  });
  await run.traced(async () => {
    await desk.perform('rebuild', actions());
    for (const name of Object.keys(actions()))
      for (let tries = 0; tries < 20 && !run.succeeded.has(name); tries++)
        await desk.perform(name, actions());
    for (let step = 0; step < STEPS; step++) {
      if (step % 10 === 0) run.focus = run.below(100);
      await desk.step(actions(), WEIGHTS);
    }
  });
  expect([...run.succeeded].sort()).toEqual([...Object.keys(actions()), 'killed inside a write'].sort());
  expect(desk.cleanSteps).toBeGreaterThan(STEPS / 30);
});

test.each(first === undefined ? [1] : SEEDS)(
  `seed %i: each of ${ROUNDS} merges keeps both sides or asks, and opens however it is resolved`,
  async (seed) => {
    const run = seeded(seed);
    await run.traced(async () => {
      let base = await baked(run, { files: FILES, facts: new Map(), typed: 'untouched' });
      const isCovered = () => run.succeeded.has('merge: clean') && run.succeeded.has('merge: mixed');
      for (let round = 0; round < (isCovered() ? ROUNDS : 5 * ROUNDS); round++)
        base = await mergeRound(run, base);
    });
    expect([...run.succeeded]).toEqual(expect.arrayContaining(['merge: clean', 'merge: mixed']));
  },
);
