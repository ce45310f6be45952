import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../core/json/value';
import type { Side } from '../../core/merge';
import { at, merge, textOf, type Entities, type Merged } from './support';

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

  it('what they removed from a placed prefab stays removed', () => {
    const placing = (side: typeof base, removed: string[] = []) => ({
      ...side,
      a: { ...side.a, prefab: { source: 'coin.prefab', removed } },
    });
    const pins = { a: { 'inner/sparkle/removed': { value: true } } };
    const t = target({ count: 3, gap: 1 }, { hash: '2', pins });
    const merged = merge(placing(base), placing(ours), placing({ ...theirs, t }, ['sparkle']));
    expect([merged.places, merged.get('a', 'prefab', 'removed')]).toEqual([[], ['sparkle']]);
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

it("keeps the build's edges of an instance's map that both sides painted wider, for Discard", () => {
  const field = 'inner/floor/components/sindri.tilemap/cells';
  const sideWith = (value?, was?) => ({
    t: target({}, { hash: '0' }),
    a: {
      ...built('a', 0, value && { buildNote: { [field]: { value, built: was } } }),
      prefab: { source: 'room.prefab' },
    },
  });
  const merged = merge(
    sideWith(),
    sideWith({ 0: '5=lava' }, { right: 5 }),
    sideWith({ 5: '1=sand' }, { bottom: 5 }),
  );
  expect(merged.get('a', 'editor', 'buildNote', field)).toEqual({
    value: { 0: '5=lava', 5: '1=sand' },
    built: { right: 5, bottom: 5 },
  });
});

it('asks, and awaits a bake, where one side discarded an edit inside a placed prefab that the other kept', () => {
  const edit = { 'inner/sparkle/name': { value: 'Mine' } };
  const side = (overrides: JsonObject, editor: JsonObject, build: JsonObject = {}) => ({
    t: target({}, { hash: '0', ...build }),
    a: { ...built('a', 0, editor), prefab: { source: 'coin.prefab', overrides } },
  });
  const named = { sparkle: { name: 'Mine' } };
  const sides = [
    side(named, { buildNote: edit }),
    side({}, {}),
    side(named, {}, { pins: { a: edit } }),
  ] as const;
  expect(['ours', 'theirs'].map((way) => merge(...sides, way as Side).get('t', 'editor', 'build'))).toEqual([
    undefined,
    { pins: { a: edit } },
  ]);
});

it('where only one side rebuilt, its output and hash are simply taken', () => {
  const merged = merge(base, { ...base, sign: {} }, theirs);
  expect([merged.places, xOf(merged, 'c'), merged.get('t', 'editor', 'build', 'hash')]).toEqual([[], 3, '2']);
});

describe('an entity that one side detached', () => {
  const flag = (x: number, editor: JsonObject = {}): JsonObject => ({
    ...built('a/flag', x, editor),
    parent: 'a',
  });
  const before = { ...base, flag: flag(1) };
  const detached = (build: JsonObject): Entities => ({
    t: target({ count: 2, gap: 1 }, { ...build, suppressed: { a: true } }),
    a: { parent: 't', ...at(1) },
    flag: { parent: 'a', name: 'Theirs', ...at(1) },
    b: base.b,
  });
  const note = (to: number): JsonObject => ({ position: { value: [to, 0, 0], built: [10, 0, 0] } });

  it.each(['0', '2'])('keeps what is under it, whatever the other side builds (their hash: %s)', (hash) => {
    const theirs = detached({ hash });
    const pole = { ...built('a/pole', 0), parent: 'a' };
    for (const ourSide of [
      { ...ours, flag: flag(10), pole },
      { t: ours.t, b: ours.b },
    ]) {
      for (const merged of [merge(before, ourSide, theirs), merge(before, theirs, ourSide)]) {
        expect([merged.places, merged.get('pole')]).toEqual([[], undefined]);
        const { a, flag } = theirs;
        const alone = merge({}, {}, { t: {}, a, flag });
        expect([merged.get('a'), merged.get('flag')]).toEqual([alone.get('a'), alone.get('flag')]);
      }
    }
  });

  it('leaves listed what waits for an entity that its prefab lacks', () => {
    const notes = { a: { 'inner/sparkle/name': { value: 'Mine' } } };
    const noted = (side: Entities, hash: string) => ({
      ...side,
      t: target({ count: 2, gap: 1 }, { hash, notes }),
    });
    const merged = merge(
      noted(before, '0'),
      noted({ ...ours, flag: flag(10) }, '1'),
      detached({ hash: '0', notes }),
    );
    expect([merged.places, merged.get('t', 'editor', 'build', 'notes')]).toEqual([[], notes]);
  });

  it('frees an entity under it that this side also deleted, if the other side has its way', () => {
    const { t, a, b } = detached({ hash: '0' });
    const notes = { 'a/flag': { name: { value: 'Old' } } };
    const noted = { ...before, t: target({ count: 2, gap: 1 }, { hash: '0', notes }) };
    const sides = [noted, { t, a, b }, { ...noted, flag: flag(7, { buildNote: note(7) }) }] as const;
    expect(merge(...sides, 'ours').get('flag')).toBeUndefined();
    const kept = merge(...sides, 'theirs');
    expect([kept.places.length, xOf(kept, 'flag'), kept.get('flag', 'editor')]).toEqual([1, 7, undefined]);
    expect(kept.get('t', 'editor', 'build', 'notes')).toEqual(notes);
  });

  describe('and that is an instance, which the other side rebuilt and edited inside', () => {
    const prefab = (...keys: string[]): JsonObject => ({
      prefab: {
        source: 'coin.prefab',
        overrides: Object.fromEntries(keys.map((key) => [key, { name: key }])),
      },
    });
    const renamed = (key: string): JsonObject => ({ [`inner/${key}/name`]: { value: key } });
    const rebuilt = (listed: JsonObject): Entities => ({
      t: target({ count: 2, gap: 10 }, { hash: '1', notes: { a: listed } }),
      a: { ...built('a', 10, { buildNote: renamed('new') }), ...prefab('new') },
    });
    const { t } = detached({ hash: '0' });

    it('stays where a listed hand edit put it', () => {
      const merged = merge(
        {
          t: target({ count: 2, gap: 1 }, { hash: '0', notes: { a: note(7) } }),
          a: { ...base.a, ...prefab() },
        },
        rebuilt(note(7)),
        { t, a: { parent: 't', ...at(7), ...prefab() } },
      );
      expect([merged.places, xOf(merged, 'a')]).toEqual([[], 7]);
      expect(merged.get('a', 'prefab')).toEqual(prefab('new').prefab);
    });

    it('keeps the edits inside it that the run listed', () => {
      const merged = merge(
        { t: base.t, a: { ...built('a', 1, { buildNote: renamed('old') }), ...prefab('old') } },
        rebuilt(renamed('old')),
        { t, a: { parent: 't', ...at(1), ...prefab('old') } },
      );
      expect([merged.places, merged.get('a', 'prefab')]).toEqual([[], prefab('old').prefab]);
      expect(merged.get('t', 'editor', 'build', 'notes', 'a')).toEqual(renamed('new'));
    });
  });

  it("takes the other side's hand edits, pending, listed or pinned", () => {
    const withState = (state: JsonObject): JsonObject =>
      target({ count: 2, gap: 10 }, { hash: '1', ...state });
    for (const ourSide of [
      { ...ours, flag: flag(7, { buildNote: note(7) }) },
      { ...ours, flag: flag(10), t: withState({ notes: { 'a/flag': note(7) } }) },
      { ...ours, flag: flag(7), t: withState({ pins: { 'a/flag': note(7) } }) },
    ]) {
      const theirs = detached({ hash: '0' });
      const merged = merge(before, ourSide, theirs);
      expect([merged.places, xOf(merged, 'flag'), merged.get('flag', 'name')]).toEqual([[], 7, 'Theirs']);
      expect([merged.get('flag', 'editor'), merged.get('t', 'editor', 'build')]).toEqual([
        undefined,
        { hash: '1', suppressed: { a: true } },
      ]);
      const moved = { ...theirs, flag: { ...theirs.flag, ...at(8) } };
      expect(merge(before, ourSide, moved).places).toEqual(['flag transform_3d.position']);
    }
  });
});

describe('one hand edit, wherever each side keeps it', () => {
  const listed = (to: number): Entities => ({
    ...ours,
    t: target(
      { count: 2, gap: 10 },
      { hash: '1', notes: { a: { position: { value: [to, 0, 0], built: [10, 0, 0] } } } },
    ),
  });

  it('conflicts where one side has it listed and the other pending, with another value', () => {
    const sides = [base, listed(7), { ...base, a: moved('a', 1, 8) }] as const;
    expect(merge(...sides).places).toEqual(['a editor.buildNote.position']);
    expect(merge(...sides, 'ours').text).toBe(textOf(listed(7)));
    expect(merge(...sides, 'theirs').text).toBe(textOf({ ...ours, a: moved('a', 10, 8) }));
  });

  it('follows the side that changed or discarded it, where a run on the other only listed it', () => {
    const before = { ...base, a: moved('a', 1, 7) };
    const changed = merge(before, listed(7), { ...base, a: moved('a', 1, 8) });
    expect([changed.places, changed.text]).toEqual([[], textOf({ ...ours, a: moved('a', 10, 8) })]);
    expect(merge(before, listed(7), base).text).toBe(textOf(ours));
  });

  it('is one question where neither side rebuilt', () => {
    const merged = merge(base, { ...base, a: moved('a', 1, 7) }, { ...base, a: moved('a', 1, 8) }, 'theirs');
    expect([merged.places.length, merged.text]).toEqual([1, textOf({ ...base, a: moved('a', 1, 8) })]);
  });

  it('conflicts with a deletion, and an entity that is kept is built again', () => {
    const edited = { ...base, a: moved('a', 1, 7) };
    const deleted = { t: target({ count: 2, gap: 1 }, { hash: '0', suppressed: { a: true } }), b: base.b };
    expect(merge(base, edited, deleted).places).toEqual(['a transform_3d.position']);
    expect(merge(base, edited, deleted, 'ours').text).toBe(textOf(edited));
    expect(merge(base, edited, deleted, 'theirs').text).toBe(textOf(deleted));
  });
});
