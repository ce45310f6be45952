import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { slotMasks } from '../../core/sheet';
import { errorOf, evaluate } from './evaluate';
import { builder, Project, scene, SCENE, target } from './project';

type Cell = [number, number];

/** Maps of rock, floor and water, as lines of text. */
const MAPS = fc.sample(
  fc.integer({ min: 1, max: 9 }).chain((columns) =>
    fc.array(fc.string({ unit: fc.constantFrom(...'#...~'), minLength: columns, maxLength: columns }), {
      minLength: 1,
      maxLength: 8,
    }),
  ),
  { seed: 13, numRuns: 40 },
);
const onEachMap = <T>(work: string): Promise<T[]> =>
  evaluate(`${JSON.stringify(MAPS)}.map((lines, n) => { const g = kiln.gridFrom(lines); return ${work}; })`);

const cellsOf = (lines: string[]): Cell[] =>
  lines.flatMap((line, y) => [...line].map((_, x): Cell => [x, y]));
const around = ([x, y]: Cell, diagonal: boolean): Cell[] =>
  cellsOf(['...', '...', '...'])
    .filter(([dx, dy]) => (dx !== 1 || dy !== 1) && (diagonal || dx === 1 || dy === 1))
    .map(([dx, dy]) => [x + dx - 1, y + dy - 1]);

/** Relaxes every step until nothing improves. */
function naiveDistances(lines: string[], starts: Cell[], costs: Record<string, number>, diagonal: boolean) {
  const cost = (x: number, y: number) => costs[lines[y]?.[x]] ?? Infinity;
  const far = lines.map((line) => [...line].map(() => Infinity));
  for (const [x, y] of starts) far[y][x] = 0;
  for (let round = 0; round < 72; round++) {
    for (const [x, y] of cellsOf(lines)) {
      for (const [u, v] of around([x, y], diagonal)) {
        const isCorner = u !== x && v !== y;
        if (cost(u, v) === Infinity || (isCorner && cost(u, y) + cost(x, v) === Infinity)) continue;
        far[v][u] = Math.min(far[v][u], far[y][x] + cost(u, v) * (isCorner ? Math.SQRT2 : 1));
      }
    }
  }
  return far;
}

describe('a grid agrees with a naive model', () => {
  it('in cellular steps', async () => {
    const found = await onEachMap<string[][]>(
      `g.step({ alive: '#', dead: '.', passes: 2, ...(n % 2 && { born: [0, 3], survive: [2, 3], edge: 'dead' }) })`,
    );
    MAPS.forEach((lines, n) => {
      const [born, survive, edge] = n % 2 ? ['03', '23', '.'] : ['5678', '45678', '#'];
      const step = (now: string[]) =>
        now.map((line, y) =>
          line.replace(/[#.]/g, (cell, x) => {
            const near = around([x, y], true).filter(([u, v]) => (now[v]?.[u] ?? edge) === '#').length;
            return (cell === '#' ? survive : born).includes(String(near)) ? '#' : '.';
          }),
        );
      expect(found[n].map((row) => row.join(''))).toEqual(step(step(lines)));
    });
  });

  it('in regions and flood fills', async () => {
    const found = await onEachMap<[{ cells: Cell[]; left: number; bottom: number }[], Cell[], number]>(
      `[g.regions('.'), (g.floodFill([0, 0], 'x'), g.find('x')), g.count('x')]`,
    );
    MAPS.forEach((lines, n) => {
      const reach = (start: Cell): Cell[] => {
        const far = naiveDistances(lines, [start], { [lines[start[1]][start[0]]]: 1 }, false);
        return cellsOf(lines).filter(([x, y]) => far[y][x] < Infinity);
      };
      const [regions, flooded, count] = found[n];
      expect([flooded, count]).toEqual([reach([0, 0]), flooded.length]);
      expect(regions.flatMap(({ cells }) => cells).length).toBe(lines.join('').split('.').length - 1);
      regions.forEach(({ cells, left, bottom }, rank) => {
        expect(cells.toSorted()).toEqual(reach(cells[0]).sort());
        expect([left, bottom]).toEqual([
          Math.min(...cells.map(([x]) => x)),
          Math.max(...cells.map(([, y]) => y)),
        ]);
        expect(cells.length).toBeLessThanOrEqual(regions[rank - 1]?.cells.length ?? Infinity);
      });
    });
  });

  it('in distances and cheapest paths', async () => {
    const walk = `{ through: ['.'], costs: [['~', 2.5]], diagonal: n % 2 === 1 }`;
    const found = await onEachMap<[(number | null)[][], Cell[] | null]>(
      `[g.distanceField('#', ${walk}), g.findPath([0, 0], [g.columns - 1, g.rows - 1], ${walk})]`,
    );
    const costs: Record<string, number> = { '.': 1, '~': 2.5 };
    const round = (far: number | null) => (far ?? Infinity).toFixed(6);
    MAPS.forEach((lines, n) => {
      const [field, path] = found[n];
      const rock = cellsOf(lines).filter(([x, y]) => lines[y][x] === '#');
      expect(field.flat().map(round)).toEqual(
        naiveDistances(lines, rock, costs, n % 2 === 1)
          .flat()
          .map(round),
      );
      const price = path?.slice(1).reduce((sum, [x, y], at) => {
        expect(around(path[at], n % 2 === 1)).toContainEqual([x, y]);
        return sum + costs[lines[y][x]] * Math.hypot(x - path[at][0], y - path[at][1]);
      }, 0);
      expect(round(price ?? null)).toBe(
        round(
          naiveDistances(lines, [[0, 0]], costs, n % 2 === 1)
            .flat()
            .at(-1)!,
        ),
      );
    });
    expect(found.filter(([, path]) => (path?.length ?? 0) > 4).length).toBeGreaterThan(5);
  });

  it('in its tilemap, whether or not the builder looks at it', async () => {
    const body = `const g = noiseGrid(9, 7, { size: 3 }).threshold(0.5, null, 'rock').sprinkle('gem', 0.2).border('edge');
      const map = { texture: 'procedural:checkerboard' };
      const changed = g.toTilemap(map);
      changed.tiles[0] = null;
      const naive = fillTilemap({ ...map, columns: 9, rows: 7 }, (x, y) => g.get(x, y));
      const maps = { unread: g.toTilemap(map), spread: { ...g.toTilemap(map) }, changed, naive };
      for (const [name, map] of Object.entries(maps)) spawn(name, { components: { 'sindri.tilemap': map } });
      if (noiseGrid(9, 7, { size: 3 }).get(4, 5) !== noise(4 / 3, 5 / 3)) throw new Error('Another noise');`;
    const project = await Project.baked(builder(body, { top: `import { noiseGrid } from 'kiln';` }));
    const [unread, spread, changed, naive] = ['unread', 'spread', 'changed', 'naive'].map(
      (key) => project.built(key).components['sindri.tilemap'] as { palette: string[]; tiles: unknown[] },
    );
    expect([unread, spread, naive.palette]).toEqual([naive, naive, ['edge', 'gem', 'rock']]);
    expect(changed.tiles).toEqual([null, ...naive.tiles.slice(1)]);
  });
});

describe('wave function collapse', () => {
  const POND = ['####', '#~~#', '#~~###', '#~~~~#', '######'];
  const SAMPLE = ['', '', ...POND, '', '', ''].map((line) => `..${line}`.padEnd(10, '.'));
  const blocks = (lines: string[], size: number) =>
    cellsOf(lines)
      .map(([x, y]) =>
        lines
          .slice(y, y + size)
          .map((line) => line.slice(x, x + size))
          .join(''),
      )
      .filter((block) => block.length === size * size);

  it.each([2, 3])('makes only blocks of %i that a painted sample has', async (size) => {
    const palette = [...'.#~'];
    const tiles = [...SAMPLE.join('')].map((name) => palette.indexOf(name));
    const map = { texture: 'procedural:checkerboard', columns: 10, rows: 10, palette, tiles };
    const files = { [SCENE]: scene(target('t'), { id: 'sample', components: { 'sindri.tilemap': map } }) };
    const grids = await evaluate<string[][][]>(
      `['a', 'a', 'b'].map((key) => kiln.gridFrom(scene.find('sample').tiles).collapse({ columns: 30, rows: 20, size: ${size}, key, fixed: [[9, 9, '~']] }))`,
      0,
      { files },
    );
    const [first, again, other] = grids.map((rows) => rows.map((row) => row.join('')));
    expect([first.length, first[0].length, first[9][9], again]).toEqual([20, 30, '~', first]);
    expect(other).not.toEqual(first);
    for (const lines of [first, other])
      expect(blocks(lines, size).filter((block) => !blocks(SAMPLE, size).includes(block))).toEqual([]);
  });
});

describe('scatter', () => {
  it('gives what the first release gave', async () => {
    const results = await evaluate(
      `[scatter({ size: [60, 25], radius: 0.7 }), scatter({ size: 9, radius: 1 / 3, key: 'b' }), scatter({ size: 0, radius: 1 }),
        noise(1.5, -2.25, { octaves: 3 }), fillTilemap({ columns: 3, rows: 1, palette: ['z'] }, (x) => ['b', null, 'a'][x])]`,
      7,
    );
    expect(createHash('sha1').update(JSON.stringify(results)).digest('hex')).toBe(
      '760e5f89cb0e672ba9ca0ba522e3cf1d5dca8192',
    );
  });

  it('stays inside a shape and outside others, which move no other point', async () => {
    const house = {
      id: 'house',
      transform_3d: { position: [45, 5, 0] },
      components: { 'sindri.shape': { kind: 'rect' } },
    };
    const inside = `inside: [[40, 0], [60, 0], [40, 20]], radius: 0.5`;
    const [all, clear] = await evaluate<{ position: Cell }[][]>(
      `[scatter({ ${inside} }), scatter({ ${inside}, margin: 1,
        outside: [scene.find('house'), undefined, { centre: [42, 14], radius: 2 }, { path: [[52, -5], [52, 30]], width: 1 }] })]`,
      0,
      { files: { [SCENE]: scene(target('t'), house) } },
    );
    expect(all.length).toBeGreaterThan(400);
    expect(all.filter(({ position: [x, y] }) => x < 40 || y < 0 || x + y > 60)).toEqual([]);
    const past = (offset: number) => Math.max(0, Math.abs(offset) - 0.5);
    const isClear = ([x, y]: Cell) =>
      Math.hypot(past(x - 45), past(y - 5)) > 1 && Math.hypot(x - 42, y - 14) > 3 && Math.abs(x - 52) > 1.5;
    expect(clear).toEqual(all.filter(({ position }) => isClear(position)));
  });
});

describe('paintTerrain', () => {
  const names = slotMasks('edge16').map((sides) => `s${sides}`);
  const sheet = {
    format_version: 1,
    grid: { columns: 4, rows: 4, names },
    terrains: { wall: { kind: 'edge16', sprites: names } },
  };
  const files = { 'tiles.sheet': JSON.stringify(sheet) };
  const top = `import { gridFrom, paintTerrain } from 'kiln'; import sheet from '../tiles.sheet';`;
  const painting = (name: string) =>
    builder(
      `const grid = gridFrom(['.....', '.###.', '..#..', '.....']).map((cell) => (cell === '#' ? '${name}' : null));
      spawn('map', { components: paintTerrain(grid, { sheet, texture: 'procedural:checkerboard' }) });`,
      { top },
    );

  it('joins each cell to its neighbours', async () => {
    const project = await Project.baked(painting('wall'), files);
    const { palette, tiles } = project.built('map').components['sindri.tilemap'] as {
      palette: string[];
      tiles: number[];
    };
    // North is 1, east 2, south 4 and west 8.
    expect(
      Object.fromEntries(tiles.flatMap((entry, at) => (entry === null ? [] : [[at, palette[entry]]]))),
    ).toEqual({
      6: 's2',
      7: 's14',
      8: 's8',
      12: 's1',
    });
  });

  it('names the terrains that there are', async () => {
    expect(await errorOf(painting('lava'), files)).toMatchObject({
      line: 5,
      message: expect.stringMatching(/no terrain "lava".*"wall"/),
    });
  });
});

it.each([
  [`createGrid(5000, 5000)`, /at most 4096/],
  [`createGrid(2, 2).findPath([0, 0], [2, 0])`, /\[2,0\] is not a \[column, row\] of this 2 by 2 grid/],
  [`gridFrom(['ab', 'cd']).collapse({ columns: 4, rows: 4 })`, /cannot be fitted/],
  [`createGrid(99, 99).step({ alive: 1, dead: 0, passes: 1e12 })`, /0.1 s of work/],
  [`scatter({ size: 9, radius: 1, outside: [{ center: [0, 0] }] })`, /A shape is/],
  [`scatter({ size: 1e6, radius: 1 })`, /larger radius/],
])('%s is refused at its line', async (call, message) => {
  const files = { [SCENE]: scene(target('t', { limits: { seconds: 0.1 } })) };
  const script = builder(`${call};`, { top: `import { createGrid, gridFrom } from 'kiln';` });
  expect(await errorOf(script, files)).toMatchObject({ line: 4, message: expect.stringMatching(message) });
});
