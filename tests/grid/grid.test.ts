import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gridPlacement } from '../../core/components';
import { cellAt, cellCentre, cellOutline, gridBox, placedPosition, type GridLayout } from '../../core/grid';
import type { JsonObject } from '../../core/json/value';
import { IDENTITY, quatFromAngle, type Vec3 } from '../../core/math';

const size = { columns: 9, rows: 9, cellSize: [2, 1] } as const;
const LAYOUTS: GridLayout[] = [
  { ...size, kind: 'orthogonal' },
  { ...size, kind: 'isometric' },
  { ...size, kind: 'staggered', stagger: { axis: 'y', index: 'odd', side: 0 } },
  { ...size, kind: 'staggered', stagger: { axis: 'y', index: 'even', side: 0.5 } },
  { ...size, kind: 'staggered', stagger: { axis: 'x', index: 'odd', side: 1 } },
];

test('cells have their centres where the format puts them', () => {
  expect(LAYOUTS.slice(0, 3).map((layout) => cellCentre(layout, [3, 1]))).toEqual([
    [7, -1.5],
    [2, -2],
    [8, -1],
  ]);
});

test('every point inside the outline of a cell belongs to that cell', () => {
  const index = fc.integer({ min: -20, max: 20 });
  const property = fc.property(
    fc.constantFrom(...LAYOUTS),
    index,
    index,
    fc.nat(),
    fc.nat(99),
    (layout, column, row, pick, percent) => {
      const [x, y] = cellCentre(layout, [column, row]);
      const outline = cellOutline(layout, [column, row]);
      const [cornerX, cornerY] = outline[pick % outline.length];
      const found = cellAt(layout, [
        x + ((cornerX - x) * percent) / 100,
        y + ((cornerY - y) * percent) / 100,
      ]);
      return found[0] === column && found[1] === row;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('the box of a block touches its outermost cells, whichever line it starts on', () => {
  for (const layout of LAYOUTS)
    for (const [column, row] of [
      [2, 4],
      [-3, 5],
    ]) {
      const points = Array.from({ length: 12 }, (_, at) =>
        cellOutline(layout, [column + (at % 4), row + (at >> 2)]),
      ).flat();
      const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
      expect(gridBox(layout, { column, row, columns: 4, rows: 3 })).toEqual([
        Math.min(...xs),
        Math.max(...ys),
        Math.max(...xs),
        Math.min(...ys),
      ]);
    }
});

const place = (
  placement: JsonObject,
  components: JsonObject,
  from: Vec3 = [9, 9, 9],
  transform = IDENTITY,
): number[] | undefined =>
  placedPosition(gridPlacement.read(placement), from, { components, transform })?.map(
    (value) => Math.round(value * 1000) / 1000 + 0,
  );

test('a placement stands on the highest block of its cell, through the world transform of the grid', () => {
  const components = {
    'sindri.tile_grid': { columns: 4, rows: 4, space: 'solid', cell_height: 0.5 },
    'sindri.tile_volume': { tileset: '', cells: [{ position: [1, 2, 3], tile: 'a' }] },
  };
  expect(place({ cell: [1, 2] }, components)).toEqual([1.5, 2, 2.5]);
  const transform = { position: [10, 0, 0], rotation: quatFromAngle(Math.PI / 2), scale: [2, 1, 1] } as const;
  expect(place({ cell: [1, 2], offset: [0.5, 0] }, components, [0, 0, 0], transform)).toEqual([8, 4, 2.5]);
});

test('without a cell only the depth follows the grid, and a footprint brings it forward', () => {
  const components = {
    'sindri.tile_grid': { columns: 4, rows: 4, projection: 'isometric', depth_step: 0.1 },
  };
  expect(place({}, components, [0, -1, 7])).toEqual([0, -1, 0.25]);
  expect(
    place(
      {
        footprint: [
          [0, 0],
          [1, 1],
        ],
      },
      components,
      [0, -1, 7],
    ),
  ).toEqual([0, -1, 0.45]);
  expect(place({ cell: [0, 0] }, {})).toBeUndefined();
});
