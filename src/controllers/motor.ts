import {
  addForce,
  addForceAt,
  addLocalForce,
  addLocalTorque,
  centerOfMassOf,
  poseOf,
  timesInertia,
  toLocal,
  toWorld,
} from '../components/body';
import { Motor } from '../components/motor';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { defineController, vector, type Entity, type ListRow, type World } from '../ecs';
import { valuesIn } from '../ecs/prefab';
import { transformPoint } from '../math/pose';
import { rotate, unrotate } from '../math/rotation';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { joinedBodies } from '../physics/queries';
import { lintPilot } from '../steering';

type MotorRow = ListRow<typeof Motor>;
type Rate = 'velocity' | 'angularVelocity';

/** In world axes. */
interface Rates {
  velocity: ReadonlyVec3;
  spin: ReadonlyVec3;
}

/** Drives a body with `Motor`s that are bound to keys. */
export const MotorController = defineController({
  tag: 'MotorController',
  doc: 'Drives a body with motors, each of which acts while one of its keys is held.',
  lists: { motors: Motor },
  state: {
    velocity: vector({ unit: 'm/s', doc: "What its motors last set, in the body's axes." }),
    angularVelocity: vector({ unit: 'deg/s', doc: 'Likewise.' }),
  },
  lint(entity, warn, level) {
    // A kinematic body keeps any velocity that it is given.
    const isKinematic = valuesIn(entity.prefab, RigidBody)?.type === 'kinematic';
    const motors = (entity.lists?.motors ?? []) as Record<Rate, ReadonlyVec3>[];
    const rates = motors.flatMap(({ velocity, angularVelocity }) => [velocity, angularVelocity]);
    if (!isKinematic || rates.every((rate) => vec3.length(rate) === 0))
      lintPilot(entity, warn, level);
  },
  update(world, entity, self) {
    const running = self.motors.filter((motor) => world.input.value(motor.key) > 0);
    for (const motor of running) push(world, entity, motor);

    const velocity = sumOfRates(world, running, 'velocity');
    const spin = sumOfRates(world, running, 'angularVelocity');
    const rates = [velocity, spin, self.velocity, self.angularVelocity];
    if (rates.every((rate) => vec3.exactEquals(rate, ZERO))) return;

    const change = {
      velocity: changeOfRate(world, entity, 'velocity', velocity, self.velocity),
      spin: changeOfRate(world, entity, 'angularVelocity', spin, self.angularVelocity),
    };
    const wanted = {
      velocity: toWorld(world, entity, velocity),
      spin: toWorld(world, entity, spin),
    };
    drive(world, entity, change, wanted);
    vec3.copy(self.velocity, velocity);
    vec3.copy(self.angularVelocity, spin);
  },
});

/** A stick that is pushed half way gives half of the force. */
function push(world: World, entity: Entity, motor: MotorRow): void {
  const throttle = world.input.value(motor.key);
  const force = vec3.scale(vec3.create(), motor.force, throttle);
  addLocalTorque(world, entity, vec3.scale(vec3.create(), motor.torque, throttle));
  if (!motor.position) return addLocalForce(world, entity, force);

  const point = vec3.scale(vec3.create(), motor.position, world.get(entity, Transform).scale);
  transformPoint(point, point, poseOf(world, entity));
  addForceAt(world, entity, toWorld(world, entity, force), point);
}

function sumOfRates(world: World, motors: readonly MotorRow[], rate: Rate): vec3 {
  const sum = vec3.create();
  for (const motor of motors) vec3.scaleAndAdd(sum, sum, motor[rate], world.input.value(motor.key));
  return sum;
}

/** What sets the motion along the axes that are or were just driven, and leaves the rest to physics. */
function changeOfRate(
  world: World,
  entity: Entity,
  rate: Rate,
  wanted: ReadonlyVec3,
  last: ReadonlyVec3,
): vec3 {
  const motion = world.get(entity, RigidBody)[rate];
  // What was set a tick ago points along the axes that the body had then.
  const { previousRotation } = world.get(entity, Transform);
  const local = unrotate(vec3.create(), motion, previousRotation);
  for (let axis = 0; axis < 3; axis++) {
    if (last[axis] !== 0) local[axis] = 0;
  }
  const kept = toLocal(world, entity, rotate(local, local, previousRotation));
  for (let axis = 0; axis < 3; axis++) {
    if (wanted[axis] !== 0) kept[axis] = wanted[axis];
  }
  return vec3.subtract(kept, toWorld(world, entity, kept), motion);
}

/** Bodies on joints are driven as one, about their common centre of mass. */
function drive(world: World, entity: Entity, change: Rates, wanted: Rates): void {
  const bodies = joinedBodies(world, entity);
  const arms = armsOf(world, bodies);
  bodies.forEach((body, index) => {
    const { velocity, angularVelocity } = world.get(body, RigidBody);
    vec3.add(velocity, velocity, velocityAt(change, arms[index]));
    vec3.add(angularVelocity, angularVelocity, change.spin);
    keepUp(world, body, wanted, arms[index]);
  });
}

/** Without this push, drag and tumbling would change the rates within each tick. */
function keepUp(world: World, body: Entity, rates: Rates, arm: ReadonlyVec3): void {
  const { mass, drag, angularDrag } = world.get(body, RigidBody);
  const force = vec3.cross(vec3.create(), rates.spin, arm);
  vec3.cross(force, rates.spin, force);
  vec3.scaleAndAdd(force, force, velocityAt(rates, arm), drag);
  addForce(world, body, vec3.scale(force, force, mass));

  const spin = toLocal(world, body, rates.spin);
  const momentum = timesInertia(world, body, spin);
  const torque = vec3.cross(spin, spin, momentum);
  addLocalTorque(world, body, vec3.scaleAndAdd(torque, torque, momentum, angularDrag));
}

function armsOf(world: World, bodies: readonly Entity[]): vec3[] {
  const masses = bodies.map((body) => world.get(body, RigidBody).mass);
  const total = masses.reduce((sum, mass) => sum + mass);
  const centers = bodies.map((body) => centerOfMassOf(world, body));
  const common = vec3.create();
  centers.forEach((center, index) =>
    vec3.scaleAndAdd(common, common, center, masses[index] / total),
  );
  return centers.map((center) => vec3.subtract(center, center, common));
}

function velocityAt({ velocity, spin }: Rates, arm: ReadonlyVec3): vec3 {
  const swing = vec3.cross(vec3.create(), spin, arm);
  return vec3.add(swing, swing, velocity);
}
