import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../core/json/value';
import { PrefabLibrary } from '../../core/prefab';
import { at, checkedMerge, merge, mergeToText, scene, textOf, type Entities, type Merged } from './support';

/** A map drawn in letters: `.` is empty, and a capital is its letter flipped. */
function map(rows: readonly string[], more: JsonObject = at(0), palette?: string): Entities {
  const cells = [...rows.join('')];
  const letters = [...new Set(palette ?? cells.filter((cell) => cell !== '.'))];
  const flips = letters.map((letter) => (letter === letter.toLowerCase() ? 0 : 1));
  const tilemap = {
    texture: 't.png',
    columns: rows[0].length,
    rows: rows.length,
    palette: letters.map((letter) => letter.toLowerCase()),
    tiles: cells.map((cell) => (cell === '.' ? null : letters.indexOf(cell))),
  };
  return {
    m: {
      ...more,
      components: { 'sindri.tilemap': tilemap, ...(flips.includes(1) && { 'kiln.tilemap': { flips } }) },
    },
  };
}

function drawn(merged: Merged): string[] {
  const { columns, palette, tiles } = merged.get('m', 'components', 'sindri.tilemap') as {
    columns: number;
    palette: string[];
    tiles: (number | null)[];
  };
  const flips = (merged.get('m', 'components', 'kiln.tilemap', 'flips') ?? []) as number[];
  const cells = tiles.map((tile) =>
    tile === null ? '.' : flips[tile] ? palette[tile].toUpperCase() : palette[tile],
  );
  return cells.join('').match(new RegExp(`.{${columns}}`, 'g'))!;
}

function expectClean(
  base: Entities,
  ours: Entities,
  theirs: Entities,
  rows: string[],
  position = [0, 0, 0],
): void {
  for (const merged of [merge(base, ours, theirs), merge(base, theirs, ours)]) {
    expect([merged.places, drawn(merged)]).toEqual([[], rows]);
    expect((merged.get('m', 'transform_3d', 'position') as number[]).map(Number)).toEqual(position);
  }
}

describe('tile cells merge by meaning', () => {
  it('when each side put another sprite at the same palette index', () => {
    expectClean(map(['aa', '..']), map(['aa', 'b.']), map(['a.', '.c']), ['a.', 'bc']);
  });

  it('when one side only reordered the palette, or flipped a tile', () => {
    expectClean(map(['ab']), map(['ab'], at(0), 'ba'), map(['aa'], at(0), 'ab'), ['aa']);
    expectClean(map(['ab']), map(['Ab']), map(['ac']), ['Ac']);
  });

  it('when the sides grew or cropped the map', () => {
    expectClean(map(['a.', '..']), map(['a.b', '...']), map(['a.', '.d', 'c.']), ['a.b', '.d.', 'c..']);
    expectClean(map(['abc']), map(['ab']), map(['dbc']), ['db']);
  });

  it('when they grew it to the left and upwards, which moves the entity', () => {
    expectClean(map(['ab']), map(['x.ab'], at(-2)), map(['ac']), ['x.ac'], [-2, 0, 0]);
    expectClean(map(['ab']), map(['xab'], at(-1)), map(['.y', 'ab'], at(0, 1)), ['..y', 'xab'], [-1, 1, 0]);
  });

  it("keeping the map's children where each side put them", () => {
    const child = (x: number): JsonObject => ({ parent: 'm', ...at(x) });
    const base = { ...map(['ab']), sign: child(1) };
    const grown = { ...map(['x.ab'], at(-2)), sign: child(3) };
    const merged = merge(base, grown, { ...base, sign: child(0), coin: child(5) });
    expect([merged.places, merged.text]).toEqual([[], textOf({ ...grown, sign: child(2), coin: child(7) })]);
  });

  it('when one side moved the map as well as growing it', () => {
    expectClean(map(['ab']), map(['abx'], at(3)), map(['cb']), ['cbx'], [3, 0, 0]);
  });

  it('with one conflict for each patch that both painted, and the rest merged', () => {
    const sides = [map(['.....']), map(['aa.ax']), map(['bbyb.'])] as const;
    const [ours, theirs] = [merge(...sides, 'ours'), merge(...sides, 'theirs')];
    expect([drawn(ours), drawn(theirs)]).toEqual([['aayax'], ['bbybx']]);
    expect(ours.conflicts).toMatchObject([
      {
        cause: expect.stringContaining('in 2 cells from column 0, row 0'),
        outcomes: { ours: '"a"', theirs: '"b"', base: 'empty' },
      },
      { cause: expect.stringContaining('at column 3, row 0') },
    ]);
  });

  it('with a conflict where one side cropped away what the other painted', () => {
    const sides = [map(['a..']), map(['b']), map(['a.c'])] as const;
    expect(merge(...sides).places).toEqual(['m components.sindri.tilemap']);
    expect([drawn(merge(...sides, 'ours')), drawn(merge(...sides, 'theirs'))]).toEqual([['b'], ['b.c']]);
  });
});

describe('cells painted on an instance', () => {
  const painted = (patch: JsonObject): Entities => ({
    m: { prefab: { source: 'room.prefab', overrides: { m: { components: patch } } } },
  });
  const cells = (rows: JsonObject): Entities =>
    painted({ 'kiln.items': { 'sindri.tilemap': { cells: rows } } });
  /** As the release saved one stroke in a new sprite. */
  const indexed = (index: number, sprite: string): Entities =>
    painted({
      'sindri.tilemap': { palette: { $items: { 1: sprite }, $length: 2 }, tiles: { $items: { [index]: 1 } } },
    });
  const bare = { m: { prefab: { source: 'room.prefab' } } };
  const prefabs = new PrefabLibrary(() => ({ ...scene(map(['aaa', 'aaa'])), kind: 'prefab' }));
  const withPrefab = (...versions: Entities[]): Merged => {
    const [base, ours, theirs] = versions.map((entities) => scene(entities));
    return checkedMerge({ base, ours, theirs, prefabs });
  };

  it('merge by cell, also within one row, and conflict where they overlap', () => {
    const merged = merge(
      cells({ 0: '0..2=b' }),
      cells({ 0: '0=c 1..2=b' }),
      cells({ 0: '0..1=b', 5: '-1=d' }),
    );
    expect([merged.places, merged.text]).toEqual([[], textOf(cells({ 0: '0=c 1=b', 5: '-1=d' }))]);
    const contested = merge(bare, cells({ 0: '0..2=b' }), cells({ 0: '1..3=c' }), 'theirs');
    expect([contested.conflicts.length, contested.text]).toEqual([1, textOf(cells({ 0: '0=b 1..3=c' }))]);
  });

  it('keep their sprites where the release saved them by index, on one side or both', () => {
    for (const theirs of [indexed(4, 'c'), cells({ 1: '1=c' })]) {
      const merged = withPrefab(bare, indexed(0, 'b'), theirs);
      expect([merged.places, merged.text]).toEqual([[], textOf(cells({ 0: '0=b', 1: '1=c' }))]);
    }
    expect(withPrefab(bare, indexed(4, 'b'), cells({ 1: '1=c' })).places).toHaveLength(1);
  });

  it('by index never share a merged palette when the prefab is missing', () => {
    const merged = merge(bare, indexed(0, 'b'), indexed(4, 'c'), 'theirs');
    expect([merged.conflicts.length, merged.text]).toEqual([1, textOf(indexed(4, 'c'))]);
    expect(merge(bare, indexed(0, 'b'), indexed(4, 'b')).places).toEqual([]);
  });
});

describe('cells painted on a built map', () => {
  const CELLS = 'components/sindri.tilemap/cells';
  const built = (rows: string[], hash: string, pins?: JsonObject, palette?: string): Entities => ({
    t: {
      components: { 'kiln.builder': { source: 'b.ts' } },
      editor: { build: { hash, ...(pins && { pins: { m: pins } }) } },
    },
    ...map(rows, { parent: 't', editor: { buildOwner: 't', buildKey: 'm' } }, palette),
  });
  const byIndex = (index: number, sprite: string): JsonObject => ({
    'components/sindri.tilemap/palette': { value: ['a', sprite] },
    [`components/sindri.tilemap/tiles/#${index}`]: { value: 1 },
  });

  it('keep their place and sprite over the output of the side that rebuilt', () => {
    const rebuilt = built(['bxx', 'xxx'], '1', { [CELLS]: { value: { 0: '0=b' } } });
    const pinned = built(['ac'], '0', { [CELLS]: { value: { 0: '1=c' } } });
    for (const merged of [
      merge(built(['aa'], '0'), rebuilt, pinned),
      merge(built(['aa'], '0'), pinned, rebuilt),
    ]) {
      expect([merged.places, drawn(merged)]).toEqual([[], ['bcx', 'xxx']]);
      expect(merged.get('t', 'editor', 'build')).toEqual({
        hash: '1',
        pins: { m: { [CELLS]: { value: { 0: '0=b 1=c' } } } },
      });
    }
  });

  it('also where the release pinned them by index, each side with its own palette', () => {
    const merged = merge(
      built(['aaa'], '0'),
      built(['baa'], '0', byIndex(0, 'b'), 'ab'),
      built(['aac'], '0', byIndex(2, 'c'), 'ac'),
    );
    expect([merged.places, drawn(merged)]).toEqual([[], ['bac']]);
    expect(merged.get('t', 'editor', 'build', 'pins', 'm')).toEqual({ [CELLS]: { value: { 0: '0=b 2=c' } } });
  });
});

it('marks a conflict in a large map at its line, with the cells between left as they are', () => {
  const painted = (cells: Record<number, string>): Entities => {
    const text = Array.from({ length: 900 }, (_, index) => cells[index] ?? 'ab.'[index % 3]).join('');
    return map(text.match(/.{30}/g)!, at(0), 'ab');
  };
  const [base, ours, theirs] = [{}, { 2: 'a', 701: 'a' }, { 300: '.', 701: 'b' }].map((cells) =>
    painted(cells),
  );
  expect(drawn(merge(base, ours, theirs, 'theirs'))).toEqual(
    drawn(merge({}, {}, painted({ 2: 'a', 300: '.', 701: 'b' }))),
  );
  const { text, problems } = mergeToText({ base: scene(base), ours: scene(ours), theirs: scene(theirs) });
  const lines = text.split('\n').slice(problems[0].line! - 1);
  expect(lines.slice(0, 7).map((line) => line.trim())).toEqual([
    '<<<<<<< ours',
    '0,',
    '||||||| base',
    'null,',
    '=======',
    '1,',
    '>>>>>>> theirs',
  ]);
});
