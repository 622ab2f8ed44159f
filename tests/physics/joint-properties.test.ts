/** Random linkages hold together, keep their momentum, and gain no energy. */
import { expect, test } from 'vitest';
import { angularVelocityOf, centerOfMassOf, Joint, RigidBody, timesInertia } from '../../src';
import { poseOf, toLocal, toWorld, transformPoint, untransformPoint, velocityOf } from '../../src';
import { Random } from '../../src/math/random';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { anyShape, MESHES, seeds } from './random-level';
import { body, floor, level, plus, tag, times } from './scene';

/** A tree of bodies on random joints, with masses up to `ratio` apart. */
function linkage(random, { ratio, origin, drift, root = {} }) {
  const any = (size) => times(random.direction([]), random.between(0, size));
  const places = [origin];
  const parts = [];
  for (let index = 0; index < 6; index++) {
    const parent = Math.max(0, index - random.pick([1, 1, 2]));
    if (index > 0) places.push(plus(places[parent], times(random.direction([]), 2.5)));
    const model = { mass: random.pick([1, Math.sqrt(ratio), ratio]), ...(index === 0 && root) };
    const motion = model.type ? {} : { velocity: plus(drift, any(4)), angularVelocity: any(120) };
    const placement = { position: places[index], rotation: any(180), ...motion };
    parts.push(
      body(`b${index}`, { ...model, collidesWith: 'ground' }, placement, anyShape(random)),
    );
    if (index === 0) continue;

    const axis = random.direction([]);
    const stiffness = random.pick([5, 200, 1e5]);
    const settings = random.pick([
      { type: 'fixed', breakForce: 1e30 },
      { type: 'hinge', axis },
      { type: 'hinge', axis, min: -40, max: 20, stiffness },
      { type: 'slider', axis, min: -1, max: 1 },
      { type: 'slider', axis, min: -1, max: 1, stiffness, damping: random.pick([0, 50]) },
      { type: 'ball' },
      { type: 'ball', axis, max: 50 },
      { type: 'rope', anchorB: any(0.5) },
      { type: 'rope', anchorB: any(0.5), stiffness },
      { type: 'spring', anchorB: any(0.5), stiffness },
    ]);
    parts.push(tag('Joint', { a: `b${parent}`, b: `b${index}`, anchorA: any(1.2), ...settings }));
  }
  return [...MESHES, ...parts];
}

/** As seen from the origin, drifting. */
function totalsOf(world, { origin, drift }, gravity) {
  const totals = { energy: 0, mass: 0, momentum: [0, 0, 0], spin: [0, 0, 0] };
  for (const each of world.query(RigidBody)) {
    const { mass, type } = world.get(each, RigidBody);
    if (type !== 'dynamic') continue;
    const arm = vec3.subtract(
      [],
      centerOfMassOf(world, each),
      plus(origin, times(drift, world.time)),
    );
    const velocity = vec3.subtract([], velocityOf(world, each), drift);
    const spin = toLocal(world, each, angularVelocityOf(world, each));
    const own = timesInertia(world, each, spin);
    totals.energy += (mass * vec3.squaredLength(velocity) + vec3.dot(spin, own)) / 2;
    totals.energy += mass * gravity * arm[1];
    totals.mass += mass;
    totals.momentum = plus(totals.momentum, times(velocity, mass));
    totals.spin = plus(
      totals.spin,
      plus(toWorld(world, each, own), vec3.cross([], arm, times(velocity, mass))),
    );
  }
  for (const each of world.query(Joint)) {
    const { type, stiffness, travel, length = 0 } = world.get(each, Joint);
    const stretch = type === 'hinge' ? (travel * Math.PI) / 180 : travel - length;
    if (type !== 'rope' || stretch > 0) totals.energy += (stiffness * stretch * stretch) / 2;
  }
  return totals;
}

/** The most metres by which a pivot has come apart, or a rope or slider is beyond its end. */
function worstGap(world) {
  return Math.max(
    ...Array.from(world.query(Joint), (each) => {
      const { type, a, b, anchorA, restPosition, restRotation, travel, length, stiffness } =
        world.get(each, Joint);
      if (type === 'spring' || (type === 'rope' && stiffness > 0)) return 0;
      if (type === 'rope') return travel - length;
      if (type === 'slider') return Math.abs(travel) - 1;
      const onB = untransformPoint([], anchorA, { position: restPosition, rotation: restRotation });
      const ends = [
        transformPoint([], anchorA, poseOf(world, a)),
        transformPoint([], onB, poseOf(world, b)),
      ];
      return vec3.distance(ends[0], ends[1]);
    }),
  );
}

test.each(seeds(12))('in free flight, seed %i', async (seed) => {
  const random = new Random(seed);
  const far = seed % 2;
  const frame = { origin: [1e9 * far, 0, 0], drift: [0, 0, 30_000 * far] };
  const ratio = random.pick([1, 100, 1e6]);
  const { world, simulation } = await startFlight(
    level(
      {},
      floor({ layers: 'ground', collidesWith: 'ground' }),
      linkage(random, { ...frame, ratio }),
    ),
  );
  const start = totalsOf(world, frame, 0);
  for (let tick = 0; tick < 180; tick++) {
    simulation.tick();
    expect(totalsOf(world, frame, 0).energy).toBeLessThan(1.01 * start.energy);
    expect(worstGap(world)).toBeLessThan(1e-3);
  }
  const end = totalsOf(world, frame, 0);
  expectNear(times(end.momentum, 1 / end.mass), times(start.momentum, 1 / end.mass), 1e-6);
  // Only a far heavier load has its light links damped.
  if (ratio <= 100)
    expectNear(times(end.spin, 1 / end.mass), times(start.spin, 1 / end.mass), 0.01);
});

test.each(seeds(12))('hanging, or falling on the ground, seed %i', async (seed) => {
  const random = new Random(1000 + seed);
  const frame = { origin: [0, 0, 0], drift: [0, 0, 0] };
  const root = seed % 2 ? { type: 'static' } : {};
  const bodies = linkage(random, { ...frame, root, ratio: random.pick([1, 100, 1e4]) });
  const ground = floor({ layers: 'ground' }, { position: [0, -14, 0] });
  const { world, simulation } = await startFlight(level({ gravity: [0, -10, 0] }, ground, bodies));
  const start = totalsOf(world, frame, 10);
  for (let tick = 0; tick < 180; tick++) {
    simulation.tick();
    // As much as lifts it all by 2 cm.
    expect(totalsOf(world, frame, 10).energy).toBeLessThan(start.energy + 0.2 * start.mass);
    expect(worstGap(world)).toBeLessThan(5e-3);
  }
});
