import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { decodePng, encodePng } from '../../core/sheet/png';
import { readSheet, sheetFrames, sheetTiles, terrainSetsOf } from '../../core/sheet';
import { ART, cells, D, FLIPS, H, layer, map, picture, PLAIN, THINGS, tiles, tileset } from './maps';
import { imported, refusal } from './support';

const objects = (body: string, more = ''): string =>
  `<objectgroup name="Things" ${more}>${body}</objectgroup>`;
const property = (name: string, type: string, value: string): string =>
  `<property name="${name}" type="${type}" value="${value}"/>`;
const properties = (...list: string[]): string => `<properties>${list.join('')}</properties>`;

describe('tile layers', () => {
  const gids = cells([1, 0, 8, 3], FLIPS);

  it('become a tilemap over the image where it lies', () => {
    const { entity, added, notes } = imported(
      map(PLAIN + layer('Ground', [2, 0, 2 + H + D, ...cells([0], [0], 45)])),
    );
    expect(entity('ground').components).toEqual({
      'sindri.tilemap': {
        ...{ texture: 'plain.png', palette: ['1', '1'], columns: 8, rows: 6, tile_size: [1, 1] },
        tiles: [0, null, 1, ...new Array<null>(45).fill(null)],
      },
      'kiln.tilemap': { flips: [0, 5] },
    });
    expect([added, notes]).toEqual([['plain.sheet'], '']);
  });

  it.each(['xml', '', 'zlib', 'gzip', 'zstd'] as const)(
    'read the same from the encoding "%s"',
    (encoding) => {
      expect(imported(map(PLAIN + layer('A', gids, '', encoding))).text).toBe(
        imported(map(PLAIN + layer('A', gids))).text,
      );
    },
  );

  it('read the same from JSON with an external JSON tileset', () => {
    const json = {
      ...{ type: 'map', orientation: 'orthogonal', width: 8, height: 6, tilewidth: 16, tileheight: 16 },
      tilesets: [{ firstgid: 1, source: 'sets\\Plain.tsj' }],
      layers: [{ type: 'tilelayer', name: 'A', width: 8, height: 6, data: gids, x: 0, y: 0, visible: true }],
    };
    const set = JSON.stringify({ name: 'plain', image: '../plain.png', tilewidth: 16, tileheight: 16 });
    const { text } = imported(JSON.stringify(json), { 'sets/plain.tsj': set }, 'map.tmj');
    expect(text).toBe(imported(map(PLAIN + layer('A', gids))).text);
  });

  it('read the same with a byte order mark, CRLF, UTF-16 or an old doctype', () => {
    const clean = map(PLAIN + layer('Größe', gids));
    const doctype = clean.replace('<map', '<!DOCTYPE map SYSTEM "map.dtd"><!-- <hello> --><map');
    for (const content of [
      `\ufeff${clean}`,
      clean.replaceAll('\n', '\r\n'),
      Buffer.from(`\ufeff${clean}`, 'utf16le'),
      doctype,
    ])
      expect(imported(content).text).toBe(imported(clean).text);
  });

  it('can be painted when empty', () => {
    expect(
      imported(map(PLAIN + layer('A', cells([0])))).entity('a').components['sindri.tilemap'],
    ).toMatchObject({ texture: 'plain.png', columns: 8, rows: 6 });
  });

  it('keep far chunks of an infinite map apart', () => {
    const chunk = (x: number): string => `<chunk x="${x}" y="${x}" width="2" height="1">1,2</chunk>`;
    const body = `<layer name="A"><data encoding="csv">${chunk(-1e6)}${chunk(1e6)}</data></layer>`;
    const parts = imported(map(PLAIN + body, { infinite: 1 })).entities.filter(
      ({ parent }) => parent === 'a',
    );
    expect(parts.map(({ transform_3d }) => transform_3d.position)).toEqual([
      [-1e6, 1e6, 0],
      [1e6, -1e6, 0],
    ]);
    expect(parts.map(({ components }) => components['sindri.tilemap'].tiles)).toEqual([
      [0, 1],
      [0, 1],
    ]);
  });

  it('pack a collection into one image, with the tiles that are not used yet', () => {
    const { entity, project } = imported(map(THINGS + layer('A', cells([42, 45]))));
    expect(entity('a').components['sindri.tilemap']).toMatchObject({
      texture: 'art/things-packed.png',
      palette: ['tree', 'rock'],
    });
    expect(sheetFrames(readSheet(project.read('art/things-packed.sheet')!)).has('crate')).toBe(true);
  });

  it('carry animations, solid tiles and tile properties, also of tiles not painted yet', () => {
    const box = (height: number): string =>
      `<objectgroup><object x="0" y="0" width="16" height="${height}"/></objectgroup>`;
    const body = `<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="250"/></animation></tile>
<tile id="1">${box(2)}</tile><tile id="3" type="lava">${properties(property('harm', 'int', '3'))}${box(16)}</tile>`;
    const { entity, notes, project } = imported(
      map(
        tileset(1, 'plain', [16, 16], { body }) +
          layer('A', cells([1, 2])) +
          objects('<object id="1" gid="1"/><object id="2" gid="4"/>'),
      ),
    );
    expect(Object.fromEntries(sheetTiles(readSheet(project.read('plain.sheet')!)))).toMatchObject({
      0: {
        animation: [
          { frame: '1', seconds: 0.1 },
          { frame: '2', seconds: 0.25 },
        ],
      },
      1: { collision: [{ shape: 'box', rect: [0, 0, 1, 0.125] }] },
      3: { collision: [{ shape: 'box', rect: [0, 0, 1, 1] }], tags: ['lava'], data: { harm: 3 } },
    });
    expect(entity('a').components['tiled.tiles']).toEqual({ 3: { class: 'lava', properties: { harm: 3 } } });
    expect(notes).toBe('');
    expect(entity('plain-0-1').components['sindri.animation.sprite'].clips).toEqual({
      loop: { frames: [...'1122222'], seconds_per_frame: 0.05 },
    });
    expect(entity('lava-2').components).toMatchObject({
      'sindri.tags': { tags: ['lava'] },
      'tiled.properties': { harm: 3 },
      'sindri.physics2d.collider': { pieces: [{ offset: [0.5, 0.5], shape: { half_extents: [0.5, 0.5] } }] },
    });
  });

  it('turn Wang sets into terrains', () => {
    const set = (name: string, ...ids: string[]): string =>
      `<wangset name="${name}"><wangcolor name="${name}"/>${ids.map((id, tile) => `<wangtile tileid="${tile}" wangid="${[...id].join()}"/>`).join('')}</wangset>`;
    const body = `<wangsets>${set('Road', '10001000', '00100010')}${set('Lake', '01010101', '00010000')}</wangsets>`;
    const { project } = imported(map(tileset(1, 'plain', [16, 16], { body }) + layer('A', cells([1]))));
    const sheet = readSheet(project.read('plain.sheet')!);
    const patterns = ({ name, kind, tiles }) => [
      name,
      kind,
      ...tiles.map(({ frame, pattern }) => `${frame}: ${pattern.join('')}`),
    ];
    expect(terrainSetsOf(sheet).map(patterns)).toEqual([
      ['Road', 'edge', '0: 100010000', '1: 001000100'],
      ['Lake', 'corner', '0: 010101010', '1: 000100000'],
    ]);
    expect(sheet.terrains).toBeUndefined();
  });
});

describe('layers and objects', () => {
  it('keep their hierarchy, visibility, lock and parallax', () => {
    const body = `<group name="G" offsetx="8" parallaxx="0.5" locked="1">${layer('A', cells([1]), 'visible="0"')}</group>${objects('<object id="1"><point/></object>', 'visible="0"')}`;
    const { entity } = imported(map(PLAIN + body, { parallaxoriginx: 64, parallaxoriginy: 32 }));
    expect(entity('map').transform_3d.position).toEqual([-4, 2, 0]);
    expect(entity('g')).toMatchObject({
      parent: 'map',
      editor: { locked: true },
      components: { 'kiln.parallax': { factor: [0.5, 1] } },
    });
    expect(entity('a')).toMatchObject({ parent: 'g', disabled: true });
    expect([entity('things').disabled, entity('things').editor.hidden]).toEqual([undefined, true]);
  });

  it('keep shapes and text', () => {
    const { entity } = imported(
      map(
        objects(`<object id="1" x="16" y="16" width="32" height="16"><ellipse/></object><object id="2"><polyline points="0,0 16,-8"/></object>
<object id="3" width="64" height="16"><text halign="center" bold="1" color="#ff0000" pixelsize="8">A &amp; B&#10;C</text></object>`),
      ),
    );
    expect(entity('ellipse-1').transform_3d).toMatchObject({ position: [2, -1.5, 0.002], scale: [2, 1, 1] });
    expect(entity('polyline-2').components['kiln.outline']).toMatchObject({
      shape: 'path',
      points: [
        [0, 0],
        [1, 0.5],
      ],
    });
    expect(entity('text-3').components['sindri.text']).toMatchObject({
      text: 'A & B\nC',
      anchor: 'top',
      bold: true,
      font_size: 0.5,
      color: [1, 0, 0, 1],
    });
  });

  it('keep custom properties of every type, with their kind of number', () => {
    const all = properties(
      ...[
        property('count', 'int', '9007199254740993'),
        property('speed', 'float', '2'),
        property('on', 'bool', 'true'),
      ],
      ...[
        property('tint', 'color', '#33ff0000'),
        property('door', 'object', '7'),
        property('script', 'file', 'a.lua'),
      ],
      '<property name="__proto__">two\nlines</property>',
      `<property name="stats" type="class" propertytype="Stats">${properties(property('key', 'object', '7'))}</property>`,
    );
    const { entity, text } = imported(
      map(
        `${all}<objectgroup name="L">${all}<object id="7" name="Door" class="exit">${all}</object></objectgroup>`,
      ),
    );
    for (const id of ['map', 'l', 'door-7'])
      expect(entity(id).components['tiled.properties']).toMatchObject({
        on: true,
        tint: [1, 0, 0, 0.2],
        door: 'door-7',
        script: 'a.lua',
        stats: { key: 'door-7' },
      });
    for (const spelling of ['"count": 9007199254740993', '"speed": 2.0', '"__proto__": "two\\nlines"'])
      expect(text).toContain(spelling);
  });

  it('become prefab instances when they come from a template', () => {
    const template = `<template><tileset firstgid="1" source="../things.tsx"/><object name="Crate" gid="1" width="32" height="32">${properties(property('coins', 'int', '1'), property('heavy', 'bool', 'true'))}</object></template>`;
    const body = objects(
      `<object id="1" template="t/crate.tx" x="16"/><object id="2" template="t/crate.tx" name="Rich">${properties(property('coins', 'int', '9'))}</object>`,
    );
    const { entity, added } = imported(map(body), { 't/crate.tx': template, 'things.tsx': THINGS });
    expect(added).toEqual(['prefabs/crate.prefab']);
    expect(entity('crate-1').prefab).toEqual({ source: 'prefabs/crate.prefab' });
    expect(entity('crate-1').transform_3d).toMatchObject({ position: [1, 0, 0], scale: [2, 2, 1] });
    expect(entity('rich-2').prefab).toMatchObject({
      overrides: { root: { components: { 'tiled.properties': { coins: 9 } } } },
    });
  });
});

describe('what cannot be carried over', () => {
  it.each([
    [map('<sparkle/>', { skew: 2 }), /map setting "skew"[^]*map setting "sparkle"/],
    [
      map(PLAIN + layer('A', cells([99]), 'mode="multiply"')),
      /blend mode "multiply"[^]*No tileset has tile 99.*48 times/,
    ],
    [map(objects('<object template="gone.tx"/>')), /template "gone.tx" is missing/],
    [
      map(tileset(1, 'gone', [16, 16], { image: 'width="32" height="32"' }) + layer('A', cells([4]))),
      /image "gone.png" is missing/,
    ],
    [
      map(objects('<object><text underline="1" fontfamily="Papyrus">x</text></object>')),
      /underlined[^]*Papyrus/,
    ],
    [map('', { backgroundcolor: '#102030' }), /background colour/],
  ])('is listed (%#)', (content, note) => expect(imported(content).notes).toMatch(note));
});

describe("the project's own files", () => {
  const content = map(PLAIN + layer('A', cells([2])));
  const sheet = (grid: object): string => JSON.stringify({ format_version: 1, grid });

  it('lend their frame names when the sheet fits', () => {
    const { entity, added } = imported(content, {
      'plain.sheet': sheet({ columns: 4, rows: 2, names: ['sky', 'grass'] }),
    });
    expect([entity('a').components['sindri.tilemap'].palette, added]).toEqual([['grass'], []]);
  });

  it('are left alone when it does not, whatever their letter case', () => {
    const { added } = imported(content, {
      'plain.sheet': sheet({ columns: 1, rows: 1 }),
      'art/PLAIN.png': ART['tall.png'],
    });
    expect(added).toEqual(['art/plain-2.sheet', 'art/plain-2.png']);
  });

  it('gain an embedded image, under a harmless name', () => {
    const image = `<image format="png"><data encoding="base64">${tiles(2, 1, [16, 16]).toString('base64')}</data></image>`;
    const { added } = imported(
      map(
        `<tileset firstgid="1" name="x/../a#b:c" tilewidth="16" tileheight="16">${image}</tileset>${layer('A', cells([2]))}`,
      ),
    );
    expect(added).toEqual(['art/a-b-c.sheet', 'art/a-b-c.png']);
  });
});

describe('PNG', () => {
  const source = PNG.sync.read(picture(13, 7, (x, y) => [x * 19, y * 31, x * y, 255 - x]));
  it.each([0, 2, 4, 6] as const)(
    'of colour type %i keeps its pixels through decoding and encoding, with each filter',
    (colorType) => {
      for (const filterType of [0, 1, 2, 3, 4]) {
        const bytes = PNG.sync.write(source, { colorType, filterType });
        expect(PNG.sync.read(Buffer.from(encodePng(decodePng(bytes)!))).data).toEqual(
          PNG.sync.read(bytes).data,
        );
      }
    },
  );

  /** Two pixels of one bit each, interlaced: the first is in pass 1 and the second in pass 6. */
  const interlaced = (rows: Buffer): Buffer => {
    const chunk = (name: string, content: Uint8Array | number[]): Buffer => {
      const bytes = Buffer.from([0, 0, 0, 0, ...Buffer.from(name), ...content, 0, 0, 0, 0]);
      bytes.writeUInt32BE(content.length);
      return bytes;
    };
    return Buffer.concat([
      PNG.sync.write(source).subarray(0, 8),
      chunk('IHDR', [0, 0, 0, 2, 0, 0, 0, 1, 1, 3, 0, 0, 1]),
      chunk('PLTE', [1, 2, 3, 4, 5, 6]),
      chunk('IDAT', deflateSync(rows)),
      chunk('IEND', []),
      Buffer.from('what an editor left behind'),
    ]);
  };

  it('that is interlaced, has a small palette and bytes after its end decodes, unless it is a bomb', () => {
    expect([...decodePng(interlaced(Buffer.of(0, 0x80, 0, 0)))!.data]).toEqual([4, 5, 6, 255, 1, 2, 3, 255]);
    expect(decodePng(interlaced(Buffer.alloc(1e6)))).toBeUndefined();
  });
});

describe('XML', () => {
  const named = (name: string, encoding: string): string =>
    `<?xml version="1.0" encoding="${encoding}"?>\r\n${map(`<objectgroup><object id="1" name="${name}"/></objectgroup>`).replace(/^<\?xml.*?>/, '')}`;

  it.each([
    ['Latin-1', 'Café', Buffer.from(named('Café', 'ISO-8859-1'), 'latin1')],
    ['a Windows code page', '5 €', Buffer.from(named('5 \x80', 'windows-1252'), 'latin1')],
    ['Shift JIS', '扉', Buffer.from(named('\x94\xe0', 'Shift_JIS'), 'latin1')],
    ['UTF-16', 'Café', Buffer.from(`\ufeff${named('Café', 'UTF-8')}`, 'utf16le')],
    ['UTF-8 after a blank line', 'Café', Buffer.from(`\n${named('Café', 'UTF-8')}`)],
  ])('is read in %s', (_, name, bytes) => {
    expect(imported(bytes).entities.map((entity) => entity.name)).toContain(name);
  });

  it('is refused if it is not in the UTF-8 that it declares', () => {
    expect(refusal(Buffer.from(named('Café', 'UTF-8'), 'latin1'))).toMatchObject({
      code: 'encoding',
      file: 'map.tmx',
    });
  });
});
