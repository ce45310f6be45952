import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as math from '../../core/math';
import { pose } from '../support/worlds';

const { composeTransforms, keepPose, IDENTITY } = math;
const tenths = (limit: number) => fc.integer({ min: -limit * 10, max: limit * 10 }).map((n) => n / 10 + 0);
const size = tenths(4).filter((n) => Math.abs(n) >= 0.3);
const anyPose = fc
  .tuple(tenths(50), tenths(50), fc.integer({ min: -179, max: 180 }), size, size)
  .map(([x, y, degrees, sx, sy]) => pose(x, y, { degrees, scale: [sx, sy] }));

it('T1, T2: a pose that goes round two parents 100 times stays in place, and comes out as it went in', () => {
  const property = fc.property(anyPose, anyPose, anyPose, (start, a, b) => {
    let local = start;
    for (let i = 0; i < 100; i++) {
      local = math.rebase(math.rebase(local, IDENTITY, a), a, b);
      composeTransforms(b, local).position.forEach((n, axis) =>
        expect(n).toBeCloseTo(start.position[axis], 3),
      );
      local = math.rebase(local, b, IDENTITY);
    }
    expect(local).toEqual(start);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

it('writes simple numbers where noise is all that hides them', () => {
  const parent = pose(10.1, -3.3, { degrees: 90, scale: [2, 2] });
  const local = keepPose(parent, pose(10.1, -3.1, { degrees: 90 }));
  expect(local).toEqual(pose(0.1, 0, { scale: [0.5, 0.5] }));
});

it('T1: a full turn in small steps leaves no trace', () => {
  let turned = IDENTITY;
  for (let i = 0; i < 24; i++) turned = math.withAngle2d(turned, math.angle2d(turned) + Math.PI / 12);
  expect(turned.rotation).toEqual([0, 0, 0, 1]);
});

it('T2: stays finite under a parent with no size', () => {
  expect(math.isFiniteTransform(keepPose(pose(1, 1, { scale: [0, 0] }), pose(3, 4)))).toBe(true);
});

it('turns Euler angles into a quaternion and back', () => {
  const angle = (limit: number) => fc.double({ min: -limit, max: limit, noNaN: true });
  const property = fc.property(fc.tuple(angle(1.5), angle(3), angle(3)), (euler) => {
    math.eulerFromQuat(math.quatFromEuler(euler)).forEach((n, i) => expect(n).toBeCloseTo(euler[i], 6));
  });
  fc.assert(property, { seed: 4 });
});
