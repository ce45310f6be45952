import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../core/json/value';
import { at, merge, type Merged } from './support';

const target = (params: JsonObject, build: JsonObject, more: JsonObject = {}): JsonObject => ({
  components: { 'kiln.builder': { source: 'row.ts', params } },
  editor: { build, ...more },
});
const built = (key: string, x: number, editor: JsonObject = {}, owner = 't'): JsonObject => ({
  parent: owner,
  ...at(x),
  editor: { buildOwner: owner, buildKey: key, ...editor },
});
const moved = (key: string, from: number, to: number, owner = 't'): JsonObject =>
  built(key, to, { buildNote: { position: { value: [to, 0, 0], built: [from, 0, 0] } } }, owner);
const xOf = (merged: Merged, id: string): number =>
  Number((merged.get(id, 'transform_3d', 'position') as number[])[0]);

const base = { t: target({ count: 2, gap: 1 }, { hash: '0' }), a: built('a', 1), b: built('b', 2) };
const ours = { t: target({ count: 2, gap: 10 }, { hash: '1' }), a: built('a', 10), b: built('b', 20) };
const theirs = {
  t: target({ count: 3, gap: 1 }, { hash: '2' }),
  a: built('a', 0.5),
  b: built('b', 2),
  c: built('c', 3),
};

describe('where both sides rebuilt one builder', () => {
  it('its params merge, our output stays whole, and it is out of date', () => {
    const merged = merge(base, ours, theirs);
    expect(merged.places).toEqual([]);
    expect(merged.get('t', 'components', 'kiln.builder', 'params')).toEqual({ count: 3, gap: 10 });
    expect([xOf(merged, 'a'), xOf(merged, 'b'), merged.get('c')]).toEqual([10, 20, undefined]);
    expect(merged.get('t', 'editor', 'build', 'hash')).toBeUndefined();
  });

  it("both sides' hand edits are kept, on the target if their entity is not", () => {
    const merged = merge(
      base,
      { ...ours, a: moved('a', 10, 11) },
      { ...theirs, b: moved('b', 2, 7), c: moved('c', 3, 8) },
    );
    expect([merged.places, xOf(merged, 'a'), xOf(merged, 'b')]).toEqual([[], 11, 7]);
    expect(merged.get('b', 'editor', 'buildNote')).toEqual({
      position: { value: [7, 0, 0], built: [20, 0, 0] },
    });
    expect(merged.get('t', 'editor', 'build', 'notes', 'c', 'position', 'value')).toEqual([8, 0, 0]);
  });

  it('two hand edits of one field conflict', () => {
    const sides = [base, { ...ours, a: moved('a', 10, 11) }, { ...theirs, a: moved('a', 0.5, 12) }] as const;
    expect(merge(...sides).places).toEqual(['a editor.buildNote.position']);
    expect([xOf(merge(...sides, 'ours'), 'a'), xOf(merge(...sides, 'theirs'), 'a')]).toEqual([11, 12]);
  });

  it('pins merge and apply', () => {
    const pin = (name: string): JsonObject => ({ name: { value: name } });
    const merged = merge(
      base,
      {
        ...ours,
        t: target({ count: 2, gap: 10 }, { hash: '1', pins: { a: pin('A') } }),
        a: { ...ours.a, name: 'A' },
      },
      {
        ...theirs,
        t: target({ count: 3, gap: 1 }, { hash: '2', pins: { b: pin('B') } }),
        b: { ...theirs.b, name: 'B' },
      },
    );
    expect([merged.places, merged.get('a', 'name'), merged.get('b', 'name')]).toEqual([[], 'A', 'B']);
    expect(merged.get('t', 'editor', 'build', 'pins')).toEqual({ a: pin('A'), b: pin('B') });
  });

  it('what they deleted stays deleted, and what they detached stays authored', () => {
    const t = target({ count: 3, gap: 1 }, { hash: '2', suppressed: { a: true, b: true } });
    const merged = merge(base, ours, { t, b: { parent: 't', ...at(2) }, c: theirs.c });
    expect([merged.places, merged.get('a'), merged.get('b', 'editor'), xOf(merged, 'b')]).toEqual([
      [],
      undefined,
      undefined,
      2,
    ]);
  });

  it('an entity authored under their output keeps its place in the world, and waits for its parent', () => {
    const merged = merge(base, ours, { ...theirs, flag: { parent: 'c', ...at(1) } });
    expect([merged.places, merged.get('flag', 'parent'), xOf(merged, 'flag')]).toEqual([[], 't', 4]);
    expect(merged.get('t', 'editor', 'build', 'strays', 'c', 'flag', 'under')).toBe('t');
  });

  it('a nested builder that only they made keeps its hand edits for when it returns', () => {
    const inner = { parent: 't', ...target({}, { hash: 'x' }, { buildOwner: 't', buildKey: 'n' }) };
    const merged = merge(base, ours, { ...theirs, n: inner, leaf: moved('leaf', 0, 5, 'n') });
    expect([merged.places, merged.get('n'), merged.get('leaf')]).toEqual([[], undefined, undefined]);
    expect(merged.get('t', 'editor', 'build', 'nested', 'n', 'notes', 'leaf', 'position', 'value')).toEqual([
      5, 0, 0,
    ]);
  });
});

it('where only one side rebuilt, its output and hash are simply taken', () => {
  const merged = merge(base, { ...base, sign: {} }, theirs);
  expect([merged.places, xOf(merged, 'c'), merged.get('t', 'editor', 'build', 'hash')]).toEqual([[], 3, '2']);
});
