import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IDENTITY } from '../../core/math';
import { World } from '../../core/world';
import { boundsOf, freeShift, neighboursOf, overlapsOf, placeRoom, rectAt } from '../../core/rooms';

const [place, side] = [fc.integer({ min: -5, max: 5 }), fc.integer({ min: 1, max: 4 })];
const maps = fc
  .array(fc.tuple(place, place, side, side, fc.integer({ min: 0, max: 2 })), { minLength: 2, maxLength: 8 })
  .map((rows) =>
    rows.map(([x, y, width, height, depth], index) =>
      placeRoom(
        { id: `r${index}`, name: '', scene: '', position: [x, y], depth },
        rectAt([0, 0], [width, height]),
      ),
    ),
  );

function cells({ area }, [x, y] = [0, 0]): string[] {
  const all = [];
  for (let column = area.left; column < area.right; column++)
    for (let row = area.bottom; row < area.top; row++) all.push(`${column + x},${row + y}`);
  return all;
}
const meets = (a, b, step?: number[]) => cells(a, step).some((cell) => cells(b).includes(cell));

function naiveSide(a, b) {
  if (a.depth !== b.depth) return meets(a, b) ? { 1: 'above', [-1]: 'below' }[b.depth - a.depth] : undefined;
  const steps = { overlap: [0, 0], left: [-1, 0], right: [1, 0], down: [0, -1], up: [0, 1] };
  const straight = Object.keys(steps).find((name) => meets(a, b, steps[name]));
  return straight ?? ([-1, 1].some((x) => [-1, 1].some((y) => meets(a, b, [x, y]))) ? 'corner' : undefined);
}

test('neighbours, overlaps and free ground agree with a model that counts cells', () => {
  fc.assert(
    fc.property(maps, ([first, ...others]) => {
      const rooms = [first, ...others];
      expect(neighboursOf(rooms, first).map(({ room, side }) => [room.id, side])).toEqual(
        others.map((other) => [other.id, naiveSide(first, other)]).filter(([, side]) => side),
      );
      const pairs = rooms.flatMap((a) =>
        rooms.filter((b) => a.id < b.id && naiveSide(a, b) === 'overlap').map((b) => a.id + b.id),
      );
      expect(
        overlapsOf(rooms)
          .map((pair) =>
            pair
              .map(({ id }) => id)
              .sort()
              .join(''),
          )
          .sort(),
      ).toEqual(pairs.sort());
      let shift = 0;
      while (others.some((other) => other.depth === first.depth && meets(first, other, [shift, 0]))) shift++;
      expect(freeShift([first], others)).toBe(shift);
    }),
    { seed: 15, numRuns: 200 },
  );
});

test('a scene without bounds is as large as its tilemaps and value grids', () => {
  const world = new World();
  const tilemap = {
    texture: 'a.png',
    columns: 2,
    rows: 1,
    tile_size: [2, 2],
    palette: [],
    tiles: [null, null],
  };
  world.spawn({ components: { 'sindri.tilemap': tilemap } });
  const grid = { values: { wall: {} }, legend: { '#': 'wall' }, rows: ['#', '#', '#'] };
  world.spawn({ components: { 'kiln.grid': grid }, transform: { ...IDENTITY, position: [-5, 0, 0] } });
  expect(boundsOf(world)).toEqual({ left: -5, bottom: -3, right: 4, top: 0 });
});
