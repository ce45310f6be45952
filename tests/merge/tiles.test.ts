import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../core/json/value';
import { at, merge, textOf, type Entities, type Merged } from './support';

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
