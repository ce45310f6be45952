import { expect, it } from 'vitest';
import { kiln } from '../support/cli';
import { temporaryFolder, type FileTree } from '../support/folders';

/** Each entity has a line of its own, from line 2. */
const text = (version: number, entities: object[]): string =>
  `{"format_version":${version},"entities":[\n${entities.map((entity) => JSON.stringify(entity)).join(',\n')}]}`;
const scene = (...entities: object[]): string => text(10, entities);
const prefab = (...entities: object[]): string => text(1, [{ id: 'root' }, ...entities]);
const placing = (source: string, rest: object = {}): object => ({ id: 'i', ...rest, prefab: { source } });
const sprite = { components: { 'sindri.sprite': { texture: 'no.png' } } };
const huge = { transform_3d: { scale: [1e30, 1, 1] } };

it.each<[string, string, FileTree, number, RegExp]>([
  [
    'a missing image',
    'expand',
    { 'a.scene': scene({ id: 's', ...sprite }) },
    0,
    /^a.scene:2:\d+: warning: .*"no.png" is missing/,
  ],
  [
    'an image missing from a prefab',
    'fmt',
    { 'a.scene': scene(placing('p.prefab')), 'p.prefab': prefab({ id: 's', parent: 'root', ...sprite }) },
    0,
    /^p.prefab:3:\d+: warning: .*"no.png" is missing/,
  ],
  [
    'a path in the wrong case',
    'expand',
    { 'a.scene': scene(placing('P.prefab')), 'p.prefab': prefab() },
    0,
    /^a.scene:2:\d+: warning: .*letter case/,
  ],
  [
    "a parent that a prefab's own instance lacks",
    'expand',
    {
      'a.scene': scene(placing('p.prefab')),
      'p.prefab': prefab(placing('q.prefab', { parent: 'root' }), { id: 'lost', parent: 'i/gone' }),
      'q.prefab': prefab(),
    },
    1,
    /^a.scene:2:\d+: In "p.prefab": The parent "i\/gone" of "lost"/,
  ],
  [
    'a scene placed as a prefab',
    'validate',
    { 'a.scene': scene(placing('b.scene')), 'b.scene': prefab() },
    1,
    /^a.scene:2:\d+: .*is a scene/,
  ],
  ['an absolute path', 'validate', { 'a.scene': scene(placing('C:/game/p.prefab')) }, 1, /must be relative/],
  [
    'a world transform that overflows',
    'expand --world',
    { 'a.scene': scene({ id: 'a', ...huge }, { id: 'b', parent: 'a', ...huge }) },
    1,
    /^a.scene:3:\d+: The world transform of "b"/,
  ],
  [
    'an order typed as a string',
    'validate',
    { 'a.scene': scene({ id: 'a', editor: { order: '1' } }) },
    0,
    /^a.scene:2:\d+: warning: .*editor.order/,
  ],
  [
    'a bad part name',
    'validate',
    { 'a.scene': scene({ id: 'a', components: { 'x#a b': {} } }) },
    0,
    /^a.scene:2:\d+: warning: .*part name/,
  ],
  [
    'a newer project',
    'validate',
    { 'a.scene': scene(), 'sindri.toml': 'format_version = 2' },
    1,
    /^sindri.toml:1:1: .*version 2/,
  ],
  [
    'a newer project',
    'fmt',
    { 'a.scene': scene(), 'kiln.json': '{"format_version": 2}' },
    1,
    /^kiln.json:1:1: .*version 2/,
  ],
  [
    'a broken project file',
    'validate',
    { 'a.scene': scene(), 'sindri.toml': '\n[project' },
    1,
    /^sindri.toml:2:\d+: /,
  ],
])('names %s (%s)', (_, command, files, status, message) => {
  const result = kiln([...command.split(' '), 'a.scene'], { cwd: temporaryFolder(files) });
  expect([result.status, result.stderr]).toEqual([status, expect.stringMatching(message)]);
});
