import { describe, expect, it } from 'vitest';
import {
  at,
  body,
  box,
  define,
  documentText,
  expectNear,
  PARENT,
  play,
  script,
  type Running,
} from './support';

/** One entity under PARENT, running `members`. */
function scripted(
  members: string,
  others: object[] = [],
  files: Record<string, string> = {},
): Promise<Running> {
  const actor = { id: 'actor', parent: 'parent', ...at(1, 2), components: script('actor.ts', { speed: 5 }) };
  return play([PARENT, actor, ...others], { 'actor.ts': define(members), ...files });
}

describe('hooks', () => {
  it('start runs once before update, with properties over their defaults and state per entity', async () => {
    const { game, run } = await scripted(
      `properties: { speed: 1, jump: 2 },
      state: ({ properties }) => ({ count: properties.speed }),
      start({ scene, properties }) { (scene.shared.log ??= []).push(properties); },
      update({ scene, state, dt }) { scene.shared.log.push([++state.count, dt]); },`,
      [{ id: 'twin', components: script('actor.ts') }],
    );
    run();
    expect(game.shared.log).toHaveLength(4);
    expect((game.shared.log as unknown[]).slice(0, 2)).toEqual(
      expect.arrayContaining([
        { speed: 5, jump: 2 },
        { speed: 1, jump: 2 },
      ]),
    );
    expect((game.shared.log as unknown[]).slice(2)).toEqual(
      expect.arrayContaining([
        [6, 1 / 60],
        [2, 1 / 60],
      ]),
    );
  });

  it('do not run while the entity, an ancestor or the script is switched off', async () => {
    const { game, run } = await play(
      [
        { id: 'group', disabled: true },
        { id: 'a', parent: 'group', components: script('s.ts') },
        { id: 'b', components: { 'kiln.script': { source: 's.ts', enabled: false } } },
      ],
      { 's.ts': define('start({ scene, self }) { scene.shared[self.id] = true; }') },
    );
    run();
    expect(game.shared).toEqual({});
    game.world.update(game.world.require('group'), { disabled: false });
    run();
    expect(game.shared).toEqual({ a: true });
  });

  it('see a key tapped between two steps for exactly one step, and the pointer', async () => {
    const { game, run } = await scripted(
      'update({ scene, input }) { (scene.shared.log ??= []).push([input.pressed("KeyA"), input.axis("KeyA", ["KeyD"]), input.pointer.down, input.pointer.world]); }',
    );
    game.input.press('KeyA');
    game.input.release('KeyA');
    run();
    game.input.movePointer([3, 4], [0, 0]);
    game.input.press('Mouse0');
    run();
    expect(game.shared.log).toEqual([
      [true, -1, false, [0, 0]],
      [false, 0, true, [3, 4]],
    ]);
  });
});

describe('transforms', () => {
  it('position is local and worldPosition is the world one', async () => {
    const { game, pose } = await scripted(`start({ self, scene }) {
      Object.assign(scene.shared, { local: self.transform.position, world: self.worldPosition });
      self.worldPosition = [0, 1];
      scene.shared.after = self.transform.position;
    }`);
    expect(game.shared.local).toEqual([1, 2, 0]);
    expectNear(game.shared.world, [6, 7, 0]);
    expectNear(game.shared.after, [-2, 5, 0]);
    expectNear(pose('actor').position, [0, 1, 0]);
  });

  it('setParent keeps the local transform', async () => {
    const { pose } = await scripted('start({ self, scene }) { self.setParent(scene.find("Other")); }', [
      { id: 'o', name: 'Other', ...at(100, 0) },
    ]);
    expectNear(pose('actor').position, [101, 2, 0]);
  });
});

describe('the scene', () => {
  const prefab = documentText(
    [
      { id: 'root', name: 'Bomb', components: { ...script('bomb.ts'), ...body(), ...box() } },
      { id: 'fuse', name: 'Fuse', parent: 'root' },
    ],
    1,
  );
  const bomb = define(
    'start({ self, scene }) { (scene.shared.own ??= []).push(scene.find("fuse").parent === self); }',
  );

  it('spawns prefabs, whose scripts find ids in their own instance, and despawns them', async () => {
    const { game, run } = await scripted(
      `start({ scene, state, self }) {
        state.bombs = [0, 9].map((x) => scene.spawn("bomb.prefab", { parent: self, position: [x, 0] }));
        scene.shared.at = state.bombs[1].worldPosition;
      },
      update({ scene, state }) { if (scene.time > 0.05) { state.bombs[0].despawn(); scene.shared.alive = state.bombs.map((bomb) => bomb.alive); } }`,
      [{ id: 'placed', prefab: { source: 'bomb.prefab' } }],
      { 'bomb.prefab': prefab, 'bomb.ts': bomb },
    );
    run(10);
    expectNear(game.shared.at, [6, 25]);
    expect(game.shared).toMatchObject({ own: [true, true, true], alive: [false, true] });
    expect(game.world.size).toBe(6);
    expect(game.problems).toEqual([]);
  });

  it('loads another scene when the step ends, keeping shared values', async () => {
    const { game, run } = await scripted(
      'update({ scene }) { scene.load("next.scene"); scene.shared.from = scene.path; }',
      [],
      {
        'next.scene': documentText([{ id: 'greeter', components: script('greet.ts') }]),
        'greet.ts': define('start({ self, scene }) { self.name = scene.shared.from; }'),
      },
    );
    run(3);
    expect(game.scene).toBe('next.scene');
    expect(game.world.entities().map(({ name }) => name)).toEqual(['level.scene']);
  });

  it('casts rays', async () => {
    const { game, run } = await scripted(
      'update({ scene }) { const hit = scene.raycast([0, 5], [0, -5]); scene.shared.hit = hit && [hit.entity.id, hit.point, hit.normal]; }',
      [{ id: 'floor', components: box() }],
    );
    run(2);
    expect(game.shared.hit).toEqual([
      'floor',
      [expect.closeTo(0), expect.closeTo(0.5)],
      [expect.closeTo(0), expect.closeTo(1)],
    ]);
  });
});

describe('problems', () => {
  it('a throw is reported once at its line and column, and other scripts go on', async () => {
    const { game, run } = await play(
      [
        { id: 'a', components: script('été #1/a b.ts') },
        { id: 'b', components: script('count.ts') },
      ],
      {
        'été #1/a b.ts': `import { fail } from "./lib (odd)";\n${define('update() { fail(1); }')}`,
        'été #1/lib (odd).ts':
          'interface Unused { a: 1 }\nexport function fail(n: number): void { throw new Error("No " + n); }',
        'count.ts': define('update({ scene }) { scene.shared.time = scene.time; }'),
      },
    );
    run(60);
    expect(game.problems).toEqual([
      {
        severity: 'error',
        code: 'script-error',
        message: 'No 1',
        file: 'été #1/lib (odd).ts',
        line: 2,
        column: 47,
      },
    ]);
    expect(game.shared.time).toBeCloseTo(1);
  });

  it.each([
    ['start({ self }) { self.transform.position = [NaN, 0]; }', /position\[0\] must be a finite number/],
    ['start({ self }) { self.transform.position[0] = 1; }', /read only/],
    ['start({ self }) { self.velocity = [1, 0]; }', /rigid body/],
    ['start({ self }) { self.parent.setParent(self); }', /inside itself/],
    ['start({ self }) { self.play("constructor"); }', /no animation clip/],
    ['start({ scene }) { scene.spawn("gone.prefab"); }', /"gone.prefab" is missing/],
    ['start({ scene }) { scene.load("gone.scene"); }', /"gone.scene" is missing/],
    ['start() { const again = () => again() + 1; again(); }', /call stack/],
    ['start() { let = = 1; }', /Syntax error/],
  ])('%s', async (members, message) => {
    const { game, run, pose } = await scripted(members);
    run();
    expect(game.problems).toMatchObject([
      { file: 'actor.ts', line: 3, message: expect.stringMatching(message) },
    ]);
    expectNear(pose('actor').position, [6, 7]);
  });

  it("a script in another engine's language is kept, and reported as not run", async () => {
    const foreign = { 'sindri.script': { source: 'hero.decay', script: 'Hero' } };
    const { game } = await play([{ id: 'hero', components: foreign }]);
    expect(game.problems).toMatchObject([{ severity: 'warning', code: 'script-not-run', entity: 'hero' }]);
    expect(game.world.get(game.world.require('hero')).components).toEqual(foreign);
  });

  it('a missing script names its entity', async () => {
    const { game } = await play([{ id: 'hero', components: script('gone.ts') }]);
    expect(game.problems).toMatchObject([
      { message: 'The script "gone.ts" is missing.', file: 'level.scene', entity: 'hero' },
    ]);
  });
});

it.each([
  ['start({ self }) { self.position = [1, 2]; }', /Use transform.position/, 3],
  ['update({ input }) { input.down(["Space", "a"]); }', /no key "a"/, 3],
  ['start({ self }) { self.set("sindri.shape", { fill: "red" }); }', /sindri.shape: fill/, 3],
  [
    'start({ scene }) { scene.create({ components: { "sindri.shape": { fill: 1 } } }); }',
    /sindri.shape: fill/,
    3,
  ],
  ['onUpdate() {}', /no hook "onUpdate"/, 2],
  ['state: { hits: 0 }', /state must be a function/, 2],
])('reports a slip that would otherwise do nothing: %s', async (members, message, line) => {
  const { game, run } = await scripted(members);
  run();
  expect(game.problems).toMatchObject([{ file: 'actor.ts', line, message: expect.stringMatching(message) }]);
});
