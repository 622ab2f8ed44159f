import { expect, test } from 'vitest';
import { fromEuler, rotate, unrotate } from '../../src/math/rotation';
import { vec3 } from '../../src/math/vector';
import { createPhysicsModel } from '../../src/shapes/physics-model';
import { expectNear } from '../support/expect-near';

const AT_ORIGIN = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

/** The moment of one kilogram about a unit axis through the centre of mass. */
function momentAbout({ unitInertia, inertiaAxes }, axis) {
  const principal = unrotate([], axis, inertiaAxes);
  return vec3.dot(unitInertia, vec3.multiply([], principal, principal));
}

test('a hull has the volume, centre and inertia of the tetrahedron that it is', () => {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
  const indices = Uint32Array.of(1, 2, 3, 0, 2, 1, 0, 1, 3, 0, 3, 2);
  const model = createPhysicsModel({
    shapes: [{ kind: 'hull', positions, indices, ...AT_ORIGIN }],
  });

  expectNear(model.volume, 1 / 6, 1e-15);
  expectNear(model.centerOfMass, [0.25, 0.25, 0.25], 1e-15);
  expectNear(momentAbout(model, [1, 0, 0]), 3 / 40, 1e-15);
  expectNear(momentAbout(model, vec3.normalize([], [1, 1, 1])), 1 / 10, 1e-15);
});

test('a capsule tends to a rod as it thins', () => {
  const shapes = [{ kind: 'capsule', radius: 1e-4, halfHeight: 1.5, ...AT_ORIGIN }];
  expectNear(createPhysicsModel({ shapes }).unitInertia, [9 / 12, 0, 9 / 12], 2e-4);
});

test('a slanted dumbbell of unequal balls follows the parallel axis theorem', () => {
  const rotation = fromEuler([], [0.3, 0.7, -1.1]);
  const [along, across] = [rotate([], [1, 0, 0], rotation), rotate([], [0, 1, 0], rotation)];
  const ball = (radius, x) => ({
    kind: 'sphere',
    radius,
    rotation,
    position: vec3.scale([], along, x),
  });
  const model = createPhysicsModel({ shapes: [ball(1, 9), ball(2, 0)] });

  const own = (0.4 * 1 + 0.4 * 4 * 8) / 9;
  expectNear(model.centerOfMass, along, 1e-14);
  expectNear(momentAbout(model, along), own, 1e-13);
  expectNear(momentAbout(model, across), own + (64 + 8) / 9, 1e-13);
  expectNear(model.radius, 10, 1e-14);
});

test('centerOfMass keeps the inertia, and inertia replaces it', () => {
  const shapes = [{ kind: 'box', halfSize: [0.5, 1, 1.5], ...AT_ORIGIN }];
  const moved = createPhysicsModel({ shapes, centerOfMass: [0, -1, 0] });
  expect(moved.centerOfMass).toEqual([0, -1, 0]);
  expectNear(moved.unitInertia, [13 / 12, 10 / 12, 5 / 12], 1e-15);
  expectNear(
    createPhysicsModel({ shapes, density: 2, inertia: [12, 24, 30] }).unitInertia,
    [1, 2, 2.5],
    1e-15,
  );
});
