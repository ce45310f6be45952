import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  areaCells,
  areaOf,
  cellCentre,
  cellOutline,
  floodArea,
  intersectAreas,
  lineCells,
  ringAround,
  sideNeighbours,
  subtractArea,
} from '../../core/grid';
import { artPoint } from '../../core/sheet';
import { pickStamp, reorientStamp, reorientTile, stampCells, stampPattern } from '../../core/tiles';

const size = { columns: 7, rows: 7, cellSize: [2, 1.5] };
const LAYOUTS = [
  { ...size, kind: 'orthogonal' },
  { ...size, kind: 'isometric' },
  ...['x', 'y'].flatMap((axis) =>
    ['odd', 'even'].flatMap((index) =>
      [0, 0.5].map((side) => ({ ...size, kind: 'staggered', stagger: { axis, index, side } })),
    ),
  ),
];
const cell = fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 }));
const inner = fc.tuple(fc.nat(6), fc.nat(6));
const keys = (cells) => [...new Set([...cells].map(String))].sort();
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 14, numRuns: 25 });

describe.each(LAYOUTS)('$kind $stagger', (layout) => {
  // The model: cells touch where their drawn outlines share corners.
  const corners = (at) =>
    cellOutline(layout, at).map((corner) => `${corner.map((value) => Math.round(value * 1e6))}`);
  const shared = (a, b) => corners(a).filter((corner) => corners(b).includes(corner)).length;
  const near = ([column, row]) =>
    Array.from({ length: 25 }, (_, i) => [column + (i % 5) - 2, row + Math.floor(i / 5) - 2]);
  const sides = (at) => near(at).filter((other) => shared(at, other) === 2);
  const hexagons = layout.stagger?.side > 0;
  const shape = (placed) => {
    const [x, y] = cellCentre(layout, placed.find(([, tile]) => tile.frame === '0,0')[0]);
    return Object.fromEntries(
      placed.map(([at, { frame }]) => [
        frame,
        cellCentre(layout, at).map((value, axis) => +(value - (axis ? y : x)).toFixed(6) + 0),
      ]),
    );
  };

  it('has the neighbours that are drawn, and lines without gaps', () => {
    check(cell, cell, (from, to) => {
      expect(keys(sideNeighbours(layout, from))).toEqual(keys(sides(from)));
      if (!hexagons)
        expect(ringAround(layout, from).map((other) => shared(from, other))).toEqual([
          2, 1, 2, 1, 2, 1, 2, 1,
        ]);
      const line = lineCells(layout, from, to);
      expect([line[0], line.at(-1)].map(String)).toEqual([from, to].map(String));
      for (const [index, at] of line.slice(1).entries())
        expect(hexagons ? [2] : [1, 2]).toContain(shared(line[index], at));
    });
  });

  it('floods what a walk over sides reaches', () => {
    check(fc.array(inner, { minLength: 25, maxLength: 40 }), inner, (walls, start) => {
      const open = ([column, row]) =>
        column >= 0 &&
        row >= 0 &&
        column < 7 &&
        row < 7 &&
        !walls.some((wall) => `${wall}` === `${column},${row}`);
      const reached = new Map(open(start) ? [[`${start}`, start]] : []);
      for (const at of reached.values())
        for (const next of sideNeighbours(layout, at)) if (open(next)) reached.set(`${next}`, next);
      expect(keys(areaCells(floodArea(layout, start, (...at) => open(at))))).toEqual(keys(reached.values()));
    });
  });

  it('keeps the shape of a stamp wherever it is put, and mirrors it on screen', () => {
    check(cell, cell, fc.nat(2), fc.nat(2), ([column, row], corner, columns, rows) => {
      const stamp = pickStamp(layout, { column, row, columns: columns + 1, rows: rows + 1 }, (at) => ({
        frame: `${at[0] - column},${at[1] - row}`,
        flips: 0,
      }));
      const picked = shape(
        stamp.tiles.map((tile) => [
          tile.frame.split(',').map((at, axis) => +at + (axis ? row : column)),
          tile,
        ]),
      );
      const placed = stampCells(layout, stamp, corner);
      expect(shape(placed)).toEqual(picked);
      for (const [at, tile] of placed) expect(stampPattern(layout, stamp, corner)(...at)).toBe(tile);
      const mirrored = shape(stampCells(layout, reorientStamp(layout, 'flipX', stamp), corner));
      for (const [frame, [x, y]] of Object.entries(picked)) expect(mirrored[frame]).toEqual([0 - x, y]);
      let turned = stamp;
      for (let turn = 0; turn < (hexagons ? 6 : 4); turn++) turned = reorientStamp(layout, 'turn', turned);
      expect(shape(stampCells(layout, turned, corner))).toEqual(picked);
    });
  });

  it("flips and turns a tile's art as it would the whole picture", () => {
    const angle = hexagons ? Math.PI / 3 : Math.PI / 2;
    const moves = {
      flipX: ([x, y]) => [-x, y],
      flipY: ([x, y]) => [x, -y],
      turn: ([x, y]) => [
        x * Math.cos(angle) + y * Math.sin(angle),
        y * Math.cos(angle) - x * Math.sin(angle),
      ],
    };
    const spot = (tile) => artPoint([-1, 1, 1, -1], tile.flips, [0.1, 0.3]);
    check(fc.array(fc.constantFrom(...Object.keys(moves))), (steps) => {
      const tile = steps.reduce((at, how) => reorientTile(layout, how, at), { frame: 'a', flips: 0 });
      const expected = steps.reduce((at, how) => moves[how](at), spot({ flips: 0 }));
      expect(spot(tile)).toEqual(expected.map((along) => expect.closeTo(along, 9)));
    });
  });
});

it('subtracts and intersects areas as sets', () => {
  check(fc.array(inner, { size: 'medium' }), fc.array(inner, { size: 'medium' }), (a, b) => {
    const inB = (key) => keys(b).includes(key);
    expect(keys(areaCells(subtractArea(areaOf(a), areaOf(b))))).toEqual(keys(a).filter((key) => !inB(key)));
    expect(keys(areaCells(intersectAreas(areaOf(a), areaOf(b))))).toEqual(keys(a).filter(inB));
  });
});
