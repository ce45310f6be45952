import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { toProblem } from '../../core/base/problem';
import { Checker, Project } from '../../core/content';
import { planImport, projectSource } from '../../core/import';
import { FileIndex, MemoryFiles } from '../../core/project';
import { readSheet, sheetFrames, sheetTiles } from '../../core/sheet';
import { fromRoot } from '../../scripts/root';
import { aseprite, cel, layer as artLayer } from '../support/aseprite';
import { TestEditor } from '../support/editor';
import { tiles } from './maps';

const rule = (uid, pattern, tile, more = {}) => ({
  ...{
    uid,
    active: true,
    size: 1,
    pattern,
    tileRectsIds: [[tile]],
    tileMode: 'Single',
    checker: 'None',
    chance: 1,
  },
  ...{ xModulo: 1, yModulo: 1, pivotX: 0, pivotY: 0, breakOnMatch: true, flipX: false, flipY: false },
  ...{ perlinActive: false, perlinSeed: 1, perlinScale: 0.2, perlinOctaves: 1, ...more },
});
const field = (uid, identifier, __type, more = {}) => ({ uid, identifier, __type, canBeNull: true, ...more });
const values = (...list) => list.map((__value, index) => ({ defUid: 50 + index, __value }));
const layer = (iid, layerDefUid, __type, more) => ({
  ...{
    iid,
    layerDefUid,
    __type,
    __cWid: 2,
    __cHei: 1,
    __opacity: 1,
    __pxTotalOffsetX: 0,
    __pxTotalOffsetY: 0,
    ...more,
  },
});
const level = (name, worldX, door) => ({
  ...{ iid: name, identifier: name, worldX, worldY: 16, pxWid: 32, pxHei: 16, __bgColor: '#ff0000' },
  fieldInstances: [{ defUid: 60, __value: `In ${name}` }],
  layerInstances: [
    layer(`${name}-things`, 3, 'Entities', {
      entityInstances: [
        { iid: `${name}-door`, defUid: 40, px: [8, 16], width: 16, height: 32, fieldInstances: door },
      ],
    }),
    layer(`${name}-paint`, 2, 'Tiles', {
      __tilesetDefUid: 9,
      gridTiles: [2, 3].map((t) => ({ px: [16, 0], t, f: t - 2 })),
    }),
    layer(`${name}-walls`, 1, 'IntGrid', {
      __tilesetDefUid: 9,
      intGridCsv: [1, 0],
      autoLayerTiles: [{ px: [0, 0], t: 1, f: 0, d: [7, 0] }],
    }),
  ],
});
const game = () => ({
  ...{ jsonVersion: '1.5.3', defaultGridSize: 16, worldLayout: 'Free' },
  defs: {
    tilesets: [
      {
        ...{
          uid: 9,
          identifier: 'Art',
          relPath: 'art.png',
          __cWid: 2,
          __cHei: 2,
          tileGridSize: 16,
          spacing: 0,
          padding: 0,
        },
        ...{ enumTags: [{ enumValueId: 'Gold', tileIds: [1] }], customData: [{ tileId: 1, data: 'hot' }] },
      },
    ],
    enums: [{ identifier: 'Key', values: [{ id: 'Gold', color: 255 }, { id: 'Iron' }] }],
    levelFields: [field(60, 'title', 'String')],
    entities: [
      {
        ...{ uid: 40, identifier: 'Door', color: '#00ff00', width: 16, height: 16, pivotX: 0.5, pivotY: 1 },
        ...{
          renderMode: 'Tile',
          tileRenderMode: 'Stretch',
          tileRect: { tilesetUid: 9, x: 0, y: 0, w: 16, h: 32 },
        },
        fieldDefs: [
          field(50, 'to', 'EntityRef'),
          field(51, 'key', 'LocalEnum.Key', { defaultOverride: { params: ['Iron'] } }),
          field(52, 'way', 'Array<Point>'),
        ],
      },
    ],
    layers: [
      { uid: 3, identifier: 'Things', gridSize: 16 },
      { uid: 2, identifier: 'Paint', gridSize: 16, parallaxFactorX: 0.25 },
      {
        ...{
          uid: 1,
          identifier: 'Walls',
          gridSize: 16,
          intGridValues: [{ value: 1, identifier: 'wall', color: '#000000' }],
        },
        autoRuleGroups: [{ uid: 6, name: 'All', active: true, rules: [rule(7, [1], 1)] }],
      },
    ],
  },
  levels: [
    level('Hall', 0, values({ entityIid: 'Cave-door' }, 'Gold', [{ cx: 1, cy: 0 }])),
    level('Cave', 48, values(null, null, [])),
  ],
});
const filesOf = (json = game(), others = {}) => ({
  'game.ldtk': JSON.stringify(json, null, 1),
  'art.png': tiles(2, 2, [16, 16]),
  ...others,
});

function imported(files, map = 'game.ldtk') {
  const project = new MemoryFiles(files);
  const request = {
    source: projectSource(project, new FileIndex(project.list())),
    map,
    project,
    scene: 'game.worldmap',
  };
  const plan = planImport(request);
  project.write(plan.writes);
  const all = Object.fromEntries(project.list().map((path) => [path, project.read(path)]));
  return { project, request, plan, all, json: (path) => JSON.parse(project.text(path)!) };
}

/** The scenes that a rebuild of every layer would change. */
async function changedByRebuild(all): Promise<string[]> {
  const editor = TestEditor.with(all);
  const changed = [];
  for (const path of Object.keys(all).filter((each) => each.endsWith('.scene'))) {
    editor.open(path);
    await editor.send('builders.rebuild');
    if (editor.text() !== Buffer.from(all[path]).toString()) changed.push(path);
  }
  return changed;
}

describe('an LDtk project', () => {
  it('becomes rooms, prefabs with fields, and rules that are live', async () => {
    const editor = TestEditor.with({ ...filesOf(), 'level.scene': '{"format_version":10}' });
    const report = await editor.send('import.map', { map: 'game.ldtk', scene: 'game.worldmap' });
    expect(report.notes).toEqual([]);
    editor.open('game.worldmap');
    expect(editor.entity('Cave').components['kiln.place']).toMatchObject({ scene: 'Cave.scene' });
    expect(JSON.parse(editor.text()).entities[0].components['kiln.place'].position).toEqual([4, -2]);
    editor.open('Hall.scene');
    const plain = (id) => JSON.parse(JSON.stringify(editor.entity(id).components));
    expect(plain('kiln-room')).toMatchObject({
      'ldtk.level': { title: 'In Hall' },
      // The level has parallax, so it lies round the origin.
      'kiln.room': { origin: [-1, 0], size: [2, 1], color: [1, 0, 0, 1] },
    });
    expect(plain('Hall-door')).toMatchObject({
      'ldtk.Door': { to: 'Cave.scene#Cave-door', key: 'Gold', way: [[1, 0.5]] },
      'sindri.sprite': { texture: 'art.png#0,0 16x32', layer: 2 },
    });
    expect(editor.entity('Hall-door').transform).toMatchObject({ position: [0.5, -1, 0], scale: [1, 2, 1] });
    expect(plain('Hall-paint')).toMatchObject({
      'kiln.parallax': { factor: [0.75, 1] },
      'sindri.tilemap': { tiles: [null, 0] },
    });
    expect(plain('Hall-paint-2')).toMatchObject({
      'kiln.tilemap': { flips: [0, 1] },
      'sindri.tilemap': { palette: ['2', '3'], tiles: [null, 1] },
    });
    expect(sheetTiles(readSheet(editor.read('art.sheet')!)).get('1')).toMatchObject({
      tags: ['Gold'],
      data: { text: 'hot' },
    });
    const cells = () => editor.childrenOf('Hall-walls-tiles')[0].components['sindri.tilemap'].tiles;
    expect(cells()).toEqual([0, null]);
    await editor.setField('Hall-walls', 'kiln.grid', ['rows'], ['ww']);
    await editor.settled();
    expect(cells()).toEqual([0, 0]);
    editor.open('Cave.scene');
    expect(plain('Cave-door')['ldtk.Door']).toEqual({ way: [] });
    expect(editor.problems).toBe('');
  });

  it('gives the same bytes again, which a rebuild does not change', async () => {
    const { request, plan, all } = imported(filesOf());
    const again = planImport({ ...request, replace: true });
    expect(again.writes).toEqual(plan.writes.slice(0, 3));
    expect(await changedByRebuild(all)).toEqual([]);
  });

  it('may have several worlds, and an Aseprite tileset', () => {
    const json = game();
    json.defs.tilesets[0].relPath = 'art.aseprite';
    const worlds = json.levels.map((each) => ({
      identifier: `Of${each.identifier}`,
      worldLayout: 'LinearVertical',
      levels: [each],
    }));
    const art = aseprite([32, 32], [[100, artLayer(), cel(0, [1, 1], [1, 2, 3, 255])]]);
    const result = imported(filesOf({ ...json, levels: [], worlds }, { 'art.aseprite': art }));
    expect(
      ['game.worldmap', 'game-2-OfCave.worldmap'].map((path) =>
        result.json(path).entities.map(({ id }) => id),
      ),
    ).toEqual([['Hall'], ['Cave']]);
    expect(result.json('rules/Walls.rules').texture).toBe('art.aseprite');
  });

  it('may hold what LDtk itself leaves behind', async () => {
    const json = game();
    const [hall, cave] = json.levels.map(({ layerInstances }) => layerInstances);
    json.defs.layers[2].autoRuleGroups[0].rules[0].tileRectsIds = [[null], null, [1]];
    hall[2].autoLayerTiles.push({ px: [16, 0], t: null, f: 0, d: [7, 1] });
    json.defs.entities[0].tileRect.tilesetUid = 99;
    Object.assign(cave[0].entityInstances[0], { iid: 'Hall-door', width: 0 });
    hall[0].entityInstances[0].fieldInstances[0].__value = { entityIid: 'Hall-door', levelIid: 'Hall' };
    cave[0].entityInstances[0].fieldInstances[0].__value = { entityIid: 'Hall-door', levelIid: 'Hall' };
    const { plan, project, all } = imported(filesOf(json));
    expect(plan.notes.map(({ message }) => message)).toEqual([
      expect.stringMatching(/tileset 99 has been deleted/),
    ]);
    expect(project.text('Hall.scene')).toContain('"to": "Hall-door"');
    expect(project.text('Cave.scene')).toContain('"to": "Hall.scene#Hall-door"');
    expect(await changedByRebuild(all)).toEqual([]);
  });

  it('keeps saved tiles that its rules no longer give, and says so', async () => {
    const json = game();
    json.levels[1].layerInstances[2].autoLayerTiles[0].t = 2;
    const { plan, all } = imported(filesOf(json));
    expect(plan.notes).toMatchObject([
      { message: expect.stringMatching(/"Walls" was saved with other tiles/) },
    ]);
    expect(await changedByRebuild(all)).toEqual(['Cave.scene']);
  });

  it('has the icons and the texts of older versions', () => {
    const json = game();
    json.defs.enums[0] = {
      identifier: 'Key',
      iconTilesetUid: 9,
      values: [{ id: 'Gold', __tileSrcRect: [16, 0, 16, 16] }, { id: 'Iron' }],
    };
    json.defs.levelFields[0].type = 'F_Text';
    expect(imported(filesOf(json)).json('kiln.components.json')).toMatchObject({
      components: { 'ldtk.level': { fields: { title: { multiline: true } } } },
      enums: { Key: [{ icon: 'art.png#16,0 16x16' }, { name: 'Iron' }] },
    });
  });

  it('cuts a background to its level, or repeats it', () => {
    const json = game();
    const show = (bgPos, topLeftPx, scale, cropRect) => ({
      bgRelPath: 'sky.png',
      bgPos,
      __bgPos: { topLeftPx, scale: [scale, scale], cropRect },
    });
    Object.assign(json.levels[0], show('Cover', [0, 0], 4, [0, 2, 8, 4]));
    Object.assign(json.levels[1], show('Repeat', [12, 4], 1, [0, 0, 8, 8]));
    const result = imported(filesOf(json, { 'sky.png': tiles(1, 1, [8, 8]) }));
    const [cut, repeated] = ['Hall.scene', 'Cave.scene'].map((path) =>
      result.json(path).entities.find(({ id }) => id === 'background'),
    );
    expect(sheetFrames(readSheet(result.project.read('sky.sheet'))).get('0,2 8x4')).toEqual([
      0, 0.25, 1, 0.5,
    ]);
    expect(cut).toMatchObject({
      transform_3d: { scale: [2, 1, 1] },
      components: { 'sindri.sprite': { texture: 'sky.png#0,2 8x4' } },
    });
    expect(repeated).toMatchObject({
      transform_3d: { position: [-1.25, 1.25, 0] },
      components: { 'sindri.tilemap': { columns: 5, rows: 3, palette: ['0,0 8x8'] } },
    });
  });

  it.each([
    ['is newer', (json) => (json.jsonVersion = '1.6.0'), /from LDtk 1.6.0; Kiln reads up to 1.5/],
    [
      'lacks an image',
      (json) => (json.defs.tilesets[0].relPath = 'gone.png'),
      /"gone.png" of the tileset "Art" is missing/,
    ],
    ['names a file outside', (json) => (json.defs.tilesets[0].relPath = '../x.png'), /outside the project/],
    ['is damaged', (json) => (json.levels[1].pxWid = 'wide'), /levels.1.pxWid: .*expected number/],
    [
      'has a short grid',
      (json) => json.levels[1].layerInstances[2].intGridCsv.pop(),
      /has 1 cells, not 2 × 1/,
    ],
    [
      'lacks a level file',
      (json) => Object.assign(json.levels[1], { layerInstances: null, externalRelPath: 'a.ldtkl' }),
      /"a.ldtkl" is missing/,
    ],
    [
      'has a rule with no such tile',
      (json) => (json.defs.layers[2].autoRuleGroups[0].rules[0].tileRectsIds = [[8]]),
      /names tile 8/,
    ],
    [
      'is too large',
      (json) => Object.assign(json.levels[1].layerInstances[1], { __cWid: 1e6, __cHei: 1e6 }),
      /limit/,
    ],
  ])('is refused with its place if it %s', (_, spoil, cause) => {
    const json = game();
    spoil(json);
    let problem;
    try {
      imported(filesOf(json));
    } catch (error) {
      problem = toProblem(error);
    }
    expect(problem).toMatchObject({
      file: 'game.ldtk',
      line: expect.any(Number),
      message: expect.stringMatching(cause),
    });
  });

  it("keeps the project's own declarations, and does not replace one unasked", () => {
    const declared = (type) => ({
      'kiln.components.json': JSON.stringify({ components: { [type]: { fields: {} } } }),
    });
    expect(
      Object.keys(imported(filesOf(game(), declared('game.coin'))).json('kiln.components.json').components),
    ).toEqual(['game.coin', 'ldtk.Door', 'ldtk.level']);
    expect(() => imported(filesOf(game(), declared('ldtk.Door')))).toThrow(/"ldtk.Door" is declared already/);
  });
});

const SAMPLES = fromRoot('../shared/samples/ldtk');
it.skipIf(!fs.existsSync(SAMPLES))(
  "imports LDtk's samples as valid projects, baked unless they have noise (skipped without ../shared)",
  async () => {
    const names = fs
      .readdirSync(SAMPLES, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(ldtkl?|png)$/.test(name));
    const files = Object.fromEntries(
      names.map((name) => [name.replaceAll('\\', '/'), fs.readFileSync(`${SAMPLES}/${name}`)]),
    );
    let baked = 0;
    for (const name of names.filter((each) => each.endsWith('.ldtk'))) {
      const { project, plan, all } = imported(files, name);
      expect(new Checker(new Project(project), { depth: 'everything' }).check('game.worldmap'), name).toEqual(
        [],
      );
      if (plan.notes.some(({ message }) => message.includes('noise'))) continue;
      expect(await changedByRebuild(all), name).toEqual([]);
      baked++;
    }
    expect(baked).toBe(4);
  },
);
