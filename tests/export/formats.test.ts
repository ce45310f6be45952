import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { gatherExport } from '../../core/export';
import { MemoryFiles } from '../../core/project';
import { DiskFiles } from '../../electron/project/disk-files';
import { jsonSchemas } from '../../scripts/api/schemas';
import { fromRoot } from '../../scripts/root';
import { decodePng } from '../../core/sheet/png';
import { picture } from '../import/maps';
import { at, box, documentText } from '../play/support';
import { aseprite, cel, layer } from '../support/aseprite';

const ODD = 'a "b" <c> & ]]> \n\t é 🔑';
const FILES = {
  'art/t.png': picture(32, 16, (x) => [x * 8, 0, 0, 255]),
  'art/t.sheet': JSON.stringify({
    format_version: 1,
    grid: { columns: 2, rows: 1, names: ['grass', 'water'] },
    editor: {
      tiles: {
        grass: { collision: [{ shape: 'box', rect: [0, 0.5, 1, 0.5], one_way: true }], data: { cost: 2.5 } },
        water: { animation: ['water', 'grass'].map((frame) => ({ frame, seconds: 0.25 })) },
      },
    },
  }),
  'kiln.components.json': JSON.stringify({
    components: {
      'game.key': {
        fields: {
          door: { kind: 'entity' },
          worth: { kind: 'number', default: 2 },
          uses: { kind: 'number', int: true },
          note: { kind: 'text' },
          glow: { kind: 'color', default: [1, 0, 0, 0.2] },
          reach: { kind: 'radius', default: 0.5 },
        },
      },
    },
  }),
  'lock.prefab': documentText(
    [
      { id: 'door' },
      {
        id: 'key',
        parent: 'door',
        ...at(1, 0),
        components: { 'game.key': { door: 'door', uses: 3, note: ODD } },
      },
    ],
    1,
  ),
};
const ground = {
  id: 'ground',
  components: {
    'sindri.tilemap': {
      texture: 'art/t.png',
      columns: 3,
      rows: 2,
      palette: ['grass', 'water'],
      tiles: [0, 1, null, null, null, 0],
    },
    'kiln.tilemap': { flips: [0, 5] },
  },
};
const lock = { id: 'lock', name: ODD, ...at(1, -1), prefab: { source: 'lock.prefab' } };
const room = { id: 'kiln-room', components: { 'kiln.room': { origin: [0, -2], size: [2, 2] } } };

function exported(format, entities, more = {}, file = 'level.scene') {
  const project = new MemoryFiles();
  for (const [path, content] of Object.entries({ ...FILES, 'level.scene': documentText(entities), ...more }))
    project.set(path, Buffer.from(content));
  const { files, problems, scene } = gatherExport(format, project, file);
  const text = (path = scene) => Buffer.from(files.get(path)!).toString();
  return {
    files,
    text,
    json: (path?) => JSON.parse(text(path)),
    messages: problems.map(({ message }) => message),
  };
}
const valuesOf = ({ properties = [] }) =>
  Object.fromEntries(properties.map(({ name, type, value }) => [name, [type, value]]));
const objectsOf = (map) => map.layers.flatMap((layer) => layer.objects ?? []);
const objectOf = (map, id) => objectsOf(map).find((object) => valuesOf(object)['kiln.id']?.[1] === id);

describe('a Tiled map', () => {
  it('has cells with their flips, and tiles with their shapes, data and animation', () => {
    const { json, files } = exported('tmj', [ground]);
    const { layers, tilesets, ...map } = json();
    expect([...files.keys()].sort()).toEqual(['art/t.png', 'level.tmj']);
    expect(map).toMatchObject({ width: 3, height: 2, tilewidth: 16, tileheight: 16 });
    expect(layers[0].data).toEqual([1, 0xa0000002, 0, 0, 0, 1]);
    const [grass, water] = tilesets[0].tiles;
    expect(valuesOf(grass)).toMatchObject({ cost: ['float', 2.5], 'kiln.solid': ['bool', true] });
    expect(grass.objectgroup.objects).toMatchObject([
      { x: 0, y: 8, width: 16, height: 8, properties: [{ name: 'one_way' }] },
    ]);
    expect(water.animation).toEqual([1, 0].map((tileid) => ({ tileid, duration: 250 })));
  });

  it('types the fields inside a prefab, and keeps object ids when entities come', () => {
    const map = exported('tmj', [ground, lock]).json();
    expect(objectOf(map, 'lock/key')).toMatchObject({ x: 32, y: 16 });
    expect(valuesOf(objectOf(map, 'lock/key'))).toMatchObject({
      'game.key.door': ['object', objectOf(map, 'lock').id],
      'game.key.worth': ['float', 2],
      'game.key.uses': ['int', 3],
      'game.key.note': ['string', ODD],
      'game.key.glow': ['color', '#33ff0000'],
    });
    expect(objectsOf(map).find(({ type }) => type === 'game.key.reach')).toMatchObject({
      ellipse: true,
      x: 24,
      y: 8,
      width: 16,
    });
    const later = exported('tmj', [{ id: 'a' }, ground, lock, { id: 'z' }]).json();
    expect(objectsOf(later).map(({ id }) => id)).toEqual(
      expect.arrayContaining(objectsOf(map).map(({ id }) => id)),
    );
  });

  it('keeps text as text in XML, and says what it cannot hold', () => {
    const { text, messages } = exported('tmx', [lock, { id: 'bell', name: '\u0007' }]);
    const values: string[] = [];
    const parser = new SaxesParser();
    parser.on('opentag', ({ attributes }) => values.push(...Object.values(attributes)));
    parser.write(text()).close();
    expect(values.filter((value) => value === ODD)).toHaveLength(2);
    expect(messages).toEqual([expect.stringContaining('control characters')]);
  });

  it('has value grids and colliders, and loses no cell that lies outside the room', () => {
    const cells = {
      values: { wall: { solid: true }, ice: {} },
      legend: { '#': 'wall', i: 'ice' },
      rows: ['#.', '.i'],
    };
    const crate = { id: 'crate', ...at(1, -1), components: box(0.5, 0.25) };
    const { json, messages } = exported('tmj', [
      room,
      ground,
      crate,
      { id: 'grid', components: { 'kiln.grid': cells } },
    ]);
    const map = json();
    const { firstgid, tiles } = map.tilesets.at(-1);
    const { data, visible } = map.layers.find(({ name }) => name === 'grid');
    const values = data.map((gid) => gid && valuesOf(tiles[gid - firstgid]).value[1]);
    expect([visible, ...values]).toEqual([false, 'wall', 0, 0, 'ice']);
    expect(objectOf(map, 'crate')).toMatchObject({ x: 8, y: 12, width: 16, height: 8 });
    expect(objectsOf(map).filter(({ gid }) => gid)).toMatchObject([{ gid: 1, x: 32, y: 32 }]);
    expect(messages).toEqual([expect.stringContaining('outside the bounds')]);
  });

  it('has a polygon collider as a polygon, and says what is one-way', () => {
    const points = [
      [0, 0],
      [1, 0],
      [1, 0.5],
    ];
    const components = { 'kiln.polygon_collider': { points }, 'sindri.physics2d.one_way': {} };
    const ramp = objectOf(exported('tmj', [ground, { id: 'ramp', ...at(1, -1), components }]).json(), 'ramp');
    expect(ramp).toMatchObject({
      x: 16,
      y: 16,
      polygon: points.map(([x, y]) => ({ x: 16 * x, y: 0 - 16 * y })),
    });
    expect(Object.keys(valuesOf(ramp)).join()).toContain('sindri.physics2d.one_way');
  });

  it('has an Aseprite file as a PNG, and a sliced sprite at its size with its borders kept', () => {
    const reds = [10, 20, 30].flatMap((red) => [red, 0, 0, 255]);
    const more = {
      'bar.aseprite': aseprite([3, 1], [[100, layer(), cel(0, [3, 1], reds)]]),
      'bar.sheet': JSON.stringify({ format_version: 1, borders: { '': [1, 0, 1, 0] } }),
    };
    const bar = (id, draw) => ({
      id,
      transform_3d: { scale: [6 / 16, 1 / 16, 1] },
      components: { 'sindri.sprite': { texture: 'bar.aseprite', draw } },
    });
    const { json, files, messages } = exported(
      'tmj',
      [ground, bar('a', 'simple'), bar('b', 'sliced'), bar('c', 'sliced')],
      more,
    );
    const redsOf = ({ image }) =>
      [...decodePng(files.get(image)!)!.data].filter((_, index) => index % 4 === 0);
    const [plain, ...sliced] = json().tilesets.filter(({ name }) => name.startsWith('bar'));
    expect([plain.image, redsOf(plain)]).toEqual(['bar.aseprite.png', [10, 20, 30]]);
    expect(sliced.map(redsOf)).toEqual([[10, 20, 20, 20, 20, 30]]);
    expect(objectOf(json(), 'c')).toMatchObject({ gid: sliced[0].firstgid, width: 6, height: 1 });
    expect(messages).toEqual([]);
  });

  it("has a rule layer's tiles as plain layers, over a hidden layer of the values that they were made from", () => {
    const project = new DiskFiles(fromRoot('resources/examples/platformer'));
    const map = JSON.parse(
      Buffer.from(gatherExport('tmj', project, 'level.scene').files.get('level.tmj')!).toString(),
    );
    const { entities } = JSON.parse(Buffer.from(project.read('level.scene')!).toString());
    const layerOf = ({ id }) =>
      map.layers.find((each) => valuesOf(each)['kiln.entity']?.[1] === objectOf(map, id).id);
    const filled = (cells) => cells.filter(Boolean).length;
    const grid = entities.find(({ components }) => components?.['kiln.grid']);
    const values = [...grid.components['kiln.grid'].rows.join('')].map((symbol) => symbol !== '.');
    expect([layerOf(grid).visible, filled(layerOf(grid).data)]).toEqual([false, filled(values)]);
    const rules = entities.filter(({ parent }) => parent === grid.id).map(({ id }) => id);
    const made = entities.filter(
      ({ parent, components }) => rules.includes(parent) && components['sindri.tilemap'],
    );
    expect(made.length).toBeGreaterThan(1);
    for (const each of made) {
      const tiles = each.components['sindri.tilemap'].tiles.map((tile) => tile !== null);
      expect([layerOf(each).visible, filled(layerOf(each).data)]).toEqual([true, filled(tiles)]);
    }
    expect(JSON.stringify(map)).not.toMatch(/kiln\.builder|\.rules/);
  });

  it('draws the lower in front where a subtree sorts by Y', () => {
    const tree = (id, y) => ({
      id,
      name: id,
      parent: 'wood',
      ...at(0, y),
      components: { 'sindri.sprite': { texture: 'art/t.png#grass' } },
    });
    const wood = { id: 'wood', components: { 'kiln.sort_y': {}, 'kiln.parallax': { factor: [0.5, 1] } } };
    expect(exported('tmj', [wood, tree('a', 0), tree('b', 2), tree('c', 1)]).json().layers[0]).toMatchObject({
      draworder: 'topdown',
      parallaxx: 0.5,
      objects: [{ name: 'b' }, { name: 'c' }, { name: 'a' }],
    });
  });
});

describe('a world map', () => {
  const place = (id, scene, position) => ({ id, components: { 'kiln.place': { scene, position } } });
  const key = { id: 'key', components: { 'game.key': { door: 'level.scene#ground' } } };
  const world = (cave) => ({
    [cave]: documentText([room, key]),
    'all.worldmap': documentText([place('a', 'level.scene', [0, 0]), place('b', cave, [3, 1])], 1),
  });

  it('becomes a .world, whose maps refer to one another', () => {
    const { json } = exported('tmj', [ground], world('deep/cave.scene'), 'all.worldmap');
    expect(json('all.world').maps).toEqual([
      { fileName: 'level.tmj', x: 0, y: 0, width: 48, height: 32 },
      { fileName: 'cave.tmj', x: 48, y: -16, width: 32, height: 32 },
    ]);
    expect(valuesOf(objectOf(json('cave.tmj'), 'key'))['game.key.door']).toEqual([
      'string',
      'level.tmj#ground',
    ]);
    expect(
      faults('world', exported('json', [ground], world('cave.scene'), 'all.worldmap').json()),
    ).toBeNull();
  });

  it('is refused if two rooms would share a file', () => {
    const { files, messages } = exported('tmx', [ground], world('deep/level.scene'), 'all.worldmap');
    expect([files.size, messages.at(-1)]).toEqual([
      0,
      expect.stringContaining('would both be exported as level.tmx'),
    ]);
  });
});

it.each(['tmj', 'tmx', 'json'])(
  'gives no %s files, and names the cause, for a missing or damaged image',
  (format) => {
    for (const texture of ['gone.png', 'bad.png', 'art/t.png#lava']) {
      const { files, messages } = exported(
        format,
        [ground, { id: 'a', components: { 'sindri.sprite': { texture } } }],
        { 'bad.png': 'no' },
      );
      expect([files.size, messages.join()]).toEqual([0, expect.stringContaining(texture.split('#').at(-1)!)]);
    }
  },
);

const ajv = new Ajv2020({ strict: false, schemas: JSON.parse(JSON.stringify(Object.values(jsonSchemas()))) });
const faults = (schema, value) => (ajv.validate(`${schema}.schema.json`, value), ajv.errors);

it('resolves transforms, references and tiles in flat JSON', () => {
  const level = exported('json', [ground, lock]).json();
  expect(faults('level', level)).toBeNull();
  expect(level.entities.at(-1)).toMatchObject({
    id: 'lock/key',
    position: [2, -1, 0],
    components: { 'game.key': { door: 'lock', worth: 2 } },
  });
  expect(level.draw).toMatchObject([{ first: [0.5, -0.5], row_step: [0, -1], cells: [0, 1, -1, -1, -1, 0] }]);
  const [grass, water] = level.draw[0].tiles;
  expect(level.frames[water.frame]).toEqual({ image: 'art/t.png', name: 'water', rect: [16, 0, 16, 16] });
  expect(grass.collision[0].points.flat()).toEqual([-0.5, 0, 0.5, 0, 0.5, -0.5, -0.5, -0.5]);
});

it("holds the examples' files and exports to the schemas, which refuse what is wrong", () => {
  const examples = new DiskFiles(fromRoot('resources/examples'));
  const kinds = new Set<string>();
  for (const path of examples.list()) {
    const [, extension, name] =
      /\.(scene|prefab|worldmap|sheet|tileset|rules)$|\/(kiln[.\w]*)\.json$/.exec(path) ?? [];
    if (!extension && !name) continue;
    kinds.add(extension ?? name);
    expect(
      faults(extension ?? name, JSON.parse(fs.readFileSync(examples.resolve(path), 'utf8'))),
      path,
    ).toBeNull();
  }
  expect([...kinds]).toEqual(expect.arrayContaining(['scene', 'prefab', 'sheet', 'tileset', 'kiln']));
  const { files } = gatherExport('json', new DiskFiles(examples.resolve('platformer')), 'level.scene');
  expect(faults('level', JSON.parse(Buffer.from(files.get('level.json')!).toString()))).toBeNull();
  expect(faults('kiln.components', JSON.parse(FILES['kiln.components.json']))).toBeNull();

  expect(
    faults('kiln.components', { components: { a: { fields: { b: { kind: 'nope' } } } } }),
  ).not.toBeNull();
  expect(
    faults(
      'prefab',
      JSON.parse(documentText([{ id: 'a', components: { 'sindri.sprite#2': { texture: 3 } } }], 1)),
    ),
  ).not.toBeNull();
});
