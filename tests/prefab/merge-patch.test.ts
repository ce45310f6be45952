import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../../core/json/parse';
import { stringifyJson } from '../../core/json/stringify';
import { jsonEqual } from '../../core/json/value';
import { applyPatch, diffPatch } from '../../core/prefab';
import { payload } from './random';

describe('applying a patch', () => {
  test.each([
    ['a scalar replaces', '{"a":1}', '2', '2'],
    [
      'members merge and null deletes',
      '{"a":{"b":1,"c":2},"d":3}',
      '{"a":{"b":null},"e":4}',
      '{"a":{"c":2},"d":3,"e":4}',
    ],
    ['an object starts from nothing', '[1]', '{"a":{"b":null}}', '{"a":{}}'],
    ['an array replaces whole', '[1,2]', '[{"a":null}]', '[{"a":null}]'],
    ['$length cuts', '[1,2,3]', '{"$length":1}', '[1]'],
    ['$length pads', '[1]', '{"$length":3}', '[1,null,null]'],
    ['an index past the end pads', '[1,2,3]', '{"$length":1,"$items":{"2":9}}', '[1,null,9]'],
    ['other keys of $items are skipped', '[1]', '{"$items":{"x":5,"-1":5,"0":null}}', '[null]'],
    ['two objects patch', '[{"a":1,"b":2}]', '{"$items":{"0":{"a":null}}}', '[{"b":2}]'],
    ['an object replaces what is none', '[1]', '{"$items":{"0":{"a":null}}}', '[{"a":null}]'],
    ['a list patch makes a list', '{"a":1}', '{"$items":{"0":1}}', '[1]'],
    ['a third key makes it an object', '[1]', '{"$length":0,"a":1}', '{"$length":0,"a":1}'],
    [
      'awkward keys are ordinary',
      '{"constructor":1}',
      '{"__proto__":{"a":1}}',
      '{"constructor":1,"__proto__":{"a":1}}',
    ],
  ])('%s', (_, value, patch, expected) => {
    expect(stringifyJson(applyPatch(parseJson(value), parseJson(patch)))).toBe(expected);
  });

  test('a list cannot be padded without bound', () => {
    expect(() => applyPatch([], { $length: 4_000_000_000 })).toThrow(/past the limit/);
  });
});

describe('working a patch out', () => {
  test.each([
    ['1 and 1.0 differ', '{"a":1}', '{"a":1.0}', '{"a":1.0}'],
    ['a lost key is null', '{"a":1,"b":1}', '{"b":1}', '{"a":null}'],
    ['two channels of four go by index', '[1,1,1,1]', '[0,1,0,1]', '{"$items":{"0":0,"2":0}}'],
    ['three of four go whole', '[1,1,1,1]', '[0,0,0,1]', '[0,0,0,1]'],
    ['an empty list is replaced', '[]', '[1]', '[1]'],
    ['a shorter list needs only its length', '[1,2,3]', '[1,2]', '{"$length":2}'],
    ['a longer one needs both', '[1,2]', '[1,2,3]', '{"$items":{"2":3},"$length":3}'],
    ['objects in a list patch', '[{"a":1,"b":1},{}]', '[{"a":2,"b":1},{}]', '{"$items":{"0":{"a":2}}}'],
  ])('%s', (_, base, value, expected) => {
    expect(stringifyJson(diffPatch(parseJson(base), parseJson(value)))).toBe(expected);
  });

  test('applying the difference gives the value', () => {
    fc.assert(
      fc.property(payload, payload, (base, value) => {
        const patch = diffPatch(base, value);
        return jsonEqual(patch === undefined ? base : applyPatch(base, patch), value);
      }),
      { seed: 3, numRuns: 2000 },
    );
  });
});
