import { expect, test } from 'vitest';
import { fromHsv, parseHex, toHex, toHsv } from '../../renderer/shell/fields/color';
import { parseNumberEntry } from '../../renderer/shell/fields/expression';

test.each([
  ['16 * 3', 48],
  ['0.1 + 0.2', 0.3],
  ['-2^2', -4],
  ['(1 + 2) * -3', -9],
  ['sqrt(16) / 8', 0.5],
  ['1e3', 1000],
  ['0xff', 255],
  ['-0', 0],
  ['.5', 0.5],
])('%s is %d', (text, value) => expect(parseNumberEntry(text)).toBe(value));

test.each([
  '',
  'abc',
  '1 +',
  '1/0',
  '1,5',
  '2 3',
  '(1',
  'constructor',
  'Infinity',
  'x^0',
  '/= 0',
  '('.repeat(100_000),
])('bad entry %# is refused', (text) => expect(parseNumberEntry(text)).toBeUndefined());

test('a relative entry changes each value', () => {
  expect([1, 0.1].map(parseNumberEntry('*= 1 + 2') as (n: number) => number)).toEqual([3, 0.3]);
});

test('every hex level survives being stored, and the picker', () => {
  for (let level = 0; level < 256; level++) {
    const hex = `#${level.toString(16).padStart(2, '0')}80c4`;
    expect(toHex(fromHsv(toHsv(parseHex(hex, 3)!)))).toBe(hex);
  }
  expect(parseHex('f008', 4)).toEqual([1, 0, 0, 0.533]);
  expect([parseHex('#12345', 4), parseHex('#11223344', 3)]).toEqual([undefined, undefined]);
});
