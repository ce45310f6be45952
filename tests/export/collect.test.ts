import { describe, expect, it } from 'vitest';
import { collectGame } from '../../core/export';
import { MemoryFiles } from '../../core/project';
import { define, documentText, script } from '../play/support';

const sprite = (texture: string): object => ({ 'sindri.sprite': { texture } });
const prefab = (...entities: object[]): string => documentText(entities, 1);
const face = (name: string): object => ({ sprite: name, size: [1, 1] });

const NEEDED: Record<string, string> = {
  'levels/one.scene': documentText([
    {
      id: 'chest',
      prefab: { source: 'chest.prefab', overrides: { 'loot/gem': { components: sprite('coin #2.png') } } },
    },
    {
      id: 'hero',
      components: { ...sprite('near.png#idle'), ...script('hero.ts', { drop: 'property.prefab' }) },
    },
    {
      id: 'spawner',
      components: {
        'game.spawner': { waves: [{ enemy: 'loose.prefab' }], note: 'Version 1.5' },
        'game.door': { key: 'declared.bin' },
      },
    },
    {
      id: 'blocks',
      components: {
        'sindri.tile_volume': { tileset: 'blocks.tileset' },
        ...sprite('procedural:checkerboard'),
      },
    },
    {
      id: 'label',
      components: {
        'sindri.ui.text': { text: 'unused.png', font: 'type.ttf' },
        'sindri.script': { source: 'old.decay', script: 'Old' },
      },
    },
    {
      id: 'fence',
      components: { 'kiln.builder': { source: 'builder.ts', params: { post: 'unused.prefab' } } },
    },
  ]),
  'levels/near.png': 'near',
  'levels/near.sheet': '{}',
  'levels/two.scene': documentText([
    { id: 'back', components: { 'game.exit': { to: 'levels/one.scene' }, ...sprite('two.png') } },
  ]),
  'chest.prefab': prefab({ id: 'chest' }, { id: 'loot', parent: 'chest', prefab: { source: 'loot.prefab' } }),
  'loot.prefab': prefab({ id: 'loot' }, { id: 'gem', parent: 'loot', components: sprite('gem.png') }),
  'hero.ts': `import { NEXT } from "./lib";\n// "unused.prefab"\n${define('start({ scene }) { scene.spawn("literal.prefab"); scene.load(NEXT); }')}`,
  'lib.ts': 'export const NEXT = "levels/two.scene";',
  'old.decay': '// "gone.prefab"\nWorld.spawn("decay.prefab")',
  'blocks.tileset': JSON.stringify({
    format_version: 1,
    tiles: { rock: { faces: { top: face('blocks.png#rock') } } },
  }),
  'blocks.sheet.json': '{}',
  ...Object.fromEntries(
    ['property', 'loose', 'literal', 'decay'].map((name) => [`${name}.prefab`, prefab({ id: 'a' })]),
  ),
  ...Object.fromEntries(
    ['coin #2.png', 'gem.png', 'two.png', 'blocks.png', 'type.ttf', 'declared.bin'].map((name) => [
      name,
      name,
    ]),
  ),
};

const UNUSED = {
  'near.png': '',
  'near.sheet': '',
  'unused.png': '',
  'unused.prefab': prefab({ id: 'a' }),
  'builder.ts': '',
  'other.scene': documentText([]),
};

function collect(changes: Record<string, string | undefined> = {}): ReturnType<typeof collectGame> {
  const project = new MemoryFiles({ ...UNUSED, ...NEEDED });
  for (const [path, text] of Object.entries(changes)) project.set(path, text);
  return collectGame(project, 'levels/one.scene');
}

it('takes everything that is placed, named or used, as it is, and nothing else', () => {
  const { files, problems } = collect();
  expect(problems).toEqual([]);
  expect(
    Object.fromEntries([...files].map(([path, bytes]) => [path, new TextDecoder().decode(bytes)])),
  ).toEqual(NEEDED);
});

describe('a missing file is an error that names it and where it is used', () => {
  it.each([
    ['loot.prefab', 'chest.prefab'],
    ['loose.prefab', 'levels/one.scene'],
    ['literal.prefab', 'hero.ts'],
    ['levels/two.scene', 'lib.ts'],
    ['gem.png', 'loot.prefab'],
    ['coin #2.png', 'levels/one.scene'],
    ['type.ttf', 'levels/one.scene'],
    ['hero.ts', 'levels/one.scene'],
  ])('%s', (missing, file) => {
    expect(collect({ [missing]: undefined }).problems).toMatchObject([
      {
        severity: 'error',
        file,
        line: expect.any(Number),
        message: expect.stringContaining(`"${missing}" is missing`),
      },
    ]);
  });
});

it.each([
  [
    'a loop of prefabs',
    { 'loot.prefab': prefab({ id: 'loot', prefab: { source: 'chest.prefab' } }) },
    /chest.prefab → loot.prefab → chest.prefab/,
  ],
  ['a broken prefab', { 'literal.prefab': '{' }, /./],
  ['a script that does not compile', { 'lib.ts': 'let = = 1' }, /Syntax error/],
  [
    'a path that leaves the project',
    { 'loose.prefab': prefab({ id: 'a', components: sprite('../../secret.png') }) },
    /secret.png" is missing/,
  ],
])('refuses %s', (_name, changes, message) => {
  expect(collect(changes).problems).toMatchObject([
    { severity: 'error', message: expect.stringMatching(message) },
  ]);
});

describe('a path that a script computes', () => {
  const computing = (path: string): Record<string, string> => ({
    'lib.ts': `const n = 2;\nexport const NEXT = ${path};`,
  });

  it.each([
    '`levels/${n}.scene`',
    '"levels/" + n + ".scene"',
    '`t${n}` + ".scene"',
    '"levels/" + "two.scene"',
  ])('brings the files that fit %s, with what they need', (path) => {
    const { files, problems } = collect(computing(path));
    expect([[...files.keys()].sort(), problems]).toEqual([Object.keys(NEEDED).sort(), []]);
  });

  it('brings the image of a computed sprite', () => {
    expect(collect(computing('`unu${n}.png#walk_${n}`')).files.has('unused.png')).toBe(true);
  });

  it('is followed for Play alone if it has no fixed start', () => {
    const project = new MemoryFiles({ ...UNUSED, ...NEEDED, ...computing('`${n}.scene`') });
    for (const generous of [true, false]) {
      const { files, problems } = collectGame(project, 'levels/one.scene', { generous });
      expect(files.has('other.scene')).toBe(generous);
      expect(problems).toMatchObject([
        { severity: 'warning', code: 'computed-path', file: 'lib.ts', line: 2 },
      ]);
    }
  });

  it('gets a warning if nothing fits', () => {
    expect(collect(computing('`stages/${n}.scene`')).problems).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('"stages/*.scene"') },
    ]);
  });
});
