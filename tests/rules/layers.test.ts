import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { bakeRuleLayer } from '../../core/build/rule-layers/build';
import { LayerRun } from '../../core/build/rule-layers/run';
import { groupRuns, readRules, renameGroup, writeRules } from '../../core/rules';
import { TestEditor } from '../support/editor';
import {
  baked,
  baseMap,
  grid,
  layer,
  pattern,
  picture,
  project,
  RULES,
  ruleSet,
  stateOf,
  stroke,
  TOPS,
  troubles,
} from './support';

const LEVEL = [grid('ground', ['....', '.##.', '####']), layer('art', 'ground')];
const open = (rules: object[] = TOPS) => baked(LEVEL, { [RULES]: ruleSet(rules) });

async function expectFresh(editor: TestEditor, note?: string): Promise<void> {
  await editor.settled();
  const live = editor.text();
  await editor.send('builders.rebuild');
  expect(editor.text(), note).toBe(live);
}

describe('a rule layer', () => {
  it('follows a stroke within its undo step, and runs no code', async () => {
    const editor = await open();
    expect(picture(editor)).toEqual(['. . . .', '. 1 1 .', '1 0 0 1']);
    await editor.edit('tiles.paint', stroke('ground', 'wall', [1, 0]));
    expect(picture(editor)).toEqual(['. 1 . .', '. 0 1 .', '1 0 0 1']);
    expect([stateOf(editor), editor.runs]).toEqual(['current', 0]);
    await expectFresh(editor);
  });

  it('pins a painted tile over all that the rules stack there, until it is erased', async () => {
    const editor = await open([{ ...TOPS[0], stack: true }, TOPS[1]]);
    const [before, map] = [editor.text(), baseMap(editor).id];
    await editor.edit('tiles.paint', stroke(map, '9', [1, 1]));
    await editor.edit('tiles.paint', stroke('ground', undefined, [1, 1], [2, 1]));
    expect(picture(editor)).toEqual(['. . . .', '. 9 . .', '0+1 0+1 0+1 0+1']);
    await expectFresh(editor);
    await editor.edit('tiles.paint', stroke('ground', 'wall', [1, 1], [2, 1]));
    await editor.edit('tiles.paint', stroke(map, undefined, [0, 1], [3, 1]));
    expect(editor.text()).toBe(before);
  });

  it('pins a cell whose back map has the painted tile already', async () => {
    const editor = await open([{ ...TOPS[0], stack: true }, TOPS[1]]);
    const before = editor.text();
    await editor.edit('tiles.paint', stroke('art', '0', [1, 1]));
    expect(picture(editor)[1]).toBe('. 0 0+1 .');
    await expectFresh(editor);
    await editor.edit('tiles.paint', stroke('art', undefined, [1, 1]));
    expect(editor.text()).toBe(before);
  });

  it('goes on running an optional group that is renamed, until another takes its name', () => {
    const group = (id, name) => ({ id, name, optional: true, rules: [] });
    const running = ({ groups }) =>
      groups.filter((each) => groupRuns(each, { groups: ['snow'], biomes: [] })).map(({ id }) => id);
    const renamed = renameGroup(
      readRules(ruleSet([], { groups: [group(1, 'snow'), group(2, 'moss')] })),
      1,
      'frost',
    );
    expect([running(readRules(writeRules(renamed))), running(renameGroup(renamed, 2, 'snow'))]).toEqual([
      [1],
      [2],
    ]);
  });

  it('takes an edit of its rules as one step, and follows their file', async () => {
    const editor = await open();
    const text = ruleSet([{ pattern: pattern('!*'), tiles: ['5'] }]);
    await editor.edit('rules.edit', { path: RULES, text, label: 'Change rule' });
    expect([picture(editor)[1], editor.labels.at(-1)]).toEqual(['5 . . 5', 'Change rule']);
    editor.document.undo();
    expect([editor.session.scripts.unsaved, stateOf(editor)]).toEqual([[], 'current']);
    await editor.write(RULES, ruleSet([{ pattern: pattern('*'), tiles: ['6'] }]));
    expect(picture(editor)[1]).toBe('. 6 6 .');
  });

  it("reads a builder's grid, whatever the order of their ids", async () => {
    const cave = (rows: string[]) => `import { defineBuilder } from 'kiln';
      export default defineBuilder({ build({ spawn }) { spawn('Cave', { components: ${JSON.stringify(grid('', rows).components)} }); } });`;
    const entities = [layer('art', undefined, RULES, { grid: 'cave' }), layer('cave', undefined, 'cave.ts')];
    const editor = await baked(entities, { [RULES]: ruleSet(TOPS), 'cave.ts': cave(['#.', '##']) });
    expect(picture(editor)).toEqual(['1 .', '0 1']);
    await editor.write('cave.ts', cave(['.#', '##']));
    expect(picture(editor)).toEqual(['. 1', '1 0']);
  });

  it('keeps imported tiles until a stroke comes near them: as the grid grows, in a copy and in an instance', async () => {
    const noise = { scale: 0.2, octaves: 2, seed: 1 };
    const files = { [RULES]: ruleSet([{ pattern: pattern('wall'), tiles: ['2', '3'], noise }, TOPS[1]]) };
    const level = [grid('ground', ['######']), layer('art', 'ground', RULES, { grid: 'ground' })];
    const editor = TestEditor.with(project(level, files));
    const tiles = [0, 1, 2, 3, 4, 5].map((column) => ({
      rule: 1,
      column,
      row: 0,
      x: 0,
      y: 0,
      frame: '9',
      flips: 0,
    }));
    editor.document.sync({ label: 'Import', origin: 'build' }, (tx) =>
      bakeRuleLayer(tx, tx.world.require('art'), files[RULES], tiles),
    );
    const after = async (id: string, ...args: Parameters<typeof stroke>) => {
      await editor.edit('tiles.paint', stroke(...args));
      await editor.settled();
      expect(editor.problems).toBe('');
      return picture(editor, id).map((row) => row.replace(/[023]/g, 'n'));
    };
    expect(await after('art', 'ground', undefined, [0, 0])).toEqual(['. 9 9 9 9 9']);
    const grown = ['. . 9 9 9 9 9', 'n . . . . . .'];
    expect(await after('art', 'ground', 'wall', [-1, 1])).toEqual(grown);

    const [copy] = await editor.send('edit.duplicate', { entities: ['ground'] });
    await editor.settled();
    const [{ id }] = editor.childrenOf(copy);
    await editor.move(copy, -1, 0);
    expect(await after(id, copy, 'wall', [0, 0])).toEqual(['. n 9 9 9 9 9', grown[1]]);
    await editor.remove(copy);

    await editor.send('prefabs.make', { entities: ['ground'], path: 'hill.prefab' });
    expect(await after('ground/art', 'ground', 'wall', [0, 0])).toEqual(['. n 9 9 9 9 9', grown[1]]);
    expect(await after('ground/art', 'ground', undefined, [5, 0])).toEqual(['. n 9 9 9 9 .', grown[1]]);
    await editor.send('builders.rebuild');
    expect(picture(editor, 'ground/art').join()).not.toContain('9');
  });

  it.each([
    [
      'a missing value',
      [{ pattern: pattern('lava'), tiles: ['0'] }],
      /Rule 1 of "Main" names the value "lava"/,
      17,
    ],
    [
      'a missing tile',
      [{ pattern: pattern('wall'), tiles: ['99'] }],
      /names the tile "99", which tiles.png lacks/,
      21,
    ],
    ['a missing set', [{ pattern: pattern('@rock'), tiles: ['0'] }], /names the set "rock"/, 17],
    [
      'an even pattern',
      [{ pattern: pattern('wall wall'), tiles: ['0'] }],
      /must be a square with an odd side/,
      15,
    ],
  ])('names the line of %s, and keeps its tiles', async (_, rules, message, line) => {
    const editor = await open();
    const before = editor.text();
    await editor.write(RULES, ruleSet(rules));
    expect(editor.session.problems).toContainEqual(
      expect.objectContaining({ file: RULES, line, message: expect.stringMatching(message) }),
    );
    expect(editor.text()).toBe(before);
  });

  it('names a circle, and tries again once a missing sheet is there', async () => {
    const circle = [layer('a', undefined, RULES, { grid: 'b' }), layer('b', undefined, RULES, { grid: 'a' })];
    const editor = TestEditor.with(project([...LEVEL, ...circle], { [RULES]: ruleSet(TOPS) }));
    const sheet = editor.read('tiles.sheet');
    await editor.write('tiles.sheet', undefined);
    await editor.send('builders.rebuild');
    expect(editor.problems).toMatch(/circle: a → b → a/);
    expect(editor.problems).toMatch(/"tiles.png" is not in the project, or is not sliced/);
    await editor.write('tiles.sheet', sheet);
    expect(stateOf(editor)).toBe('current');
  });
});

describe('any run of strokes', () => {
  const places = ['a scene', 'an instance', 'a copy'];
  const runs = Array.from({ length: 9 }, (_, index) => [places[index % 3], index + 1] as const);
  it.each(runs)('equals a fresh bake, in %s (seed %i)', async (place, seed) => {
    let state = seed * 7919;
    const below = (count: number) => (state = (state * 48271) % 2147483647) % count;
    const pick = (list) => list[below(list.length)];
    const sometimes = (odds: number, value) => (below(odds) === 0 ? value : undefined);
    const frame = () => String(below(8));
    const rule = (terms: string[]) => {
      const size = pick([1, 3, 3, 5]);
      const term = () => (below(size * size) < 2 ? pick(['', '!']) + pick(terms) : '');
      return {
        pattern: Array.from({ length: size }, () => Array.from({ length: size }, term)),
        tiles: [
          frame(),
          below(3)
            ? frame()
            : [
                [frame(), frame()],
                [null, frame()],
              ],
        ],
        ...{
          outside: sometimes(2, ''),
          flip_x: sometimes(3, true),
          flip_y: sometimes(4, true),
          chance: sometimes(2, 0.4),
        },
        ...{
          stack: sometimes(2, true),
          alpha: sometimes(5, 0.5),
          every: sometimes(5, [2, 3]),
          pivot: sometimes(4, [1, 1]),
        },
        ...{ offset: sometimes(6, [-8, 4]), noise: sometimes(5, { scale: 0.3, octaves: 2, seed }) },
        ...sometimes(6, { jitter_x: [-2, 3], chance: 0.1 }),
      };
    };
    const files = {
      [RULES]: ruleSet(
        Array.from({ length: 7 }, () => rule(['wall', 'water', '*', '@wet'])),
        { sets: { wet: ['water'] }, opaque: ['1'] },
      ),
      'moss.rules': ruleSet(Array.from({ length: 3 }, () => rule(['1', '2', '*']))),
    };
    const rows = Array.from({ length: 6 }, () =>
      Array.from({ length: 20 }, () => pick([...'..#~'])).join(''),
    );
    const level = [
      { id: 'hill', name: 'hill' },
      { ...grid('ground', rows), parent: 'hill' },
      { ...grid('holes', ['..', '.#']), parent: 'hill' },
      layer('art', 'ground', RULES, { except: 'holes' }),
      layer('a-moss', 'ground', 'moss.rules', { grid: 'art' }),
    ];
    const editor = await baked(level, files);
    await editor.send('tiles.paint', stroke('art', '13', [3, 3], [5, 3]));
    let root = 'hill';
    if (place === 'an instance') await editor.send('prefabs.make', { entities: [root], path: 'hill.prefab' });
    if (place === 'a copy') {
      [root] = await editor.send('edit.duplicate', { entities: [root] });
      await editor.move(root, 0, 0);
      await editor.remove('hill');
    }
    const members = editor.world
      .subtree(editor.world.require(root))
      .map((handle) => editor.world.get(handle));
    const [ground, holes, art, moss] = ['ground', 'holes', 'art', 'a-moss'].map(
      (name) => members.find((member) => member.name === name).id,
    );

    const wholeRuns = vi.spyOn(LayerRun.prototype, 'records');
    onTestFinished(() => wholeRuns.mockRestore());
    for (let step = 0; step < 10; step++) {
      // One stroke in three may lie past an edge.
      const from = below(3) ? [below(20), below(6)] : [below(26) - 3, below(10) - 2];
      const to = [from[0] + below(3), from[1] + below(2)];
      const [entity, names] = pick([
        ...new Array(3).fill([ground, ['wall', 'water', undefined]]),
        [holes, ['wall', undefined]],
        ...new Array(2).fill([art, ['12', undefined]]),
      ]);
      wholeRuns.mockClear();
      const steps = editor.steps;
      const sprite = editor.childrenOf(art).find(({ components }) => components['sindri.sprite']);
      if (step === 4 && sprite) await editor.move(sprite.id, 3, 3);
      if (below(8) === 0) {
        const edges = { left: below(5) - 2, top: below(3) - 1, right: 17 + below(6), bottom: 5 + below(3) };
        await editor.send('tiles.resize', { entity: ground, edges, together: false });
      } else
        await editor.send('tiles.paint', stroke(entity, pick(names), from, to, pick(['path', 'rectangle'])));
      if (below(6) === 0 && editor.steps > steps) editor.document.undo();
      // Nothing has been waited for: the stroke itself must have done it all, and by no run over the whole grid.
      expect([troubles(editor), wholeRuns.mock.calls.length], `step ${step}`).toEqual(['', 0]);
      const live = editor.text();
      await editor.send('builders.rebuild');
      expect(editor.text(), `step ${step}`).toBe(live);
    }

    const authored = JSON.parse(editor.text()).entities.filter(({ editor }) => !editor?.buildOwner);
    const prefab = place === 'an instance' && { 'hill.prefab': editor.read('hill.prefab') };
    const fresh = await baked(authored, { ...files, ...prefab });
    expect([picture(fresh, art), picture(fresh, moss)]).toEqual([
      picture(editor, art),
      picture(editor, moss),
    ]);
  });
});
