import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cellCentre, cellOutline } from '../../core/grid';
import {
  artPoint,
  CELL_SHAPES,
  layoutPattern,
  newTerrainSet,
  slotMasks,
  TERRAIN_LAYOUTS,
} from '../../core/sheet';
import { solveTerrain, terrainMisfits } from '../../core/tiles';

const SIZE = 7;
const staggered = (axis, index, side) => ({ kind: 'staggered', stagger: { axis, index, side } });
const GRIDS = [
  [{ kind: 'orthogonal' }, 'square'],
  [{ kind: 'isometric' }, 'diamond'],
  [staggered('y', 'odd', 0), 'diamond'],
  [staggered('x', 'even', 0), 'diamond'],
  [staggered('y', 'even', 1), 'pointy hexagon'],
  [staggered('x', 'odd', 1), 'flat hexagon'],
];
const ALL = Array.from({ length: SIZE * SIZE }, (_, index) => [index % SIZE, Math.floor(index / SIZE)]);

/** A tile is named by its pattern, so a test reads a map without asking Kiln. */
function setOf(kind, shape, patterns, more = {}) {
  const terrains = ['a', 'b', 'c'].map((name) => ({ name, color: '#fff' }));
  const tiles = patterns.map((pattern) => ({ frame: pattern.join(''), pattern }));
  return { ...newTerrainSet('set', kind, tiles), shape, terrains, outside: 'joined', ...more };
}

/** Every pattern of two terrains, on the corners or on the sides. */
function pairs(kind, shape, first, second) {
  const { length } = CELL_SHAPES[shape];
  return Array.from({ length: 2 ** length }, (_, bits) =>
    Array.from({ length }, (_, at) => ((bits >> at) & 1 ? first : second)).flatMap((terrain) =>
      kind === 'corner' ? [0, terrain] : [terrain, 0],
    ),
  );
}

function mapOf(grid, frame = null) {
  const tiles = new Map(ALL.map((cell) => [cell.join(), frame && { frame, flips: 0 }]));
  const map = {
    layout: { columns: SIZE, rows: SIZE, cellSize: [2, 2], ...grid },
    get: (cell) => tiles.get(cell.join()) ?? null,
    paint(set, terrain, cells, sites = undefined) {
      const changes = solveTerrain(map, set, terrain, cells, sites);
      for (const [cell, tile] of changes) tiles.set(cell.join(), tile);
      return changes;
    },
  };
  return map;
}

/** Where a place of a cell is on screen, from the cell's shape alone. */
function pointOf({ layout }, shape, cell, place) {
  const corners = CELL_SHAPES[shape];
  const [a, b] = [corners[place >> 1], corners[((place >> 1) + 1) % corners.length]];
  const [u, v] = place % 2 ? b : [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  const [x, y] = cellCentre(layout, cell);
  return [x + 2 * u - 1, y + 1 - 2 * v].join();
}

/** The terrains that the tiles show at each point. */
function shown(map, shape) {
  const points = new Map();
  for (const cell of ALL) {
    [...(map.get(cell)?.frame ?? '')].slice(0, CELL_SHAPES[shape].length * 2).forEach((terrain, place) => {
      const point = pointOf(map, shape, cell, place);
      points.set(point, new Set([...(points.get(point) ?? []), terrain]));
    });
  }
  return points;
}
const seams = (map, shape) => [...shown(map, shape)].filter(([, terrains]) => terrains.size > 1);

const cell = fc.constantFrom(...ALL);
const strokes = (most) =>
  fc.array(fc.tuple(fc.integer({ min: 1, max: most }), fc.array(cell, { maxLength: 4 })), { maxLength: 6 });
const RUNS = { seed: 14, numRuns: 8 };

describe.each(GRIDS)('on %j', (grid, shape) => {
  it.each(['corner', 'edge'])(
    'a stroke of a %s set matches every edge, and changes only what it must',
    (kind) => {
      // The second and third terrains meet only by way of the first.
      const set = setOf(kind, shape, [...pairs(kind, shape, 1, 2), ...pairs(kind, shape, 1, 3)]);
      const law = fc.property(strokes(3), (all) => {
        const map = mapOf(grid, pairs(kind, shape, 1, 1)[0].join(''));
        for (const [terrain, cells] of all) {
          const before = new Map(ALL.map((each) => [each.join(), map.get(each).frame]));
          expect(solveTerrain(map, set, terrain, cells.toReversed()).length).toBe(
            solveTerrain(map, set, terrain, cells).length,
          );
          const changes = map.paint(set, terrain, cells);
          expect(seams(map, shape)).toEqual([]);
          for (const each of cells)
            expect(map.get(each).frame).toBe(pairs(kind, shape, terrain, terrain)[0].join(''));
          // The first terrain meets both others, so it never needs a rim.
          const touches = (each) =>
            cells.some((other) =>
              cellOutline(map.layout, other).some((a) =>
                cellOutline(map.layout, each).some((b) => a.join() === b.join()),
              ),
            );
          for (const [each, tile] of changes) {
            expect(tile.frame).not.toBe(before.get(each.join()));
            if (terrain === 1) expect(touches(each)).toBe(true);
          }
          expect(map.paint(set, terrain, cells)).toEqual([]);
        }
        expect(terrainMisfits(map, set, ALL)).toEqual([]);
      });
      fc.assert(law, RUNS);
    },
  );

  it('cells of a set with centres join across their sides, and nowhere else', () => {
    const set = setOf(
      'edge',
      shape,
      pairs('edge', shape, 1, 0).map((pattern) => [...pattern, 1]),
      { outside: 0 },
    );
    const law = fc.property(strokes(2), (all) => {
      const map = mapOf(grid);
      const land = new Set();
      for (const [terrain, cells] of all) {
        map.paint(set, terrain % 2, cells);
        for (const each of cells) land[terrain % 2 ? 'add' : 'delete'](each);
      }
      const sides = (each) => CELL_SHAPES[shape].map((_, side) => pointOf(map, shape, each, side * 2));
      const everySide = [...land].flatMap(sides);
      const joins = (side) => (everySide.filter((other) => other === side).length > 1 ? '10' : '00');
      for (const each of ALL)
        expect(map.get(each)?.frame).toBe(land.has(each) ? `${sides(each).map(joins).join('')}1` : undefined);
    });
    fc.assert(law, RUNS);
  });
});

describe('a terrain set', () => {
  const [[square]] = GRIDS;

  it('keeps three terrains from meeting in a tile, where it has tiles only for each pair', () => {
    const set = setOf(
      'corner',
      'square',
      [
        [1, 2],
        [1, 3],
        [2, 3],
      ].flatMap((pair) => pairs('corner', 'square', ...pair)),
    );
    const law = fc.property(strokes(3), (all) => {
      const map = mapOf(square, '01010101');
      for (const [terrain, cells] of all) map.paint(set, terrain, cells);
      expect(seams(map, 'square')).toEqual([]);
    });
    fc.assert(law, { ...RUNS, numRuns: 40 });
  });

  it('pushes an island back from a new rim, rather than carry the rim all round it', () => {
    // Grass is 1, dirt 2, rock 3 and water 4. Rock and water never meet, and no tile shows three.
    const meetings = ['12', '13', '23', '14', '24'].flatMap((pair) =>
      pairs('corner', 'square', ...[...pair].map(Number)),
    );
    const set = setOf('corner', 'square', meetings, {
      terrains: [...'abcd'].map((name) => ({ name, color: '#fff' })),
    });
    const corner = (column, row) =>
      row <= 2 && column >= 9 ? 1 : row >= 6 && row < 14 && column > 1 && column < 15 ? 2 : 4;
    const get = ([column, row]) => ({
      frame: [
        [1, 0],
        [1, 1],
        [0, 1],
        [0, 0],
      ]
        .map(([right, down]) => `0${corner(column + right, row + down)}`)
        .join(''),
      flips: 0,
    });
    const layout = { ...square, columns: 18, rows: 18, cellSize: [1, 1] };
    const changes = solveTerrain({ layout, get }, set, 3, [[9, 4]], [[[9, 4], 7]]);
    const after = new Map(changes.map(([cell, tile]) => [cell.join(), tile]));
    const painted = { layout, get: (cell) => after.get(cell.join()) ?? get(cell) };
    expect(
      terrainMisfits(
        painted,
        set,
        changes.map(([cell]) => cell),
      ),
    ).toEqual([]);
    expect(after.get('9,4').frame.at(-1)).toBe('3');
    // The rim alone lies on 16 cells.
    expect(changes.length).toBeLessThanOrEqual(22);
  });

  it('flips and turns a tile for the patterns that have none', () => {
    const drawn = ['01010101', '02010101', '02020101', '02020201', '02020202'].map((text) =>
      [...text].map(Number),
    );
    const set = setOf('corner', 'square', drawn, { transforms: ['turn'] });
    const map = mapOf(square, '01010101');
    map.paint(set, 2, [[2, 2]], [[[2, 2], 3]]);
    // The drawn tile has it at the top right. Flags: 1 mirrors X, 2 mirrors Y, and 4 first swaps the axes.
    expect(
      [
        [2, 3],
        [2, 2],
        [3, 2],
        [3, 3],
      ].map(map.get),
    ).toEqual([0, 5, 3, 6].map((flips) => ({ frame: '02010101', flips })));
  });

  it('turns a hexagon by sixths', () => {
    const [grid, shape] = GRIDS[4];
    const drawn = ['010101010101', '020101010101'].map((text) => [...text].map(Number));
    const set = setOf('corner', shape, drawn, { transforms: ['turn'] });
    const map = mapOf(grid, '010101010101');
    const changes = map.paint(set, 2, [[3, 3]], [[[3, 3], 1]]);
    // The drawn corner of each of the three tiles comes to lie on the one that was painted.
    const corners = changes.map(([cell, { flips }]) => {
      const [[x, y], [right, up]] = [
        cellCentre(map.layout, cell),
        artPoint([-1, 1, 1, -1], flips, [0.5 + Math.sqrt(0.75) / 2, 0.25]),
      ];
      return [x + right / Math.sqrt(0.75), y + up].map((along) => Math.round(along * 100) / 100).join();
    });
    expect(corners).toEqual(Array(3).fill(pointOf(map, shape, [3, 3], 1)));
  });

  it('picks among the tiles of a pattern by weight, the same each time', () => {
    const pattern = [0, 1, 0, 1, 0, 1, 0, 1];
    const tiles = Object.entries({ common: 9, rare: 1, never: 0 }).map(([frame, weight]) => ({
      frame,
      weight,
      pattern,
    }));
    const set = newTerrainSet('grass', 'corner', tiles);
    const frames = () =>
      mapOf(square)
        .paint({ ...set, outside: 'joined' }, 1, ALL)
        .map(([, tile]) => tile.frame);
    expect(frames()).toEqual(frames());
    expect(new Set(frames())).toEqual(new Set(['common', 'rare']));
    expect(frames().filter((frame) => frame === 'rare').length).toBeLessThan(12);
  });

  it.each([
    ['joined', '01010101'],
    [2, '02010202'],
  ])('with %s off the map, has %s in its corner', (outside, frame) => {
    const map = mapOf(square);
    map.paint(setOf('corner', 'square', pairs('corner', 'square', 1, 2), { outside }), 1, ALL);
    expect(map.get([0, 0]).frame).toBe(frame);
  });

  it('marks a cell that no tile fits, and leaves tiles of no terrain beside a stroke alone', () => {
    const set = setOf(
      'edge',
      'square',
      TERRAIN_LAYOUTS.block.masks.map((mask) => layoutPattern({ kind: 'edge' }, mask, 1)),
    );
    const map = mapOf(square, 'wall');
    expect(
      map.paint(set, 1, [
        [1, 1],
        [2, 1],
        [1, 2],
        [2, 2],
        [4, 4],
      ]),
    ).toHaveLength(5);
    expect(terrainMisfits(map, set, ALL)).toEqual([[4, 4]]);
  });

  it('joins square tiles to all six neighbours of a hexagon', () => {
    const set = setOf(
      'edge',
      'square',
      pairs('edge', 'square', 1, 0).map((pattern) => [...pattern, 1]),
    );
    const joined = ALL.filter((other) => {
      const map = mapOf(staggered('y', 'odd', 1));
      map.paint(set, 1, [[3, 3], other]);
      return map.get([3, 3]).frame !== '000000001';
    });
    expect(joined.join(' ')).toBe('3,2 4,2 2,3 4,3 3,4 4,4');
  });

  it('in the wide layout has each tile of a blob once', () => {
    expect(TERRAIN_LAYOUTS.wide.masks.filter((mask) => mask !== null).sort((a, b) => a - b)).toEqual(
      slotMasks('blob'),
    );
  });

  it.each([
    ['packed', 47],
    ['sides', 16],
    ['corners', 16],
  ])('in the %s layout has %i tiles, each of which fits the next', (id, count) => {
    const { masks, columns } = TERRAIN_LAYOUTS[id];
    expect(new Set(masks.filter((mask) => mask !== null)).size).toBe(count);
    const at = (index, place) => ((masks[index] ?? 0) >> place) & 1;
    masks.forEach((_, index) => {
      if ((index + 1) % columns)
        expect([1, 2, 3].map((p) => at(index, p))).toEqual([7, 6, 5].map((p) => at(index + 1, p)));
      if (index >= columns)
        expect([7, 0, 1].map((p) => at(index, p))).toEqual([5, 4, 3].map((p) => at(index - columns, p)));
    });
  });
});
