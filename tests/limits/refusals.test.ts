import fs from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { LIMITS } from '../../core/base/limits';
import { findExcess } from '../../core/json/census';
import { encodeText } from '../../core/json/text';
import { kiln, type CliResult } from '../support/cli';
import { temporaryFolder, writeTree, type FileTree } from '../support/folders';
import { cappedKiln, chained, documentText } from './capped';

const payload = (json: string): FileTree => ({
  'a.scene': `{"format_version":10,"entities":[{"id":"a","components":{"x":${json}}}]}`,
});
const scene = (count: number, entity: (index: number) => object, version = 10): FileTree => ({
  'a.scene': documentText(version, count, entity),
});
const numbered = (count: number, item: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => item(index)).join();

function nested(levels: number, instances: number): FileTree {
  const prefabs = Array.from({ length: levels }, (_, level) => [
    `${level}.prefab`,
    documentText(1, level === levels - 1 ? 1 : instances + 1, (index) =>
      index === 0 ? {} : { parent: 'e0', prefab: { source: `${level + 1}.prefab` } },
    ),
  ]);
  return { ...Object.fromEntries(prefabs), ...scene(1, () => ({ prefab: { source: '0.prefab' } })) };
}

function image(width: number, height: number): FileTree {
  const header = Buffer.from('89504e470d0a1a0a0000000d494844520000000000000000080600000000000000', 'hex');
  header.writeUInt32BE(width, 16);
  header.writeUInt32BE(height, 20);
  return { 'a.png': header, ...scene(1, () => ({ components: { 'sindri.sprite': { texture: 'a.png' } } })) };
}

const padded = (count: number, length: number): FileTree => ({
  'p.prefab': documentText(1, 1, () => ({})),
  ...scene(count, (index) => ({
    prefab: { source: 'p.prefab', overrides: { e0: { components: { x: { $length: length - index } } } } },
  })),
});
const oldTilemap = (tile: number) => (): object => ({
  components: { 'sindri.tilemap': { space: 'world', tiles: [tile] } },
});

function expectRefusal(cwd: string, cause: RegExp, command = 'validate a.scene'): void {
  const { status, stderr } = cappedKiln(cwd, ...command.split(' '));
  fs.rmSync(cwd, { recursive: true });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(new RegExp(`^a\\.\\w+:\\d+:\\d+: .*${cause.source}.*\\n$`)),
  ]);
}

describe('past a limit, a file is refused in one line within 1 GB', () => {
  it('file size', () => {
    const cwd = temporaryFolder({ 'a.scene': '' });
    fs.truncateSync(join(cwd, 'a.scene'), LIMITS.fileBytes + 1);
    expectRefusal(cwd, /500,000,000 bytes/);
  });

  const tooMany = (version: number, more: (n: number) => string): FileTree => ({
    'a.scene': `{"format_version":${version},"entities":[${numbered(LIMITS.entities + 1, (n) => `{"id":"${n}"${more(n)}}`)}]}`,
  });
  it.each<[string, () => FileTree, RegExp]>([
    ['JSON values', () => payload(`[${'0,'.repeat(LIMITS.jsonValues + 1)}0]`), /40,000,000 JSON values/],
    [
      'strings, lists and objects',
      () => payload(`[${numbered(LIMITS.jsonParts / 8 + 1, (n) => `[[[[[[[[${n}]]]]]]]]`)}]`),
      /8,000,000 strings/,
    ],
    ['entities', () => tooMany(10, () => ''), /1,000,000 entities/],
    [
      'entities of an old version, which are not decoded one by one',
      () => tooMany(1, (n) => `,"transform_2d":{"position":[${n},0.5],"scale":[${n},1]}`),
      /1,000,000 entities/,
    ],
  ])('%s', (_, files, cause) => expectRefusal(temporaryFolder(files()), cause));

  describe('and so are small files that ask for much, all in one process', () => {
    const cases: [string, () => FileTree, RegExp, string?][] = [
      ['JSON nesting', () => payload('['.repeat(10_000_000)), /128 levels/],
      ['hierarchy depth', () => scene(LIMITS.hierarchyDepth + 1, chained), /100,000 levels/],
      ['prefab nesting', () => nested(17, 1), /16 levels/],
      ['ten nested prefabs of ten instances each', () => nested(10, 10), /1,111,111,111 entities/],
      ['padding of one list', () => padded(1, 2_000_000), /pads a list/],
      ['items in all patched lists', () => padded(2000, 999_999), /40,000,000 items/],
      ['one migrated palette', () => scene(1, oldTilemap(4_000_000_000), 3), /too large/],
      ['all migrated palettes', () => scene(5000, oldTilemap(65_000), 3), /palettes would hold/],
      ['image side', () => image(16_385, 1), /16,384/],
      ['image area', () => image(16_000, 16_000), /67,108,864/],
      [
        "a sheet's grid",
        () => ({ 'a.sheet': '{"format_version":1,"grid":{"columns":60000,"rows":60000}}' }),
        /262,?144/,
        'a.sheet',
      ],
    ];
    let result: CliResult;
    beforeAll(() => {
      const cwd = temporaryFolder();
      for (const [name, files] of cases) writeTree(join(cwd, name), { 'sindri.toml': '', ...files() });
      result = cappedKiln(cwd, 'validate', ...cases.map(([name, , , file = 'a.scene']) => join(name, file)));
    });

    it.each(cases)('%s', (name, _, cause) => {
      const lines = result.stderr.trimEnd().split('\n');
      expect([result.status, lines.length]).toEqual([1, cases.length]);
      expect(lines).toContainEqual(expect.stringMatching(`^${name}.a\\.\\w+:\\d+:\\d+: .*${cause.source}`));
    });
  });
});

describe('so is a map to import', () => {
  const map = (side: number, content: string): string =>
    `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="1" tileheight="1">${content}</map>`;
  const layer = (side: number, cells: Uint8Array): string =>
    `<layer width="${side}" height="${side}"><data encoding="base64" compression="gzip">${Buffer.from(cells).toString('base64')}</data></layer>`;
  /** Unpacks to 2 GB. */
  const bomb = (): Buffer => Buffer.concat(Array<Buffer>(128).fill(gzipSync(Buffer.alloc(2 ** 24))));

  it.each<[string, () => string, RegExp]>([
    ['tiles', () => map(20_000, layer(20_000, bomb())), /16,777,216/],
    ['more cells than it declares', () => map(4, layer(4, bomb())), /unpacks to more than the 64 bytes/],
    ['XML nesting', () => map(1, '<group>'.repeat(1e6) + '</group>'.repeat(1e6)), /100 /],
    [
      'XML elements',
      () => map(1, `<objectgroup>${'<object/>'.repeat(1_000_001)}</objectgroup>`),
      /1,000,000/,
    ],
    [
      'tiles in all its tilesets',
      () =>
        map(
          1,
          [0, 1, 2]
            .map(
              (n) =>
                `<tileset firstgid="${n * 250_000 + 1}" name="t${n}" tilewidth="16" tileheight="16" tilecount="250000" columns="500"><image source="a.png" width="8000" height="8000"/></tileset>`,
            )
            .join(''),
        ),
      /500,?000/,
    ],
    [
      'tiles in one tileset',
      () =>
        map(
          1,
          '<tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="64000000" columns="8000"><image source="a.png" width="8000" height="8000"/></tileset>',
        ),
      /262,?144/,
    ],
  ])('%s', (_, text, cause) => {
    expectRefusal(
      temporaryFolder({ ...image(8000, 8000), 'a.tmx': text() }),
      cause,
      'import a.tmx --out b.scene',
    );
  });
});

it('counting ahead skips strings and comments', () => {
  const excess = (text: string): string | undefined =>
    findExcess(encodeText(text), { values: 3, records: 2 })?.of;
  expect(excess('{"a": [{}, {"b": "\\",,,,[[{}{}{}"}] /* ,,,/,, */ // ,,,,"\n}')).toBeUndefined();
  expect(excess('{"a": [{}, {}, {}]}')).toBe('records');
  expect(excess('[1, 2, 3, 4, 5]')).toBe('values');
});

it.each(['fmt a.scene', 'merge base a.scene base'])(
  'out of memory, kiln %s names the file and leaves it',
  (command) => {
    const text = documentText(10, 1, () => ({
      editor: { list: Array.from({ length: 300_000 }, (_, n) => [[n]]) },
    }));
    const cwd = temporaryFolder({ 'a.scene': text, base: documentText(10, 0, chained) });
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=20' };
    expect(kiln(command.split(' '), { cwd, env })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^a\.scene:1:1: There is not enough memory.*\n$/),
    });
    expect(fs.readFileSync(join(cwd, 'a.scene'), 'utf8') === text).toBe(true);
  },
);
