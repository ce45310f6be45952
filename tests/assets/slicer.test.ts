import { describe, expect, test } from 'vitest';
import { readSheet, sheetFrames, writeSheet, type Sheet } from '../../core/sheet';
import { detectSprites } from '../../renderer/features/assets/slicer/detect';
import {
  cellsThatFit,
  guessSheet,
  withNewSprites,
  withoutSprites,
  withRenamed,
  withRenames,
} from '../../renderer/features/assets/slicer/draft';
import { framesOf } from '../../renderer/shell/assets/frames';

function detectIn(...rows: string[]): number[][] {
  const rgba = [...rows.join('')].flatMap((pixel) => [0, 0, 0, pixel === '#' ? 255 : 0]);
  return detectSprites(rgba, rows[0].length, rows.length).map(({ x, y, width, height }) => [
    x,
    y,
    width,
    height,
  ]);
}

describe('finding sprites', () => {
  test('islands come in reading order, whichever is taller, and corners connect', () => {
    expect(detectIn('....#', '#...#', '.#..#', '.....', '##...')).toEqual([
      [0, 1, 2, 2],
      [4, 0, 1, 3],
      [0, 4, 2, 1],
    ]);
  });

  test('a large solid image is one sprite', () => {
    expect(detectSprites(new Uint8Array(1000 * 1000 * 4).fill(255), 1000, 1000)).toEqual([
      { x: 0, y: 0, width: 1000, height: 1000 },
    ]);
  });
});

describe('editing a sheet', () => {
  test('the first guess suits strips, tile sets and odd sizes', () => {
    expect(guessSheet([120, 20]).grid).toMatchObject({ columns: 6, rows: 1 });
    expect(guessSheet([128, 96]).grid).toMatchObject({ columns: 8, rows: 6 });
    expect(guessSheet([37, 21]).grid).toMatchObject({ columns: 1, rows: 1 });
  });

  test('margins and spacing are left out of the cells that fit', () => {
    expect(cellsThatFit(2 * 1 + 4 * 16 + 3 * 2, 16, 1, 2)).toBe(4);
  });

  test('a drawn frame reads back at its pixels, under a name that was free', () => {
    const rect = { x: 3, y: 1, width: 7, height: 5 };
    const { sheet, names } = withNewSprites(
      { sprites: { hero_0: [0, 0, 0.1, 0.1] } },
      'hero',
      [rect],
      [30, 70],
    );
    expect(names).toEqual(['hero_1']);
    expect(framesOf(readSheet(writeSheet(sheet)), [30, 70])[1]).toEqual({
      name: 'hero_1',
      free: true,
      ...rect,
    });
    expect([...sheetFrames(withoutSprites(sheet, ['hero_0'])).keys()]).toEqual(['hero_1']);
  });

  test('a renamed frame keeps its border and its place in a terrain', () => {
    const sheet: Sheet = {
      grid: { columns: 3, rows: 1 },
      borders: { '1': [1, 1, 1, 1] },
      terrains: { grass: { kind: 'edge', sprites: ['0', '1'] } },
    };
    const renamed = readSheet(writeSheet(withRenamed(sheet, new Map([['1', '__proto__']]))));
    expect([...sheetFrames(renamed).keys()]).toEqual(['0', '__proto__', '2']);
    expect(Object.keys(renamed.borders!)).toEqual(['__proto__']);
    expect(renamed.terrains?.grass.sprites).toEqual(['0', '__proto__']);
  });
});

test('renames made one after another add up to one from each saved name', () => {
  const after = (...steps: Record<string, string>[]) =>
    Object.fromEntries(
      steps.reduce((since, step) => withRenames(since, new Map(Object.entries(step))), new Map()),
    );
  expect(after({ a: 'x' }, { x: 'y' })).toEqual({ a: 'y' });
  expect(after({ a: 'x' }, { x: 'a' })).toEqual({});
  expect(after({ a: 'x' }, { b: 'a' }, { x: 'b' })).toEqual({ a: 'b', b: 'a' });
  // The second "a" is a new frame.
  expect(after({ a: 'x' }, { a: 'y' })).toEqual({ a: 'x' });
});
