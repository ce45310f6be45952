import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Checker } from '../../core/content';
import { collectGame } from '../../core/export/collect';
import {
  fitSheet,
  readSheet,
  savedTerrainSets,
  sheetFrames,
  terrainSetsOf,
  tileProperties,
  withPixelSizes,
  withTerrainSets,
  withTiles,
  writeSheet,
} from '../../core/sheet';
import { encodePng } from '../../core/sheet/png';
import { withoutSprites, withRenamed } from '../../renderer/features/assets/slicer/draft';
import { listedFrames } from '../../renderer/features/assets/tree';
import { TestEditor } from '../support/editor';

const text = (sheet) => JSON.stringify({ format_version: 1, ...sheet }, null, 1);
const sheetOf = (sheet) => readSheet(text(sheet));
const pixelsOf = (sheet, size) =>
  Object.fromEntries(
    [...sheetFrames(sheet)].map(([name, rect]) => [
      name,
      rect.map((part, at) => Math.round(part * size[at % 2] * 100) / 100),
    ]),
  );
const numbered = (count) => Array.from({ length: count }, (_, index) => String(index));

/** Every pixel differs from those beside it. */
function image(width, height, scale = 1) {
  const data = Uint8Array.from(
    { length: width * height * 4 },
    (_, at) =>
      [Math.floor(((at >> 2) % width) / scale), Math.floor((at >> 2) / width / scale), 0, 255][at % 4],
  );
  return encodePng({ width, height, data });
}

async function editorWith(sheet, size = 32) {
  const map = { texture: 't.png', palette: ['0', '2'], columns: 2, rows: 1, tiles: [0, 1] };
  const scene = JSON.stringify({
    format_version: 10,
    entities: [{ id: 'map', components: { 'sindri.tilemap': map } }],
  });
  const editor = TestEditor.with({
    'level.scene': scene,
    't.png': image(size, size),
    't.sheet': text(sheet),
  });
  editor.session.checks.flush();
  return editor;
}

describe('an image that grows', () => {
  it('keeps the name and pixels of every frame, whether or not the sheet is saved in between', () => {
    const small = (most) => fc.integer({ min: 1, max: most });
    const growths = fc.array(fc.tuple(fc.nat(20), fc.nat(20), fc.boolean()), { minLength: 1, maxLength: 3 });
    const law = fc.property(
      small(4),
      small(4),
      small(9),
      fc.nat(2),
      growths,
      (columns, rows, cell, gap, steps) => {
        let size = [columns, rows].map((count) => count * cell + (count + 1) * gap);
        const grid = { columns, rows, size, margin: [gap, gap], spacing: [gap, gap] };
        let saved = readSheet(writeSheet(withPixelSizes({ grid, sprites: { free: [0, 0, 0.5, 1] } }, size)));
        let before = pixelsOf(saved, size);
        for (const [wider, taller, saves] of steps) {
          size = [size[0] + wider, size[1] + taller];
          const fitted = fitSheet(saved, size);
          expect(pixelsOf(fitted, size)).toMatchObject(before);
          before = pixelsOf(fitted, size);
          // The engine knows nothing of `editor`.
          expect(pixelsOf(sheetOf({ ...JSON.parse(writeSheet(fitted)), editor: undefined }), size)).toEqual(
            before,
          );
          if (saves) saved = readSheet(writeSheet(fitted));
        }
      },
    );
    fc.assert(law, { seed: 14, numRuns: 25 });
  });

  describe('and whose sheet has no sizes', () => {
    const flat = (side) =>
      encodePng({ width: side, height: side, data: new Uint8Array(side * side * 4).fill(255) });
    const gif = (width, height) => Uint8Array.of(...Buffer.from('GIF89a'), width, 0, height, 0, 0, 0, 0);
    const [KEPT, SCALED] = [
      [0, 16, 16, 16],
      [0, 32, 32, 32],
    ];
    const GRID = text({ grid: { columns: 2, rows: 2 } });

    /** No scene is open. Each run of the editor gets the notes of the last. */
    function runs() {
      let notes = '{}';
      return async (files) => {
        const editor = TestEditor.with(files);
        await editor.session.grownImages.start({
          read: () => JSON.parse(notes),
          write: (value) => (notes = JSON.stringify(value)),
        });
        return editor;
      };
    }
    const replace = (editor, bytes) => {
      editor.files.write([{ path: 't.png', content: [bytes] }]);
      editor.session.filesChanged({ present: ['t.png'], removed: [] });
    };

    it.each([
      ['doubles its cells', image(32, 32), image(64, 64), [64, 64], KEPT],
      ['gains a column', image(32, 32), image(48, 32), [48, 32], KEPT],
      ['is scaled', image(32, 32), image(64, 64, 2), [64, 64], SCALED],
      ['is of one colour, and scaled', flat(32), flat(64), [64, 64], SCALED],
      ['cannot be decoded, and gains a row', gif(32, 32), gif(32, 48), [32, 48], KEPT],
      ['cannot be decoded, and keeps its shape', gif(32, 32), gif(64, 64), [64, 64], SCALED],
    ])('is followed, with Kiln open or closed, when it %s', async (_, before, after, size, rect) => {
      const run = runs();
      const open = await run({ 't.png': before, 't.sheet': GRID });
      const next = await run({ 't.png': after, 't.sheet': GRID });
      replace(open, after.subarray(0, 40));
      replace(open, after);
      for (const editor of [open, next])
        expect(pixelsOf(readSheet(editor.read('t.sheet')), size)['2']).toEqual(rect);
    });

    it('is left alone when the sheet was cut anew with it', async () => {
      const run = runs();
      await run({ 't.png': image(32, 32), 't.sheet': GRID });
      const recut = text({ grid: { columns: 3, rows: 2 } });
      expect((await run({ 't.png': image(48, 32), 't.sheet': recut })).read('t.sheet')).toBe(recut);
    });
  });

  it('is exported with a sheet that fits it, and listed until that is saved', async () => {
    const editor = await editorWith({ grid: { columns: 2, rows: 2, size: [32, 32] } }, 48);
    expect(editor.problems).toContain('t.png is 48 × 48 pixels, but its sheet was cut for 32 × 32');
    const shipped = collectGame(editor.files, 'level.scene').files.get('t.sheet');
    expect(pixelsOf(readSheet(shipped), [48, 48])['2']).toEqual([0, 16, 16, 16]);
    await editor.send('assets.saveSheet', {
      path: 't.sheet',
      text: writeSheet(editor.session.project.sheetOf('t.png')),
      renames: [],
    });
    editor.session.checks.flush();
    expect(editor.problems).toBe('');
  });
});

describe('tile properties', () => {
  const slope = {
    shape: 'polygon',
    points: [
      [1, 0],
      [1, 1],
      [0, 1],
    ],
  };
  const animation = [
    { frame: 'a', seconds: 1 },
    { frame: 'b', seconds: 0 },
  ];
  const sheet = sheetOf({
    sprites: { a: [0, 0, 1, 1], b: [0, 0, 1, 1] },
    editor: {
      tiles: { a: { collision: [slope], animation, later: 1 } },
      terrain_sets: {
        s: {
          kind: 'corner',
          terrains: [{ name: 't', color: '#fff' }],
          tiles: { a: [0, 1], b: [0, 0, 0, 1] },
        },
      },
    },
  });

  it('hold for every map, unless the map has its own', () => {
    expect(tileProperties(sheet, 'a')).toMatchObject({ collision: [slope], animation, weight: 1 });
    expect(tileProperties(sheet, 'a', { solid: ['a'], animations: { a: [] } })).toMatchObject({
      collision: [{ shape: 'full' }],
      animation: [],
    });
  });

  it('keep what Kiln does not know, and save no defaults', () => {
    const changed = withTiles(sheet, ['a', 'b'], () => ({ collision: [], animation: [], weight: 1 }));
    expect(JSON.parse(writeSheet(changed)).editor.tiles).toEqual({ a: { later: 1 } });
  });

  it('follow a frame that is renamed, and go with one that is removed', () => {
    const changed = withoutSprites(withRenamed(sheet, new Map([['a', 'c']])), ['b']);
    expect(tileProperties(changed, 'c')).toMatchObject({ collision: [slope], animation: [{ frame: 'c' }] });
    expect(savedTerrainSets(changed)[0].tiles.map(({ frame }) => frame)).toEqual(['c']);
  });

  it('that are unsound are reported in place, left out of use and kept', async () => {
    const bowTie = {
      shape: 'polygon',
      points: [
        [0, 0],
        [1, 1],
        [1, 0],
        [0, 1],
      ],
    };
    const editorKey = {
      tiles: { 0: { collision: [bowTie, slope], weight: 'heavy' } },
      terrain_sets: {
        lake: {
          kind: 'corner',
          terrains: [{ name: 'water', color: '#00f' }],
          tiles: { 1: [0, 1], gone: [0, 1] },
        },
      },
    };
    const editor = await editorWith({ grid: { columns: 2, rows: 2 }, editor: editorKey });
    const lines = editor.read('t.sheet').split('\n');
    const found = new Checker(editor.session.project, { depth: 'everything' }).check('t.sheet');
    expect(found.map(({ message, line }) => [message, lines[line - 1].trim()])).toEqual([
      [expect.stringContaining('"weight" of the tile "0" is ignored'), '"weight": "heavy"'],
      ['A polygon of the tile "0" crosses itself, so it does not collide.', '{'],
      ['The terrain set "lake" names the missing tile "gone".', '"gone": ['],
    ]);
    expect(editor.problems).toContain('crosses itself');
    const read = readSheet(editor.read('t.sheet'));
    expect(tileProperties(read, '0').collision).toEqual([slope]);
    expect(terrainSetsOf(read)[0].tiles.map(({ frame }) => frame)).toEqual(['1']);
    const saved = JSON.parse(writeSheet(withTerrainSets(read, savedTerrainSets(read)))).editor;
    expect([saved.tiles, Object.keys(saved.terrain_sets.lake.tiles)]).toEqual([
      editorKey.tiles,
      ['1', 'gone'],
    ]);
  });

  it('are not needed to make a tile solid on one map, which leaves its art size alone', async () => {
    const editor = await editorWith({ grid: { columns: 2, rows: 2 } });
    await editor.setField('map', 'kiln.tilemap', ['solid'], ['0']);
    expect(editor.world.component(editor.world.require('map'), 'kiln.tilemap')).toEqual({ solid: ['0'] });
  });
});

describe('terrains', () => {
  const grid = { columns: 47, rows: 1 };
  const resaved = (sheet) => writeSheet(withTerrainSets(sheet, savedTerrainSets(sheet)));

  it.each([
    ['edges', 16],
    ['corners', 16],
    ['blob', 47],
  ])("of the engine's kind %s are saved as they were", (kind, count) => {
    const sheet = sheetOf({ grid, terrains: { g: { kind, sprites: numbered(count) } } });
    expect(terrainSetsOf(sheet)[0].tiles).toHaveLength(count);
    expect(resaved(sheet)).toBe(writeSheet(sheet));
  });

  it.each([
    ['edge16', numbered(16), 'edges'],
    ['blob47', numbered(47), 'blob'],
    ['edge16', ['', '1', '1', ...new Array(13).fill('')], undefined],
  ])(
    'of the released kind %s paint the same once saved, and leave the engine only what it reads',
    (kind, sprites, engineKind) => {
      const sheet = sheetOf({ grid, terrains: { g: { kind, sprites } } });
      const saved = readSheet(resaved(sheet));
      expect(terrainSetsOf(saved)).toEqual(terrainSetsOf(sheet));
      expect(saved.terrains?.g.kind).toBe(engineKind);
    },
  );

  it("are numbered as the engine's format says", () => {
    const patternOf = (kind, count, slot) =>
      terrainSetsOf(sheetOf({ grid, terrains: { g: { kind, sprites: numbered(count) } } }))[0].tiles[
        slot
      ].pattern.join('');
    // East 2; north-west 8; and the fifth mask of a blob, 7.
    expect([patternOf('edges', 16, 2), patternOf('corners', 16, 8), patternOf('blob', 47, 4)]).toEqual([
      '001000001',
      '020202010',
      '111000001',
    ]);
  });
});

it('a cell with an empty name goes by its index', () => {
  expect([
    ...sheetFrames(sheetOf({ grid: { columns: 4, rows: 1, names: ['a', '', '', 'b'] } })).keys(),
  ]).toEqual(['a', '1', '2', 'b']);
});

it('the files that use some frames are found, and a large sheet lists only its named frames', async () => {
  const editor = await editorWith({ grid: { columns: 2, rows: 2 } });
  expect(await editor.send('assets.frameUses', { path: 't.sheet', frames: ['1', '2'] })).toEqual([
    { file: 'level.scene', frames: ['2'] },
  ]);
  expect(listedFrames([...numbered(288), 'door'])).toEqual(['door']);
});
