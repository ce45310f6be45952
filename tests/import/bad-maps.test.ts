import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { KilnError } from '../../core/base/problem';
import { ART, cellBytes, cells, layer, map, MAPS, PLAIN, tileset } from './maps';
import { imported, refusal } from './support';

const packed = (bytes: Uint8Array | number[], compression: string, size = 'width="8" height="6"'): string =>
  map(
    `<layer ${size}><data encoding="base64" compression="${compression}">${Buffer.from(bytes).toString('base64')}</data></layer>`,
  );
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd];
/** A block that repeats one byte 128 KiB times. */
const REPEAT = [0x02, 0x00, 0x10, 0x00];
const hugeImage = Buffer.from(ART['plain.png']);
hugeImage.writeUInt32BE(100_000, 16);
const flipped = deflateSync(cellBytes(cells([1, 2])), { level: 0 });
flipped[20] ^= 1;

describe('a bad map is refused with its cause', () => {
  it.each([
    [
      'an entity declaration',
      '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map name="&b;"/>',
      /declares its own entities/,
    ],
    [
      'an external entity',
      '<!DOCTYPE map [<!ENTITY x SYSTEM "plain.png">]><map>&x;</map>',
      /declares its own entities/,
    ],
    ['an unknown entity', map('<layer name="&nbsp;"/>'), /not an XML entity/],
    ['deep XML', map('<group>'.repeat(100_000)), /100 levels of nested XML/],
    ['deep JSON', '{"layers":['.repeat(100_000), /levels of nested JSON/],
    ['a cut file', map(PLAIN).slice(0, -8), /ends before <\/map>/],
    ['conflict markers', map('<<<<<<< HEAD'), /conflict markers/],
    ['a tileset in its place', PLAIN, /not a Tiled map/],
    ['other JSON', '{"entities": []}', /not a Tiled map/],
    ['an unknown orientation', map('', { orientation: 'round' }), /"orientation" must be one of/],
    ['cells of no size', map('', { tileheight: 0 }), /"tileheight" must be a whole number of 1 or more/],
    ['too few cells', map(layer('A', [1, 2])), /holds 2 cells, but its size calls for 48/],
    ['a cell that is no number', map(layer('A', cells([1, -1]))), /Cell 2 .* not a tile number/],
    ['a huge layer', packed([], 'zlib', 'width="100000" height="100000"'), /limit of 16,777,216 tiles/],
    ['a zlib bomb', packed(deflateSync(Buffer.alloc(50_000_000)), 'zlib'), /more than the 192 bytes/],
    ['a gzip bomb', packed(gzipSync(Buffer.alloc(50_000_000)), 'gzip'), /more than the 192 bytes/],
    [
      'a zstd bomb',
      packed([...ZSTD, 0, 0x38, ...new Array<number[]>(50_000).fill(REPEAT).flat()], 'zstd'),
      /more blocks/,
    ],
    ['a zstd window of a gigabyte', packed([...ZSTD, 0, 0xa0, 1, 0, 0], 'zstd'), /too much memory/],
    ['a changed bit', packed(flipped, 'zlib'), /checksum/],
    ['a missing tileset', map('<tileset firstgid="1" source="gone.tsx"/>'), /"gone.tsx" is missing/],
    ['a map as its own tileset', map('<tileset firstgid="1" source="map.tmx"/>'), /not a Tiled tileset/],
    [
      'a template of itself',
      map('<objectgroup><object template="loop.tx"/></objectgroup>'),
      /cannot use another template/,
    ],
    ['a huge image', map(tileset(1, 'huge', [16, 16])), /pixels along a side/],
    [
      'millions of tiles',
      map(tileset(1, 'gone', [1, 1], { image: 'width="8000" height="8000"' })),
      /64000000 tiles/,
    ],
    ['a path that climbs out', map(tileset(1, '../up', [16, 16])), /outside the project/],
    ['an absolute path', map(tileset(1, '/top', [16, 16])), /outside the project/],
  ])('%s', (_, content, cause) => {
    const problem = refusal(content, {
      'huge.png': hugeImage,
      'loop.tx': '<template><object template="loop.tx"/></template>',
    });
    expect(problem.message).toMatch(cause);
    expect(problem.line).toBeGreaterThan(0);
  });

  it('a long property that each of many objects would repeat', () => {
    const body = `<tile id="0"><properties><property name="a" value="${'x'.repeat(1e6)}"/></properties></tile>`;
    const objects = `<objectgroup>${'<object gid="1"/>'.repeat(10_000)}</objectgroup>`;
    expect(refusal(map(tileset(1, 'plain', [16, 16], { body }) + objects)).code).toBe('limit');
  });

  it('and with the file and line, in XML and in JSON', () => {
    const set = '<tileset name="s"\n tilewidth="16">\n  <tile id="x"/></tileset>';
    expect(refusal(map('<tileset firstgid="1" source="s.tsx"/>'), { 's.tsx': set })).toMatchObject({
      file: 's.tsx',
      line: 3,
      column: 3,
    });
    const json =
      '{"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[\n  {"type":"group","opacity":"half"}]}';
    expect(refusal(json)).toMatchObject({ file: 'map.tmx', line: 2, column: 3 });
  });
});

describe('fuzzing: a damaged map gives a valid scene or a refusal', () => {
  const runs = { seed: Number(process.env.KILN_SEED ?? 5), numRuns: Number(process.env.KILN_RUNS ?? 400) };
  const rich =
    map(`<properties><property name="a" type="object" value="1"/><property name="b" type="int" value="4"/></properties>
${tileset(1, 'plain', [16, 16], {
  body: `<tile id="0" probability="2"><animation><frame tileid="1" duration="90"/><frame tileid="2" duration="30"/></animation>
<objectgroup><object x="1" y="1" width="14" height="14"/></objectgroup></tile>
<wangsets><wangset name="w"><wangcolor name="c"/><wangtile tileid="1" wangid="1,1,1,0,0,0,1,1"/></wangset></wangsets>`,
})}${layer('A', cells([1, 2]), '', 'zstd')}<objectgroup name="O" opacity="0.5"><object id="1" gid="1" x="3" y="4" width="9" height="9"/>
<object id="2" width="5" height="6"><text wrap="1" pixelsize="9">Hi</text></object><object id="3"><polygon points="0,0 4,4 0,9"/></object></objectgroup>`);
  const maps = fc.oneof(fc.constant(rich), fc.constantFrom(...Object.values(MAPS)));
  const odd = fc.constantFrom(
    '',
    '0',
    '-1',
    '1',
    '3',
    '0.5',
    '1e-40',
    '1e30',
    '4294967295',
    '-2147483648',
    '300',
    'NaN',
    '__proto__',
    'constructor',
    '../x',
    'a#b',
    '.',
    'isometric',
    'hexagonal',
    'tree.png',
  );

  function survives(...args: Parameters<typeof imported>): void {
    try {
      imported(...args);
    } catch (error) {
      // The scene's own reader throws these too, which must not pass for a refusal.
      if (!(error instanceof KilnError) || error.place.file !== 'map.tmx') throw error;
    }
  }

  it('with odd attribute values', () => {
    fc.assert(
      fc.property(
        maps,
        fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 3 }),
        (text, changes) => {
          const parts = text.split('"');
          for (const [at, value] of changes) parts[(at % (parts.length >> 1)) * 2 + 1] = value;
          survives(parts.join('"'));
        },
      ),
      runs,
    );
  });

  it('with changed bytes, in the map or in an image', () => {
    const damage = (content: string | Uint8Array, changes: [number, number][]): Buffer => {
      const bytes = Buffer.from(content);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      return bytes;
    };
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 2 });
    fc.assert(
      fc.property(maps, changes, changes, (text, inMap, inImage) =>
        survives(damage(text, inMap), {
          'keyed.png': damage(ART['keyed.png'], inImage),
          'tree.png': damage(ART['tree.png'], inImage),
        }),
      ),
      runs,
    );
  });

  it('with any JSON in any place', () => {
    const json = JSON.stringify({
      ...{ orientation: 'orthogonal', width: 2, height: 1, tilewidth: 16, tileheight: 16, infinite: true },
      properties: [
        { name: 'p', type: 'class', value: { a: 1 } },
        { name: 'q', type: 'list', value: [{ type: 'int', value: 1 }] },
      ],
      tilesets: [
        {
          firstgid: 1,
          name: 't',
          tiles: [
            { id: 0, image: 'tree.png', x: 1, width: 4, animation: [{ tileid: 1, duration: 5 }] },
            { id: 1, image: 'rock.png' },
          ],
        },
      ],
      layers: [
        { type: 'tilelayer', chunks: [{ x: 0, y: 0, width: 2, height: 1, data: [1, 2] }] },
        {
          type: 'objectgroup',
          objects: [
            { id: 1, gid: 1, name: 'n' },
            { id: 2, polygon: [{ x: 0, y: 1 }] },
            { text: { text: 't' } },
          ],
        },
      ],
    });
    fc.assert(
      fc.property(fc.nat(), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })), (at, value) => {
        let seen = 0;
        survives(JSON.stringify(JSON.parse(json, (_, old: unknown) => (seen++ === at % 72 ? value : old))));
      }),
      runs,
    );
  });
});
