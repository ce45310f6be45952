import { describe, expect, it } from 'vitest';
import { readDocument, writeDocument } from '../../core/document';
import { gridOf } from '../../core/fields';
import { mergeRulesToText } from '../../core/merge';
import {
  Evaluator,
  placeRule,
  readRules,
  RULE_LAYOUTS,
  rulesFromLayout,
  withGroup,
  withRule,
  writeRules,
} from '../../core/rules';
import { mergeToText } from '../merge/support';
import { useTiles } from '../../renderer/features/tiles/store';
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
} from './support';

const LEVEL = [grid('ground', ['....', '.##.', '####']), layer('art', 'ground')];
const STACKED = { [RULES]: ruleSet([{ ...TOPS[0], stack: true }, TOPS[1]]) };

describe('a rule layer', () => {
  it('is made under a grid without a passing problem, and follows the tools', async () => {
    const editor = TestEditor.with(project([LEVEL[0]], {}));
    const ui = await editor.openWindow();
    const path = await editor.send('rules.create', { name: 'Ground', text: ruleSet(TOPS) });
    const id = await editor.edit('rules.addLayer', { path, grid: 'ground' });
    expect(
      editor.events.filter(([name]) => name.startsWith('problems')).flatMap(([, { problems }]) => problems),
    ).toEqual([]);

    await ui.select('ground');
    expect(useTiles().ink.stamp.tiles[0].frame).toBe('wall');
    await ui.press('u');
    await ui.drag([0.5, -0.5], [-1.5, -2.5]);
    expect(picture(editor, id)).toEqual(['1 1 1 . . .', '0 0 0 1 1 .', '0 0 0 0 0 1']);
    await ui.press('m');
    await ui.drag([-1.5, -0.5], [-0.5, -0.5]);
    await ui.drag([-1.5, -0.5], [2.5, -0.5]);
    expect(picture(editor, id)).toEqual(['. . 1 . 1 1', '1 1 0 1 0 .', '0 0 0 0 0 1']);
    expect(editor.poseOf(baseMap(editor, id).id).position).toEqual([-2, 0, 0]);
    expect([editor.steps, stateOf(editor, id)]).toEqual([3, 'current']);
  });

  it('follows its own grid after a duplicate', async () => {
    const editor = await baked([LEVEL[0], layer('art', 'ground', RULES, { grid: 'ground' })], STACKED);
    const [copy] = await editor.send('edit.duplicate', { entities: ['ground'] });
    await editor.settled();
    const [[{ id }], before] = [editor.childrenOf(copy), picture(editor)];
    await editor.move(copy, 0, 0);
    await editor.edit('tiles.paint', stroke(copy, 'wall', [0, 0]));
    expect([picture(editor, id)[0], picture(editor)]).toEqual(['0+1 . . .', before]);
  });

  it('works in an instance, over the pins of its prefab', async () => {
    const maker = await baked(LEVEL, STACKED);
    await maker.send('tiles.paint', stroke(baseMap(maker).id, '9', [1, 1]));
    const prefab = JSON.stringify({ ...JSON.parse(maker.text()), format_version: 1 });
    const editor = await baked([{ id: 'hill', prefab: { source: 'hill.prefab' } }], {
      ...STACKED,
      'hill.prefab': prefab,
    });
    expect(JSON.parse(editor.text()).entities).toHaveLength(1);
    const paint = async (...args: Parameters<typeof stroke>) => {
      await editor.send('tiles.paint', stroke(...args));
      await editor.settled();
      return picture(editor, 'hill/art').slice(0, 2);
    };
    expect(await paint('hill', 'wall', [3, 0])).toEqual(['. . . 0+1', '. 9 0+1 .']);
    expect(await paint(baseMap(editor, 'hill/art').id, '8', [2, 1])).toEqual(['. . . 0+1', '. 9 8 .']);
    expect(await paint(baseMap(editor, 'hill/art').id, undefined, [2, 1], [3, 0], 'rectangle')).toEqual([
      '. . . 0+1',
      '. 9 0+1 .',
    ]);
    expect(editor.labels.slice(-3)).toEqual(['Paint', 'Paint', 'Paint']);
  });

  it('follows a move of its rules and its image, and a renamed tile or value', async () => {
    const editor = await baked(LEVEL, STACKED);
    await editor.send('assets.move', { from: RULES, to: 'rules/hills.rules' });
    await editor.send('assets.move', { from: 'tiles.png', to: 'art/earth.png' });
    const text = '{ "format_version": 1, "grid": { "columns": 4, "rows": 4, "names": ["soil"] } }';
    await editor.send('assets.saveSheet', { path: 'art/earth.sheet', text, renames: [['0', 'soil']] });
    await editor.settled();
    expect([editor.problems, stateOf(editor), picture(editor)[1]]).toEqual([
      '',
      'current',
      '. soil+1 soil+1 .',
    ]);

    await editor.send('rules.renameValue', { entity: 'ground', name: 'wall', to: 'rock' });
    await editor.settled();
    expect([editor.problems, picture(editor)[1]]).toEqual(['', '. soil+1 soil+1 .']);
    expect(editor.session.scripts.text('rules/hills.rules')).toContain('"!rock"');
    editor.document.undo();
    expect([editor.session.scripts.unsaved, stateOf(editor)]).toEqual([[], 'current']);
  });

  it('follows a renamed tile in the patterns that read another layer, and not in those that read values', async () => {
    const editor = await baked([...LEVEL, layer('moss', 'ground', 'moss.rules', { grid: 'art' })], {
      [RULES]: ruleSet([{ pattern: pattern('wall'), tiles: ['wall'] }]),
      'moss.rules': ruleSet([{ pattern: pattern('!wall'), tiles: ['5'] }]),
      'tiles.sheet': '{ "format_version": 1, "grid": { "columns": 4, "rows": 4, "names": ["wall"] } }',
    });
    const text = editor.read('tiles.sheet').replace('wall', 'brick');
    await editor.send('assets.saveSheet', { path: 'tiles.sheet', text, renames: [['wall', 'brick']] });
    await editor.settled();
    expect([editor.problems, picture(editor)[1], picture(editor, 'moss')[1]]).toEqual([
      '',
      '. brick brick .',
      '5 . . 5',
    ]);
  });

  const map = { texture: 'tiles.png', columns: 1, rows: 1, palette: ['wall'], tiles: [0] };
  const sceneWith = (moss: object) =>
    JSON.stringify({
      format_version: 10,
      entities: [{ id: 'map', components: { 'sindri.tilemap': map } }, moss],
    });

  it.each([
    ['is saved as UTF-16', Buffer.from(`\ufeff${sceneWith(layer('moss', 'map', 'moss.rules'))}`, 'utf16le')],
    [
      'has the layer from a prefab',
      sceneWith({ id: 'moss', parent: 'map', prefab: { source: 'moss.prefab' } }),
    ],
  ])('follows a renamed tile in the patterns that read a map of a scene that %s', async (_, scene) => {
    const editor = TestEditor.with({
      ...project([], {
        'moss.rules': ruleSet([{ pattern: pattern('!wall'), tiles: ['5'] }]),
        'moss.prefab': JSON.stringify({
          format_version: 1,
          entities: [layer('moss', undefined, 'moss.rules')],
        }),
        'tiles.sheet': '{ "format_version": 1, "grid": { "columns": 4, "rows": 4, "names": ["wall"] } }',
      }),
      'other.scene': scene,
    });
    const text = editor.read('tiles.sheet').replace('wall', 'brick');
    await editor.send('assets.saveSheet', { path: 'tiles.sheet', text, renames: [['wall', 'brick']] });
    expect(editor.read('moss.rules')).toContain('"!brick"');
  });

  it('merges by cell, and a rebuild then joins up the art', async () => {
    const side = async (...strokes: Parameters<typeof stroke>[]) => {
      const editor = await baked(LEVEL, STACKED);
      for (const args of strokes) await editor.send('tiles.paint', stroke(...args));
      return readDocument(editor.text()).document;
    };
    const sides = {
      base: await side(),
      ours: await side(['ground', 'wall', [1, 0]], ['ground', 'water', [3, 0]]),
      theirs: await side(['ground', 'wall', [0, 0]], ['ground', 'wall', [-1, 2]]),
    };
    const { text, problems } = mergeToText(sides);
    expect(problems).toEqual([]);
    const { entities } = JSON.parse(text);
    expect(entities.find(({ id }) => id === 'ground').components['kiln.grid'].rows).toEqual([
      '.##.~',
      '..##.',
      '#####',
    ]);
    const merged = TestEditor.with({
      ...project([], STACKED),
      'level.scene': writeDocument(readDocument(text).document),
    });
    expect(merged.session.builders.of(merged.document).targets.statusOf('art').state).toBe('outdated');
    await merged.send('builders.rebuild');
    expect(picture(merged)).toEqual(['. 0+1 0+1 . .', '. . 0 0+1 .', '0+1 0+1 0 0 0+1']);
  });
});

describe('rule sets merge by rule', () => {
  const base = readRules(
    ruleSet([0, 1, 2].map((tile) => ({ pattern: pattern('wall'), tiles: [String(tile)] }))),
  );
  const extra = (id: number) => ({ id, pattern: pattern('*'), tiles: [] });
  const merge = (ours, theirs) => mergeRulesToText({ base, ours, theirs }, RULES);
  const idsIn = (text: string) => readRules(text).groups.flatMap(({ rules }) => rules.map(({ id }) => id));

  it('keeps the edits, additions and moves of both sides', () => {
    const ours = placeRule(withRule(base, 1, { chance: 0.5 }), extra(10), 1, 1);
    const theirs = placeRule(withRule(withRule(base, 1, { flip_x: true }), 2), base.groups[0].rules[2], 1, 0);
    const { text, problems } = merge(ours, placeRule(theirs, extra(20), 1, 1));
    expect([idsIn(text), problems]).toEqual([[3, 20, 1, 10], []]);
    expect(readRules(text).groups[0].rules[2]).toMatchObject({ chance: 0.5, flip_x: true });
    expect(idsIn(merge(withGroup(base, 1), placeRule(base, extra(20), 1, 0)).text)).toEqual([20]);
  });

  it('marks only what both changed', () => {
    const [ours, theirs] = ['7', '8'].map((tile) => withRule(base, 2, { tiles: [tile] }));
    const { text, problems } = merge(ours, theirs);
    expect(problems).toMatchObject([
      { message: expect.stringMatching(/Rule 2 of "Main": tiles was changed on both sides/) },
    ]);
    expect(text.replace(/<{7} ours\n(.*\n)\|{7} base\n.*\n={7}\n.*\n>{7} theirs\n/, '$1')).toBe(
      writeRules(ours),
    );
  });

  it.each([
    ['with', (text: string) => text],
    ['without', (text: string) => text.replace(/\|{7} base\n.*\n/, '')],
  ])('offers a conflict %s a base in the editor, and the level follows the choice', async (_, marked) => {
    const editor = await baked(LEVEL, { [RULES]: writeRules(base) });
    const [ours, theirs] = ['7', '8'].map((tile) => withRule(base, 1, { tiles: [tile] }));
    await editor.write(RULES, marked(merge(ours, theirs).text));
    expect(editor.session.problems).toContainEqual(
      expect.objectContaining({ code: 'conflict-markers', file: RULES }),
    );
    await editor.send('merge.markers', { path: RULES });
    const { conflicts } = editor.last('merge.pending');
    expect(conflicts).toMatchObject([{ entity: 'Rule 1 of "Main"', path: ['tiles'] }]);
    await editor.send('merge.resolve', { choices: [[conflicts[0].id, 'theirs']] });
    await editor.settled();
    expect([editor.read(RULES), editor.problems, picture(editor)[1]]).toEqual([
      writeRules(theirs),
      '',
      '. 8 8 .',
    ]);
  });
});

it.each(RULE_LAYOUTS.map((layout) => [layout.label, layout]))(
  'each tile of the layout %s is drawn where it belongs',
  (_, layout) => {
    const made = rulesFromLayout(layout, { kind: 'value', name: 'wall' }, '', (column, row) =>
      String(row * layout.columns + column),
    );
    const evaluator = new Evaluator(readRules(ruleSet(made)), { seed: 0, groups: [], biomes: [] });
    layout.masks.forEach((mask, slot) => {
      if (mask === null) return;
      const rows = [
        [7, 0, 1],
        [6, -1, 2],
        [5, 4, 3],
      ].map((row) => row.map((bit) => (bit < 0 || mask & (1 << bit) ? '#' : '.')).join(''));
      const drawn = [];
      evaluator.run(
        gridOf(grid('', rows).components),
        { left: 1, top: 1, right: 2, bottom: 2 },
        ({ frame }) => drawn.push(frame),
      );
      expect(drawn).toEqual([String(slot)]);
    });
  },
);
