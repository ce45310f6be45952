import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  checkImageSize,
  readSheet,
  sheetAnchor,
  sheetBorder,
  sheetFrames,
  sheetPathsOf,
  writeSheet,
} from '../../core/sheet';

const sheetOf = (fields: object): string => JSON.stringify({ format_version: 1, ...fields });
const SAMPLE = '../shared/format/samples/sindri2/game/assets/textures/player.sheet.json';

describe('sheets', () => {
  test('lie beside their image, under either name', () => {
    expect(sheetPathsOf('v1.2/coin #2.png')).toEqual(['v1.2/coin #2.sheet', 'v1.2/coin #2.sheet.json']);
  });

  test('cut a grid by margin and spacing, and name spare cells by index', () => {
    const grid = { columns: 3, rows: 1, size: [40, 20], margin: [2, 2], spacing: [2, 0], names: ['a'] };
    expect([...sheetFrames(readSheet(sheetOf({ grid })))]).toEqual([
      ['a', [0.05, 0.1, 0.25, 0.8]],
      ['1', [0.35, 0.1, 0.25, 0.8]],
      ['2', [0.65, 0.1, 0.25, 0.8]],
    ]);
  });

  test('treat __proto__ and constructor as ordinary names', () => {
    const sheet = readSheet(
      '{"format_version":1,"anchor":"bottom","sprites":{"__proto__":[0,0,1,1]},"borders":{}}',
    );
    expect([...sheetFrames(readSheet(writeSheet(sheet))).keys()]).toEqual(['__proto__']);
    expect(sheetBorder(sheet, 'constructor')).toBeUndefined();
    expect(sheetAnchor(sheet)).toEqual([0.5, 1]);
  });

  test('keep unknown keys and the spelling of numbers through an edit', () => {
    const sheet = readSheet(
      '{"format_version":1,"later":18446744073709551615,"anchor":[0.5,1.0],"grid":{"columns":2,"rows":1,"gutter":1.0},"terrains":{"t":{"kind":"k","sprites":["0"],"note":2.0}}}',
    );
    const text = writeSheet({ ...sheet, grid: { ...sheet.grid!, rows: 4 } });
    for (const kept of [
      '"later": 18446744073709551615',
      '[0.5, 1.0]',
      '"gutter": 1.0',
      '"note": 2.0',
      '"rows": 4',
    ]) {
      expect(text).toContain(kept);
    }
    expect(writeSheet(readSheet(text))).toBe(text);
  });

  test.each([
    ['{"format_version": 1,\n "grid": }', /./, 2],
    [sheetOf({ format_version: 2 }), /version 2/, undefined],
    [sheetOf({}), /needs a grid/, undefined],
    [sheetOf({ grid: { columns: '2', rows: 1 } }), /grid\.columns/, undefined],
    [sheetOf({ grid: { columns: 2, rows: 1, names: ['1'] } }), /Two frames are named "1"/, undefined],
    [sheetOf({ grid: { columns: 2, rows: 1, margin: [1, 1] } }), /needs the size/, undefined],
    [sheetOf({ grid: { columns: 1e6, rows: 1e6 } }), /limit/, undefined],
  ])('refuse %s', (text, cause, line) => {
    const place = expect.objectContaining({ file: 'a.sheet', ...(line && { line }) });
    expect(() => readSheet(text, 'a.sheet')).toThrow(
      expect.objectContaining({ message: expect.stringMatching(cause), place }),
    );
  });

  test.skipIf(!existsSync(SAMPLE))('write a real one back unchanged (needs the outside samples)', () => {
    expect(writeSheet(readSheet(readFileSync(SAMPLE)))).toBe(readFileSync(SAMPLE, 'utf8'));
  });
});

test('an oversized image is refused from its header alone', () => {
  const header = Buffer.alloc(32);
  header.write('GIF89a');
  header.writeUInt16LE(16_000, 6);
  header.writeUInt16LE(100, 8);
  expect(() => checkImageSize(header)).not.toThrow();
  header.writeUInt16LE(16_000, 8);
  expect(() => checkImageSize(header)).toThrow(/pixels in an image/);
});
