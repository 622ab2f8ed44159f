import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  composePoses,
  createPose,
  invertPose,
  poseToMatrix,
  transformPoint,
} from '../../src/math/pose';
import { Random } from '../../src/math/random';
import {
  angleBetween,
  fromEuler,
  fromRotationVector,
  rotate,
  toEuler,
} from '../../src/math/rotation';
import { acos, radians } from '../../src/math/scalar';
import { mat4, quat, vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';

const SEEDED = { seed: 1, numRuns: 200 };
const part = fc.integer({ min: -1000, max: 1000 });
const point = fc.tuple(part, part, part);
const angle = fc
  .oneof(fc.constantFrom(0, 90, -90, 180), fc.integer({ min: -360, max: 360 }))
  .map(radians);
const rotation = fc.tuple(angle, angle, angle).map((angles) => fromEuler([], angles));
const pose = fc.record({ position: point, rotation });

function expectSameRotation(a, b) {
  expectNear(Math.abs(quat.dot(a, b)), 1, 1e-12);
}

test('Euler angles turn about X, then Y, then Z', () => {
  // X takes up to right (+Z), Y takes that to the nose (+X), and Z takes that to up.
  expectNear(rotate([], [0, 1, 0], fromEuler([], [90, 90, 0].map(radians))), [1, 0, 0], 1e-15);
  expectNear(rotate([], [0, 1, 0], fromEuler([], [90, 90, 90].map(radians))), [0, 1, 0], 1e-15);
});

test('a rotation survives Euler angles, also at the poles', () => {
  fc.assert(
    fc.property(rotation, (turn) => {
      expectSameRotation(fromEuler([], toEuler([], turn)), turn);
    }),
    SEEDED,
  );
});

test('a rotation vector turns about itself by its length', () => {
  expectNear(fromRotationVector([], [0, 0, 0]), [0, 0, 0, 1], 0);
  fc.assert(
    fc.property(rotation, angle, (turn, size) => {
      const axis = rotate([], [1, 0, 0], turn);
      const expected = quat.setAxisAngle([], axis, size);
      expectSameRotation(fromRotationVector([], vec3.scale([], axis, size)), expected);
    }),
    SEEDED,
  );
});

test('a matrix is column-major, with the position last', () => {
  const matrix = poseToMatrix([], {
    position: [1, 2, 3],
    rotation: fromEuler([], [0, 0, radians(90)]),
  });
  expectNear(matrix, [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1], 1e-15);
});

test('composing poses agrees with multiplying their matrices', () => {
  fc.assert(
    fc.property(pose, pose, (parent, child) => {
      const product = mat4.multiply([], poseToMatrix([], parent), poseToMatrix([], child));
      const composed = composePoses(createPose(), parent, child);
      expectNear(composed.position, mat4.getTranslation([], product), 1e-9);
      expectSameRotation(composed.rotation, mat4.getRotation([], product));
    }),
    SEEDED,
  );
});

test('the inverse of a pose undoes it', () => {
  fc.assert(
    fc.property(pose, point, (frame, local) => {
      const there = transformPoint([], local, frame);
      expectNear(transformPoint([], there, invertPose(createPose(), frame)), local, 1e-9);
    }),
    SEEDED,
  );
});

test('angles stay accurate when tiny, and forgive rounding', () => {
  expectNear(angleBetween([1, 0, 0], [1, 1e-10, 0]), 1e-10, 1e-20);
  expect(acos(1 + 1e-15)).toBe(0);
  expectNear(acos(-0.5), radians(120), 1e-15);
});

test('random numbers repeat for a seed, and fill the unit sphere evenly', () => {
  expect(new Random(7).next()).toBe(new Random(7).next());
  expect(new Random(7).next()).not.toBe(new Random(8).next());

  const random = new Random(1);
  const radii = Array.from({ length: 20_000 }, () => vec3.length(random.inUnitSphere([])));
  expectNear(radii.filter((radius) => radius < 0.5).length / radii.length, 1 / 8, 0.01);
});
